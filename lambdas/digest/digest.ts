import { shareOf, standingOf } from '../../domain/book/standing.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { entriesOf } from '../../domain/positions/rules/journal.ts';
import { dayInSaoPaulo, isBankingDay, overdueThrough } from '../../domain/values/calendar.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { isoTimeOf } from '../../domain/values/receipt-time.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { type DiscrepancyDeps, listDiscrepancies } from '../book/discrepancies.ts';
import { wholeChunks } from '../book/rows.ts';
import { search } from '../webhooks/search.ts';
import { partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';
import type { WebhookStore } from '../webhooks/webhook-store.ts';
import { DIGEST_HOUR } from './hour.ts';
import { MOST_LINES, Section } from './section.ts';

export interface DigestDeps extends DiscrepancyDeps {
  readonly index: WebhookIndex;
  readonly webhooks: WebhookStore;
  countRebuilds(): Promise<{ left: number; failed: number; counting: boolean }>;
}

interface Days {
  readonly today: string;
  readonly lastBankingDay: string;
  /**
   * When the last e-mail was due. What has been received or accepted since is new, whatever day it is dated.
   * A step does not say when it was applied, and a void leaves none. So what an earlier webhook moves when it is
   * applied late, and what a void takes back, is not new.
   */
  readonly since: string;
}

/** What the morning e-mail says. */
export async function digestOf(deps: DigestDeps, now: number, outOfTime: OutOfTime) {
  const today = dayInSaoPaulo(now);
  const lastBankingDay = overdueThrough(today);
  const since = new Date((parseInstant(lastBankingDay) ?? 0) + DIGEST_HOUR * 3_600_000).toISOString();
  const days = { today, lastBankingDay, since };

  const [waiting, rebuilds, failedCount, { webhooks: newest }] = await Promise.all([
    deps.index.count(partitions.received, 'veflow'),
    deps.countRebuilds(),
    deps.index.count(partitions.failed),
    search(deps, { status: 'FAILED', dismissed: false }, MOST_LINES),
  ]);
  return {
    ...days,
    ...(await moneyOf(deps, days, outOfTime)),
    discrepancies: await newDiscrepancies(deps, days),
    failed: { count: failedCount, newest },
    waiting,
    rebuilds,
  };
}

export type Digest = Awaited<ReturnType<typeof digestOf>>;

/** One pass over the book. */
async function moneyOf({ book }: DigestDeps, { today, lastBankingDay, since }: Days, outOfTime: OutOfTime) {
  const [received, due, unpaid] = [new Section(), new Section(), new Section()];
  const [backdated, reversed] = [new Section(), new Section()];
  const [short, reduced, released] = [new Section(), new Section(), new Section()];
  const overdueBefore = overdueThrough(lastBankingDay);
  const dueThrough = isBankingDay(today) ? today : lastBankingDay;

  for await (const { contractId, lines } of wholeChunks(book, {}, outOfTime)) {
    for (const { id, steps, acquirer, acquirerName, merchantName } of lines) {
      const byAcquirer = (section: Section, cents: number) =>
        cents !== 0 && section.add(acquirer ?? 'No acquirer', acquirerName, cents);
      const byUr = (section: Section, cents: number) =>
        cents > 0 && section.add(pathOf({ collection: 'contracts', id: contractId, urId: id }), merchantName, cents);

      const figures = steps.at(-1);
      if (figures?.dueDate && figures.dueDate > overdueBefore && figures.dueDate <= dueThrough) {
        const { upcomingCents, overdueCents } = shareOf(figures, standingOf(figures, lastBankingDay));
        byAcquirer(due, upcomingCents);
        byUr(unpaid, overdueCents);
      }

      for (const { step, receivedCents, shortCents, reducedCents, releasedCents } of entriesOf(steps)) {
        if (step.day >= lastBankingDay && step.day < today) byAcquirer(received, receivedCents);
        if ((step.acceptedAt ?? isoTimeOf(step.webhookId)) < since) continue;
        if (step.day < lastBankingDay) byUr(backdated, receivedCents);
        byUr(reversed, -receivedCents);
        byUr(short, shortCents);
        byUr(reduced, reducedCents);
        byUr(released, releasedCents);
      }
    }
  }
  return { received, due, unpaid, backdated, reversed, short, reduced, released };
}

async function newDiscrepancies(deps: DigestDeps, { lastBankingDay, since }: Days): Promise<Section> {
  const section = new Section();
  for await (const { discrepancy } of listDiscrepancies(deps, { lastOverdue: lastBankingDay }, 1000)) {
    const { kind, subject, amountCents } = discrepancy;
    if (discrepancy.since >= since) section.add(`${kind} ${subject}`, null, amountCents ?? 0);
  }
  return section;
}
