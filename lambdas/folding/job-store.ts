import { v7 } from 'uuid';
import type { Collection } from '../../domain/positions/address.ts';
import { JOB_PREFIX } from '../aws/layout.ts';
import { between, type Key, startingWith, type Table } from '../aws/table.ts';

/** The latest rebuild that an operator asked for, or that the stack had to refuse. */
export interface RebuildJob {
  readonly requestId: string;
  readonly status: 'WAITING' | 'DONE' | 'FAILED';
  readonly attempts?: number;
  readonly lastCause?: string;
}

/** A mark on a resource that is left to fold again. */
export interface RefoldMark {
  readonly resource: string;
  readonly requestId: string;
  /** Folding it would lose something, so it waits for an operator or another deploy. */
  readonly isRefused?: true;
}

const LEFT = `${JOB_PREFIX}left`;

const rebuildKey = (resource: string): Key => ({ pk: JOB_PREFIX + resource, sk: 'rebuild' });
const leftKey = (resource: string): Key => ({ pk: LEFT, sk: resource });
const isRequest = (requestId: string) => ({ expression: '#requestId = :requestId', values: { requestId } });

/** Work on a whole resource, which has no webhook record to remember it by. */
export function jobStore(table: Table) {
  return {
    rebuildOf: (resource: string): Promise<RebuildJob | undefined> => table.get<RebuildJob>(rebuildKey(resource)),

    async beginRebuild(resource: string, requestId: string): Promise<void> {
      await table.put({ ...rebuildKey(resource), requestId, status: 'WAITING' });
    },

    /** Does nothing if a later request has replaced this one. */
    async noteRebuild(
      { resource, requestId = '' }: { resource: string; requestId?: string },
      set: Partial<RebuildJob>,
    ) {
      await table.update(rebuildKey(resource), { set }, isRequest(requestId));
    },

    async markForRefold(resource: string): Promise<void> {
      // `resource` is the key of an index, so the path is stored in the sort key alone.
      await table.put({ ...leftKey(resource), requestId: v7() });
    },

    async markOf(resource: string): Promise<RefoldMark | undefined> {
      const item = await table.get<RefoldMark>(leftKey(resource));
      return item && { ...item, resource };
    },

    /** From the table itself, so that a count of them never lags. */
    async *marks(collection?: Collection): AsyncGenerator<RefoldMark> {
      const query = collection ? startingWith(LEFT, `${collection}/`) : between(undefined, LEFT);
      for await (const item of table.each<RefoldMark>(query)) yield { ...item, resource: item.sk };
    },

    /** These two do nothing if the resource has been marked again since. */
    unmark: ({ resource, requestId }: RefoldMark): Promise<void> =>
      table.delete(leftKey(resource), isRequest(requestId)),

    async markRefused({ resource, requestId }: RefoldMark): Promise<void> {
      await table.update(leftKey(resource), { set: { isRefused: true } }, isRequest(requestId));
    },
  };
}

export type JobStore = ReturnType<typeof jobStore>;
