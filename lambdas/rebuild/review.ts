import { addressAt, pathOf, type Resource } from '../../domain/positions/address.ts';
import { type DiscrepancyDismissal, discrepancyIdAt } from '../../domain/positions/discrepancy.ts';
import { type RankedNotice, webhookIdIn } from '../../domain/positions/notice.ts';
import type { NewIds, Position, Positions } from '../../domain/positions/position.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { isSame } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { type FoldDeps, logEntryOf, type NoticeDeps, readNotice, recordsOf } from '../folding/work.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import type { WebhookIndex } from '../webhooks/webhook-index.ts';

export interface ReviewDeps extends FoldDeps {
  readonly index: WebhookIndex;
}

/** What today's profile makes of a resource's webhooks. It is plain data, to be saved halfway. */
export interface Review {
  /** Those still to look at. The ones that only the index has are `unlogged`. */
  readonly unread: (LogEntry & { readonly unlogged?: true })[];
  /** Those that count, at the ranks that they now have. */
  readonly counted: LogEntry[];
  /** Those that the log lacks, or has under another rank. */
  readonly added: LogEntry[];
  /** FAILED records that can now be read, and PROCESSED ones that cannot or that now belong elsewhere. */
  readonly recordsToReplay: LogEntry[];
  /** The reports, the openings and the records with an accept for one UR, each with the URs that this is about. */
  readonly actedOn: (LogEntry & { readonly urIds: readonly string[]; readonly isOpening?: true })[];
  /** A webhook that had changed the position, and that today's profile cannot read. */
  lost?: string;
}

const RECORDS_PER_READ = 100;

/** `after` is the rank up to which the base stands for the webhooks. */
export async function startReview(deps: ReviewDeps, resource: Resource, log: Log, after: string): Promise<Review> {
  const logged = (await deps.logs.entriesFrom(resource, log, after)).filter(({ rank }) => rank > after);
  const unread = new Map<string, Review['unread'][number]>(logged.map((one) => [webhookIdIn(one.rank), one]));
  for (const entry of await deps.index.about(pathOf(resource))) {
    const { webhookId } = entry;
    if (webhookId > after && !unread.has(webhookId))
      unread.set(webhookId, { ...logEntryOf(entry, webhookId), unlogged: true });
  }
  return { unread: [...unread.values()], counted: [], added: [], recordsToReplay: [], actedOn: [] };
}

/** Reads each webhook that is still unread, as far as the time allows. */
export async function reviewWebhooks(
  deps: ReviewDeps,
  resource: Resource,
  review: Review,
  after: string,
  outOfTime: OutOfTime,
): Promise<void> {
  const path = pathOf(resource);

  async function reviewOne(webhook: Webhook, { rank: loggedRank, unlogged }: Review['unread'][number]): Promise<void> {
    const { webhookId, status, dismissal } = webhook;
    const notice = await readNotice(deps, webhook);
    const rank = notice && pathOf(notice.resource) === path ? notice.rank : undefined;
    if (rank !== undefined && rank <= after) return;
    const entry = logEntryOf(webhook, rank ?? loggedRank);

    const urIds = ursActedOn(webhook, notice);
    if (urIds.length > 0) review.actedOn.push({ ...entry, urIds, isOpening: notice?.isOpening });

    const wasApplied = !unlogged || status === 'PROCESSED' || (webhook.wasApplied && !dismissal);
    if (!wasApplied) {
      if (rank !== undefined && status === 'FAILED' && !dismissal) review.recordsToReplay.push(entry);
      return;
    }
    if (unlogged || entry.rank !== loggedRank) review.added.push(entry);
    if (rank !== undefined) {
      review.counted.push(entry);
      if (status === 'FAILED') review.recordsToReplay.push(entry);
      return;
    }
    const isLost = !notice && hadEffect(webhook);
    if (isLost) review.lost ??= webhookId;
    if (isLost || (status === 'PROCESSED' && webhook.resource === path)) review.recordsToReplay.push(entry);
  }

  while (review.unread.length > 0) {
    const some = review.unread.slice(-RECORDS_PER_READ);
    const records = await recordsOf(deps, some);
    for (const entry of some.toReversed()) {
      const webhook = records.get(webhookIdIn(entry.rank));
      if (webhook && !webhook.voided) await reviewOne(webhook, entry);
      review.unread.pop();
      if (outOfTime()) throw new RanOutOfTime();
    }
  }
}

/** A webhook that is not PROCESSED may have been applied in part, unless a rebuild has since left it out. */
function hadEffect({ status, outcome, wasApplied, trail = [] }: Webhook): boolean {
  if (status === 'PROCESSED') return outcome === 'APPLIED' || wasApplied === true;
  return !trail.some(({ action }) => action === 'REBUILD');
}

// A UR whose id changes is the same UR. Its stored data tells which id today's profile gives it.

export function newIdsOf({ resource, urs }: Positions, readers: Readers): NewIds {
  const ownersData = resource?.view.data ?? 'null';
  const ids = urs.entries().map(([id, { view }]) => [id, readers.urIdIn(view.data, ownersData) ?? id] as const);
  return new Map(ids.filter(([id, newId]) => id !== newId));
}

/** The URs that an operator's report, opening or accepts on a record are about. */
export function ursActedOn({ acceptedFor = [] }: Webhook, notice: RankedNotice | undefined): string[] {
  const reported = notice?.report || notice?.isOpening ? notice.urs.map(({ id }) => id) : [];
  return [...reported, ...acceptedFor.flatMap(({ subject }) => addressAt(subject).urId ?? [])];
}

/** The fields that point a record's report and accepts at their URs' new ids. Undefined if no id has changed. */
export async function followingUrs(deps: NoticeDeps, record: Webhook, newIds: NewIds) {
  const notice = record.isReport && (await readNotice(deps, record));
  const reportedUr = notice && newIds.get(notice.urs[0]?.id ?? '');
  const acceptedFor = record.acceptedFor?.map(({ subject, at }) => {
    const { urId, ...resource } = addressAt(subject);
    return { subject: pathOf({ ...resource, urId: newIds.get(urId ?? '') ?? urId }), at };
  });
  const fields = {
    ...(reportedUr && { reportedUr }),
    ...(!isSame(acceptedFor, record.acceptedFor) && { acceptedFor }),
  };
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** The dismissals that still count, for the URs' new ids. */
export function dismissalsFollowing({ urs }: Positions, newIds: NewIds): DiscrepancyDismissal[] {
  return [...newIds].flatMap(([id, urId]) => {
    const { address, dismissals = [] } = urs.get(id) as Position;
    const standing = dismissals.filter(({ lapsed }) => !lapsed);
    return standing.map((one) => ({ ...one, discrepancyId: discrepancyIdAt({ ...address, urId }, one.discrepancyId) }));
  });
}
