import pMap from 'p-map';
import { together } from './months.ts';
import { type OperatorClient, untilTried } from './operator-client.ts';

// Taking back a fund's existing book. Each contract's rows are one record, which a preview of the same file and day finds.

const AT_ONCE = { concurrency: 8 };

export const tryVoids = async (api: OperatorClient, webhookIds: readonly string[], reason: string) =>
  together(
    await pMap(
      webhookIds,
      (id) => untilTried(() => api.dryRun('/webhooks/{webhookId}/void', { webhookId: id, body: { reason } })),
      AT_ONCE,
    ),
  );

export const sendVoids = (api: OperatorClient, webhookIds: readonly string[], reason: string) =>
  pMap(webhookIds, (id) => api.post('/webhooks/{webhookId}/void', { webhookId: id, body: { reason } }), AT_ONCE);
