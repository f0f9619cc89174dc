import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { type Query, withQuery } from '../../client/operator-client.ts';
import { type Address, addressAt } from '../../domain/positions/address.ts';
import { toSegment } from '../../domain/values/ids.ts';

// The console's own places are in the fragment, because the paths belong to the API.

export type Params = Readonly<Record<string, string | undefined>>;

export interface Place {
  readonly path: string;
  readonly query: Params;
}

export const href = (path: string, query: Query = {}) => `#/${withQuery(path, query)}`;

/** A browser percent-encodes an id that is typed into its address. */
function decoded(segment: string): string {
  try {
    return segment.includes('%') ? toSegment(decodeURIComponent(segment)) : segment;
  } catch {
    return segment;
  }
}

function placeAt(hash: string): Place {
  const [path = '', ...query] = (hash.startsWith('#/') ? hash.slice(2) : '').split('?');
  const pairs = [...new URLSearchParams(query.join('?'))].filter(([, value]) => value !== '');
  return { path: path.split('/').filter(Boolean).map(decoded).join('/') || 'book', query: Object.fromEntries(pairs) };
}

export function usePlace(): Place {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return useMemo(() => placeAt(hash), [hash]);
}

/** Draws the new place at once. The browser's own event would come after a click that is already on its way. */
export function go(to: string, how: 'assign' | 'replace' = 'assign'): void {
  location[how](to);
  dispatchEvent(new Event('hashchange'));
}

/** This page with some of its parameters changed. Undefined takes one away. */
export function hrefWith(changes: Query): string {
  const { path, query } = placeAt(location.hash);
  return href(path, { ...query, ...changes });
}

/** A contract and its URs open on the day that this page is about. */
export const hrefOfPosition = (path: string): string =>
  href(path, path.startsWith('contracts/') ? pick(placeAt(location.hash).query, ['today']) : {});

/** The first page of this list, with some of its filters changed. */
export const narrowed = (changes: Query): string => hrefWith({ ...changes, pages: undefined });

/** Those of the named parameters that have a value. */
export function pick(query: Params, names: readonly string[]): Params {
  return Object.fromEntries(names.flatMap((name) => (query[name] === undefined ? [] : [[name, query[name]]])));
}

/** For a path that someone typed or pasted. */
export function addressOrNothing(path: string): Address | undefined {
  try {
    return addressAt(path);
  } catch {
    return undefined;
  }
}
