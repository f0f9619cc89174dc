import type { UrBlock } from '../notice.ts';
import { filled, namesIn, overlaid, replaced } from './fields.ts';

/** A UR's fields as they were sent. The book uses none of this: its values are in ur-terms.ts. */
export interface UrData {
  /** JSON text. */
  readonly text: string;
  /** The fields whose value is a type 3's. A list that leaves one out does not erase it. */
  readonly byType3: readonly string[];
  /** Those of them that were stated with or after the settlement. No list changes these. */
  readonly settled: readonly string[];
}

export const NO_DATA: UrData = { text: 'null', byType3: [], settled: [] };

/** A report states none of the UR's own fields. */
export const isNamedBySender = (text: string): boolean => text !== '{}' && text !== NO_DATA.text;

const union = (a: readonly string[], b: readonly string[]) => [...new Set([...a, ...b])];

export function dataAfter(held: UrData, block: UrBlock, isSettled: boolean, isFresh: boolean): UrData {
  return isFresh ? afterType3(held, block, isSettled) : afterList(held, block, isSettled);
}

/** A type 3 replaces the fields that it states. */
function afterType3(held: UrData, { data }: UrBlock, isSettled: boolean): UrData {
  const stated = namesIn(data);
  const settled = isSettled ? union(held.settled, stated) : [];
  return { text: overlaid(held.text, data), byType3: union(held.byType3, stated), settled };
}

/** A list replaces the list before it. A type 3's field stays if the list leaves it out, or if it came with the settlement. */
function afterList(held: UrData, block: UrBlock, isSettled: boolean): UrData {
  const settled = isSettled ? held.settled : [];
  const listed = held.byType3.length > 0 ? namesIn(block.data) : [];
  const byType3 = held.byType3.filter((name) => settled.includes(name) || !listed.includes(name));
  return { text: replaced(held.text, block.data, byType3), byType3, settled };
}

export function dataFilledFrom(held: UrData, block: UrBlock): UrData {
  const text = filled(held.text, block.data);
  if (text === held.text || block.kind === 'whole') return { ...held, text };
  const known = namesIn(held.text);
  const added = namesIn(text).filter((name) => !known.includes(name));
  return { ...held, text, byType3: union(held.byType3, added) };
}
