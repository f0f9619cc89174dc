import type { RestatementCause } from '../positions/statuses.ts';
import { both, type Phrases } from '../values/language.ts';
import { en, pt } from '../words/formats.ts';

export const reports = {
  rollForward: both('Roll-forward', 'Movimentação da carteira'),
  entries: both('Entries', 'Lançamentos'),
};

export const ages = {
  UPCOMING: both('Due in', 'A vencer em'),
  OVERDUE: both('Overdue by', 'Vencido há'),
  upTo: both(
    (days: number) => `up to ${en.number(days)} days`,
    (days) => `até ${pt.number(days)} dias`,
  ),
  between: both(
    (least: number, most: number) => `${en.number(least)} to ${en.number(most)} days`,
    (least, most) => `${pt.number(least)} a ${pt.number(most)} dias`,
  ),
  over: both(
    (days: number) => `over ${en.number(days)} days`,
    (days) => `mais de ${pt.number(days)} dias`,
  ),
  undated: both('No due date', 'Sem vencimento'),
};

export const restatementCauses = {
  LATE: both('Late entry', 'Lançamento tardio'),
  ACCEPT: both('Accepted step back', 'Retrocesso aceito'),
  VOID: both('Void', 'Anulação'),
  REBUILD: both('Rebuild', 'Recálculo'),
} satisfies Phrases<RestatementCause>;

/** What figures may lack. */
export const gaps = {
  waiting: both(
    (count: number) => `These figures lack ${en.counted(count, 'VeFlow webhook')} still waiting.`,
    (count) => `Os valores não incluem as notificações da VeFlow em processamento: ${pt.number(count)}.`,
  ),
  failed: both(
    (count: number) => `These figures lack ${en.counted(count, 'VeFlow webhook')} that failed.`,
    (count) => `Os valores não incluem as notificações da VeFlow que falharam: ${pt.number(count)}.`,
  ),
  counting: both(
    'The stack is checking what it must rebuild after a deploy, so these figures may change.',
    'Os valores podem mudar: o sistema verifica o que deve recalcular após uma implantação.',
  ),
  rebuilding: both(
    (count: number) => `These figures may change. Contracts and agendas still to be rebuilt: ${en.number(count)}.`,
    (count) => `Os valores podem mudar. Contratos ou agendas ainda por recalcular: ${pt.number(count)}.`,
  ),
  notRebuilt: both(
    (count: number) =>
      `These figures may be wrong. Contracts and agendas that could not be rebuilt: ${en.number(count)}.`,
    (count) => `Os valores podem estar errados. Contratos ou agendas cujo recálculo falhou: ${pt.number(count)}.`,
  ),
};
