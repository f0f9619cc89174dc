import { isDiscrepancyId } from '../../client/operator-client.ts';
import { dismissalsOf, positionAt } from '../../client/reads.ts';
import { COLLECTIONS, pathOf } from '../../domain/positions/address.ts';
import { senderSubject } from '../../domain/senders/configured.ts';
import { toSegment } from '../../domain/values/ids.ts';
import { api } from '../data/api.ts';
import { statusOf } from '../data/errors.ts';
import { senderNames } from '../data/stack.ts';
import { addressOrNothing } from '../navigation/address-or-nothing.ts';
import { possibleIds } from './pasted-id.ts';

// Each of these gives the paths of the console's pages, or of senders' subjects.

const PATH = new RegExp(
  `(?:^|/)((?:${[...COLLECTIONS, 'webhooks'].join('|')})/[\\w~-]+(?:/urs/[\\w~-]+)?)/?(?:\\?.*)?$`,
);

/** What the API refuses as an id is the id of nothing. Any other error must not pass for "not found". */
async function found(lookups: Promise<string[]>[]): Promise<string[]> {
  const orNothing = (error: unknown) => ([400, 404].includes(statusOf(error) ?? 0) ? [] : Promise.reject(error));
  return [...new Set((await Promise.all(lookups.map((lookup) => lookup.catch(orNothing)))).flat())];
}

/** An event's subject, a route, or a link to the console. */
export function pathIn(text: string): string[] {
  const path = PATH.exec(text)?.[1] ?? '';
  const address = addressOrNothing(path);
  if (address) return [pathOf(address)];
  return path.startsWith('webhooks/') ? [path] : [];
}

/** The resources and the senders' subjects that have this id and a webhook. */
export function subjectsWith(id: string, senders: readonly string[], provider?: string): Promise<string[]> {
  const paths = [
    ...COLLECTIONS.map((collection) => pathOf({ collection, id })),
    ...senders.map((name) => senderSubject(name, id)),
  ];
  return found(
    paths.map(async (resource) => (await api.list('/webhooks', { resource, provider }, 1)).items.map(() => resource)),
  );
}

function lookupsOf(id: string, senders: readonly string[]): Promise<string[]>[] {
  // A resource whose every notification failed has no position, and one whose webhooks have expired has nothing else.
  const resources = [
    ...COLLECTIONS.map((collection) => positionAt(api, { collection, id }).then(() => [pathOf({ collection, id })])),
    subjectsWith(id, senders),
  ];
  const byEventId = senders.map(async (provider) =>
    (await api.list('/webhooks', { provider, externalEventId: id })).items.map(
      ({ webhookId }) => `webhooks/${webhookId}`,
    ),
  );
  const byWebhookId = api
    .get('/webhooks/{webhookId}', { webhookId: toSegment(id), payload: false })
    .then(({ webhookId }) => [`webhooks/${webhookId}`]);
  const asDiscrepancy = isDiscrepancyId(id) ? [dismissalsOf(api, id).then(() => [`discrepancies/${id}`])] : [];
  return [...resources, ...byEventId, byWebhookId, ...asDiscrepancy, Promise.resolve(pathIn(id))];
}

/** Whatever can be read by its key, which is quick. */
export async function findByKey(pasted: string): Promise<string[]> {
  const senders = await senderNames();
  return found(possibleIds(pasted).flatMap((id) => lookupsOf(id, senders)));
}

/** This reads the whole book. */
export function findUrs(pasted: string): Promise<string[]> {
  return found(
    possibleIds(pasted).map(async (urId) =>
      (await api.list('/urs', { urId })).items.map(({ contractId }) =>
        pathOf({ collection: 'contracts', id: contractId ?? '', urId }),
      ),
    ),
  );
}
