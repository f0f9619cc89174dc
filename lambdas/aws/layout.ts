import { hash } from 'node:crypto';

// What the stack and the stores must agree on. All of it is stored format: see docs/data-model.md.

export const FORMAT = 5;

/** The starts of partition keys, by which the functions' permissions tell items apart. */
export const RECORD_PREFIX = 'webhook#';
export const JOB_PREFIX = 'job#';
export const OPERATION_PREFIX = 'operation#';
export const BANK_PREFIX = 'bank#';
export const CLOSE_PREFIX = 'close#';
export const DRAFTS_KEY = `${CLOSE_PREFIX}drafts`;
export const OVERFLOW_PREFIX = 'overflow#';
export const EVENTS_PREFIX = 'events';

export const BODIES_PREFIX = 'bodies/';
export const PARKED_PREFIX = 'parked/';
export const REBUILDS_PREFIX = 'rebuilds/';
export const PREVIEWS_PREFIX = 'previews/';
export const BASES_PREFIX = 'bases/';
export const STATEMENTS_PREFIX = 'statements/';
export const STOCKS_PREFIX = 'stocks/';
export const CLOSES_PREFIX = 'closes/';
export const DRAFTS_PREFIX = 'drafts/';
export const EXTRACTS_PREFIX = 'extracts/';

/**
 * An index cannot be renamed, and a deploy adds only one. So the first three also hold items that are no webhook,
 * and whose `webhookId` is then whatever they sort by.
 */
export const INDEXES = {
  ByTime: { partitionKey: 'timeKey', sortKey: 'webhookId', carries: ['externalEventType', 'actionType'] },
  ByResource: { partitionKey: 'resource', sortKey: 'webhookId', carries: [] },
  /** Sparse: only what is waiting for the consumer, the sweeper or a person. */
  ByState: { partitionKey: 'stateKey', sortKey: 'webhookId', carries: ['queuedAt', 'sweepAt'] },
  /** Any other list. A new one is a new `listKey`. */
  ByList: { partitionKey: 'listKey', sortKey: 'listOrder', carries: [] },
  /** Sparse: the chunks of the book that reach beyond their month. An entry's key never changes, so no reader misses it. */
  ByStray: { partitionKey: 'strayKey', sortKey: 'sk', carries: ['summary'] },
} as const;

export type IndexName = keyof typeof INDEXES;

const SHARDS = 8;

/** One of the partition keys over which a busy `name` is spread. */
export function shardKey(name: string, spreadBy: string): string {
  return `${name}#${hash('sha256', spreadBy, 'buffer').readUInt8() % SHARDS}`;
}

export function shardKeys(name: string): string[] {
  return Array.from({ length: SHARDS }, (_, shard) => `${name}#${shard}`);
}

/** Refuses what a later release wrote, which this one could misread after a rollback. */
export function checkFormat(format: unknown): void {
  if (typeof format !== 'number' || format > FORMAT) {
    throw new Error(`found stored format ${format}, and this release reads up to format ${FORMAT}`);
  }
}
