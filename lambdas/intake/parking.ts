import pMap from 'p-map';
import { NO_ACTION } from '../../domain/senders/provider.ts';
import { chunksWithin } from '../../domain/values/lists.ts';
import type { Bucket } from '../aws/bucket.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { checkFormat, FORMAT, PARKED_PREFIX } from '../aws/layout.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { recordKey } from '../webhooks/webhook-index.ts';
import { type Delivery, type RecordDeps, record } from './record.ts';

const NEWLINE = 0x0a;

/** Deliveries that could not be recorded. Each is one object: a line of JSON, then the body as it came. */
export function parking(bucket: Bucket) {
  return {
    park({ body, ...delivery }: Delivery): Promise<void> {
      const heading = Buffer.from(`${JSON.stringify({ format: FORMAT, ...delivery })}\n`);
      return bucket.put(PARKED_PREFIX + delivery.deliveryId, Buffer.concat([heading, body]));
    },

    /** In order of receipt. */
    async waiting(): Promise<{ deliveryId: string; bytes: number }[]> {
      const objects = await bucket.list(PARKED_PREFIX);
      return objects.map(({ key, bytes }) => ({ deliveryId: key.slice(PARKED_PREFIX.length), bytes }));
    },

    async read(deliveryId: string): Promise<Delivery> {
      const bytes = await bucket.get(PARKED_PREFIX + deliveryId);
      const end = bytes.indexOf(NEWLINE);
      const { format, ...delivery } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
      checkFormat(format);
      // An earlier release parked no description. The consumer then describes the record, and moves it to its group.
      const description = { externalEventType: null, actionType: NO_ACTION };
      return { description, ...delivery, body: bytes.subarray(end + 1) };
    },

    release: (deliveryId: string): Promise<void> => bucket.delete(PARKED_PREFIX + deliveryId),
  };
}

export type Parking = ReturnType<typeof parking>;

interface Deps extends RecordDeps {
  readonly parking: Parking;
  readonly telemetry: Telemetry;
}

/** What is in memory at once. No body is parsed here, so it takes no more than its bytes. */
const STEP_DELIVERIES = 16;
const STEP_BYTES = 16_000_000;

/** Records parked deliveries, oldest first, and reports how many are left. A failure leaves only its own delivery. */
export async function unpark(deps: Deps, outOfTime: OutOfTime): Promise<void> {
  // Listed whole before any is recorded, so that the gauge is right however far this run gets.
  const waiting = await deps.parking.waiting();
  let left = waiting.length;
  for (const step of chunksWithin(waiting, STEP_DELIVERIES, STEP_BYTES, ({ bytes }) => bytes)) {
    if (outOfTime()) break;
    left -= await recordSome(deps, step, outOfTime);
  }
  deps.telemetry.measure('sweep', {}, { ParkedWaiting: left });
}

/** Returns how many were recorded. Those of one resource go in order, so that they are also queued as they came. */
async function recordSome(deps: Deps, parked: { deliveryId: string }[], outOfTime: OutOfTime): Promise<number> {
  const leave = (webhookId: string) => (error: unknown) => {
    deps.telemetry.warn('a delivery stays parked', { webhookId, cause: causeOf(error) });
  };
  const read = await pMap(parked, ({ deliveryId: id }) => deps.parking.read(id).catch(leave(id)));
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
