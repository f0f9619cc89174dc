import { type Address, addressAt, ownsUrs, pathOf, type Resource, resourceOf } from '../../domain/positions/address.ts';
import type { EventType } from '../../domain/positions/event-types.ts';
import { emptyPosition, type Position } from '../../domain/positions/position.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import type { View } from '../../domain/positions/view.ts';
import { placeInLife } from '../../domain/senders/billing/statuses.ts';
import { parseJson } from '../../domain/values/json.ts';
import { backOff, WriteConflict } from '../aws/table.ts';
import type { JobStore } from '../folding/job-store.ts';
import type { LogEntry, LogStore } from '../positions/log-store.ts';
import { NO_RULES } from '../positions/log-store.ts';
import type { PositionStore } from '../positions/position-store.ts';

export interface FastForwardDeps {
  readonly positions: PositionStore;
  readonly logs: LogStore;
  readonly jobs: JobStore;
}

type Previous = Omit<NonNullable<Position['event']>, 'id' | 'type'>;

interface KeptEvent {
  readonly id: string;
  readonly type: EventType;
  readonly subject: string;
  readonly data: Omit<View, 'data'> &
    Previous &
    Pick<Position, 'revision' | 'webhookId' | 'updatedAt'> & {
      readonly id: string;
      readonly data: unknown;
      readonly dueDay?: unknown;
    };
}

const MOST_TRIES = 8;

/** Items of the previous table are brought over side by side, and two may bear on one of ours. */
async function despiteConflicts(change: () => Promise<unknown>): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return void (await change());
    } catch (error) {
      // After the last try, the next sweep brings the same items over again.
      if (!(error instanceof WriteConflict) || tries === MOST_TRIES) throw error;
      await backOff(tries);
    }
  }
}

/** Has a resource folded from its start once the copy is over, and before any webhook is applied to it. */
export function markForRebuild(
  { logs, jobs }: FastForwardDeps,
  resource: Resource,
  ...added: LogEntry[]
): Promise<void> {
  return despiteConflicts(async () => {
    const log = await logs.get(resource);
    await jobs.markForRefold(pathOf(resource));
    if (log.rules === NO_RULES && log.unfinishedFrom === START && added.length === 0) return;
    await logs.save(resource, { ...log, rules: NO_RULES, unfinishedFrom: START }, added);
  });
}

/** Changes a position that is then folded anew. Without snapshots, it restates no month when that happens. */
async function change(
  deps: FastForwardDeps,
  address: Address,
  { webhookId, updatedAt }: Pick<Position, 'webhookId' | 'updatedAt'>,
  changesTo: (held: Position) => Partial<Position> | undefined,
): Promise<void> {
  await markForRebuild(deps, resourceOf(address));
  await despiteConflicts(async () => {
    const held = (await deps.positions.get(address)) ?? emptyPosition(address, webhookId, updatedAt);
    const changes = changesTo(held);
    if (changes) await deps.positions.prepare({ ...held, ...changes, snapshots: [] })();
  });
}

/** Gives a position what no fold can work out: its dismissals and its notes of past changes in the previous table. */
export function addOperatorsWork(deps: FastForwardDeps, previous: Position): Promise<void> {
  const { address, dismissals, restatements, pastChanges } = previous;
  return change(deps, address, previous, (held) =>
    held.revision > 0 || dismissals || restatements || pastChanges
      ? { dismissals, restatements, pastChanges }
      : undefined,
  );
}

/**
 * Makes a position show what an event of the previous table told subscribers, under that revision. The fold that
 * follows then announces only what was wrong, with a higher revision, and the differences in money still add up.
 */
export function fastForward(deps: FastForwardDeps, eventText: string): Promise<void> {
  const { id, type, subject, data: shown } = parseJson(eventText) as unknown as KeptEvent;
  const { id: _, dueDay: __, revision, webhookId, updatedAt, data, ...rest } = shown;
  const { previousStatus, previousReceivedCents, previousAmountCents, previousPayments, urs, ...fields } = rest;
  const address = addressAt(subject);
  const forwarded = {
    view: { ...fields, data: JSON.stringify(data) },
    phase: ownsUrs(address.collection) ? undefined : placeInLife(address.collection, shown.status).phase,
    revision,
    webhookId,
    updatedAt,
    generation: undefined,
    event: { id, type, previousStatus, previousReceivedCents, previousAmountCents, previousPayments, urs },
  };
  return change(deps, address, shown, (held) => (held.revision < revision ? forwarded : undefined));
}
