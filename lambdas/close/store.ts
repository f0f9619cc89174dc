import { asOf, type Close } from '../../domain/close/close.ts';
import { CLOSE_PREFIX, CLOSES_PREFIX, DRAFTS_KEY, DRAFTS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Table } from '../aws/table.ts';

const KEPT = `${CLOSE_PREFIX}kept`;

const keyOf = ({ closeId, isDraft }: Pick<Close, 'closeId' | 'isDraft'>): Key => ({
  pk: isDraft ? DRAFTS_KEY : KEPT,
  sk: closeId,
});

export const isCloseKey = ({ pk }: Key): boolean => pk === KEPT;

export const workbookKey = ({ filesId, isDraft }: Close): string =>
  `${isDraft ? DRAFTS_PREFIX : CLOSES_PREFIX}${filesId}.xlsx`;
export const figuresKey = ({ filesId }: Close): string => `${CLOSES_PREFIX}${filesId}.figures`;

interface Item extends Key {
  readonly packed: Uint8Array;
}

export function closeStore(table: Table) {
  const read = ({ packed }: Item) => asOf(Date.now(), unpack<Close>(packed));
  const itemOf = (close: Close) => ({ ...keyOf(close), status: close.status, packed: pack(close) });
  const allIn = (pk: string) => Array.fromAsync(table.each<Item>(between(undefined, pk)), read);

  return {
    /** Oldest first. */
    kept: (): Promise<Close[]> => allIn(KEPT),
    drafts: (): Promise<Close[]> => allIn(DRAFTS_KEY),

    async get(closeId: string): Promise<Close | undefined> {
      const [item] = await table.getMany<Item>([true, false].map((isDraft) => keyOf({ closeId, isDraft })));
      return item && read(item);
    },

    /** Stores a new close, or ends one. One that has ended stays as it is. */
    async save(close: Close): Promise<void> {
      await table.put(itemOf(close), {
        expression: 'attribute_not_exists(pk) OR #status = :pending',
        values: { pending: 'PENDING' },
      });
    },

    deleteDraft: (closeId: string): Promise<void> => table.delete(keyOf({ closeId, isDraft: true })),
  };
}

export type CloseStore = ReturnType<typeof closeStore>;
