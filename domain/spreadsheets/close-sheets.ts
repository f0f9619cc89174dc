import { BANK_DAY_COLUMNS, EXPLANATION_COLUMNS } from '../bank/columns.ts';
import { type BankDay, type BankRow, stateOfRows } from '../bank/days.ts';
import { STANDING_COLUMNS } from '../book/columns.ts';
import { ageOf } from '../book/standing.ts';
import { AGES, type Age, type Standing } from '../book/vocabulary.ts';
import type { Cash, MonthFigures, OpenUr } from '../close/month-reading.ts';
import { outstandingOf } from '../positions/rules/journal.ts';
import { ageName } from '../words/ages.ts';
import type { CloseWords } from '../words/close.ts';
import { columnsOf, PARTIES } from './columns.ts';
import { tableSheet } from './sheet.ts';
import type { Sheet } from './xlsx.ts';

// The tables of a month's workbook.

export function owedIn(urs: readonly OpenUr[]) {
  const sumOf = (standing: Standing) =>
    urs.reduce((sum, ur) => sum + (ur.standing === standing ? (outstandingOf(ur) ?? 0) : 0), 0);
  const [upcomingCents, overdueCents] = [sumOf('UPCOMING'), sumOf('OVERDUE')];
  return { upcomingCents, overdueCents, owedCents: upcomingCents + overdueCents };
}

const shareIn = ({ totals: { closingCents } }: MonthFigures, cents: number) =>
  closingCents === 0 ? null : cents / closingCents;

/** Every bucket of the regulator's report, also the empty ones. */
export function agesSheet(figures: MonthFigures, words: CloseWords): Sheet {
  const byAge = Map.groupBy(figures.open, (ur) => ageOf(ur.dueDate, ur.standing, figures.to));
  const owedAt = (age: Age | null) => owedIn(byAge.get(age) ?? []).owedCents;
  const columns = columnsOf<Age | null>(
    { field: 'age', value: ageName },
    { field: 'owedCents', value: owedAt },
    { field: 'share', value: (age) => shareIn(figures, owedAt(age)) },
  );
  return tableSheet(words.sheets.ages, columns, [...AGES, ...(byAge.has(null) ? [null] : [])], words);
}

/** The largest first. */
export function exposureSheet(party: 'merchant' | 'acquirer', figures: MonthFigures, words: CloseWords): Sheet {
  const groups = [...Map.groupBy(figures.open, (ur) => ur[party])].map(([key, urs]) => {
    const names = new Set(urs.flatMap((ur) => ur[`${party}Name`] ?? []));
    return { key, name: [...names].sort()[0], ...owedIn(urs) };
  });
  groups.sort((a, b) => b.owedCents - a.owedCents);
  const columns = columnsOf<(typeof groups)[number]>(
    { field: party, key: 'key' },
    { field: `${party}Name`, key: 'name' },
    'upcomingCents',
    'overdueCents',
    'owedCents',
    { field: 'share', value: (group) => shareIn(figures, group.owedCents) },
  );
  return tableSheet(words.sheets[`${party}s`], columns, groups, words);
}

export const CASH_COLUMNS = columnsOf<Cash>('day', 'acquirer', 'acquirerName', 'receivedCents', 'scheme');

/** By day and acquirer. A day that is unchecked has one row. */
export function bankSheet(
  days: readonly BankDay[],
  nameOf: (cnpj: string | null) => string | null,
  words: CloseWords,
): Sheet {
  type Row = Pick<BankRow, 'day' | 'acquirer' | 'bankCents' | 'bookCents' | 'explanation'> & Pick<BankDay, 'state'>;
  const rows = days.flatMap(({ rows, ...day }): Row[] =>
    day.state === 'UNCHECKED'
      ? [{ ...day, acquirer: null, explanation: null }]
      : rows.map((row) => ({ ...row, state: stateOfRows([row]) })),
  );
  const columns = columnsOf<Row>(
    'day',
    'acquirer',
    { field: 'acquirerName', value: (row) => nameOf(row.acquirer) },
    ...BANK_DAY_COLUMNS.slice(1),
    ...EXPLANATION_COLUMNS,
  );
  return tableSheet(words.sheets.bank, columns, rows, words);
}

export function openSheet({ open, to }: MonthFigures, words: CloseWords): Sheet {
  const owedIf = (standing: Standing) => (ur: OpenUr) => (ur.standing === standing ? outstandingOf(ur) : 0);
  const columns = columnsOf<OpenUr>(
    'contractId',
    'urId',
    'dueDate',
    ...STANDING_COLUMNS,
    'amountCents',
    'receivedCents',
    { field: 'upcomingCents', value: owedIf('UPCOMING') },
    { field: 'overdueCents', value: owedIf('OVERDUE') },
    { field: 'owedCents', value: outstandingOf },
    { field: 'age', value: (ur) => ageName(ageOf(ur.dueDate, ur.standing, to), words) },
    ...PARTIES,
  );
  return tableSheet(words.sheets.open, columns, open, words);
}
