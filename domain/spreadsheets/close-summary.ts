import type { BankDay } from '../bank/days.ts';
import type { BankLine } from '../bank/records.ts';
import { type Close, effectOfChange, type Fund } from '../close/close.ts';
import type { UrChange } from '../close/kept-figures.ts';
import { type MonthFigures, owedIn } from '../close/month-reading.ts';
import type { DiscrepancyView } from '../discrepancies/api.ts';
import { noMovements, owedBy } from '../positions/rules/journal.ts';
import { DISCREPANCY_KINDS, MOVEMENTS } from '../positions/statuses.ts';
import type { Language } from '../values/language.ts';
import { punctuatedCnpj } from '../words/formats.ts';
import { type Gaps, warningsOf } from '../words/sentences.ts';
import { WORDS, type Words } from '../words/words.ts';
import type { CloseStock } from './close-stock.ts';
import { type Field, headingOf } from './columns.ts';
import { type Fact, factSheet, originFacts } from './sheet.ts';
import type { Sheet } from './xlsx.ts';

// The summary of a month's workbook, and its warnings.

export function dayCounts(days: readonly BankDay[]) {
  const breaks = days.filter(({ state }) => state === 'BREAK').length;
  const unchecked = days.filter(({ state }) => state === 'UNCHECKED').length;
  return { breaks, unchecked, tied: days.filter(({ state }) => state === 'TIED' || state === 'EXPLAINED').length };
}

/** Why its figures may yet change. */
export function closeWarnings({ gaps, discrepancies, bankDays, stock, usesStocks, language }: CloseContent): string[] {
  const [words, { breaks, unchecked }] = [WORDS[language], dayCounts(bankDays)];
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
  const { figures, fund, bridge, replaces, debits, gaps, discrepancies } = content;
  const [{ totals }, { summary }, days] = [figures, words.workbook, dayCounts(content.bankDays)];
  const money = (field: Field, cents: number): Fact => [headingOf({ field }, words), ['cents', cents]];
  const count = (label: string, value: number): Fact => [label, ['count', value]];
  const owed = owedIn(figures.open);
  const keptCents = bridge?.close.closingCents;

  const tally = (label: string, all: readonly number[]): Fact => [
    label,
    ['count', all.length],
    ['cents', all.reduce((sum, cents) => sum + cents, 0)],
  ];
  const explained = content.bankDays.flatMap(({ rows }) =>
    rows.flatMap((row) => (row.explanation ? row.bankCents - row.bookCents : [])),
  );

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
    ...DISCREPANCY_KINDS.map((kind) =>
      tally(
        words.discrepancyKinds[kind],
        discrepancies.flatMap((one) => (one.kind === kind ? (one.amountCents ?? 0) : [])),
      ),
    ),
    [summary.outsideTheBook],
    tally(
      summary.explainedLess,
      explained.filter((cents) => cents < 0),
    ),
    tally(
      summary.explainedMore,
      explained.filter((cents) => cents > 0),
    ),
    tally(
      summary.merchantDebits,
      debits.flatMap(({ kind, cents }) => (kind === 'MERCHANT' ? cents : [])),
    ),
    tally(
      summary.otherDebits,
      debits.flatMap(({ kind, cents }) => (kind === 'MERCHANT' ? [] : cents)),
    ),
    [words.fields.receivedCents],
    [summary.cash, ['cents', figures.cash.reduce((sum, row) => sum + row.receivedCents, 0)]],
    money('boughtBackCents', totals.boughtBackCents),
    [summary.fromOpenings, ['cents', figures.fromOpeningsCents]],
    [words.fields.releasedCents],
    money('writtenOffCents', totals.writtenOffCents),
    [summary.replaces],
    [words.fields.closeId, ['text', replaces?.closeId]],
    [words.fields.recordedAt, ['instant', replaces?.at]],
    [words.fields.by, ['text', replaces?.byName]],
    ...(['openingCents', 'receivedCents', 'closingCents'] as const).map(
      (name): Fact => [
        summary.differsBy(words.fields[name]),
        ['cents', replaces && totals[name] - (replaces[name] ?? 0)],
      ],
    ),
    ...closeWarnings(content).map((warning): Fact => [words.about.warning, ['text', warning]]),
  ]);
}

/** All that a month's workbook says. */
export interface CloseContent {
  readonly figures: MonthFigures;
  readonly language: Language;
  /** The previous month's kept close, and how that month has changed since. */
  readonly bridge?: { readonly close: Close; readonly changes: readonly UrChange[] };
  /** The last close that was kept of this same month. */
  readonly replaces?: Close;
  readonly bankDays: readonly BankDay[];
  /** The bank's debits that are in no row. */
  readonly debits: readonly BankLine[];
  readonly discrepancies: readonly Pick<DiscrepancyView, 'kind' | 'amountCents'>[];
  readonly registeringCents: number;
  readonly stock?: CloseStock;
  /** Whether the fund has any stock that is not void, of whatever month. */
  readonly usesStocks: boolean;
  readonly gaps: Gaps;
  readonly fund?: Fund;
  readonly stack: string;
  readonly madeAt: string;
}
