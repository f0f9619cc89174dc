import { contractAt } from '../positions/address.ts';
import type { Merchant, Notice, UrBlock } from '../positions/notice.ts';

export const OPENING_ACTION = 'OPEN_BOOK';

export interface OpeningUr extends Partial<Record<'acquirer' | 'acquirerName' | 'scheme', string>> {
  readonly id: string;
  readonly dueDate: string;
  readonly amountCents: number;
  readonly receivedCents?: number;
}

/** The body of a record that an opening import made: one contract's open URs at the end of a day. */
export interface Opening {
  readonly contractId: string;
  readonly on: string;
  readonly merchant?: Merchant;
  readonly urs: readonly OpeningUr[];
  /** The ids of those that it says were settled or released by then. */
  readonly ended?: readonly string[];
}

/** It reads as a complete list, at a stage below any of VeFlow's. What a UR has received is told as a type 3 would. */
export function readOpening({ contractId, merchant, urs, ended = [] }: Opening): Notice {
  const blockWith = (id: string): UrBlock => ({ id, kind: 'whole', status: null, data: '{}', terms: {} });
  function blockOf({ id, receivedCents, ...terms }: OpeningUr): UrBlock {
    const paid = { id, kind: 'partial', status: 'PARTIALLY_SETTLED', data: '{}', terms: { receivedCents } } as const;
    return { ...blockWith(id), terms, followedBy: receivedCents ? paid : undefined };
  }
  const endedBlockOf = (id: string): UrBlock => ({ ...blockWith(id), hasEnded: true });
  return {
    resource: contractAt(contractId),
    block: { kind: 'whole', status: null, stage: 0, data: 'null' },
    merchant,
    urs: [...urs.map(blockOf), ...ended.map(endedBlockOf)],
    isCompleteList: true,
    isOpening: true,
  };
}
