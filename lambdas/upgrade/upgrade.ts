import type { Address, Resource } from '../../domain/positions/address.ts';
import { START } from '../../domain/positions/notice.ts';
import { type Position, positionsOf } from '../../domain/positions/position.ts';
import { revise } from '../../domain/positions/revise.ts';
import type { Payment } from '../../domain/positions/rules/payments.ts';
import { snapshotsAt } from '../../domain/positions/snapshots.ts';
import { withWrites } from '../../domain/positions/writes.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Table } from '../aws/table.ts';
import { contextOf } from '../folding/plan.ts';
import { type Planner, update } from '../folding/update.ts';
import type { Plan } from '../folding/work.ts';
import { isOlderBase } from '../positions/base-store.ts';
import { addressOfKey, isOlderPosition, type PositionItem, type RefusedRebuild } from '../positions/position-store.ts';
import { type RebuildDeps, type RebuildRequest, rebuild } from '../rebuild/rebuild.ts';
import { fromFormat1 } from './format-1.ts';
import { fromFormat2 } from './format-2.ts';
import { baseFromFormat3, fromFormat3 } from './format-3.ts';
import { baseFromFormat4 } from './format-4.ts';
import { type OlderPosition, startLog, statesFrom } from './stored-start.ts';

export interface UpgradeDeps extends RebuildDeps {
  readonly table: Table;
}

export function readOlder(address: Address, item: PositionItem, readers: Readers): OlderPosition {
  if (item.format === 1) return fromFormat1(address, item, readers);
  return item.format === 2 ? fromFormat2(address, item) : fromFormat3(address, item);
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
): Promise<Plan | RefusedRebuild> {
  const { positions, readers } = deps;

  async function readAll(): Promise<OlderPosition[]> {
    const items = await positions.itemsOf(resource);
    const upgraded = await positions.read(items.filter((item) => !isOlderPosition(item)));
    const others = items.filter(isOlderPosition).map((item) => {
      const older = readOlder(addressOfKey(item), item, readers);
      return { ...older, position: withoutDaySources({ ...older.position, stamp: item.stamp }) };
    });
    return [...upgraded.map((position) => ({ position })), ...others];
  }
  const withAllUrs = async () => positionsOf((await readAll()).map(({ position }) => position));

  const base = await deps.bases.find(resource);
  if (base && isOlderBase(resource, base)) {
    const inFormat4 = base.format < 4 ? baseFromFormat3(resource, base, readers) : base;
    await deps.bases.save(resource, baseFromFormat4(resource, inFormat4, await deps.logs.get(resource), readers));
  }
  const older = await readAll();
  if (older.some(({ webhookIds }) => webhookIds)) await startLog(deps, resource, older);

  const result = await rebuild({ ...deps, positions: { ...positions, withAllUrs } }, resource, request, outOfTime);
  if (result.kind === 'planned' || (await positions.itemsOf(resource)).every((item) => !isOlderPosition(item)))
    return result;

  const asTheyAre: Planner<object> = {
    name: 'upgrade',
    async plan(log) {
      const all = await readAll();
      const stored = positionsOf(all.map(({ position }) => position));
      const snapshots = snapshotsAt(START, statesFrom(resource, all, readers));
      const revised = revise(resource, stored, snapshots, contextOf(deps, {}));
      const writes = withWrites(stored, revised);
      return { kind: 'planned', from: START, stored, snapshots, writes, added: [], mayBeHalfDone: true, log };
    },
  };
  await update(deps, resource, asTheyAre, outOfTime);
  return result;
}

/** No earlier release said where a day came from, so learning that is no change. */
function withoutDaySources(position: Position): Position {
  const payments = position.view.payments?.map(({ day, cents }) => ({ day, cents }) as Payment);
  return payments ? { ...position, view: { ...position.view, payments } } : position;
}
