import type { DiscrepancyDismissal } from '../../domain/positions/discrepancy.ts';
import { type RankedNotice, START, webhookIdIn } from '../../domain/positions/notice.ts';
import type { NewIds } from '../../domain/positions/position.ts';
import type { Revised } from '../../domain/positions/writes.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { InvalidPayload, unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import type { Webhook, WebhookKey } from '../../domain/webhooks/webhook.ts';
import type { BaseStore } from '../positions/base-store.ts';
import type { Log, LogEntry, LogStore } from '../positions/log-store.ts';
import type { PositionStore } from '../positions/position-store.ts';
import type { BodyStore } from '../webhooks/body-store.ts';
import { parseOrEmpty } from '../webhooks/describe.ts';
import type { WebhookStore } from '../webhooks/store.ts';

/** Why a resource is to be folded. With none of these, it is folded from its start and made to agree with its log. */
export interface Work {
  /** A webhook that is new, replayed, accepted or void. */
  readonly webhook?: Webhook;
  /** What it says. A void one says nothing. */
  readonly notice?: RankedNotice;
  /** The webhook is not stored as it is given here, since this only asks what it would do. */
  readonly isTrial?: boolean;
  readonly dismissal?: DiscrepancyDismissal;
  /** URs to revise although no webhook names them, such as the one that a dismissal is about. */
  readonly urIds?: readonly string[];
}

/** The result of folding from some rank on. */
export interface Folded extends Pick<Revised, 'stored' | 'snapshots'> {
  readonly from: string;
  /** The webhooks that the log does not have yet. */
  readonly added: readonly LogEntry[];
  /** `stored` has every UR, and an earlier attempt may have left the book or the history behind them. */
  readonly mayBeHalfDone: boolean;
}

/** All that some work changes. Making it writes nothing. */
export interface Plan extends Folded, Revised {
  readonly kind: 'planned';
  /** What the log should say from the first write on. */
  readonly log: Log;
  /** For the URs whose ids change. */
  readonly newIds?: NewIds;
  /** Runs once the positions are written. What it gives takes effect in the log's last write. */
  conclude?(): Promise<Partial<Log>>;
}

export interface NoticeDeps {
  readonly webhooks: WebhookStore;
  readonly bodies: BodyStore;
  readonly readers: Readers;
}

/** What a stored webhook says under today's profile. Undefined if it cannot be read, or has no action. */
export async function readNotice({ bodies, readers }: NoticeDeps, webhook: Webhook, bytes?: Uint8Array) {
  const body = parseOrEmpty(bytes ?? (await bodies.read(webhook)));
  return unlessInvalid(() => {
    const notice = readers.read(webhook, body);
    return notice && withRank(webhook, notice);
  });
}

export function logEntryOf({ externalProvider, externalEventId }: WebhookKey, rank: string): LogEntry {
  return { rank, externalProvider, externalEventId };
}

/** The records that some entries lead to, by id. One that has expired is left out. */
export async function recordsOf({ webhooks }: NoticeDeps, entries: readonly LogEntry[]): Promise<Map<string, Webhook>> {
  const ids = new Set(entries.map(({ rank }) => webhookIdIn(rank)));
  const distinct = new Map(entries.map((entry) => [`${entry.externalProvider}#${entry.externalEventId}`, entry]));
  // Once a record has expired, its event id can come again as another webhook.
  const records = (await webhooks.getMany([...distinct.values()])).filter(({ webhookId }) => ids.has(webhookId));
  return new Map(records.map((webhook) => [webhook.webhookId, webhook]));
}

export const BEFORE_THE_BASE =
  'it is older than webhooks that retention has deleted, so it can no longer be put in its place';

export function checkNotTooOld(notice: RankedNotice | undefined, baseThrough = START): void {
  if (notice && notice.rank <= baseThrough) throw new InvalidPayload(BEFORE_THE_BASE, { kind: 'TOO_OLD' });
}

export interface FoldDeps extends NoticeDeps {
  readonly logs: LogStore;
  readonly positions: PositionStore;
  readonly bases: BaseStore;
}
