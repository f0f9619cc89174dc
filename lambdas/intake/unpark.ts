import pMap from 'p-map';
import { chunksWithin } from '../../domain/values/lists.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { recordKey } from '../webhooks/webhook-index.ts';
import type { Parking } from './parking.ts';
import { type Delivery, type RecordDeps, record } from './record.ts';

interface Deps extends RecordDeps {
  readonly parking: Parking;
  readonly telemetry: Telemetry;
}

/** What is in memory at once. No body is parsed here, so it takes no more than its bytes. */
const STEP_DELIVERIES = 16;
const STEP_BYTES = 16_000_000;

/** Records parked deliveries, oldest first, and reports how many are left. One that fails holds up no other. */
export async function unpark(deps: Deps, outOfTime: OutOfTime): Promise<void> {
  // Listed whole before any is recorded, so that the gauge is right however far this run gets.
  const waiting = await deps.parking.waiting();
  let left = waiting.length;
  for (const step of chunksWithin(waiting, STEP_DELIVERIES, STEP_BYTES, ({ bytes }) => bytes)) {
    if (outOfTime()) break;
    left -= await recordSome(
      deps,
      step.map(({ deliveryId }) => deliveryId),
      outOfTime,
    );
  }
  deps.telemetry.measure('sweep', {}, { ParkedWaiting: left });
}

/** Returns how many were recorded. Those of one resource go in order, so that they are also queued as they came. */
async function recordSome(deps: Deps, ids: string[], outOfTime: OutOfTime): Promise<number> {
  const leave = (webhookId: string) => (error: unknown) => {
    deps.telemetry.warn('a delivery stays parked', { webhookId, cause: causeOf(error) });
  };
  const read = await pMap(ids, (id) => deps.parking.read(id).catch(leave(id)));
  const deliveries = read.filter((delivery) => delivery !== undefined);
  const lanes = Map.groupBy(deliveries, (delivery) => delivery.description.resource ?? recordKey(delivery).pk);
  let recorded = 0;
  await pMap(lanes.values(), async (lane) => {
    for (const delivery of lane) {
      if (!outOfTime() && (await recordParked(deps, delivery).catch(leave(delivery.deliveryId)))) recorded++;
    }
  });
  return recorded;
}

async function recordParked(deps: Deps, delivery: Delivery): Promise<true> {
  const provider = delivery.externalProvider;
  const recorded = await record(deps, delivery);
  await deps.parking.release(delivery.deliveryId);
  deps.telemetry.info('parked delivery recorded', { ...recorded, provider, parkedAs: delivery.deliveryId });
  if (recorded.differs) deps.telemetry.measure('intake', {}, { DifferingRepeats: 1 });
  return true;
}
