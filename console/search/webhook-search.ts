import { pathOf, resourceOf } from '../../domain/positions/address.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { senderNames } from '../data/stack.ts';
import { words } from '../language/index.ts';
import { addressOrNothing } from '../navigation/address-or-nothing.ts';
import type { Params } from '../navigation/location.ts';
import { pathIn, subjectsWith } from './find.ts';
import { cleanId, possibleIds } from './pasted-id.ts';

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
