import { isSame } from '../values/json.ts';
import { allOf, type Position, type Positions, stepsIn } from './position.ts';
import { differenceBy, type Movements, type Versions } from './rules/journal.ts';
import { type Snapshots, stateOf } from './snapshots.ts';

export interface Revised {
  /** Every position that the fold may have changed, as it is stored. */
  readonly stored: Positions;
  /** What the fold makes of the same positions. */
  readonly snapshots: Snapshots;
  /** The positions that have to be written for the two to agree. */
  readonly writes: Positions;
}

/** The writes that change what a position shows. */
export function revisionsIn({ stored, writes }: Revised): Position[] {
  return allOf(writes).filter((position) => position.revision > (storedBefore(stored, position)?.revision ?? 0));
}

/** Whether the writes change a position, the journal or a discrepancy, be that open or still to open. */
export function changesAnything(revised: Revised): boolean {
  const changesDiscrepancy = (position: Position) =>
    !isSame(position.discrepancies, storedBefore(revised.stored, position)?.discrepancies);
  return (
    revisionsIn(revised).length > 0 ||
    allOf(revised.writes).some(changesDiscrepancy) ||
    journalChangesIn([revised]).length > 0
  );
}

/** Whether the writes set a status of this webhook aside, for being lower than the one that is held. */
export function stepsBack({ writes: { resource, urs } }: Revised, webhookId: string): boolean {
  const { contract, billing } = (resource && stateOf(resource.snapshots)) ?? {};
  const ofUrs = Array.from(urs.values(), ({ snapshots }) => stateOf(snapshots)?.stepBack);
  return [contract?.stepBack, billing?.doubted, ...ofUrs].some((stepBack) => stepBack?.webhookId === webhookId);
}

/** How the writes change the journal, day by day. */
export function journalChangesIn(all: readonly Revised[]): [day: string, Movements][] {
  // One at a time, since the steps of many long lives would fill memory.
  const versionsIn = ({ stored, writes }: Revised) =>
    writes.urs.entries().map(([id, ur]): Versions => [stepsIn(stored.urs.get(id)), stepsIn(ur)]);
  return differenceBy('day', all.values().flatMap(versionsIn));
}

export const withWrites = (stored: Positions, writes: Positions): Positions => ({
  resource: writes.resource ?? stored.resource,
  urs: new Map([...stored.urs, ...writes.urs]),
});

/** The position as it was stored before a write. */
export function storedBefore({ resource, urs }: Positions, { address }: Position): Position | undefined {
  return address.urId === undefined ? resource : urs.get(address.urId);
}
