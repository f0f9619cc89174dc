import { isDiscrepancyId } from '../../client/operator-client.ts';
import { dismissalsOf, positionAt, webhookAt } from '../../client/reads.ts';
import { COLLECTIONS, contractAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { isSenderSubject, senderSubject } from '../../domain/senders/configured.ts';
import { toSegment } from '../../domain/values/ids.ts';
import type { SenderView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { statusOf, Unanswerable } from '../data/errors.ts';
import { words } from '../language/index.ts';
import { addressOrNothing, type Params } from '../navigation/location.ts';
import { cleanId, possibleIds } from './pasted-id.ts';

// A search gives the paths of the console's pages, or of senders' subjects.

const PATH = new RegExp(
  `(?:^|/)((?:${[...COLLECTIONS, 'webhooks'].join('|')})/[\\w~-]+(?:/urs/[\\w~-]+)?)/?(?:\\?.*)?$`,
);

/** What the API refuses as an id is the id of nothing. Any other error must not pass for "not found". */
async function found(lookups: Promise<string[]>[]): Promise<string[]> {
  const orNothing = (error: unknown) => ([400, 404].includes(statusOf(error) ?? 0) ? [] : Promise.reject(error));
  return [...new Set((await Promise.all(lookups.map((lookup) => lookup.catch(orNothing)))).flat())];
}

/** An event's subject, a route, or a link to the console. */
function pathIn(text: string): string[] {
  const path = PATH.exec(text)?.[1] ?? '';
  const address = addressOrNothing(path);
  if (address) return [pathOf(address)];
  return path.startsWith('webhooks/') ? [path] : [];
}

/** The resources and the senders' subjects that have this id and a webhook. */
function subjectsWith(id: string, senders: readonly string[], provider?: string): Promise<string[]> {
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
  const byWebhookId = webhookAt(api, toSegment(id)).then(({ webhookId }) => [`webhooks/${webhookId}`]);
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
        pathOf({ ...contractAt(contractId ?? ''), urId }),
      ),
    ),
  );
}

/** What the first reading of the text that finds anything has found. */
async function firstFound<T>(text: string, find: (id: string) => Promise<T[]>): Promise<T[]> {
  for (const id of possibleIds(text)) {
    const found = await find(id);
    if (found.length > 0) return found;
  }
  return [];
}

/** The resources or the senders' subjects that a path, a link or a bare id stands for. */
async function resourcesNamed(text: string, provider: string | undefined): Promise<string[]> {
  if (isSenderSubject(text)) return [cleanId(text)];
  const address = addressOrNothing(pathIn(text)[0] ?? '');
  return address ? [pathOf(resourceOf(address))] : subjectsWith(text, await senderNames(), provider);
}

/** The API's search, for filters as people fill them in: a resource by its id alone, or an event id with no provider. */
export async function searchWebhooks(typed: Params, most: number) {
  const resources = await firstFound(typed.resource ?? '', (text) => resourcesNamed(text, typed.provider));
  if (resources.length > 1) throw new Unanswerable(words.search.which(resources.join(', ')));
  if (typed.resource && resources.length === 0) return { items: [], nextCursor: null };
  const filters = { ...typed, resource: resources[0] };
  if (!typed.externalEventId) return api.list('/webhooks', filters, most);

  const providers = typed.provider ? [typed.provider] : await senderNames();
  const items = await firstFound(typed.externalEventId, async (externalEventId) => {
    const pages = await Promise.all(
      providers.map((provider) => api.list('/webhooks', { ...filters, provider, externalEventId })),
    );
    return pages.flatMap(({ items }) => items);
  });
  return { items, nextCursor: null };
}

let known: readonly SenderView[] | undefined;

/** Only a deploy changes them, so they are read once. */
export async function senders() {
  known ??= (await api.get('/senders')).items;
  return known;
}

export const senderNames = async () => (await senders()).map(({ name }) => name);
