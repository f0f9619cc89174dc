import { ACCOUNT_COLUMN, BANK_DAY_COLUMNS, EXPLANATION_COLUMNS, KIND_COLUMN } from '../bank/columns.ts';
import { type BankDay, type BankRow, stateOfRows } from '../bank/days.ts';
import { NOBODY, type Whose } from '../bank/kinds.ts';
import type { BankLine } from '../bank/records.ts';
import { JOURNAL_COLUMNS, STANDING_COLUMNS } from '../book/columns.ts';
import { ageOf } from '../book/standing.ts';
import { AGES, type Age, type Standing } from '../book/vocabulary.ts';
import { CHANGE_COLUMNS } from '../close/columns.ts';
import { type Cash, type MonthFigures, type OpenUr, owedIn } from '../close/month-reading.ts';
import { outstandingOf } from '../positions/rules/journal.ts';
import { compareNullsLast } from '../values/lists.ts';
import { ageName, type ChangeRow, changeRowOf } from '../words/sentences.ts';
import { WORDS, type Words } from '../words/words.ts';
import { type CloseContent, stockSheet, summarySheet } from './close-summary.ts';
import { type Column, columnsOf, headingOf, PARTIES } from './columns.ts';
import { tableSheet } from './sheet.ts';
import { type Sheet, workbookWriter } from './xlsx.ts';

export async function closeWorkbook(content: CloseContent): Promise<Blob> {
  const [{ figures }, words] = [content, WORDS[content.language]];
  const sheets = [
    ...bridgeSheet(content, words),
    summarySheet(content, words),
    agesSheet(figures, words),
    exposureSheet('merchant', figures, words),
    exposureSheet('acquirer', figures, words),
    tableSheet(words.workbook.sheets.cash, CASH_COLUMNS, figures.cash, words),
    bankSheet(content, words),
    debitsSheet(content, words),
    ...(content.stock ? [stockSheet(content.stock, words)] : []),
    openSheet(figures, words),
    tableSheet(words.reports.entries, JOURNAL_COLUMNS, figures.entries, words),
  ];
  const { add, finish } = workbookWriter();
  const tabs = [];
  for (const sheet of sheets) tabs.push(...(await add(sheet)));
  return finish(tabs);
}

/** The closing that was kept, each change to it, and the opening that they come to. */
function bridgeSheet({ bridge, figures, language }: CloseContent, words: Words): Sheet[] {
  if (!bridge) return [];
  const { closingCents, at, byName, reason } = bridge.close;
  const rows: Partial<ChangeRow>[] = [
    { what: words.workbook.summary.keptClosing, cents: closingCents ?? 0, at, who: byName, why: reason ?? undefined },
    ...bridge.changes.map((change) => changeRowOf(change, language)),
    { what: headingOf({ field: 'openingCents' }, words), cents: figures.totals.openingCents },
  ];
  return [tableSheet(words.workbook.sheets.bridge, CHANGE_COLUMNS, rows, words)];
}

const shareIn = ({ totals: { closingCents } }: MonthFigures, cents: number) =>
  closingCents === 0 ? null : cents / closingCents;

/** Every bucket of the regulator's report, also the empty ones. */
function agesSheet(figures: MonthFigures, words: Words): Sheet {
  const byAge = Map.groupBy(figures.open, (ur) => ageOf(ur.dueDate, ur.standing, figures.to));
  const owedAt = (age: Age | null) => owedIn(byAge.get(age) ?? []).owedCents;
  const columns = columnsOf<Age | null>(
    { field: 'age', value: ageName },
    { field: 'owedCents', value: owedAt },
    { field: 'share', value: (age) => shareIn(figures, owedAt(age)) },
  );
  return tableSheet(words.workbook.sheets.ages, columns, [...AGES, ...(byAge.has(null) ? [null] : [])], words);
}

/** The largest first. */
function exposureSheet(party: 'merchant' | 'acquirer', figures: MonthFigures, words: Words): Sheet {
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
  return tableSheet(words.workbook.sheets[`${party}s`], columns, groups, words);
}

const CASH_COLUMNS = columnsOf<Cash>('day', 'acquirer', 'acquirerName', 'receivedCents', 'scheme');

const whoseColumns = ({ parties }: MonthFigures) =>
  columnsOf<Pick<Whose, 'kind' | 'merchant'>>(KIND_COLUMN, 'merchant', {
    field: 'merchantName',
    value: (one) => parties.merchantName(one.merchant),
  });

/** A day that is unchecked has one row, which says nothing of the bank. */
function bankSheet({ bankDays, figures }: CloseContent, words: Words): Sheet {
  type Row = Omit<BankRow, 'breakId' | 'lines'> & Pick<BankDay, 'state'>;
  const rows = bankDays.flatMap(({ rows, ...day }): Row[] =>
    day.state === 'UNCHECKED'
      ? [{ ...day, kind: 'UNKNOWN', ...NOBODY, explanation: null }]
      : rows.map((row) => ({ ...row, state: stateOfRows([row]) })),
  );

  const columns = columnsOf<Row>(
    'day',
    'acquirer',
    { field: 'acquirerName', value: (row) => figures.parties.acquirerName(row.acquirer) },
    ...BANK_DAY_COLUMNS.slice(1),
    ...EXPLANATION_COLUMNS,
    ...whoseColumns(figures),
  );
  const blankIfUnchecked = (column: Column<Row>): Column<Row> =>
    ['bankCents', 'differenceCents', 'kind'].includes(column.key)
      ? { ...column, value: (row) => (row.state === 'UNCHECKED' ? null : column.value(row, words)) }
      : column;
  return tableSheet(words.workbook.sheets.bank, columns.map(blankIfUnchecked), rows, words);
}

/** Each merchant's together, and then the rest. */
function debitsSheet({ debits, figures }: CloseContent, words: Words): Sheet {
  const columns = columnsOf<BankLine>(
    'day',
    ...whoseColumns(figures),
    { field: 'amountCents', key: 'cents' },
    { field: 'description', width: 60 },
    ACCOUNT_COLUMN,
  );
  const rows = debits.toSorted((a, b) => compareNullsLast(a.merchant, b.merchant));
  return tableSheet(words.workbook.sheets.debits, columns, rows, words);
}

function openSheet({ open, to }: MonthFigures, words: Words): Sheet {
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
  return tableSheet(words.workbook.sheets.open, columns, open, words);
}
