import { type BankDay, differenceOf } from '../bank/days.ts';
import type { BankLine } from '../bank/records.ts';
import type { CloseView } from '../close/api.ts';
import { effectOfChange, type Fund } from '../close/close.ts';
import type { UrChange } from '../close/kept-figures.ts';
import { type MonthFigures, owedIn } from '../close/month-reading.ts';
import type { DiscrepancyView } from '../discrepancies/api.ts';
import { noMovements, owedBy } from '../positions/rules/journal.ts';
import { DISCREPANCY_KINDS, MOVEMENTS } from '../positions/statuses.ts';
import type { StockView } from '../stock/api.ts';
import { DIFFERENCE_COLUMNS } from '../stock/columns.ts';
import type { StockComparison } from '../stock/differences.ts';
import { STOCK_VALUES } from '../stock/stock.ts';
import type { Language } from '../values/language.ts';
import { punctuatedCnpj } from '../words/formats.ts';
import { type Gaps, warningsOf } from '../words/sentences.ts';
import type { Words } from '../words/words.ts';
import { columnsOf, type Field, headingOf } from './columns.ts';
import { type Fact, factSheet, originFacts, tableSheet } from './sheet.ts';
import type { Cell, Sheet } from './xlsx.ts';

// The sheets of a month's workbook that are not one table: the summary with its warnings, and the custodian's stock.

/** All that a month's workbook says. */
export interface CloseContent {
  readonly figures: MonthFigures;
  readonly language: Language;
  /** The previous month's kept close, and how that month has changed since. */
  readonly bridge?: { readonly close: Partial<CloseView>; readonly changes: readonly UrChange[] };
  /** The last close that was kept of this same month. */
  readonly replaces?: Partial<CloseView>;
  readonly bankDays: readonly BankDay[];
  /** The bank's debits that are in no row. */
  readonly debits: readonly BankLine[];
  readonly discrepancies: readonly Pick<DiscrepancyView, 'kind' | 'amountCents'>[];
  readonly registeringCents: number;
  readonly stock?: StockView & StockComparison;
  /** Whether the fund has any stock that is not void, of whatever month. */
  readonly usesStocks: boolean;
  readonly gaps: Gaps;
  readonly fund?: Fund;
  readonly stack: string;
  readonly madeAt: string;
}

const countOf = (days: readonly BankDay[], ...states: BankDay['state'][]) =>
  days.filter(({ state }) => states.includes(state)).length;

const sumOf = (all: readonly number[]) => all.reduce((sum, cents) => sum + cents, 0);

function moneyIn(words: Words) {
  return (field: Field, cents: number): Fact => [headingOf({ field }, words), ['cents', cents]];
}

/** Why its figures may yet change. */
export function closeWarnings({ gaps, discrepancies, bankDays, stock, usesStocks }: CloseContent, words: Words) {
  const [breaks, unchecked] = [countOf(bankDays, 'BREAK'), countOf(bankDays, 'UNCHECKED')];
  const own = [
    discrepancies.length > 0 && words.workbook.inDoubt(discrepancies.length),
    breaks > 0 && words.workbook.breaks(breaks),
    unchecked > 0 && words.workbook.unchecked(unchecked),
    stock
      ? stock.differences.length > 0 && words.workbook.stockDiffers(stock.differences.length)
      : usesStocks && words.workbook.noStock,
  ];
  return [...warningsOf(gaps, words), ...own.filter((warning) => warning !== false)];
}

/** Every row is always there, and the warnings come last, so that each figure keeps its cell. */
export function summarySheet(content: CloseContent, words: Words): Sheet {
  const { figures, fund, bridge, replaces, debits, gaps, discrepancies, bankDays } = content;
  const [{ totals }, { summary }, owed] = [figures, words.workbook, owedIn(figures.open)];
  const money = moneyIn(words);
  const count = (label: string, value: number): Fact => [label, ['count', value]];
  const tally = (label: string, all: number[] = []): Fact => [label, ['count', all.length], ['cents', sumOf(all)]];
  const inDoubt = (kind: string) => discrepancies.flatMap((one) => (one.kind === kind ? (one.amountCents ?? 0) : []));
  const explained = bankDays.flatMap(({ rows }) => rows.filter((row) => row.explanation).map(differenceOf));
  const { less, more } = Object.groupBy(explained, (cents) => (cents < 0 ? 'less' : 'more'));
  const changeIn = (name: 'openingCents' | 'receivedCents' | 'closingCents'): Fact => [
    summary.differsBy(words.fields[name]),
    ['cents', replaces && totals[name] - (replaces[name] ?? 0)],
  ];
  const toMerchants = debits.flatMap(({ kind, cents }) => (kind === 'MERCHANT' ? cents : []));
  const toOthers = debits.flatMap(({ kind, cents }) => (kind === 'MERCHANT' ? [] : cents));

  return factSheet(words.workbook.sheets.summary, words.workbook.title(figures.month), [
    [summary.fund, ['text', fund?.name], ['text', fund && punctuatedCnpj(fund.cnpj)]],
    [words.fields.from, ['day', figures.from]],
    [words.fields.to, ['day', figures.to]],
    ...originFacts(content.stack, content.madeAt, [], words),
    [summary.bridge],
    [summary.keptClosing, ['cents', bridge?.close.closingCents]],
    [summary.changedSince, ['cents', bridge && sumOf(bridge.changes.map(effectOfChange))]],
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
    count(summary.tiedDays, countOf(bankDays, 'TIED', 'EXPLAINED')),
    count(summary.breakDays, countOf(bankDays, 'BREAK')),
    count(summary.uncheckedDays, countOf(bankDays, 'UNCHECKED')),
    [summary.whenMade],
    count(summary.waiting, gaps.webhooks.waiting),
    count(summary.failed, gaps.webhooks.failed),
    count(summary.rebuildsLeft, gaps.rebuilds.left),
    count(summary.rebuildsFailed, gaps.rebuilds.failed),
    [summary.discrepancies],
    ...DISCREPANCY_KINDS.map((kind) => tally(words.discrepancyKinds[kind], inDoubt(kind))),
    [summary.outsideTheBook],
    tally(summary.explainedLess, less),
    tally(summary.explainedMore, more),
    tally(summary.merchantDebits, toMerchants),
    tally(summary.otherDebits, toOthers),
    [words.fields.receivedCents],
    [summary.cash, ['cents', sumOf(figures.cash.map((row) => row.receivedCents))]],
    money('boughtBackCents', totals.boughtBackCents),
    [summary.fromOpenings, ['cents', figures.fromOpeningsCents]],
    [words.fields.releasedCents],
    money('writtenOffCents', totals.writtenOffCents),
    [summary.replaces],
    [words.fields.closeId, ['text', replaces?.closeId]],
    [words.fields.recordedAt, ['instant', replaces?.at]],
    [words.fields.by, ['text', replaces?.byName]],
    changeIn('openingCents'),
    changeIn('receivedCents'),
    changeIn('closingCents'),
    ...closeWarnings(content, words).map((warning): Fact => [words.about.warning, ['text', warning]]),
  ]);
}

/** The bridge from our total to the custodian's, its values by merchant, and last the differences, which may be many. */
export function stockSheet(stock: StockView & StockComparison, words: Words): Sheet {
  const [name, money] = [words.workbook.sheets.stock, moneyIn(words)];
  const bridge = factSheet(name, name, [
    [words.fields.stockId, ['text', stock.stockId]],
    [words.fields.day, ['day', stock.day]],
    money('bookCents', stock.bookCents),
    money('differenceCents', sumOf(stock.differences.map((one) => one.stockCents - one.bookCents))),
    money('stockCents', stock.nominalCents),
  ]);
  async function* below({ columns, rows }: Sheet) {
    yield* [[], columns.map(({ heading }): Cell => ['heading', heading])];
    yield* rows;
  }
  async function* rows() {
    yield* bridge.rows;
    yield* below(tableSheet(name, columnsOf('merchant', 'merchantName', ...STOCK_VALUES), stock.merchants, words));
    yield* below(tableSheet(name, DIFFERENCE_COLUMNS, stock.differences, words));
  }
  const columns = DIFFERENCE_COLUMNS.map((_, at) => ({ heading: at === 0 ? name : '', width: at === 1 ? 38 : 24 }));
  return { name, columns, rows: rows() };
}
