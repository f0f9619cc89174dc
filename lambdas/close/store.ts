import type { CloseView } from '../../domain/close/api.ts';
import { LONGEST_MS, TOO_LATE } from '../../domain/close/close.ts';
import type { Decision } from '../../domain/values/decision.ts';
import { CLOSE_PREFIX, CLOSES_PREFIX, DRAFTS_KEY, DRAFTS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Key, type Table } from '../aws/table.ts';

/** A request for a month's workbook, and what came of it. Once it has ended, it never changes. */
export interface Close extends Omit<Partial<CloseView>, keyof Asked>, Asked {
  /** A draft is only a workbook to download. Nothing is compared with it, and it is soon deleted. */
  readonly isDraft: boolean;
  /** Names its files. A message can come twice, and the second attempt must not write over what the first has kept. */
  readonly filesId?: string;
  /** When its reading of the book began. */
  readonly readAt?: string;
  /** The workbook's size. */
  readonly bytes?: number;
}

type Asked = Decision & Pick<CloseView, 'closeId' | 'month' | 'language' | 'status'>;

const KEPT = `${CLOSE_PREFIX}kept`;

const keyOf = (closeId: string, isDraft: boolean): Key => ({ pk: isDraft ? DRAFTS_KEY : KEPT, sk: closeId });

export const isCloseKey = ({ pk }: Key): boolean => pk === KEPT;

export const workbookKey = ({ filesId, isDraft }: Close): string =>
  `${isDraft ? DRAFTS_PREFIX : CLOSES_PREFIX}${filesId}.xlsx`;
export const figuresKey = ({ filesId }: Close): string => `${CLOSES_PREFIX}${filesId}.figures`;

/** A close whose function was killed in every try cannot say so itself, so it is failed once it is too old. */
function read({ packed }: { packed: Uint8Array }): Close {
  const close = unpack<Close>(packed);
  const isLost = close.status === 'PENDING' && Date.now() > Date.parse(close.at) + LONGEST_MS;
  return isLost ? { ...close, status: 'FAILED', error: TOO_LATE } : close;
}

/** The latest close of each month that has been kept. `closes` are oldest first. */
export const keptByMonth = (closes: readonly Close[]): Map<string, Close> =>
  new Map(closes.filter(({ status }) => status === 'DONE').map((close) => [close.month, close]));

export function closeStore(table: Table) {
  const allIn = (pk: string) => Array.fromAsync(table.each<{ packed: Uint8Array }>(between(undefined, pk)), read);

  return {
    /** Oldest first. */
    kept: () => allIn(KEPT),
    drafts: () => allIn(DRAFTS_KEY),

    async get(closeId: string): Promise<Close | undefined> {
      const [item] = await table.getMany<{ packed: Uint8Array }>([keyOf(closeId, true), keyOf(closeId, false)]);
      return item && read(item);
    },

    /** Stores a new close, or ends one. One that has ended stays as it is. */
    async save(close: Close): Promise<void> {
      const isOpen = { expression: 'attribute_not_exists(pk) OR #status = :pending', values: { pending: 'PENDING' } };
      await table.put({ ...keyOf(close.closeId, close.isDraft), status: close.status, packed: pack(close) }, isOpen);
    },

    deleteDraft: (closeId: string) => table.delete(keyOf(closeId, true)),
  };
}

export type CloseStore = ReturnType<typeof closeStore>;
