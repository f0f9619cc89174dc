import { acquirerNames } from '../bank/book-ur.ts';
import { BANK_DAY_COLUMNS, EXPLANATION_COLUMNS } from '../bank/columns.ts';
import { type BankDay, type BankRow, stateOfRows } from '../bank/days.ts';
import { JOURNAL_COLUMNS, STANDING_COLUMNS } from '../book/columns.ts';
import { ageOf } from '../book/standing.ts';
import { AGES, type Age, type Standing } from '../book/vocabulary.ts';
import { type Close, effectOfChange, type Fund } from '../close/close.ts';
import { CHANGE_COLUMNS } from '../close/columns.ts';
import type { UrChange } from '../close/kept-figures.ts';
import type { Cash, MonthFigures, OpenUr } from '../close/month-reading.ts';
import type { DiscrepancyView } from '../discrepancies/api.ts';
import { noMovements, outstandingOf, owedBy } from '../positions/rules/journal.ts';
import { DISCREPANCY_KINDS, MOVEMENTS } from '../positions/statuses.ts';
import type { Language } from '../values/language.ts';
import { punctuatedCnpj } from '../words/formats.ts';
import { ageName, type ChangeRow, changeRowOf, type Gaps, warningsOf } from '../words/sentences.ts';
import { WORDS, type Words } from '../words/words.ts';
import { columnsOf, type Field, headingOf, PARTIES } from './columns.ts';
import { type Fact, factSheet, originFacts, tableSheet } from './sheet.ts';
import { type Sheet, workbookWriter } from './xlsx.ts';

/** All that a month's workbook says. */
export interface CloseContent {
  readonly figures: MonthFigures;
  readonly language: Language;
  /** The previous month's kept close, and how that month has changed since. */
  readonly bridge?: { readonly close: Close; readonly changes: readonly UrChange[] };
  readonly bankDays: readonly BankDay[];
  readonly discrepancies: readonly Pick<DiscrepancyView, 'kind' | 'amountCents'>[];
  readonly registeringCents: number;
  readonly gaps: Gaps;
  readonly fund?: Fund;
  readonly stack: string;
  readonly madeAt: string;
}

export async function closeWorkbook(content: CloseContent): Promise<Blob> {
  const { figures, bridge, language } = content;
  const words = WORDS[language];
  const sheets = [
    ...(bridge ? [bridgeSheet(bridge, figures.totals.openingCents, language)] : []),
    summarySheet(content, words),
    agesSheet(figures, words),
    exposureSheet('merchant', figures, words),
    exposureSheet('acquirer', figures, words),
    tableSheet(words.workbook.sheets.cash, CASH_COLUMNS, figures.cash, words),
    bankSheet(content.bankDays, acquirerNames(figures.paid), words),
    openSheet(figures, words),
    tableSheet(words.reports.entries, JOURNAL_COLUMNS, figures.entries, words),
  ];
  const { add, finish } = workbookWriter();
  const tabs = [];
  for (const sheet of sheets) tabs.push(...(await add(sheet)));
  return finish(tabs);
}

function dayCounts(days: readonly BankDay[]) {
  const breaks = days.filter(({ state }) => state === 'BREAK').length;
  const unchecked = days.filter(({ state, payments }) => state === 'UNCHECKED' && payments.length > 0).length;
  return { breaks, unchecked, tied: days.filter(({ state }) => state === 'TIED' || state === 'EXPLAINED').length };
}

/** Why its figures may yet change. */
export function closeWarnings({ gaps, discrepancies, bankDays, language }: CloseContent): string[] {
  const [words, { breaks, unchecked }] = [WORDS[language], dayCounts(bankDays)];
  const own = [
    discrepancies.length > 0 && words.workbook.inDoubt(discrepancies.length),
    breaks > 0 && words.workbook.breaks(breaks),
    unchecked > 0 && words.workbook.unchecked(unchecked),
  ];
  return [...warningsOf(gaps, words), ...own.filter((warning) => warning !== false)];
}

/** Every row is always there, and the warnings come last, so that each figure keeps its cell. */
function summarySheet(content: CloseContent, words: Words): Sheet {
  const { figures, fund, bridge, gaps, discrepancies } = content;
  const [{ totals }, { summary }, days] = [figures, words.workbook, dayCounts(content.bankDays)];
  const money = (field: Field, cents: number): Fact => [headingOf({ field }, words), ['cents', cents]];
  const count = (label: string, value: number): Fact => [label, ['count', value]];
  const owed = owedIn(figures.open);
  const keptCents = bridge?.close.closingCents;

  return factSheet(words.workbook.sheets.summary, words.workbook.title(figures.month), [
    [summary.fund, ['text', fund?.name], ['text', fund && punctuatedCnpj(fund.cnpj)]],
    [words.fields.from, ['day', figures.from]],
    [words.fields.to, ['day', figures.to]],
    ...originFacts(content.stack, content.madeAt, [], words),
    [summary.bridge],
    [summary.keptClosing, ['cents', keptCents]],
    [summary.changedSince, ['cents', bridge?.changes.reduce((sum, change) => sum + effectOfChange(change), 0)]],
    [words.reports.rollForward],
    money('openingCents', totals.openingCents),
    // Each has the sign of its effect, so that the closing is the sum of the rows above it.
    ...MOVEMENTS.map((name) => money(name, owedBy({ ...noMovements(), [name]: totals[name] }))),
    money('closingCents', totals.closingCents),
    [summary.atTheEnd],
    money('upcomingCents', owed.upcomingCents),
    money('overdueCents', owed.overdueCents),
    [summary.registering, ['cents', content.registeringCents]],
    [words.workbook.sheets.bank],
    count(summary.tiedDays, days.tied),
    count(summary.breakDays, days.breaks),
    count(summary.uncheckedDays, days.unchecked),
    [summary.whenMade],
    count(summary.waiting, gaps.webhooks.waiting),
    count(summary.failed, gaps.webhooks.failed),
    count(summary.rebuildsLeft, gaps.rebuilds.left),
    count(summary.rebuildsFailed, gaps.rebuilds.failed),
    [summary.discrepancies],
    ...DISCREPANCY_KINDS.map((kind): Fact => {
      const own = discrepancies.filter((one) => one.kind === kind);
      return [
        words.discrepancyKinds[kind],
        ['count', own.length],
        ['cents', own.reduce((sum, one) => sum + (one.amountCents ?? 0), 0)],
      ];
    }),
    ...closeWarnings(content).map((warning): Fact => [words.about.warning, ['text', warning]]),
  ]);
}

/** The closing that was kept, each change to it, and the opening that they come to. */
function bridgeSheet(
  { close, changes }: NonNullable<CloseContent['bridge']>,
  openingCents: number,
  language: Language,
): Sheet {
  const words = WORDS[language];
  const rows: Partial<ChangeRow>[] = [
    {
      what: words.workbook.summary.keptClosing,
      cents: close.closingCents,
      at: close.at,
      who: close.byName,
      why: close.reason ?? undefined,
    },
    ...changes.map((change) => changeRowOf(change, language)),
    { what: headingOf({ field: 'openingCents' }, words), cents: openingCents },
  ];
  return tableSheet(words.workbook.sheets.bridge, CHANGE_COLUMNS, rows, words);
}

// The tables of a month's workbook.

function owedIn(urs: readonly OpenUr[]) {
  const sumOf = (standing: Standing) =>
    urs.reduce((sum, ur) => sum + (ur.standing === standing ? (outstandingOf(ur) ?? 0) : 0), 0);
  const [upcomingCents, overdueCents] = [sumOf('UPCOMING'), sumOf('OVERDUE')];
  return { upcomingCents, overdueCents, owedCents: upcomingCents + overdueCents };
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

/** By day and acquirer. A day that is unchecked has one row. */
function bankSheet(days: readonly BankDay[], nameOf: (cnpj: string | null) => string | null, words: Words): Sheet {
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
  return tableSheet(words.workbook.sheets.bank, columns, rows, words);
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
