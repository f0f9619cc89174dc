// The book's own words. The console and subscribers import these, so this file needs nothing from Node.

export { MOVEMENTS, type Movement } from '../positions/statuses.ts';

export const STANDINGS = ['SETTLED', 'RELEASED', 'OVERDUE', 'UPCOMING'] as const;

export type Standing = (typeof STANDINGS)[number];

export const TOTAL_NAMES = [
  'urs',
  'receivedCents',
  'upcomingCents',
  'overdueCents',
  'shortCents',
  'unreadable',
] as const;

export type TotalName = (typeof TOTAL_NAMES)[number];

/** What URs can be chosen by. What is owed is the upcoming and the overdue together. */
export const COUNTS_IN = [...TOTAL_NAMES, 'owedCents'] as const;

export type CountsIn = (typeof COUNTS_IN)[number];

/** The groupings of a roll-forward. Its days and months are those of the entries, and the book's are due dates. */
export const ROLL_GROUPINGS = ['day', 'month', 'merchant', 'company', 'acquirer', 'scheme', 'contract'] as const;

export type RollGrouping = (typeof ROLL_GROUPINGS)[number];

export const GROUPINGS = [...ROLL_GROUPINGS, 'age', 'dueDay'] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** The groupings whose groups have a name, and the field of a UR that gives it. */
export const NAME_FIELDS: Partial<Record<Grouping, 'merchantName' | 'acquirerName'>> = {
  merchant: 'merchantName',
  company: 'merchantName',
  acquirer: 'acquirerName',
};

/** The most days in each bucket of the regulator's monthly report. */
export const AGE_LIMITS = [30, 60, 90, 120, 150, 180, 360, 720, 1080] as const;

const bucketsOf = <S extends Standing>(standing: S) =>
  [...AGE_LIMITS.map((days) => `${standing}_${days}` as const), `${standing}_OVER_1080` as const] as const;

export const AGES = [...bucketsOf('UPCOMING'), ...bucketsOf('OVERDUE')] as const;

export type Age = (typeof AGES)[number];

export const SORT_FIELDS = [
  'dueDate',
  'amountCents',
  'receivedCents',
  'status',
  'acquirer',
  'scheme',
  'merchant',
  'merchantName',
  'acquirerName',
] as const;

/** A question that the book cannot answer whole. The message says how to ask for less. */
export class TooMuch extends Error {}
