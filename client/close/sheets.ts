import type { BookUrView, BookView, RestatementView } from '../../domain/api/schemas.ts';
import { ageOf } from '../../domain/book/standing.ts';
import { AGES, type Age } from '../../domain/book/vocabulary.ts';
import { noMovements, outstandingOf, owedBy } from '../../domain/positions/rules/journal.ts';
import { DISCREPANCY_KINDS, MOVEMENTS } from '../../domain/positions/statuses.ts';
import {
  type BookGroup,
  columnMaker,
  type Field,
  headingOf,
  movementColumns,
  partyColumns,
  pick,
  urColumns,
} from '../../domain/spreadsheets/columns.ts';
import { type Fact, factSheet, tableSheet } from '../../domain/spreadsheets/sheet.ts';
import type { Rows, Sheet } from '../../domain/spreadsheets/xlsx.ts';
import { ageName } from '../../domain/words/ages.ts';
import { type Cash, type Figures, owedIn } from './read.ts';
import type { CloseWords } from './words.ts';

export function summarySheet(figures: Figures, origin: readonly Fact[], words: CloseWords): Sheet {
  const { totals, owed, webhooks, rebuilds, discrepancies, restatedCents } = figures;
  const { summary } = words;
  const money = (field: Field, cents: number): Fact => [headingOf(field, words), ['cents', cents]];
  const count = (label: string, value: number): Fact => [label, ['count', value]];
  return factSheet(words.sheets.summary, words.title(figures.month), [
    [words.fields.from, ['day', figures.from]],
    [words.fields.to, ['day', figures.to]],
    ...origin,

    [words.reports.rollForward],
    money('openingCents', totals.openingCents),
    // Each has the sign of its effect, so that the closing is the sum of the rows above it.
    ...MOVEMENTS.map((name) => money(name, owedBy({ ...noMovements(), [name]: totals[name] }))),
    money('closingCents', totals.closingCents),

    [summary.atTheEnd],
    money('upcomingCents', owed.upcomingCents),
    money('overdueCents', owed.overdueCents),

    [summary.restated],
    [summary.openingThen, ['cents', totals.openingCents - restatedCents]],
    [summary.restatedSince, ['cents', restatedCents]],

    [summary.whenMade],
    count(summary.waiting, webhooks.waiting),
    count(summary.failed, webhooks.failed),
    count(summary.rebuildsLeft, rebuilds.left),
    count(summary.rebuildsFailed, rebuilds.failed),

    [summary.discrepancies],
    ...DISCREPANCY_KINDS.map(
      (kind): Fact => [
        words.discrepancyKinds[kind],
        ['count', discrepancies.counts.get(kind) ?? 0],
        ['cents', discrepancies.cents.get(kind) ?? 0],
      ],
    ),
  ]);
}

const fractionOfOwed = (cents: number, { totals }: BookView) => (owedIn(totals) === 0 ? null : cents / owedIn(totals));

/** Every bucket of the regulator's report, also the empty ones. */
export function agesSheet(book: BookView, words: CloseWords): Sheet {
  const owedAt = (age: string | null) => book.groups.filter(({ key }) => key === age).map(owedIn)[0] ?? 0;
  const ages = [...AGES, ...(owedAt(null) > 0 ? [null] : [])];
  const column = columnMaker<Age | null>(words);
  const columns = [
    column('age', 'text', (age) => ageName(age, words)),
    column('owedCents', 'cents', owedAt),
    column('share', 'share', (age) => fractionOfOwed(owedAt(age), book)),
  ];
  return tableSheet(words.sheets.ages, columns, ages);
}

/** The largest first. */
export function exposureSheet(party: 'merchant' | 'acquirer', book: BookView, words: CloseWords): Sheet {
  const column = columnMaker<BookGroup>(words);
  const columns = [
    column(party, 'text', (group) => group.key),
    column(`${party}Name`, 'text', (group) => group.name),
    column('upcomingCents', 'cents', (group) => group.upcomingCents),
    column('overdueCents', 'cents', (group) => group.overdueCents),
    column('owedCents', 'cents', owedIn),
    column('share', 'share', (group) => fractionOfOwed(owedIn(group), book)),
  ];
  const groups = book.groups.filter((group) => owedIn(group) > 0).sort((a, b) => owedIn(b) - owedIn(a));
  return tableSheet(words.sheets[`${party}s`], columns, groups);
}

export function cashSheet(cash: readonly Cash[], words: CloseWords): Sheet {
  const column = columnMaker<Cash>(words);
  const columns = [
    column('day', 'day', (row) => row.day),
    column('acquirer', 'text', (row) => row.acquirer),
    column('acquirerName', 'text', (row) => row.acquirerName),
    column('receivedCents', 'cents', (row) => row.receivedCents),
  ];
  return tableSheet(words.sheets.cash, columns, cash);
}

export function openSheet(urs: Rows<BookUrView>, lastDay: string, words: CloseWords): Sheet {
  const [usual, column] = [urColumns(words), columnMaker<BookUrView>(words)];
  const columns = [
    ...pick(usual, ['contractId', 'id', 'dueDate', 'standing', 'status', 'amountCents', 'receivedCents']),
    ...pick(usual, ['upcomingCents', 'overdueCents']),
    column('owedCents', 'cents', outstandingOf),
    column('age', 'text', (ur) => ageName(ageOf(ur.dueDate, ur.standing, lastDay), words)),
    ...partyColumns(words),
  ];
  return tableSheet(words.sheets.open, columns, urs);
}

export function restatementsSheet(restatements: Rows<RestatementView>, words: CloseWords): Sheet {
  const column = columnMaker<RestatementView>(words);
  const columns = [
    column('recordedAt', 'instant', (one) => one.at),
    column('cause', 'text', (one) => words.restatementCauses[one.cause]),
    column('month', 'text', (one) => one.month),
    column('contract', 'text', (one) => one.contractId),
    column('urId', 'text', (one) => one.urId),
    ...movementColumns(words),
    column('effectCents', 'cents', (one) => one.owedCents),
    ...partyColumns(words),
    column('webhookId', 'text', (one) => one.webhookId),
  ];
  return tableSheet(words.sheets.restatements, columns, restatements);
}
