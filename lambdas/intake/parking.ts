import { NO_ACTION } from '../../domain/senders/provider.ts';
import type { Bucket } from '../aws/bucket.ts';
import { checkFormat, FORMAT, PARKED_PREFIX } from '../aws/layout.ts';
import type { Delivery } from './record.ts';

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
      const objects = (await Array.fromAsync(bucket.list(PARKED_PREFIX))).flat();
      return objects.map(({ key, bytes }) => ({ deliveryId: key.slice(PARKED_PREFIX.length), bytes }));
    },

    async read(deliveryId: string): Promise<Delivery> {
      const bytes = await bucket.get(PARKED_PREFIX + deliveryId);
      const end = bytes.indexOf(NEWLINE);
      const { format, ...delivery } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
      checkFormat(format);
      // Without a description, the consumer describes it and moves it to its resource's group.
      return {
        description: { externalEventType: null, actionType: NO_ACTION },
        ...delivery,
        body: bytes.subarray(end + 1),
      };
    },

    release: (deliveryId: string): Promise<void> => bucket.delete(PARKED_PREFIX + deliveryId),
  };
}

export type Parking = ReturnType<typeof parking>;
