import type { BankDay, BankRow } from '../bank/days.ts';
import { stateOfRows } from '../bank/days.ts';
import { ageOf } from '../book/standing.ts';
import type { Age, Standing } from '../book/vocabulary.ts';
import { AGES } from '../book/vocabulary.ts';
import type { Cash, MonthFigures, OpenUr } from '../close/month-reading.ts';
import { outstandingOf } from '../positions/rules/journal.ts';
import { wordFor } from '../values/language.ts';
import { ageName } from '../words/ages.ts';
import type { CloseWords } from '../words/close.ts';
import { bankDayColumns } from './bank-columns.ts';
import { columnMaker, partyColumns } from './columns.ts';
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
  const column = columnMaker<Age | null>(words);
  const columns = [
    column('age', 'text', (age) => ageName(age, words)),
    column('owedCents', 'cents', owedAt),
    column('share', 'share', (age) => shareIn(figures, owedAt(age))),
  ];
  return tableSheet(words.sheets.ages, columns, [...AGES, ...(byAge.has(null) ? [null] : [])]);
}

/** The largest first. */
export function exposureSheet(party: 'merchant' | 'acquirer', figures: MonthFigures, words: CloseWords): Sheet {
  const groups = [...Map.groupBy(figures.open, (ur) => ur[party])].map(([key, urs]) => {
    const names = new Set(urs.flatMap((ur) => ur[`${party}Name`] ?? []));
    return { key, name: [...names].sort()[0], ...owedIn(urs) };
  });
  const column = columnMaker<(typeof groups)[number]>(words);
  const columns = [
    column(party, 'text', (group) => group.key),
    column(`${party}Name`, 'text', (group) => group.name),
    ...(['upcomingCents', 'overdueCents', 'owedCents'] as const).map((name) =>
      column(name, 'cents', (group) => group[name]),
    ),
    column('share', 'share', (group) => shareIn(figures, group.owedCents)),
  ];
  return tableSheet(
    words.sheets[`${party}s`],
    columns,
    groups.sort((a, b) => b.owedCents - a.owedCents),
  );
}

export function cashSheet(cash: readonly Cash[], words: CloseWords): Sheet {
  const column = columnMaker<Cash>(words);
  const columns = [
    column('day', 'day', (row) => row.day),
    column('acquirer', 'text', (row) => row.acquirer),
    column('acquirerName', 'text', (row) => row.acquirerName),
    column('receivedCents', 'cents', (row) => row.receivedCents),
    column('scheme', 'text', (row) => row.scheme),
  ];
  return tableSheet(words.sheets.cash, columns, cash);
}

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
  const column = columnMaker<Row>(words);
  const columns = [
    column('day', 'day', (row) => row.day),
    column('acquirer', 'text', (row) => row.acquirer),
    column('acquirerName', 'text', (row) => nameOf(row.acquirer)),
    ...bankDayColumns(words).slice(1),
    column('explanation', 'text', (row) => row.explanation?.reason),
    column('explainedBy', 'text', (row) => row.explanation?.byName),
  ];
  return tableSheet(words.sheets.bank, columns, rows);
}

export function openSheet({ open, to }: MonthFigures, words: CloseWords): Sheet {
  const column = columnMaker<OpenUr>(words);
  const owedIf = (standing: Standing) => (ur: OpenUr) => (ur.standing === standing ? outstandingOf(ur) : 0);
  const columns = [
    column('contract', 'text', (ur) => ur.contractId),
    column('urId', 'text', (ur) => ur.urId),
    column('dueDate', 'day', (ur) => ur.dueDate),
    column('standing', 'text', (ur) => words.standings[ur.standing]),
    column('status', 'text', (ur) => ur.status && wordFor(words.urStatuses, ur.status)),
    column('amountCents', 'cents', (ur) => ur.amountCents),
    column('receivedCents', 'cents', (ur) => ur.receivedCents),
    column('upcomingCents', 'cents', owedIf('UPCOMING')),
    column('overdueCents', 'cents', owedIf('OVERDUE')),
    column('owedCents', 'cents', outstandingOf),
    column('age', 'text', (ur) => ageName(ageOf(ur.dueDate, ur.standing, to), words)),
    ...partyColumns(words),
  ];
  return tableSheet(words.sheets.open, columns, open);
}
