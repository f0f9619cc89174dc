import { gapsIn } from '../../domain/bank/cover.ts';
import { isBreak } from '../../domain/bank/days.ts';
import { stepOn } from '../../domain/book/row.ts';
import { shareOf, standingOf } from '../../domain/book/standing.ts';
import { effectOfChange } from '../../domain/close/close.ts';
import type { UrChange } from '../../domain/close/kept-figures.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { addDays, isBankingDay, overdueThrough } from '../../domain/values/calendar.ts';
import type { Language } from '../../domain/values/language.ts';
import { pt } from '../../domain/words/formats.ts';
import { WORDS, type Words } from '../../domain/words/words.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { type BankDeps, readDays } from '../bank/reconcile.ts';
import { forEachRow } from '../book/read.ts';
import { type ChangesDeps, changesSince } from '../close/changes.ts';
import { keptByMonth } from '../close/store.ts';
import { type DiscrepancyDeps, listDiscrepancies } from '../discrepancies/list.ts';
import { eveningIdOf } from '../fetch/start.ts';
import type { HistoryStore } from '../history/history-store.ts';
import { follow, progressOf } from '../operations/progress.ts';
import type { OperationStore } from '../operations/store.ts';
import { search } from '../webhooks/search.ts';
import type { WebhookStore } from '../webhooks/store.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import { MOST_ITEMS, newsOf, Section } from './news.ts';
import { startOf, type Window, windowOf } from './window.ts';

export interface DigestSettings {
  readonly language: Language;
  /** For how long events are kept. It may be Infinity. */
  readonly retentionDays: number;
  readonly asksVeflow: boolean;
}

export interface DigestDeps extends DiscrepancyDeps, BankDeps, ChangesDeps {
  readonly digest: DigestSettings;
  readonly history: HistoryStore;
  readonly webhooks: WebhookStore;
  readonly operations: OperationStore;
}

const DAY_MS = 86_400_000;

/** What the morning e-mail of a banking day says. With no day, it is as it would be now. */
export async function digestOf(
  deps: DigestDeps,
  { day, language = deps.digest.language }: { day?: string; language?: Language },
  now: number,
  outOfTime: OutOfTime,
) {
  const window = windowOf(day, now);
  const [waiting, rebuilds, failedCount, { webhooks: newest }] = await Promise.all([
    deps.index.count(partitions.received, 'veflow'),
    deps.countRebuilds(),
    deps.index.count(partitions.failed),
    search(deps, { status: 'FAILED', dismissed: false }, MOST_ITEMS),
  ]);
  return {
    ...window,
    language,
    sections: {
      ...(await newsOf(deps.history, window, outOfTime)),
      ...(await owedOf(deps, window, outOfTime)),
      ...(await discrepanciesOf(deps, window, WORDS[language])),
    },
    kept: await keptMonthsOf(deps, window, outOfTime),
    bank: await bankOf(deps, window, WORDS[language], outOfTime),
    evening: deps.digest.asksVeflow ? await eveningOf(deps, window) : undefined,
    failed: { count: failedCount, newest },
    waiting,
    rebuilds,
    hasExpiredEvents: startOf(window.lastBankingDay) < now - deps.digest.retentionDays * DAY_MS,
  };
}

export type Digest = Awaited<ReturnType<typeof digestOf>>;

async function owedOf({ book }: DigestDeps, { today, lastBankingDay, isPast }: Window, outOfTime: OutOfTime) {
  const [due, overdue, unpaid] = [new Section(), new Section(), new Section()];
  const [overdueBefore, yesterday] = [overdueThrough(lastBankingDay), addDays(today, -1)];
  const dueThrough = isBankingDay(today) ? today : lastBankingDay;

  await forEachRow(book, { liveSince: yesterday }, outOfTime, (contractId, row) => {
    const figures = isPast ? stepOn(row, yesterday) : row.steps.at(-1);
    if (!figures?.dueDate || figures.dueDate > dueThrough) return;
    const { upcomingCents, overdueCents } = shareOf(figures, standingOf(figures, lastBankingDay));
    if (upcomingCents > 0) due.add(row.acquirer, row.acquirerName, upcomingCents);
    if (overdueCents > 0) overdue.add(row.acquirer, row.acquirerName, overdueCents);
    if (figures.dueDate > overdueBefore && overdueCents > 0)
      unpaid.add(pathOf({ collection: 'contracts', id: contractId, urId: row.id }), row.merchantName, overdueCents);
  });
  return { due, overdue, unpaid };
}

/** The new ones, and all that are UNCOVERED: the book still counts their gaps, so they are told until they close. */
async function discrepanciesOf(deps: DigestDeps, { lastBankingDay, since, until, isPast }: Window, words: Words) {
  const [discrepancies, uncovered] = [new Section(), new Section()];
  for await (const { discrepancy } of listDiscrepancies(deps, { lastOverdue: lastBankingDay }, 1000)) {
    const { kind, subject, amountCents, merchantName } = discrepancy;
    const openedAt = Date.parse(discrepancy.since);
    if (since <= openedAt && openedAt < until)
      discrepancies.add(`${words.discrepancyKinds[kind]}  ${subject}`, null, amountCents ?? 0);
    if (kind === 'UNCOVERED' && (!isPast || openedAt < until)) uncovered.add(subject, merchantName, amountCents ?? 0);
  }
  return { discrepancies, uncovered };
}

/** The last banking evening's fetch. */
async function eveningOf(deps: DigestDeps, { lastBankingDay }: Window) {
  const operation = await deps.operations.get(eveningIdOf(lastBankingDay));
  if (!operation) return 'did not run' as const;
  const parts = await follow(deps, operation);
  const mended = parts.filter(({ webhook }) => webhook?.status === 'PROCESSED' && !webhook.voided);
  return { ...progressOf(operation, parts), total: operation.total, mended: mended.map(({ subject }) => subject) };
}

async function bankOf(deps: DigestDeps, { today }: Window, words: Words, outOfTime: OutOfTime) {
  const { days, statements, parties, checkedThrough } = await readDays(deps, { to: addDays(today, -1) }, outOfTime);
  const breaks = new Section();
  for (const row of days.flatMap(({ rows }) => rows).filter((one) => isBreak(one) && !one.explanation)) {
    const label = [pt.day(row.day), row.acquirer ?? words.lineKinds[row.kind], row.merchant].filter(Boolean).join('  ');
    breaks.add(
      label,
      parties.acquirerName(row.acquirer) ?? parties.merchantName(row.merchant),
      row.bankCents - row.bookCents,
    );
  }
  const skippedDays = gapsIn(statements).filter((day) => day < today);
  return { checkedThrough, skippedDays, breaks };
}

/** The URs that a window left otherwise than their month was kept, each with that window's causes alone. */
async function keptMonthsOf(deps: ChangesDeps, { since, until }: Window, outOfTime: OutOfTime) {
  const isInWindow = ({ at }: { at: string }) => since <= Date.parse(at) && Date.parse(at) < until;
  const closes = (await deps.closes.kept()).filter(({ at }) => Date.parse(at) < until);
  const months: string[] = [];
  let [count, largest] = [0, [] as (UrChange & { readonly month: string })[]];

  for (const [month, close] of keptByMonth(closes)) {
    const news = (await changesSince(deps, close, outOfTime))
      .map((change) => ({ ...change, month, causes: change.causes.filter(isInWindow) }))
      .filter(({ causes }) => causes.length > 0);
    if (news.length > 0) months.push(month);
    count += news.length;
    largest = [...largest, ...news]
      .sort((a, b) => Math.abs(effectOfChange(b)) - Math.abs(effectOfChange(a)))
      .slice(0, MOST_ITEMS);
  }
  return { months: months.sort(), count, largest };
}
