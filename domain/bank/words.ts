import { both, type Phrases, withBlanks } from '../values/language.ts';
import { en, pt } from '../words/formats.ts';
import type { BankDay } from './days.ts';
import type { LineKind } from './kinds.ts';
import type { Proposal } from './proposals.ts';

export const dayStates = {
  TIED: both('Tied', 'Conciliado'),
  BREAK: both('Break', 'Com pendência'),
  EXPLAINED: both('Explained', 'Justificado'),
  UNCHECKED: both('Unchecked', 'Não conferido'),
} satisfies Phrases<BankDay['state']>;

export const lineKinds = {
  CARD: both('Cards', 'Cartões'),
  MERCHANT: both('Merchant', 'Cedente'),
  ASIDE: both('Set aside', 'Desconsiderada'),
  UNKNOWN: both('Unknown', 'Não identificada'),
} satisfies Phrases<LineKind>;

export const lineSides = { CREDIT: both('Credits', 'Créditos'), DEBIT: both('Debits', 'Débitos') };

/** For the account that nobody has named. */
export const accounts = { main: both('main', 'principal') };

/** Each part is worded already. `from` has the days on which the book has the money now. */
type ProposalParts = Record<'money' | 'urs' | 'day' | 'from', string>;

export const proposalKinds = {
  PAID: both(
    ({ money, urs, day }) => `Settle ${urs} with ${money} paid on ${day}.`,
    ({ money, urs, day }) => `Liquidar ${urs} com ${money} pagos em ${day}.`,
  ),
  MOVED: both(
    ({ money, urs, from, day }) => `Move ${money} from ${from} to ${day}, for ${urs}.`,
    ({ money, urs, from, day }) => `Mover ${money} de ${from} para ${day}, referentes a ${urs}.`,
  ),
  NOT_PAID: both(
    ({ money, urs, day }) => `Take ${money} out of ${day} as never paid, for ${urs}.`,
    ({ money, urs, day }) => `Retirar de ${day}, como não pagos, ${money} referentes a ${urs}.`,
  ),
} satisfies Phrases<Proposal['kind'], (parts: ProposalParts) => string>;

export const proposalParts = {
  urs: both(
    (count: number) => en.counted(count, 'UR'),
    (count) => pt.counted(count, 'UR'),
  ),
  merchant: withBlanks('of {name}', 'de {name}'),
  due: withBlanks('due on {day}', 'com vencimento em {day}'),
  or: both('Or:', 'Ou:'),
};
