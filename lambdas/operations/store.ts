import type { FailureView, OperationKind } from '../../domain/operations/api.ts';
import type { Decision } from '../../domain/values/decision.ts';
import { toSegment } from '../../domain/values/ids.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import type { WebhookKey } from '../../domain/webhooks/webhook.ts';
import { JOB_PREFIX, OPERATION_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, IS_NEW, type Key, type Table, writeAll } from '../aws/table.ts';
import type { IdRange } from '../webhooks/webhook-index.ts';

export interface Operation extends Decision {
  readonly operationId: string;
  readonly kind: OperationKind;
  /** How many parts it has. */
  readonly total: number;
  /** For an undo, the operation that it takes back. */
  readonly undoes?: string;
  /** For a fetch, what it was asked to do, and whether it chose its contracts itself. */
  readonly force?: boolean;
  readonly checkOnly?: boolean;
  readonly isWholeBook?: boolean;
  /** Every record that it makes or reopens has been written. */
  readonly isWritten?: true;
  readonly undone?: Decision;
}

export type PartFailure = Omit<FailureView, 'subject'>;

/** One thing that an operation asked for. */
export interface Part {
  readonly subject: string;
  /** The record that it makes, finds there already, or reopens. */
  readonly record: WebhookKey;
  /** Of the body that it brings. */
  readonly bodyDigest?: string;
  /** For a contract of a fetch that makes no record, since nothing has changed or the answer is bad. */
  readonly ending?: { readonly failure?: PartFailure };
}

/** How a fetch of the whole book ended, and the day of the evening that it stands for. */
type WholeFetch = { readonly evening: string; readonly failures: number };

const ALL = `${OPERATION_PREFIX}all`;
const CHECKED = `${OPERATION_PREFIX}checked`;
const WHOLE_FETCH = { pk: `${JOB_PREFIX}fetch`, sk: 'fetch' };
const PARTS_IN_AN_ITEM = 200;
const EXISTS = { expression: 'attribute_exists(pk)' };

/** What operators have asked for. How far each has got is not stored: its records say so. */
export function operationStore(table: Table) {
  const keyOf = (operationId: string): Key => ({ pk: ALL, sk: operationId });

  return {
    get: (operationId: string): Promise<Operation | undefined> => table.get<Operation>(keyOf(operationId)),

    newestFirst: ({ low, high }: IdRange, limit: number): AsyncIterable<Operation> =>
      table.each<Operation>({ ...between(undefined, ALL, low, high), descending: true, limit }),

    async partsOf({ operationId, total }: Operation): Promise<Part[]> {
      type Item = { packed?: Uint8Array; failure?: PartFailure };
      const items = await Array.fromAsync(table.each<Item>(between(undefined, OPERATION_PREFIX + operationId)));
      const endings = new Map(items.map(({ sk, failure }) => [sk, { failure }]));
      const parts = items.flatMap(({ packed }) => (packed ? unpack<Part[]>(packed) : []));
      // A first try that was killed may have left more, if the book has changed since.
      return parts.slice(0, total).map((part) => ({ ...part, ending: endings.get(part.subject) }));
    },

    async endPart(operationId: string, subject: string, failure?: PartFailure): Promise<void> {
      await table.put({ pk: OPERATION_PREFIX + operationId, sk: subject, failure });
    },

    /** When a contract was last found to agree with VeFlow's API, or was made to. */
    checkedAt: async (contractId: string) =>
      (await table.get<{ at: string }>({ pk: CHECKED, sk: toSegment(contractId) }))?.at,

    async markChecked(contractId: string, at: string): Promise<void> {
      await table.put({ pk: CHECKED, sk: toSegment(contractId), at });
    },

    latestWholeFetch: () => table.get<WholeFetch>(WHOLE_FETCH),

    /** One that ends after a later evening's changes nothing. */
    async noteWholeFetch({ evening, failures }: WholeFetch): Promise<void> {
      const expression = 'attribute_not_exists(pk) OR #evening <= :evening';
      await table.put({ ...WHOLE_FETCH, evening, failures }, { expression, values: { evening } });
    },

    /** Comes before any record is written, so that none is without its operation. */
    async begin(operation: Operation, parts: readonly Part[]): Promise<void> {
      const pk = OPERATION_PREFIX + operation.operationId;
      await writeAll(chunksOf(parts, PARTS_IN_AN_ITEM).entries(), ([number, some]) =>
        table.put({ pk, sk: String(number).padStart(6, '0'), packed: pack(some) }),
      );
      await table.put({ ...keyOf(operation.operationId), ...operation }, IS_NEW);
    },

    async markWritten({ operationId, undoes, by, byName, at, reason }: Operation): Promise<void> {
      if (undoes) await table.update(keyOf(undoes), { set: { undone: { by, byName, at, reason } } }, EXISTS);
      await table.update(keyOf(operationId), { set: { isWritten: true } }, EXISTS);
    },
  };
}

export type OperationStore = ReturnType<typeof operationStore>;
