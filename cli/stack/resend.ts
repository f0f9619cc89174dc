import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SQS } from '@aws-sdk/client-sqs';
import type { Page } from '../../domain/api/schemas.ts';
import type { AnyEvent } from '../../domain/history/api.ts';
import { messageText } from '../../lambdas/aws/queue.ts';
import { OUTPUTS, outputAt, pascalCase } from '../../lib/names.ts';
import type { Target } from './target.ts';

const BATCH_ENTRIES = 10;
/** What any queue takes in one call, less room for the attributes. No published event is larger. */
const BATCH_BYTES = 261_000;
const ATTEMPTS = 4;

/** A subject's events from the first that the queue refused. The later ones are held back, to keep their order. */
interface Unsent {
  readonly subject: string;
  readonly time: string;
  readonly cause: string;
  count: number;
}

type Destination = ReturnType<typeof destinationOf>;
type Message = ReturnType<typeof messageOf>;

/** `to` is a queue's URL or an endpoint's name. */
export function destinationOf({ outputs, awsConfig }: Target, to: string) {
  const given = to.trim();
  const { name, url } = /^https?:/i.test(given) ? queueAt(given) : endpointOf(outputs, given);
  const region = /^https:\/\/sqs\.([a-z\d-]+)\.amazonaws\./.exec(url)?.[1] ?? awsConfig.region;
  // The URL only names the queue. Signed requests go to SQS itself, and never to a host that was typed.
  const client = new SQS({ ...awsConfig, region, useQueueUrlAsEndpoint: false });
  return { name, url, isFifo: url.endsWith('.fifo'), client };
}

function queueAt(name: string) {
  const url = /^https?:\/\/[^/]+\/\d{12}\/[\w.-]+(?=\/?$)/i.exec(name)?.[0];
  if (!url) throw new Error(`${name} is not the URL of an SQS queue. For an endpoint, give its name.`);
  return { name, url };
}

function endpointOf(outputs: Target['outputs'], given: string) {
  const names = Object.keys(outputs).flatMap((key) => /ForwardTo(.+)Queue$/.exec(key)?.[1] ?? []);
  const name = names.find((one) => one.toLowerCase() === pascalCase(given).toLowerCase());
  const url = name && outputAt(outputs, OUTPUTS.endpointQueue(name));
  if (name && url) return { name, url };
  const known = names.length > 0 ? `its endpoints are ${names.join(', ')}` : 'it has none';
  throw new Error(`--to takes a queue's URL or an endpoint's name. The stack has no endpoint ${given}: ${known}.`);
}

/** Sends events as the topic would have, one batch at a time. */
export async function resendTo(to: Destination, pages: AsyncIterable<Page<AnyEvent>>, advance: (by: number) => void) {
  const unsent = new Map<string, Unsent>();
  let sent = 0;
  for await (const { items } of pages) {
    for (const batch of batchesOf(items.map((event) => messageOf(event, to)))) {
      const free = batch.filter(({ event }) => !unsent.has(event.subject));
      const refusals = await send(to, free).catch((cause) => {
        const [from] = [batch[0]?.event.time, ...unsent.values().map(({ time }) => time)].sort();
        throw new Error(`Stopped after ${sent} events. To go on, add --from ${from}`, { cause });
      });
      for (const { event } of batch) {
        const { id, subject, time } = event;
        const cause = refusals.get(id);
        if (cause !== undefined) unsent.set(subject, { subject, time, cause, count: 0 });
        const heldBack = unsent.get(subject);
        if (heldBack) heldBack.count++;
        else sent++;
      }
      advance(batch.length);
    }
  }
  return { sent, unsent: [...unsent.values()] };
}

function messageOf(event: AnyEvent, { isFifo }: Destination) {
  const MessageBody = messageText(event);
  const entry = {
    Id: event.id,
    MessageBody,
    MessageAttributes: { type: { DataType: 'String', StringValue: event.type } },
    // Under the event's own id, SQS would drop in silence one that was sent in the last five minutes.
    ...(isFifo && { MessageGroupId: hash('sha256', event.subject), MessageDeduplicationId: randomUUID() }),
  };
  return { event, entry, bytes: Buffer.byteLength(MessageBody) };
}

/** A batch can fail in part, so it never holds two events of one subject: the second could overtake the first. */
function* batchesOf(messages: readonly Message[]): Generator<Message[]> {
  let batch: Message[] = [];
  for (const message of messages) {
    const bytes = batch.reduce((sum, other) => sum + other.bytes, message.bytes);
    const hasSubject = batch.some(({ event }) => event.subject === message.event.subject);
    if (batch.length === BATCH_ENTRIES || hasSubject || (batch.length > 0 && bytes > BATCH_BYTES)) {
      yield batch;
      batch = [];
    }
    batch.push(message);
  }
  if (batch.length > 0) yield batch;
}

/** Tries again what failed through SQS's own fault. Returns, by event id, why any were refused in the end. */
async function send({ client, url }: Destination, batch: readonly Message[]): Promise<Map<string, string>> {
  const refusals = new Map<string, string>();
  let Entries = batch.map(({ entry }) => entry);
  for (let attempt = 1; Entries.length > 0; attempt++) {
    if (attempt > 1) await sleep(50 * 2 ** attempt);
    const { Failed = [] } = await client.sendMessageBatch({ QueueUrl: url, Entries });
    for (const { Id = '', SenderFault, Code, Message } of Failed) {
      if (SenderFault || attempt === ATTEMPTS) refusals.set(Id, Message ?? Code ?? 'the queue refused it');
    }
    Entries = Entries.filter(({ Id = '' }) => !refusals.has(Id) && Failed.some((failure) => failure.Id === Id));
  }
  return refusals;
}
