import type { Close } from '../close/close.ts';
import { both, type Phrases } from '../values/language.ts';

export const closeStatuses = {
  PENDING: both('Being made', 'Em geração'),
  DONE: both('Kept', 'Guardado'),
  FAILED: both('Failed', 'Com falha'),
} satisfies Phrases<Close['status']>;

/** What has changed in a UR's month since it was kept. */
export const monthChanges = {
  what: both('What changed', 'O que mudou'),
  who: both('Who', 'Quem'),
  why: both('Why', 'Motivo'),
  sender: both('VeFlow', 'VeFlow'),
  stack: both('The system', 'O sistema'),
  none: both('none', 'nenhum'),
  fromTo: both(
    (name: string, before: string, after: string) => `${name}: from ${before} to ${after}`,
    (name, before, after) => `${name}: de ${before} para ${after}`,
  ),
  payments: both('Payments', 'Pagamentos'),
  paidOn: both(
    (amount: string, day: string) => `${amount} on ${day}`,
    (amount, day) => `${amount} em ${day}`,
  ),
  changesKept: both(
    (months: string) => `This changes a month whose close has been kept: ${months}.`,
    (months) => `Isto altera um mês cujo fechamento foi guardado: ${months}.`,
  ),
};
