import { hash } from 'node:crypto';
import type { TermsStep } from '../../domain/positions/rules/timeline.ts';
import { chunksOf } from '../../domain/values/chunks.ts';
import { remembered } from '../../domain/values/remembered.ts';
import { packText, unpack } from '../aws/packing.ts';
import type { Key, Table } from '../aws/table.ts';
import type { TermsRows } from './terms-format.ts';
import { rowsOfTerms, termsOfRows } from './terms-format.ts';

// The earlier steps of a long line of terms, in parts beside the position. So a write does not grow with a UR's life.
// A part is named by its content and never changes, and it is written before any position that names it.

const STEPS_PER_PART = 32;

const keyOf = (pk: string, digest: string): Key => ({ pk, sk: `earlier#${digest}` });

/** A line as its whole parts, and the rest. */
export function inParts(line: readonly TermsStep[]) {
  const inWholeParts = line.length - (line.length % STEPS_PER_PART);
  const texts = chunksOf(line.slice(0, inWholeParts), STEPS_PER_PART).map((some) =>
    JSON.stringify(rowsOfTerms([some])),
  );
  const parts = texts.map((text) => ({ digest: hash('sha256', text, 'base64url').slice(0, 16), text }));
  return { parts, rest: line.slice(inWholeParts) };
}

export const partItem = (pk: string, { digest, text }: { digest: string; text: string }) => ({
  ...keyOf(pk, digest),
  packed: packText(text),
});

/** Gives the steps that each of some positions has in parts. */
export function partReader(table: Table) {
  // Thousands of URs have steps by the same webhooks, and these share their ids in memory.
  const shared = remembered((text) => text);

  return async function read(owners: readonly { pk: string; parts?: readonly string[] }[]): Promise<TermsStep[][]> {
    const keys = owners.map(({ pk, parts = [] }) => parts.map((digest) => keyOf(pk, digest)));
    const nameOf = ({ pk, sk }: Key) => `${pk} ${sk}`;
    const distinct = new Map(keys.flat().map((key) => [nameOf(key), key]));
    const items = await table.getMany<{ packed: Uint8Array }>([...distinct.values()]);
    const byName = new Map(items.map((item) => [nameOf(item), item.packed]));

    function stepsAt(key: Key): TermsStep[] {
      const packed = byName.get(nameOf(key));
      if (!packed) throw new Error(`${nameOf(key)} is missing from the table`);
      const [texts, rows] = unpack<TermsRows>(packed);
      return termsOfRows([texts.map((text) => text && shared(text)), rows]).flat();
    }
    return keys.map((own) => own.flatMap(stepsAt));
  };
}
