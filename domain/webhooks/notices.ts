import { ownsUrs, pathOf, type Resource } from '../positions/address.ts';
import { type Notice, type RankedNotice, rankOf } from '../positions/notice.ts';
import { allOf } from '../positions/position.ts';
import { ITSELF, step } from '../positions/rules/fold.ts';
import { type Movements, owedBy } from '../positions/rules/journal.ts';
import { foldFrom } from '../positions/snapshots.ts';
import { looksTheSame, viewOfResource, viewOfUr } from '../positions/view.ts';
import { journalChangesIn, type Revised } from '../positions/writes.ts';
import { dayInSaoPaulo } from '../values/calendar.ts';
import { timeOf } from '../values/ids.ts';
import { InvalidPayload } from '../values/invalid-payload.ts';
import type { Outcome, Webhook, WebhookSummary } from './webhook.ts';

const DAY_MS = 86_400_000;

/** A time of change that is far ahead would outrank all that comes until then. */
function checkNotAhead({ changedAt = 0, resource, report }: Notice, webhookId: string): void {
  if (report || !ownsUrs(resource.collection) || changedAt <= timeOf(webhookId) + DAY_MS) return;
  const value = new Date(changedAt).toISOString();
  const message = `its time of change, ${value}, is more than a day after it was received`;
  throw new InvalidPayload(message, { kind: 'MALFORMED', field: 'changedAt', value });
}

/** Throws `InvalidPayload`. */
export function withRank(webhook: WebhookSummary, notice: Notice): RankedNotice {
  checkNotAhead(notice, webhook.webhookId);
  const { webhookId, firstReceipt = webhookId, accepted, acceptedFor, trail, createdAt } = webhook;
  const receivedAt = timeOf(firstReceipt);
  const acceptance = accepted && trail?.find(({ action, subject }) => action === 'ACCEPT' && !subject);
  const allAcceptedAt = accepted && (acceptance?.at ?? createdAt);
  // Nothing is entered on a day that has not come.
  const day = dayInSaoPaulo(Math.min(notice.changedAt ?? receivedAt, receivedAt));
  const isForEarlierDay = day < dayInSaoPaulo(timeOf(webhookId));
  return {
    ...notice,
    // A report that counts as received on an earlier day is for that day.
    ...(notice.report && isForEarlierDay && { report: { ...notice.report, on: notice.report.on ?? day } }),
    webhookId,
    eventId: webhook.externalEventId,
    rank: rankOf(notice, firstReceipt, webhookId),
    receivedAt,
    day,
    acceptedAt: (urId) =>
      acceptedFor?.find(({ subject }) => subject === pathOf({ ...notice.resource, urId }))?.at ?? allAcceptedAt,
  };
}

/** A notice that says nothing, at the time of a webhook. */
export function emptyNotice(resource: Resource, webhookId: string): RankedNotice {
  const receivedAt = timeOf(webhookId);
  const origin = { webhookId, eventId: '', rank: webhookId, receivedAt, day: dayInSaoPaulo(receivedAt) };
  return { ...origin, resource, urs: [], isCompleteList: false, acceptedAt: () => undefined };
}

/** Below this many URs, replacing most of them at once is ordinary. */
const LARGE_CONTRACT = 50;

export function outcomeOf(revised: Revised, webhook: Webhook, notice?: RankedNotice): Outcome {
  const { stored, writes, snapshots } = revised;
  // Stored positions count too, so a retry that finds its work done still reports it as applied.
  const hasRevised = [...allOf(stored), ...allOf(writes)].some(
    ({ webhookId, generation, event }) => event && webhookId === webhook.webhookId && generation === webhook.generation,
  );
  const changesADay = ([, moved]: [string, Movements]) => owedBy(moved) !== 0 || moved.receivedCents !== 0;
  if (hasRevised || journalChangesIn([revised]).some(changesADay)) return 'APPLIED';
  if (!notice) return 'UNCHANGED';

  // It is stale if the positions are ahead of it, or say something else because a later one has overtaken it.
  const held = foldFrom(snapshots).states();
  const again = step(held, notice);
  const { collection } = notice.resource;
  const subjects = notice.block ? [ITSELF] : notice.urs.map(({ id }) => id);
  const isBehind = subjects.length > 0 && !subjects.some((subject) => again.countsFor.includes(subject));
  const agrees =
    looksTheSame(viewOfResource(collection, held.resource), viewOfResource(collection, again.resource)) &&
    again.urs.entries().every(([id, ur]) => looksTheSame(viewOfUr(held.urs.get(id) ?? ur), viewOfUr(ur)));
  return isBehind || !agrees ? 'STALE' : 'UNCHANGED';
}

/** Whether one list removes most of a large contract, which suggests that lists are not complete after all. */
export function removesMost({ stored, writes }: Revised): boolean {
  const live = [...stored.urs].filter(([, { address, view }]) => address.collection === 'contracts' && !view.removed);
  const leaving = live.filter(([id]) => writes.urs.get(id)?.view.removed);
  return live.length >= LARGE_CONTRACT && leaving.length * 2 > live.length;
}
