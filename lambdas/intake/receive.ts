import { hash } from 'node:crypto';
import { v7 } from 'uuid';
import type { Headers } from '../../domain/senders/provider.ts';
import { named, type Providers } from '../../domain/senders/registry.ts';
import { isoTimeOf } from '../../domain/values/ids.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { type Description, describe, describeRepeat, parseOrEmpty } from '../webhooks/describe.ts';
import { type Act, entryFor } from '../webhooks/trail.ts';
import { exactEventIdOf, storedEventId } from '../webhooks/webhook-index.ts';
import type { Parking } from './parking.ts';
import { type Delivery, type RecordDeps, record } from './record.ts';

export interface ReceiveDeps extends RecordDeps {
  readonly providers: Providers;
  readonly parking: Parking;
  readonly telemetry: Telemetry;
}

export interface Arrival {
  readonly provider: string;
  readonly headers: Headers;
  readonly body: Uint8Array;
  /** By the gateway's clock, so that a cold start cannot put a delivery behind one that came after it. */
  readonly receivedAt: number;
  /** Orders the records that one request makes, such as the reports of a file. */
  readonly sequence?: number;
  /** For an operator's import. */
  readonly act?: Act;
  /** In place of the event id that the body or the headers give. */
  readonly eventId?: string;
  /** For the import of a differing repeat, the record that it repeated. */
  readonly repeatOf?: Webhook;
  /** For an import that counts as received earlier, an id of that time. */
  readonly firstReceipt?: string;
  /** For an operator's own body, which no provider describes, or one whose headers are gone. */
  readonly description?: Description;
}

/** Makes an authenticated delivery durable, or throws. */
export async function receive(deps: ReceiveDeps, arrival: Arrival): Promise<Acknowledgement> {
  const { parking, telemetry } = deps;
  const { provider } = arrival;
  const delivery = deliveryOf(arrival, deps.providers);

  const recorded = await record(deps, delivery).catch(async (error) => {
    telemetry.warn('parking a delivery', { webhookId: delivery.deliveryId, provider, cause: causeOf(error) });
    await parking.park(delivery);
    telemetry.measure('intake', {}, { Parked: 1 });
  });
  telemetry.measure('delivery', { provider }, { Deliveries: 1 });
  if (!recorded) return { webhookId: delivery.deliveryId, duplicate: false, parked: true };

  telemetry.info('delivery recorded', { ...recorded, provider });
  if (recorded.differs) telemetry.measure('intake', {}, { DifferingRepeats: 1 });
  return { webhookId: recorded.webhookId, duplicate: recorded.duplicate };
}

export function deliveryOf(arrival: Arrival, providers: Providers): Delivery {
  const { provider: name, headers, body, receivedAt, act, firstReceipt, repeatOf } = arrival;
  // Each try of an operation makes the same deliveries, so it records nothing twice.
  const random = act?.operationId === undefined ? undefined : hash('sha256', act.operationId, 'buffer');
  const deliveryId = v7({ msecs: receivedAt, seq: arrival.sequence, random });
  const provider = named(providers, name);
  const parsed = parseOrEmpty(body, provider.isForm);
  const digest = () => hash('sha256', body);
  const eventId = arrival.eventId ?? provider.eventId(parsed, headers, digest);
  const parts = arrival.eventId ? undefined : provider.eventIdParts?.(parsed, headers, digest);
  // An operator who lacks the sender's headers gives the joined id whole, which says nothing of its parts.
  const knowsParts = parts && (parts.length > 1 || !act);
  const description = arrival.description ?? describe(provider, parsed, headers);
  return {
    deliveryId,
    externalProvider: name,
    externalEventId: eventId ? storedEventId(eventId) : deliveryId,
    ...(knowsParts && { exactEventId: exactEventIdOf(parts) }),
    description: repeatOf ? describeRepeat(description, repeatOf) : description,
    body,
    ...(act && { createdBy: act.actor?.id, trail: [entryFor(act, isoTimeOf(deliveryId))] }),
    ...(firstReceipt && { firstReceipt }),
  };
}
