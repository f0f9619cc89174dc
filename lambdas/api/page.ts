import { TooMuch } from '../../domain/book/vocabulary.ts';
import { type Answer, fitsLambda, json } from '../http/answers.ts';

/** These bound the cost of a page, and keep it well inside Lambda's response limit. */
const MOST_SEEN = 5000;
const MOST_BYTES_SEEN = 10_000_000;
const MOST_BYTES = 1_000_000;

/** One thing that a list looked at. Without an `item`, it did not match the filters. */
export interface Candidate<Item> {
  readonly place: unknown;
  readonly item?: Item;
  /** What it took to read it, where that can be much. */
  readonly bytesRead?: number;
}

type Paging = { readonly limit: number; readonly cursor?: string };

/** One page of a list that is held whole, in order of `keyOf`. */
export function pageAfter<Item>(all: readonly Item[], keyOf: (item: Item) => string, query: Paging) {
  const rest = all.filter((item) => keyOf(item) > (query.cursor ?? ''));
  const items = rest.slice(0, query.limit);
  return { items, nextCursor: toCursor(rest.length > items.length ? keyOf(items.at(-1) as Item) : undefined) };
}

/** The same as a whole answer, in order of one field. */
export function answerPaged<Key extends string, Item extends Record<Key, string>>(
  all: readonly Item[],
  key: Key,
  query: Paging,
) {
  const keyOf = (item: Item) => item[key];
  return json(200, pageAfter(all, keyOf, query));
}

/** The same for a short list that keeps its own order, and grows only at its end. */
export function answerInOrder<Item>(all: readonly Item[], query: Paging) {
  const numberOf = (item: Item) => String(all.indexOf(item)).padStart(6, '0');
  return json(200, pageAfter(all, numberOf, query));
}

/**
 * Answers with the first matches. A selective filter gets a short page and a cursor rather than a long wait.
 * `then` is where to go on from once the candidates are used up, if they are not the whole list.
 */
export async function page<Item>(candidates: AsyncIterable<Candidate<Item>>, limit: number, then?: unknown) {
  const items: Item[] = [];
  let [seen, bytesSeen, bytes] = [0, 0, 0];
  let last: unknown;
  for await (const { place, item, bytesRead = 0 } of candidates) {
    const isFull = item !== undefined && (items.length === limit || bytes > MOST_BYTES);
    if (isFull || seen++ >= MOST_SEEN || bytesSeen > MOST_BYTES_SEEN)
      return json(200, { items, nextCursor: toCursor(last) });
    [last, bytesSeen] = [place, bytesSeen + bytesRead];
    if (item === undefined) continue;
    items.push(item);
    bytes += Buffer.byteLength(JSON.stringify(item));
  }
  return json(200, { items, nextCursor: toCursor(then) });
}

export function wholeAnswer<Value>(value: Value): Answer<200, Value> {
  const answer = json(200, value);
  if (fitsLambda(answer)) return answer;
  throw new TooMuch('There are too many groups for one answer. Ask for fewer dates, with from and to.');
}

/** `place` is whatever the list needs to go on from, or undefined at its end. */
export function toCursor(place: unknown): string | null {
  return place === undefined ? null : Buffer.from(JSON.stringify([place])).toString('base64url');
}
