import { contractAt, pathOf, type Resource, resourceAt } from '../../domain/positions/address.ts';
import { isSenderSubject, payloadOf, senderSubject } from '../../domain/senders/configured.ts';
import { OPENING_ACTION, type Opening } from '../../domain/senders/opening.ts';
import type { Headers, Provider } from '../../domain/senders/provider.ts';
import { named, type Providers } from '../../domain/senders/registry.ts';
import { REPORT_ACTION, type Report } from '../../domain/senders/report.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import type { JsonObject } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { nextSweepAt } from './schedule.ts';

/** What a record is searched and queued by. */
export type Description = Pick<
  Webhook,
  'externalEventType' | 'actionType' | 'resource' | 'isReport' | 'isAnswer' | 'isForm'
>;

/** A body is stored before it is judged, so one that cannot be read counts as empty here. A list's keys are its places. */
export function parseOrEmpty(bytes: Uint8Array, isForm?: boolean): JsonObject {
  const body = unlessInvalid(() => payloadOf(bytes, isForm)) ?? {};
  return Array.isArray(body) ? Object.fromEntries(body.entries()) : body;
}

export function describe(provider: Provider, body: JsonObject, headers?: Headers): Description {
  const { eventType, action, resource, subject } = provider.describe(body, headers);
  const path = resource ? pathOf(resource) : subject;
  return {
    externalEventType: eventType,
    actionType: action,
    ...(path && { resource: path }),
    ...(provider.isForm && { isForm: true }),
  };
}

/** What a configured sender's repeat does not say is taken from the first record. */
export function describeRepeat(own: Description, first: Webhook): Description {
  if (!isSenderSubject(first.resource)) return own;
  return {
    ...own,
    externalEventType: own.externalEventType ?? first.externalEventType,
    resource: own.resource === senderSubject(first.externalProvider) ? first.resource : own.resource,
  };
}

export function describeReport({ contractId }: Report): Description {
  const resource = pathOf(contractAt(contractId));
  return { externalEventType: null, actionType: REPORT_ACTION, resource, isReport: true };
}

export function describeOpening({ contractId }: Opening): Description {
  return { externalEventType: null, actionType: OPENING_ACTION, resource: pathOf(contractAt(contractId)) };
}

/** The resource whose position a record bears on. A configured sender's subject is none. */
export function resourceOfRecord({ resource }: Pick<Webhook, 'resource'>): Resource | undefined {
  return resource === undefined || isSenderSubject(resource) ? undefined : resourceAt(resource);
}

/** Describes a stored record under today's profile. Reports, openings, void webhooks and configured senders' keep theirs. */
export function describeAnew(providers: Providers, webhook: Webhook, body: JsonObject): Description {
  const { externalProvider, externalEventType, actionType, resource, isReport, voided } = webhook;
  // A body that failed before its sender was known to send forms is now read as one.
  const isForm = webhook.status === 'FAILED' && providers[externalProvider]?.isForm;
  if (isReport || actionType === OPENING_ACTION || voided || isSenderSubject(resource))
    return { externalEventType, actionType, ...(resource && { resource }), ...(isForm && { isForm }) };
  return describe(named(providers, externalProvider), body);
}

/** The fields of a record that is about to be queued, for the first time or again. */
export function waitingSince(now: number) {
  return {
    status: 'RECEIVED',
    queuedAt: now,
    sweepAt: nextSweepAt(now, 0),
    updatedAt: new Date(now).toISOString(),
  } as const;
}
