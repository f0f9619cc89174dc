import pMap from 'p-map';
import { chunksOf } from '../../domain/values/lists.ts';
import type {
  Ending,
  FailureDismissal,
  TrailEntry,
  Webhook,
  WebhookKey,
  WebhookSummary,
} from '../../domain/webhooks/webhook.ts';
import { shardKey } from '../aws/layout.ts';
import { type Changes, type Condition, IS_NEW, type Table } from '../aws/table.ts';
import { DISMISSED_KEY, recordKey, UNREVIEWED_KEY, webhookIndex } from './webhook-index.ts';

/** A retry follows its write within seconds, so only the latest repeats have to be remembered. */
const REMEMBERED_REPEATS = 100;

/** Retention has not begun with it. */
const IS_OPEN = 'attribute_not_exists(#isInBase) AND attribute_not_exists(#expiring)';

const WHILE_WAITING = ['queuedAt', 'sweepAt', 'sweeps', 'attempts', 'lastCause'];
const ONCE_ENDED = ['outcome', 'statedStatus', 'error', 'fault', 'failureKind', 'dismissal', 'processedAt'];

/** The states of a webhook record. Each change is one conditional write that is safe for the SDK to retry. */
export function webhookStore(table: Table) {
  const get = (key: WebhookKey): Promise<Webhook | undefined> => table.get<Webhook>(recordKey(key));
  const getMany = (keys: readonly WebhookKey[]): Promise<Webhook[]> => table.getMany<Webhook>(keys.map(recordKey));

  /** Changes a record only if it has not been replayed since it was read. */
  function change(webhook: WebhookSummary, changes: Changes, when: Condition): Promise<Webhook | undefined> {
    return table.update<Webhook>(recordKey(webhook), changes, {
      expression: `#webhookId = :webhookId AND #generation = :generation AND (${when.expression})`,
      values: { webhookId: webhook.webhookId, generation: webhook.generation, ...when.values },
    });
  }

  const hasStatus = (status: Webhook['status']): Condition => ({ expression: '#status = :status', values: { status } });

  /** The trail is written whole, so it must not have grown since it was read. */
  function hasTrailOf({ trail, updatedAt }: WebhookSummary): Condition {
    if (!trail) return { expression: 'attribute_not_exists(#trail)' };
    const values = { entries: trail.length, readAt: updatedAt };
    return { expression: 'size(#trail) = :entries AND #updatedAt = :readAt', values };
  }

  return {
    get,
    getMany,

    /** By its id, which takes an index, so a new record may not be found yet. */
    async find(webhookId: string): Promise<Webhook | undefined> {
      const entry = await webhookIndex(table).locate(webhookId);
      const webhook = entry && (await get(entry));
      return webhook?.webhookId === webhookId ? webhook : undefined;
    },

    /** Drops each batch's bodies as it comes, so that many records fit in memory. */
    async summaries(keys: readonly WebhookKey[]): Promise<WebhookSummary[]> {
      const read = async (some: WebhookKey[]) => (await getMany(some)).map(({ inlineBody: _, ...summary }) => summary);
      return (await pMap(chunksOf(keys, 100), read, { concurrency: 4 })).flat();
    },

    /** Claims the key and stores the record in one write. False if the key is taken. */
    create(webhook: Webhook): Promise<boolean> {
      const [timeKey, stateKey] = [shardKey('ALL', webhook.webhookId), shardKey('RECEIVED', webhook.webhookId)];
      return table.put({ ...recordKey(webhook), timeKey, stateKey, ...webhook }, IS_NEW);
    },

    /** Counts a delivery once, however often this is called for it, and not at all if it made the record or is another event's. */
    async countRepeat(key: WebhookKey, deliveryId: string, exactEventId?: string): Promise<Webhook | undefined> {
      const isAnotherDelivery = 'attribute_exists(pk) AND #webhookId <> :deliveryId';
      const isNotCounted = 'NOT contains(#repeatIds, :deliveryId)';
      const isSameEvent = '(attribute_not_exists(#exactEventId) OR #exactEventId = :exactEventId)';
      const clauses = [isAnotherDelivery, isNotCounted, ...(exactEventId ? [isSameEvent] : [])];
      const counted = await table.update<Webhook>(
        recordKey(key),
        { add: { receivedCount: 1, repeatIds: new Set([deliveryId]) } },
        { expression: clauses.join(' AND '), values: { deliveryId, ...(exactEventId && { exactEventId }) } },
      );
      if (counted?.repeatIds && counted.repeatIds.size > 2 * REMEMBERED_REPEATS) {
        const repeatIds = new Set([...counted.repeatIds].sort().slice(0, -REMEMBERED_REPEATS));
        await table.update(recordKey(key), { delete: { repeatIds } }, { expression: 'attribute_exists(pk)' });
      }
      return counted ?? get(key);
    },

    async flagRepeat(webhook: WebhookSummary, deliveryId: string): Promise<void> {
      const { webhookId } = webhook;
      await table.update(
        recordKey(webhook),
        { set: { unreviewedRepeat: deliveryId, listKey: UNREVIEWED_KEY, listOrder: webhookId } },
        { expression: '#webhookId = :webhookId', values: { webhookId } },
      );
    },

    /** Undefined if another differing repeat has come since the record was read. */
    unflagRepeat: (webhook: WebhookSummary): Promise<Webhook | undefined> =>
      table.update<Webhook>(
        recordKey(webhook),
        { remove: ['unreviewedRepeat', 'listKey', 'listOrder'] },
        { expression: '#unreviewedRepeat = :asRead', values: { asRead: webhook.unreviewedRepeat } },
      ),

    /** For an act that changes nothing else. Undefined if the record has changed since it was read. */
    setTrail: (webhook: WebhookSummary, trail: TrailEntry[], updatedBy: string, updatedAt: string) =>
      change(webhook, { set: { trail, updatedBy, updatedAt } }, hasTrailOf(webhook)),

    /** Ends a RECEIVED record. False if it has ended otherwise, been replayed or been backdated since it was read. */
    async finish(webhook: WebhookSummary, ending: Ending, updatedAt: string): Promise<boolean> {
      const changes: Changes =
        ending.status === 'PROCESSED'
          ? { set: { ...ending, updatedAt, processedAt: updatedAt }, remove: [...WHILE_WAITING, 'stateKey'] }
          : { set: { ...ending, updatedAt, stateKey: shardKey('FAILED', webhook.webhookId) }, remove: WHILE_WAITING };
      const isThisWriteAgain = '#status = :ending AND #updatedAt = :updatedAt';
      const { firstReceipt } = webhook;
      const ranksAsRead = firstReceipt ? '#firstReceipt = :firstReceipt' : 'attribute_not_exists(#firstReceipt)';
      const expression = `(#status = :received OR (${isThisWriteAgain})) AND ${ranksAsRead}`;
      const values = { received: 'RECEIVED', ending: ending.status, updatedAt, ...(firstReceipt && { firstReceipt }) };
      return (await change(webhook, changes, { expression, values })) !== undefined;
    },

    /** Ranks a record by an earlier delivery. Unless it is FAILED, it is RECEIVED again, to be applied with that rank. */
    async backdate(
      webhook: WebhookSummary,
      firstReceipt: string,
      waiting: Partial<Webhook>,
    ): Promise<Webhook | undefined> {
      const isEarlier = '(attribute_not_exists(#firstReceipt) OR #firstReceipt > :firstReceipt)';
      const when = (comparison: string): Condition => ({
        expression: `#webhookId = :webhookId AND ${isEarlier} AND #status ${comparison} :failed AND ${IS_OPEN}`,
        values: { webhookId: webhook.webhookId, firstReceipt, failed: 'FAILED' },
      });
      const set = { ...waiting, firstReceipt, stateKey: shardKey('RECEIVED', webhook.webhookId) };
      return (
        (await table.update<Webhook>(recordKey(webhook), { set, remove: ['outcome', 'processedAt'] }, when('<>'))) ??
        (await table.update<Webhook>(recordKey(webhook), { set: { firstReceipt } }, when('='))) ??
        get(webhook)
      );
    },

    async noteAttempt(webhook: WebhookSummary, set: Pick<Webhook, 'attempts' | 'lastCause'>): Promise<void> {
      await change(webhook, { set }, hasStatus('RECEIVED'));
    },

    async postponeSweep(webhook: WebhookSummary, sweeps: number, sweepAt: number): Promise<void> {
      await change(webhook, { set: { sweeps, sweepAt } }, hasStatus('RECEIVED'));
    },

    /** Makes a record RECEIVED in its next generation. Undefined if it has changed since it was read, or is expiring. */
    reopen(webhook: WebhookSummary, fields: Partial<Webhook>): Promise<Webhook | undefined> {
      const set = { ...fields, generation: webhook.generation + 1, stateKey: shardKey('RECEIVED', webhook.webhookId) };
      const remove = [...ONCE_ENDED, 'lastCause', 'sweeps', 'attempts', ...(fields.resource ? [] : ['resource'])];
      const { expression, values } = hasTrailOf(webhook);
      return change(webhook, { set, remove }, { expression: `${IS_OPEN} AND ${expression}`, values });
    },

    /** Undefined if the record is not FAILED, or has changed since it was read. */
    dismiss(webhook: WebhookSummary, dismissal: FailureDismissal, trail: TrailEntry[]): Promise<Webhook | undefined> {
      const set = { dismissal, trail, updatedBy: dismissal.by, updatedAt: dismissal.at, stateKey: DISMISSED_KEY };
      const { expression, values } = hasTrailOf(webhook);
      const when = { expression: `#status = :failed AND ${expression}`, values: { ...values, failed: 'FAILED' } };
      return change(webhook, { set }, when);
    },

    /** Has what operators did to a record follow URs whose ids have changed. False if it has changed since it was read. */
    async followUrs(webhook: WebhookSummary, set: Pick<Webhook, 'reportedUr' | 'acceptedFor'>, updatedAt: string) {
      return (await change(webhook, { set: { ...set, updatedAt } }, hasTrailOf(webhook))) !== undefined;
    },

    /** Shuts a record to actions, so that it can be folded into a base. False if one is waiting, or has come since. */
    async shutForBase(webhook: WebhookSummary): Promise<boolean> {
      const hasEnded = { expression: '#status <> :received', values: { received: 'RECEIVED' } };
      return webhook.isInBase ?? (await change(webhook, { set: { isInBase: true } }, hasEnded)) !== undefined;
    },

    /** Shuts a PROCESSED record to replays, so that it can be deleted. False if it is not PROCESSED. */
    async beginExpiry(webhook: WebhookSummary): Promise<boolean> {
      return (await change(webhook, { set: { expiring: true } }, hasStatus('PROCESSED'))) !== undefined;
    },

    delete: (key: WebhookKey): Promise<void> => table.delete(recordKey(key)),
  };
}

export type WebhookStore = ReturnType<typeof webhookStore>;
