import type { Address } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { Figures } from '../../domain/positions/rules/journal.ts';
import type { PaymentPhase } from '../../domain/positions/statuses.ts';
import type { Parties, View } from '../../domain/positions/view.ts';
import type { ProfileFingerprint } from '../../domain/senders/veflow/fingerprint.ts';
import { unpack } from '../aws/packing.ts';
import type { PositionItem } from '../positions/position-store.ts';
import type { OlderPosition } from './stored-start.ts';

// Positions as 0.2.0 stored them. Its records, bodies, events and parked deliveries are read as they are.

type Unchanged = 'revision' | 'webhookId' | 'updatedAt' | 'event' | 'dismissals' | 'announcedBy';

interface OldNotice {
  readonly webhookId: string;
  readonly changedAt?: number;
  readonly stage?: number;
  /** Only a complete list has a number. */
  readonly list?: number;
}

interface Old extends Pick<Position, Unchanged> {
  readonly log: { readonly statements: readonly OldNotice[] };
  readonly state: Pick<View, 'status' | 'data' | 'removed'> & {
    readonly figures?: Pick<Figures & Parties, 'dueDate' | 'amountCents' | 'receivedCents' | 'acquirer' | 'scheme'>;
    readonly phase?: PaymentPhase;
    readonly stepBack?: OlderPosition['stepBack'];
    readonly contractCancelled?: true;
  };
  readonly madeBy?: readonly [webhookId: string, generation: number];
  readonly reading?: ProfileFingerprint;
}

/** A position that shows what the old item showed, until it is folded again. */
export function fromFormat2(address: Address, item: PositionItem): OlderPosition {
  const old = unpack<Old>(item.packed);
  const { log, state, madeBy, reading, revision, webhookId, updatedAt, event, dismissals, announcedBy } = old;
  const { status, data, removed, figures, phase, stepBack, contractCancelled } = state;
  const released = status !== 'SETTLED' && Boolean(removed || status === 'CANCELLED' || contractCancelled);
  const view = { status, data, ...(removed !== undefined && { removed }), ...(figures && { ...figures, released }) };
  const times = log.statements.flatMap(({ changedAt }) => changedAt ?? []);
  const listStages = log.statements.flatMap(({ list, stage = 0 }) => (list === undefined ? [] : stage));
  const unchanged = { revision, webhookId, updatedAt, event, dismissals, phase, announcedBy };
  return {
    position: { ...unchanged, address, snapshots: [], view, generation: madeBy?.[1] },
    webhookIds: log.statements.map((notice) => notice.webhookId),
    profile: reading,
    stepBack,
    listStage: listStages.length > 0 ? Math.max(...listStages) : undefined,
    changedAt: times.length > 0 ? Math.max(...times) : undefined,
  };
}
