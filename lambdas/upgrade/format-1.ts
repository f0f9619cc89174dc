import { type Address, ownsUrs, pathOf } from '../../domain/positions/address.ts';
import type { EventType } from '../../domain/positions/event-types.ts';
import type { Position } from '../../domain/positions/position.ts';
import { eventIdOf } from '../../domain/positions/revise.ts';
import type { PaymentPhase } from '../../domain/positions/statuses.ts';
import { type View, viewOfBilling, viewOfUr } from '../../domain/positions/view.ts';
import { withoutCardTokens } from '../../domain/senders/billing/reader.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { type JsonObject, parseJson } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import type { Key } from '../aws/table.ts';
import { type OlderPosition, urStateFrom } from './stored-start.ts';

// Positions as 0.1.0 stored them. Its records, bodies and parked deliveries are read as they are.

interface OldRank {
  readonly stage: number;
  readonly changedAt: number | null;
  readonly webhookId: string;
}

interface OldNotice extends OldRank {
  readonly status: string | null;
  readonly data: string;
}

interface OldFacts {
  readonly stated?: OldNotice;
  readonly reconciled?: OldNotice;
  readonly list?: OldRank;
  readonly leftOutBy?: OldRank;
  readonly leftover?: string;
  readonly phase?: PaymentPhase;
}

interface OldItem extends Key {
  readonly facts: OldFacts;
  readonly revision: number;
  readonly webhookId: string;
  readonly generation: number | null;
  readonly updatedAt: string;
  readonly unpublished?: { readonly type: EventType; readonly previousStatus: string | null };
  readonly announcedBy?: number;
}

/** A position that shows what the old item showed, until it is folded again. */
export function fromFormat1(address: Address, item: Key, readers: Readers): OlderPosition {
  const { facts, revision, webhookId, generation, updatedAt, unpublished, announcedBy } = item as OldItem;
  const { stated, reconciled, list, leftOutBy, phase } = facts;
  const unchanged = { revision, webhookId, updatedAt, generation: generation ?? undefined, phase, announcedBy };
  const shown = address.urId === undefined ? resourceView(facts, address) : urView(facts);
  const position: Position = { ...unchanged, address, snapshots: [], view: shown };
  // 0.1.0 showed no figures. Subscribers need to know what it had received, if the fold should correct that.
  const { receivedCents, amountCents, dueDate } =
    address.urId === undefined ? position.view : viewOfUr(urStateFrom({ position }, {}, readers));
  const view = address.urId === undefined ? position.view : { ...position.view, receivedCents, amountCents, dueDate };
  const event = unpublished && {
    ...unpublished,
    // The id that it may already have been sent under.
    id: eventIdOf(pathOf(address), revision, webhookId),
    ...(address.urId !== undefined && {
      previousReceivedCents: unpublished.previousStatus === view.status ? receivedCents : null,
    }),
  };
  return {
    position: { ...position, view, event },
    webhookIds: [stated, reconciled, list, leftOutBy].flatMap((fact) => fact?.webhookId ?? []),
    listStage: list?.stage,
    changedAt: stated?.changedAt ?? undefined,
  };
}

function resourceView({ stated }: OldFacts, { collection }: Address): View {
  const { status = null, data = 'null' } = stated ?? {};
  if (ownsUrs(collection)) return { status, data };
  return viewOfBilling(status, JSON.stringify(withoutCardTokens(parseJson(data))));
}

/** 0.1.0 laid the settled block, or else the later, over the other. */
function urView({ stated, reconciled, leftOutBy, leftover }: OldFacts): View {
  const isSettled = ({ status }: OldNotice) => Number(status === 'SETTLED');
  const [top, under] = [stated, reconciled]
    .filter((block) => block !== undefined)
    .sort(
      (a, b) =>
        isSettled(b) - isSettled(a) || (b.changedAt ?? 0) - (a.changedAt ?? 0) || compare(b.webhookId, a.webhookId),
    );
  const fieldsOf = ({ data }: OldNotice) => parseJson(data) as JsonObject;
  return {
    status: top?.status ?? under?.status ?? null,
    data: top && under ? JSON.stringify({ ...fieldsOf(under), ...fieldsOf(top) }) : (top?.data ?? leftover ?? 'null'),
    removed: leftOutBy !== undefined || leftover !== undefined,
  };
}
