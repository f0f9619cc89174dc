import { randomBytes } from 'node:crypto';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  DeleteCommand,
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  QueryCommand,
  ScanCommand,
  UpdateCommand,
} from '@aws-sdk/lib-dynamodb';
import pMap from 'p-map';
import { chunksOf } from '../../domain/values/lists.ts';
import { type CallLimits, failedWith, sendOf } from './calls.ts';
import { checkFormat, FORMAT, INDEXES, type IndexName } from './layout.ts';

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

export interface Query {
  readonly index?: IndexName;
  readonly where: Condition;
  readonly descending?: boolean;
  readonly limit?: number;
  /** Only these, and the keys. The read is billed on the whole item all the same. */
  readonly attributes?: readonly string[];
}

/** An item that is replaced whole, on condition that nobody has done so since it was read. */
export interface Stamped {
  /** Identifies the write that this was read from. Absent until the first one. */
  readonly stamp?: string;
}

/** Another writer got to an item first, so whatever was decided from it must be decided again. */
export class WriteConflict extends Error {}

/** The items of one partition whose sort keys are from `low` to `high`. The default bounds take in all of ours. */
export function between(index: IndexName | undefined, key: string, low = '!', high = '\x7f'): Query {
  const { partitionKey, sortKey } = index ? INDEXES[index] : { partitionKey: 'pk', sortKey: 'sk' };
  const expression = `#${partitionKey} = :key AND #${sortKey} BETWEEN :low AND :high`;
  return { index, where: { expression, values: { key, low, high } } };
}

export function startingWith(pk: string, prefix: string): Query {
  return between(undefined, pk, prefix, `${prefix}\x7f`);
}

const projectionOf = (attributes: readonly string[] | undefined) =>
  attributes && ['format', 'pk', 'sk', ...attributes].map((name) => `#${name}`).join(', ');

const KEYS_PER_BATCH = 100;
const MOST_BACKOFF_MS = 1000;

/** Waits longer after each try, and for a random part of that, so that two who collided do not again. */
export function backOff(tries: number): Promise<void> {
  const ms = Math.min(25 * 2 ** tries, MOST_BACKOFF_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The table, with strongly consistent reads, and with a failed condition as a result rather than an error. */
export function openTable(TableName: string, limits: CallLimits) {
  const dynamo = new DynamoDBClient({ maxAttempts: limits.maxAttempts, cacheEndpoints: true });
  const client = DynamoDBDocumentClient.from(dynamo, { marshallOptions: { removeUndefinedValues: true } });
  const send = sendOf('DynamoDB', client, limits);

  const unlessRefused = <T>(write: Promise<T>) =>
    write.catch((error) => (failedWith(error, 'ConditionalCheckFailedException') ? undefined : Promise.reject(error)));

  function stored<T>(item: Record<string, unknown>): T & Key {
    checkFormat(item.format);
    return item as T & Key;
  }

  async function getBatch<T>(keys: readonly Key[], attributes?: readonly string[]): Promise<(T & Key)[]> {
    const items: (T & Key)[] = [];
    // DynamoDB throws unless it reads at least one key, so this ends.
    let Keys: Record<string, unknown>[] = keys.map(({ pk, sk }) => ({ pk, sk }));
    for (let round = 0; Keys.length > 0; round++) {
      // Keys are left unprocessed when their partition is throttled, so asking again at once would only add to that.
      if (round > 0) await backOff(round);
      const request = { Keys, ConsistentRead: true, ...parameters({ ProjectionExpression: projectionOf(attributes) }) };
      const answer = await send(new BatchGetCommand({ RequestItems: { [TableName]: request } }));
      items.push(...(answer.Responses?.[TableName] ?? []).map(stored<T>));
      Keys = answer.UnprocessedKeys?.[TableName]?.Keys ?? [];
    }
    return items;
  }

  async function query<T>({ index, where, descending, limit, attributes }: Query, after?: Record<string, unknown>) {
    const expressions = { KeyConditionExpression: where.expression, ProjectionExpression: projectionOf(attributes) };
    const command = new QueryCommand({
      TableName,
      ...(index ? { IndexName: index } : { ConsistentRead: true }),
      ...parameters(expressions, where.values),
      ScanIndexForward: !descending,
      Limit: limit,
      ExclusiveStartKey: after,
    });
    const { Items = [], LastEvaluatedKey } = await send(command);
    return { items: index ? (Items as (T & Key)[]) : Items.map(stored<T>), next: LastEvaluatedKey };
  }

  /** False if the condition did not hold. */
  async function put<T extends Key>(item: T, when?: Condition): Promise<boolean> {
    const condition = parameters({ ConditionExpression: when?.expression }, when?.values);
    const command = new PutCommand({ TableName, Item: { ...item, format: FORMAT }, ...condition });
    return (await unlessRefused(send(command))) !== undefined;
  }

  return {
    query,
    put,

    /** Every match. Only the first request has the query's `limit`, since a caller who reads on wants many. */
    async *each<T>(request: Query): AsyncGenerator<T & Key> {
      let page = await query<T>(request);
      yield* page.items;
      while (page.next) {
        page = await query<T>({ ...request, limit: request.limit && 1000 }, page.next);
        yield* page.items;
      }
    },

    /** One page of the whole table, for work that is done once. No request may use it. */
    async scan<T>(after: Key | undefined): Promise<{ items: (T & Key)[]; next: Key | undefined }> {
      const command = new ScanCommand({ TableName, ConsistentRead: true, ExclusiveStartKey: after });
      const { Items = [], LastEvaluatedKey } = await send(command);
      return { items: Items.map(stored<T>), next: LastEvaluatedKey as Key | undefined };
    },

    async *pages<T>(request: Query): AsyncGenerator<(T & Key)[]> {
      let after: Record<string, unknown> | undefined;
      do {
        const page = await query<T>(request, after);
        yield page.items;
        after = page.next;
      } while (after);
    },

    async get<T>(Key: Key): Promise<(T & Key) | undefined> {
      const { Item } = await send(new GetCommand({ TableName, Key, ConsistentRead: true }));
      return Item && stored<T>(Item);
    },

    /** The items that exist, in no particular order. */
    async getMany<T>(keys: readonly Key[], attributes?: readonly string[]): Promise<(T & Key)[]> {
      const read = (batch: Key[]) => getBatch<T>(batch, attributes);
      return (await pMap(chunksOf(keys, KEYS_PER_BATCH), read, { concurrency: 4 })).flat();
    },

    /** Writes over the item that `stamp` was read from, and returns the new stamp. Throws `WriteConflict`. */
    async replace<T extends Key & Stamped>({ stamp: read, ...item }: T): Promise<string> {
      const stamp = randomBytes(9).toString('base64url');
      const isAsRead = read ? '#stamp = :read' : 'attribute_not_exists(pk)';
      const isThisWriteAgain = '#stamp = :stamp';
      const when = { expression: `${isAsRead} OR ${isThisWriteAgain}`, values: { stamp, ...(read && { read }) } };
      if (await put({ ...item, stamp }, when)) return stamp;
      throw new WriteConflict(`${item.pk} ${item.sk} was changed by another writer`);
    },

    /** The item as it now is, or undefined if the condition did not hold. */
    async update<T>(Key: Key, changes: Changes, when: Condition): Promise<(T & Key) | undefined> {
      const { expression, values } = updateExpression(changes);
      const expressions = { UpdateExpression: expression, ConditionExpression: when.expression };
      const request = { TableName, Key, ...parameters(expressions, { ...values, ...when.values }) };
      const command = new UpdateCommand({ ...request, ReturnValues: 'ALL_NEW' });
      const answer = await unlessRefused(send(command));
      return answer?.Attributes && stored<T>(answer.Attributes);
    },

    /** Does nothing if the condition does not hold. */
    async delete({ pk, sk }: Key, when?: Condition): Promise<void> {
      const condition = parameters({ ConditionExpression: when?.expression }, when?.values);
      const command = new DeleteCommand({ TableName, Key: { pk, sk }, ...condition });
      await unlessRefused(send(command));
    },
  };
}

export type Table = ReturnType<typeof openTable>;

/** The items of a resource share a partition, which takes about 1,000 writes a second. */
const WRITERS = 8;

/** Makes many writes at once. After a failure it starts no more, and throws only when those under way have ended. */
export async function writeAll<T, R>(items: Iterable<T>, write: (item: T) => Promise<R>): Promise<R[]> {
  const failures: unknown[] = [];
  async function attempt(item: T): Promise<R[]> {
    try {
      return failures.length > 0 ? [] : [await write(item)];
    } catch (error) {
      failures.push(error);
      return [];
    }
  }
  const results = await pMap(items, attempt, { concurrency: WRITERS });
  if (failures.length > 0) throw failures[0];
  return results.flat();
}

type Values = Readonly<Record<string, unknown>>;

/** An expression in which `#status` stands for the attribute `status`, and `:x` for `values.x`. */
export interface Condition {
  readonly expression: string;
  readonly values?: Values;
}

export const IS_NEW: Condition = { expression: 'attribute_not_exists(pk)' };

export interface Changes {
  readonly set?: Values;
  readonly remove?: readonly string[];
  readonly add?: Values;
  readonly delete?: Values;
}

function updateExpression({ set = {}, remove = [], add = {}, delete: drop = {} }: Changes): Required<Condition> {
  const clauses = {
    SET: Object.keys(set).map((name) => `#${name} = :new_${name}`),
    REMOVE: remove.map((name) => `#${name}`),
    ADD: Object.keys(add).map((name) => `#${name} :new_${name}`),
    DELETE: Object.keys(drop).map((name) => `#${name} :new_${name}`),
  };
  return {
    expression: Object.entries(clauses)
      .flatMap(([verb, parts]) => (parts.length > 0 ? `${verb} ${parts.join(', ')}` : []))
      .join(' '),
    values: Object.fromEntries(
      Object.entries({ ...set, ...add, ...drop }).map(([name, value]) => [`new_${name}`, value]),
    ),
  };
}

/** Expressions together with the names and values that they use. DynamoDB refuses an empty map of either. */
function parameters<E extends Record<string, string | undefined>>(expressions: E, values: Values = {}) {
  const names = Object.values(expressions).join(' ').match(/#\w+/g);
  const bound = Object.entries(values).map(([name, value]) => [`:${name}`, value]);
  return {
    ...expressions,
    ExpressionAttributeNames: names ? Object.fromEntries(names.map((name) => [name, name.slice(1)])) : undefined,
    ExpressionAttributeValues: bound.length > 0 ? (Object.fromEntries(bound) as Record<string, unknown>) : undefined,
  };
}
