import { readable } from '../positions/notice.ts';
import type { Figures } from '../positions/rules/journal.ts';
import type { Parties } from '../positions/view.ts';
import type { Readers } from '../senders/readers.ts';
import { dueDayOf } from '../values/calendar.ts';
import { valueAt } from '../values/fields.ts';
import { companyOf } from '../values/ids.ts';
import { parseJson } from '../values/json.ts';
import { allows } from '../values/lists.ts';
import { urCentsOf } from '../values/money.ts';
import { figureIn, shareOf } from './standing.ts';
import type { CountsIn, Standing } from './vocabulary.ts';

/** Which URs a report is about. A UR's parties are those that it has now, on any day. */
export interface PartyFilters {
  /** A CNPJ, or a company for all its branches. */
  readonly merchant?: string;
  readonly acquirer?: string;
  readonly scheme?: string;
  readonly contract?: string;
  readonly urId?: string;
}

export interface BookFilters extends PartyFilters {
  /** Inclusive bounds on `dueDate`. */
  readonly from?: string;
  readonly to?: string;
  /** Makes them bounds on `dueDay`. */
  readonly byDueDay?: boolean;
  readonly standing?: Standing;
  readonly status?: string;
  /** Only the URs that add something to this total. */
  readonly countsIn?: CountsIn;
  /** Looks at one agenda's URs in place of the book. */
  readonly agenda?: string;
  /** With `agenda`, the field that is taken as the amount, since an offer has nothing guaranteed yet. */
  readonly amountField?: string;
}

/** One of a UR's amounts, by our name for it or by its path in the data. */
export function amountAt(
  field: string,
  ur: { data: string; amountCents?: number | null },
  readers: Readers,
): number | null {
  if (field === 'amountCents') return ur.amountCents ?? null;
  if (field === 'constitutedCents') return readable(readers.termsIn(ur.data).constitutedCents) ?? null;
  if (field === 'freeCents') return readers.freeCentsIn(ur.data) ?? null;
  return urCentsOf(valueAt(parseJson(ur.data), field), readers.amountUnit) ?? null;
}

export function hasFilter(filters: BookFilters): boolean {
  const { merchant, acquirer, scheme, contract, urId, from, to, standing, status, countsIn, agenda } = filters;
  return Boolean(
    merchant || acquirer || scheme || contract || urId || from || to || standing || status || countsIn || agenda,
  );
}

/** Whether only URs that are still expected can match. */
export const isForOpen = ({ standing, countsIn }: BookFilters): boolean =>
  ['UPCOMING', 'OVERDUE'].includes(standing ?? '') ||
  ['upcomingCents', 'overdueCents', 'owedCents'].includes(countsIn ?? '');

export const allowsMerchant = (wanted: string | undefined, cnpj: string | null | undefined): boolean =>
  allows(wanted, cnpj) || wanted === companyOf(cnpj ?? '');

export function hasParties(ur: Parties & { id: string }, { merchant, acquirer, scheme, urId }: PartyFilters): boolean {
  return (
    allowsMerchant(merchant, ur.merchant) &&
    allows(acquirer, ur.acquirer) &&
    allows(scheme, ur.scheme) &&
    allows(urId, ur.id)
  );
}

export function hasFigures(figures: Figures, actual: Standing, filters: BookFilters): boolean {
  const { from, to, byDueDay, standing, status, countsIn } = filters;
  const due = byDueDay && figures.dueDate ? dueDayOf(figures.dueDate) : figures.dueDate;
  return (
    (from === undefined || (due !== null && due >= from)) &&
    (to === undefined || (due !== null && due <= to)) &&
    allows(standing, actual) &&
    allows(status, figures.status) &&
    (countsIn === undefined || figureIn(shareOf(figures, actual), countsIn) !== 0)
  );
}
