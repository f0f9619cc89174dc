import type { ChangeEvent } from '../../domain/history/api.ts';
import { type Address, addressAt, ownsUrs, pathOf, type Resource, resourceOf } from '../../domain/positions/address.ts';
import { START } from '../../domain/positions/notice.ts';
import { emptyPosition, type Position } from '../../domain/positions/position.ts';
import type { View } from '../../domain/positions/view.ts';
import { placeInLife } from '../../domain/senders/billing/statuses.ts';
import { parseJson } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { BANK_PREFIX, EVENTS_PREFIX, OPERATION_PREFIX, RECORD_PREFIX } from '../aws/layout.ts';
import { unpack, unpackText } from '../aws/packing.ts';
import { backOff, IS_NEW, type Key, type Table, WriteConflict } from '../aws/table.ts';
import { type Close, type CloseStore, isCloseKey } from '../close/store.ts';
import type { CommitDeps } from '../folding/commit.ts';
import type { JobStore } from '../folding/job-store.ts';
import { logEntryOf } from '../folding/work.ts';
import { announce } from '../history/announce.ts';
import { eventTextOf, hasEvent } from '../history/event-text.ts';
import { type EventItem, type HistoryStore, isBaseline, isSenderEvent } from '../history/history-store.ts';
import { type RecordDeps, record } from '../intake/record.ts';
import { type LogEntry, type LogStore, NO_RULES } from '../positions/log-store.ts';
import { isPositionKey, type PositionItem, type PositionStore } from '../positions/position-store.ts';
import { isExpiryMark } from '../upgrade/stored-start.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { recordKey } from '../webhooks/webhook-index.ts';

export interface BringOverDeps extends CommitDeps, RecordDeps {
  readonly logs: LogStore;
  readonly jobs: JobStore;
  readonly table: Table;
  readonly closes: CloseStore;
  readonly previous: { readonly table: Table; readonly positions: PositionStore; readonly history: HistoryStore };
}

/**
 * Takes from some items of the previous table what the restored one lacks: what senders and operators did, and what
 * subscribers were told. Its positions are not trusted, since their damage is the reason for the restore.
 * Each step notes the work that follows from it before it writes, so doing it again after a crash is right.
 */
export async function bringOver(deps: BringOverDeps, items: Key[]): Promise<void> {
  const { table } = deps;
  const nameOf = ({ pk, sk }: Key) => `${pk} ${sk}`;
  const restored = new Map((await table.getMany<{ stamp?: string }>(items)).map((item) => [nameOf(item), item]));
  for (const item of items) {
    const own = restored.get(nameOf(item));
    if (isRecord(item)) await bringRecord(deps, item, own && isRecord(own) ? own : undefined);
    else if (item.pk.startsWith(OPERATION_PREFIX)) await table.put({ ...item, ...own });
    else if (isCloseKey(item)) await deps.closes.save(unpack<Close>((item as PositionItem).packed));
    else if (isBaseline(item)) await deps.history.copyBaseline(item);
    else if (isPositionKey(item)) {
      if (own?.stamp !== (item as { stamp?: string }).stamp) await bringFromPosition(deps, item as PositionItem);
    } else if (!own && item.pk.startsWith(EVENTS_PREFIX)) {
      const event = item as EventItem;
      if (!isSenderEvent(event)) await fastForward(deps, unpackText(event.packed));
      await table.put(item, IS_NEW);
    } else if (!own && neverChanges(item)) await table.put(item, IS_NEW);
  }
}

const neverChanges = (item: Key) =>
  [RECORD_PREFIX, BANK_PREFIX].some((prefix) => item.pk.startsWith(prefix)) || isExpiryMark(item);

const isRecord = (item: Key): item is Key & Webhook => item.pk.startsWith(RECORD_PREFIX) && item.sk === 'RECORD';

async function bringRecord(deps: BringOverDeps, old: Key & Webhook, own: Webhook | undefined): Promise<void> {
  const { table, bodies, queue } = deps;
  const isSameDelivery = own?.webhookId === old.webhookId;
  const hasNewRepeat = old.unreviewedRepeat !== undefined && own?.unreviewedRepeat === undefined;
  const isUpToDate = isSameDelivery && own.updatedAt >= old.updatedAt && own.status === old.status && !hasNewRepeat;
  if (old.expiring || isUpToDate) return;
  // The fold from the start works out each rank anew, so the webhook's id can stand in for it.
  const mayHaveCounted = old.status === 'PROCESSED' || old.wasApplied || old.failureKind === 'RETRIES_EXHAUSTED';
  const resource = resourceOfRecord(old);
  if (resource && mayHaveCounted) await markForRebuild(deps, resource, logEntryOf(old, old.webhookId));

  if (own && !isSameDelivery) {
    // The sender tried again after the switch, so the first try is now a repeat that came earlier.
    const { externalProvider, externalEventId, externalEventType, actionType, resource, webhookId: deliveryId } = old;
    const description = { externalEventType, actionType, resource };
    const key = { externalProvider, externalEventId, ...(old.exactEventId && { exactEventId: old.exactEventId }) };
    await record(deps, { ...key, deliveryId, description, body: await bodies.read(old) });
    return;
  }
  if (own && own.updatedAt > old.updatedAt) return;
  const isAsRead = own && { expression: '#updatedAt = :read', values: { read: own.updatedAt } };
  const receivedCount = Math.max(old.receivedCount, own?.receivedCount ?? 0);
  if (!(await table.put({ ...old, receivedCount }, isAsRead ?? IS_NEW))) {
    throw new Error(`${recordKey(old).pk} changed while it was being brought over`);
  }
  if (old.status === 'RECEIVED') await queue.enqueueOrLeave(old);
}

async function bringFromPosition(deps: BringOverDeps, item: PositionItem): Promise<void> {
  // One that is damaged beyond reading has nothing to give.
  const position = await Promise.try(() => deps.previous.positions.shownBy(item)).catch(() => undefined);
  if (!position) return;
  await bringUnkeptEvent(deps, position);
  await addOperatorsWork(deps, position);
}

/** An event that was written and not kept may or may not have been published, so it is published now. */
async function bringUnkeptEvent(deps: BringOverDeps, position: Position): Promise<void> {
  const { previous, positions, source } = deps;
  const { address } = position;
  if (!hasEvent(position) || (await previous.history.unpublished([position])).length === 0) return;
  if (position.revision <= ((await positions.get(address))?.revision ?? 0)) return;
  await announce(deps, [position]);
  await fastForward(deps, eventTextOf(position, source));
}

/** An event's text, as far as it gives a position back. */
interface KeptEvent extends Pick<ChangeEvent, 'id' | 'type' | 'subject'> {
  readonly data: Omit<View & NonNullable<Position['event']>, 'data' | 'type'> &
    Pick<Position, 'revision' | 'webhookId' | 'updatedAt'> & { readonly data: unknown; readonly dueDay?: unknown };
}

const MOST_TRIES = 8;

/** Items of the previous table are brought over side by side, and two may bear on one of ours. */
async function despiteConflicts(change: () => Promise<unknown>): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return void (await change());
    } catch (error) {
      // After the last try, the next sweep brings the same items over again.
      if (!(error instanceof WriteConflict) || tries === MOST_TRIES) throw error;
      await backOff(tries);
    }
  }
}

/** Has a resource folded from its start once the copy is over, and before any webhook is applied to it. */
function markForRebuild({ logs, jobs }: BringOverDeps, resource: Resource, ...added: LogEntry[]): Promise<void> {
  return despiteConflicts(async () => {
    const log = await logs.get(resource);
    await jobs.markForRefold(pathOf(resource));
    if (log.rules === NO_RULES && log.unfinishedFrom === START && added.length === 0) return;
    await logs.save(resource, { ...log, rules: NO_RULES, unfinishedFrom: START }, added);
  });
}

/** Changes a position that is then folded anew. Without snapshots, it restates no month when that happens. */
async function change(
  deps: BringOverDeps,
  address: Address,
  { webhookId, updatedAt }: Pick<Position, 'webhookId' | 'updatedAt'>,
  changesTo: (held: Position) => Partial<Position> | undefined,
): Promise<void> {
  await markForRebuild(deps, resourceOf(address));
  await despiteConflicts(async () => {
    const held = (await deps.positions.get(address)) ?? emptyPosition(address, webhookId, updatedAt);
    const changes = changesTo(held);
    if (changes) await deps.positions.prepare({ ...held, ...changes, snapshots: [] })();
  });
}

/** Gives a position what no fold can work out: its dismissals and its notes of past changes in the previous table. */
function addOperatorsWork(deps: BringOverDeps, previous: Position): Promise<void> {
  const { address, dismissals, pastChanges } = previous;
  return change(deps, address, previous, (held) =>
    held.revision > 0 || dismissals || pastChanges ? { dismissals, pastChanges } : undefined,
  );
}

/**
 * Makes a position show what an event of the previous table told subscribers, under that revision. The fold that
 * follows then announces only what was wrong, with a higher revision, and the differences in money still add up.
 */
function fastForward(deps: BringOverDeps, eventText: string): Promise<void> {
  const { id, type, subject, data: shown } = parseJson(eventText) as unknown as KeptEvent;
  const { id: _, dueDay: __, revision, webhookId, updatedAt, data, ...rest } = shown;
  const { previousStatus, previousReceivedCents, previousAmountCents, previousPayments, urs, ...fields } = rest;
  const address = addressAt(subject);
  const forwarded = {
    view: { ...fields, data: JSON.stringify(data) },
    phase: ownsUrs(address.collection) ? undefined : placeInLife(address.collection, shown.status).phase,
    revision,
    webhookId,
    updatedAt,
    generation: undefined,
    event: { id, type, previousStatus, previousReceivedCents, previousAmountCents, previousPayments, urs },
  };
  return change(deps, address, shown, (held) => (held.revision < revision ? forwarded : undefined));
}
