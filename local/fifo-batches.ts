interface Stored {
  readonly messageGroupId?: string;
  readonly sequenceNumber?: string;
  readonly approximateReceiveCount: number;
}

/** As much of a fauxqs queue as this needs. */
export interface FifoQueue {
  readonly fifoMessages: Map<string, Stored[]>;
  readonly fifoLockedGroups: Map<string, number>;
  readonly inflightMessages: Map<string, { readonly message: Stored }>;
  processTimers(): void;
  dequeueFifo(most: number, ...rest: unknown[]): { ReceiptHandle: string }[];
}

const sequenceOf = ({ sequenceNumber }: Stored) => Number(sequenceNumber);

/**
 * Makes fauxqs hand out batches as SQS does. A batch can hold several messages of one group, and a message waits only
 * for those before it: one that is visible again goes out while later ones of its group are still in flight.
 */
export function handOutAsSqs(prototype: FifoQueue): void {
  const { dequeueFifo } = prototype;
  prototype.dequeueFifo = function (most, ...rest) {
    this.processTimers();
    for (const messages of this.fifoMessages.values()) {
      if (messages[0]?.approximateReceiveCount) messages.sort((a, b) => sequenceOf(a) - sequenceOf(b));
    }
    const batch: ReturnType<typeof dequeueFifo> = [];
    for (let taken = 1; taken > 0 && batch.length < most; ) {
      lockWaitingGroups(this, new Set(batch.map(({ ReceiptHandle }) => ReceiptHandle)));
      const some = dequeueFifo.call(this, most - batch.length, ...rest);
      taken = some.length;
      batch.push(...some);
    }
    lockWaitingGroups(this, new Set());
    return batch;
  };
}

function lockWaitingGroups(queue: FifoQueue, ownHandles: ReadonlySet<string>): void {
  queue.fifoLockedGroups.clear();
  for (const [handle, { message }] of queue.inflightMessages) {
    const group = message.messageGroupId ?? '';
    const [next] = queue.fifoMessages.get(group) ?? [];
    if (ownHandles.has(handle) || (next && sequenceOf(next) < sequenceOf(message))) continue;
    queue.fifoLockedGroups.set(group, (queue.fifoLockedGroups.get(group) ?? 0) + 1);
  }
}
