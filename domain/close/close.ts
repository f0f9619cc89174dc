import type { Decision } from '../values/decision.ts';
import type { Language } from '../values/language.ts';
import type { UrChange } from './kept-figures.ts';

export const CLOSE_STATUSES = ['PENDING', 'DONE', 'FAILED'] as const;

export interface Fund {
  readonly name: string;
  readonly cnpj: string;
}

/** A request for a month's workbook, and what came of it. Once it has ended, it never changes. */
export interface Close extends Decision {
  readonly closeId: string;
  readonly month: string;
  readonly language: Language;
  /** A draft is only a workbook to download. Nothing is compared with it, and it is soon deleted. */
  readonly isDraft: boolean;
  readonly status: (typeof CLOSE_STATUSES)[number];
  readonly error?: string;
  /** Names its files. A message can come twice, and the second attempt must not write over what the first has kept. */
  readonly filesId?: string;
  /** When its reading of the book began. */
  readonly readAt?: string;
  readonly openingCents?: number;
  readonly closingCents?: number;
  readonly receivedCents?: number;
  readonly sha256?: string;
  readonly bytes?: number;
  /** Why its figures may yet change, in its language. */
  readonly warnings?: readonly string[];
  /** The same in each language. A close that 0.4.0 kept lacks it. */
  readonly warningsIn?: Readonly<Record<Language, readonly string[]>>;
}

/** For a close or an extract. It allows two tries of 15 minutes, of which the second starts 16 minutes after the first. */
export const LONGEST_MS = 35 * 60_000;

export const TOO_LATE = 'It was not made in time. Ask for it again.';

/** A close whose function is killed in every try cannot say so itself. */
export function asOf(now: number, close: Close): Close {
  const isLost = close.status === 'PENDING' && now > Date.parse(close.at) + LONGEST_MS;
  return isLost ? { ...close, status: 'FAILED', error: TOO_LATE } : close;
}

/** The latest close of each month that has been kept. `closes` are oldest first. */
export const keptByMonth = (closes: readonly Close[]): Map<string, Close> =>
  new Map(closes.filter(({ status }) => status === 'DONE').map((close) => [close.month, close]));

/** What a change does to what the month closed with. */
export const effectOfChange = ({ before, after }: Pick<UrChange, 'before' | 'after'>): number =>
  (after?.closingCents ?? 0) - (before?.closingCents ?? 0);
