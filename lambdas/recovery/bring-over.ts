import type { Close } from '../../domain/close/close.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { BANK_PREFIX, EVENTS_PREFIX, RECORD_PREFIX } from '../aws/layout.ts';
import { unpack, unpackText } from '../aws/packing.ts';
import type { Key, Table } from '../aws/table.ts';
import type { CloseStore } from '../closes/close-store.ts';
import { isCloseKey } from '../closes/close-store.ts';
import type { CommitDeps } from '../folding/commit.ts';
import { logEntryOf } from '../folding/statements.ts';
import { announce } from '../history/announce.ts';
import { eventTextOf, hasEvent } from '../history/change-event.ts';
import { type EventItem, type HistoryStore, isBaseline, isSenderEvent } from '../history/history-store.ts';
import { type RecordDeps, record } from '../intake/record.ts';
import { isPositionKey, type PositionItem, type PositionStore } from '../positions/position-store.ts';
import { isExpiryMark } from '../upgrade/first-log.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { recordKey } from '../webhooks/key.ts';
import { addOperatorsWork, type FastForwardDeps, fastForward, markForRebuild } from './fast-forward.ts';

export interface BringOverDeps extends CommitDeps, RecordDeps, FastForwardDeps {
  readonly table: Table;
  readonly closes: CloseStore;
  readonly previous: { readonly table: Table; readonly positions: PositionStore; readonly history: HistoryStore };
}

const IS_NEW = { expression: 'attribute_not_exists(pk)' };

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
