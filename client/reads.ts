import { type Address, ownsUrs } from '../domain/positions/address.ts';
import type { WebhookSummaryView } from '../domain/webhooks/api.ts';
import type { OperatorClient } from './operator-client.ts';

// Readings that the command line and the console share, and that take more than naming a route.

/** A position as it is, or as it was at a time. */
export function positionAt(api: OperatorClient, { collection, id, urId }: Address, at?: string) {
  return urId !== undefined && ownsUrs(collection)
    ? api.get(`/${collection}/{id}/urs/{urId}`, { id, urId, at } as { id: string; urId: string })
    : api.get(`/${collection}/{id}`, { id, at });
}

export const urAt = (api: OperatorClient, { id, urId = '' }: Address) =>
  api.get('/contracts/{id}/urs/{urId}', { id, urId });

/** A record without its payload. */
export const webhookAt = (api: OperatorClient, webhookId: string) =>
  api.get('/webhooks/{webhookId}', { webhookId, payload: false });

/** A record as it now is, read by its key and so without its payload or any index lag. */
export async function refreshed(api: OperatorClient, { externalProvider, externalEventId }: WebhookSummaryView) {
  return (await api.get('/webhooks', { provider: externalProvider, externalEventId })).items[0];
}

/** What the book lacks. It says so whatever the filters, and a day with no URs costs it least. */
export const gapsOf = (api: OperatorClient) => api.get('/book', { from: '1900-01-01', to: '1900-01-01' });

export const dismissalsOf = (api: OperatorClient, id: string) => api.all('/discrepancies/{id}/dismissals', { id });
