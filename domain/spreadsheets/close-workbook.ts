import { acquirerNames } from '../bank/book-ur.ts';
import type { BankDay } from '../bank/days.ts';
import { JOURNAL_COLUMNS } from '../book/columns.ts';
import { type Close, effectOfChange, type Fund } from '../close/close.ts';
import { CHANGE_COLUMNS } from '../close/columns.ts';
import type { UrChange } from '../close/kept-figures.ts';
import type { MonthFigures } from '../close/month-reading.ts';
import type { DiscrepancyView } from '../discrepancies/api.ts';
import { noMovements, owedBy } from '../positions/rules/journal.ts';
import { DISCREPANCY_KINDS, MOVEMENTS } from '../positions/statuses.ts';
import type { Language } from '../values/language.ts';
import { type ChangeRow, changeRowOf } from '../words/change-text.ts';
import { CLOSE_WORDS, type CloseWords } from '../words/close.ts';
import { punctuatedCnpj } from '../words/formats.ts';
import { type Gaps, warningsOf } from '../words/warnings.ts';
import { agesSheet, bankSheet, CASH_COLUMNS, exposureSheet, openSheet, owedIn } from './close-sheets.ts';
import { type Field, headingOf } from './columns.ts';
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
  const words = CLOSE_WORDS[language];
  const sheets = [
    ...(bridge ? [bridgeSheet(bridge, figures.totals.openingCents, language)] : []),
    summarySheet(content, words),
    agesSheet(figures, words),
    exposureSheet('merchant', figures, words),
    exposureSheet('acquirer', figures, words),
    tableSheet(words.sheets.cash, CASH_COLUMNS, figures.cash, words),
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
  const [words, { breaks, unchecked }] = [CLOSE_WORDS[language], dayCounts(bankDays)];
  const own = [
    discrepancies.length > 0 && words.inDoubt(discrepancies.length),
    breaks > 0 && words.breaks(breaks),
    unchecked > 0 && words.unchecked(unchecked),
  ];
  return [...warningsOf(gaps, words), ...own.filter((warning) => warning !== false)];
}

/** Every row is always there, and the warnings come last, so that each figure keeps its cell. */
function summarySheet(content: CloseContent, words: CloseWords): Sheet {
  const { figures, fund, bridge, gaps, discrepancies } = content;
  const [{ totals }, { summary }, days] = [figures, words, dayCounts(content.bankDays)];
  const money = (field: Field, cents: number): Fact => [headingOf({ field }, words), ['cents', cents]];
  const count = (label: string, value: number): Fact => [label, ['count', value]];
  const owed = owedIn(figures.open);
  const keptCents = bridge?.close.closingCents;

  return factSheet(words.sheets.summary, words.title(figures.month), [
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
    [words.sheets.bank],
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
  const words = CLOSE_WORDS[language];
  const rows: Partial<ChangeRow>[] = [
    {
      what: words.summary.keptClosing,
      cents: close.closingCents,
      at: close.at,
      who: close.byName,
      why: close.reason ?? undefined,
    },
    ...changes.map((change) => changeRowOf(change, language)),
    { what: headingOf({ field: 'openingCents' }, words), cents: openingCents },
  ];
  return tableSheet(words.sheets.bridge, CHANGE_COLUMNS, rows, words);
}
