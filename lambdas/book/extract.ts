import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Parsed } from '../../domain/api/route.ts';
import type { Api } from '../../domain/api/routes.ts';
import { presentEntry } from '../../domain/book/row.ts';
import { TooMuch } from '../../domain/book/vocabulary.ts';
import { LONGEST_MS } from '../../domain/close/close.ts';
import { idBoundAt, timeOf } from '../../domain/values/ids.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import type { Bucket } from '../aws/bucket.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { EXTRACTS_PREFIX } from '../aws/layout.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { entriesAfter } from './journal.ts';
import { matchesAfter } from './list.ts';
import { presentRow, withPositions } from './present.ts';
import { type BookDeps, questionOn } from './read.ts';

// An extract is a whole list in one file, which the closer writes. Its one object in the bucket is all that is stored of it.

type QueryOf<Key extends keyof Api> = Api[Key] extends { query: infer Schema } ? Parsed<Schema> : never;

export type ExtractJob = { readonly extractId: string } & (
  | { readonly urs: QueryOf<'POST /extracts/urs'> }
  | { readonly journal: QueryOf<'POST /extracts/journal'> }
);

interface ExtractDeps extends BookDeps {
  readonly bucket: Bucket;
  readonly telemetry: Telemetry;
}

const LIFE_MS = 3_600_000;
const ERROR = '.error';

export const isTooLate = (extractId: string): boolean => Date.now() > timeOf(extractId) + LONGEST_MS;

/** An extract's file, or else the text that says why there is none. */
export async function findExtract(bucket: Bucket, extractId: string) {
  const [found] = await bucket.list(EXTRACTS_PREFIX + extractId);
  return found && { ...found, isError: found.key.endsWith(ERROR) };
}

/** The items, in order and some at a time. */
async function* itemsOf(deps: BookDeps, extract: ExtractJob, outOfTime: OutOfTime): AsyncGenerator<object[]> {
  if ('journal' in extract) {
    const { found } = await entriesAfter(deps, { ...extract.journal, limit: Infinity }, outOfTime);
    for (const some of chunksOf(found, 1000)) yield some.map(({ value }) => presentEntry(...value));
    return;
  }
  const { urs } = extract;
  const question = questionOn(urs.today, urs, outOfTime);
  const { found } = await matchesAfter(deps, question, { sort: 'dueDate', descending: false, limit: Infinity });
  for (const some of chunksOf(found, 1000)) {
    if (outOfTime()) throw new TooMuch('The list is too long for one extract. Ask for fewer due dates.');
    const needsPositions = urs.withPositions || some.some(({ value }) => !value.row?.lastSent);
    yield needsPositions
      ? await Array.fromAsync(withPositions(deps, some, question, urs.withEntries), ({ item }) => item)
      : some.map(({ value }) => presentRow(value, question, urs.withEntries));
  }
}

export async function makeExtract(deps: ExtractDeps, extract: ExtractJob, outOfTime: OutOfTime): Promise<void> {
  const [{ bucket, telemetry }, { extractId }] = [deps, extract];
  // Without the first check, an extract that always kills the function would be tried until its message expires.
  if (isTooLate(extractId) || (await findExtract(bucket, extractId))) return;
  async function* lines() {
    for await (const items of itemsOf(deps, extract, outOfTime))
      yield items.map((item) => `${JSON.stringify(item)}\n`).join('');
  }
  try {
    const file = await pipeline(lines, createGzip({ level: 1, chunkSize: 1 << 20 }), buffer);
    await bucket.put(`${EXTRACTS_PREFIX}${extractId}.jsonl.gz`, file);
  } catch (error) {
    telemetry.error('an extract failed', { extractId, cause: causeOf(error) });
    await bucket.put(EXTRACTS_PREFIX + extractId + ERROR, Buffer.from(causeOf(error)));
  }
}

export async function deleteOldExtracts({ bucket }: ExtractDeps): Promise<void> {
  const firstToKeep = EXTRACTS_PREFIX + idBoundAt(Date.now() - LIFE_MS);
  for (const { key } of await bucket.list(EXTRACTS_PREFIX)) if (key < firstToKeep) await bucket.delete(key);
}
