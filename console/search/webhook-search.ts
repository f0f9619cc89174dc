import { COLLECTIONS, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { senderNames } from '../data/stack.ts';
import { addressOrNothing } from '../navigation/address-or-nothing.ts';
import type { Params } from '../navigation/location.ts';
import { pathIn } from './find.ts';

/** The path of the resource that a path, a link or a bare id stands for. */
async function resourceNamed(text: string): Promise<string> {
  if (text.startsWith('senders/')) return text;
  const address = addressOrNothing(pathIn(text)[0] ?? '');
  if (address) return pathOf(resourceOf(address));
  const paths = COLLECTIONS.map((collection) => pathOf({ collection, id: text }));
  const pages = await Promise.all(paths.map((resource) => api.search({ resource }, 1)));
  return paths.find((_, index) => pages[index]?.items.length) ?? pathOf({ collection: 'contracts', id: text });
}

/** The API's search, for filters as people fill them in: a resource by its id alone, or an event id with no provider. */
export async function searchWebhooks(typed: Params, most: number) {
  const filters = { ...typed, resource: typed.resource && (await resourceNamed(typed.resource)) };
  if (!typed.externalEventId || typed.provider) return api.search(filters, most);
  const pages = await Promise.all((await senderNames()).map((provider) => api.search({ ...filters, provider })));
  return { items: pages.flatMap(({ items }) => items), nextCursor: null };
}
