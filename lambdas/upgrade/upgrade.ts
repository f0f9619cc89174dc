import type { Address, Resource } from '../../domain/positions/address.ts';
import { positionsOf } from '../../domain/positions/position.ts';
import { revise } from '../../domain/positions/revise.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import { snapshotsAt } from '../../domain/positions/snapshots.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import type { Table } from '../aws/table.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { contextOf } from '../folding/plan.ts';
import type { Planner } from '../folding/update.ts';
import { update } from '../folding/update.ts';
import type { PositionItem } from '../positions/position-store.ts';
import { addressOfKey, isOlderPosition } from '../positions/position-store.ts';
import type { RebuildRequest } from '../rebuild/plan-rebuild.ts';
import type { RebuildDeps } from '../rebuild/rebuild.ts';
import { rebuild } from '../rebuild/rebuild.ts';
import { startLog } from './first-log.ts';
import { fromFormat1 } from './format-1.ts';
import { fromFormat2 } from './format-2.ts';
import type { OlderPosition } from './older-position.ts';
import { statesFrom } from './stored-start.ts';

export interface UpgradeDeps extends RebuildDeps {
  readonly table: Table;
}

export function readOlder(address: Address, item: PositionItem, readers: Readers): OlderPosition {
  return item.format === 1 ? fromFormat1(address, item, readers) : fromFormat2(address, item);
}

/**
 * Brings a resource to today's format. It gives the resource a log, and hands over to an ordinary rebuild. If that is
 * refused, it stores the positions as they are, so that the book has them meanwhile, and returns the refusal.
 */
export async function upgrade(
  deps: UpgradeDeps,
  resource: Resource,
  request: RebuildRequest,
  outOfTime: OutOfTime,
): Promise<string | undefined> {
  const { positions, readers } = deps;

  async function readAll(): Promise<OlderPosition[]> {
    return (await positions.itemsOf(resource)).map((item) => ({
      ...(isOlderPosition(item) ? readOlder(addressOfKey(item), item, readers) : { webhookIds: [] }),
      position: positions.read(item),
    }));
  }
  const withAllUrs = async () => positionsOf((await positions.itemsOf(resource)).map(positions.read));

  await startLog(deps, resource, await readAll());
  const refusal = await rebuild({ ...deps, positions: { ...positions, withAllUrs } }, resource, request, outOfTime);
  if (!refusal) return undefined;

  const asTheyAre: Planner<object, never> = {
    name: 'upgrade',
    async plan(log) {
      const all = await readAll();
      const stored = positionsOf(all.map(({ position }) => position));
      const snapshots = snapshotsAt(START, statesFrom(resource, all, readers));
      const writes = revise(resource, stored, snapshots, contextOf(deps, {}));
      return { from: START, stored, snapshots, writes, added: [], mayBeHalfDone: true, log };
    },
  };
  await update(deps, resource, asTheyAre, outOfTime);
  return refusal;
}
