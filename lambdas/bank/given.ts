import { noSuch } from '../../domain/api/given.ts';
import type { Decision, Given } from '../../domain/values/decision.ts';
import { compare, notVoid } from '../../domain/values/lists.ts';
import { BANK_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { IS_NEW, startingWith, type Table } from '../aws/table.ts';
import { json, Refusal } from '../http/answers.ts';

// What people give by hand: statements, assignments, explanations and stocks. No item here is ever changed or deleted.
// To take a record back is to add an item that says so.

const RECORDS = `${BANK_PREFIX}records`;
const VOID = 'void#';

/** The records of one kind. They are few enough to read them all. `complete` adds what an older format did not store. */
export function givenStore<One extends Given>(
  table: Table,
  kind: string,
  idOf: (one: One) => string,
  complete = (one: One) => one,
) {
  const itemsAt = (prefix: string) =>
    Array.fromAsync(table.each<{ packed: Uint8Array }>(startingWith(RECORDS, prefix)));
  const put = (sk: string, value: object) => table.put({ pk: RECORDS, sk, packed: pack(value) }, IS_NEW);

  /** Oldest first, with those that were taken back. */
  async function all(): Promise<One[]> {
    const [items, voids] = await Promise.all([itemsAt(`${kind}#`), itemsAt(VOID)]);
    const decisions = new Map(voids.map(({ sk, packed }) => [sk, unpack<Decision>(packed)]));
    return items
      .map(({ packed }) => complete(unpack<One>(packed)))
      .map((one) => ({ ...one, voided: decisions.get(VOID + idOf(one)) ?? null }))
      .sort((a, b) => compare(idOf(a), idOf(b)));
  }

  async function get(id: string): Promise<One> {
    const found = (await all()).find((one) => idOf(one) === id);
    if (!found) throw new Refusal(404, noSuch(kind));
    return found;
  }

  /** A second time changes nothing. */
  async function takeBack(id: string, decision: Decision): Promise<One> {
    const one = await get(id);
    await put(VOID + id, decision);
    return { ...one, voided: one.voided ?? decision };
  }

  /** False if a record has that key already. */
  const add = (one: One, key = idOf(one)) => put(`${kind}#${key}`, one);

  return { idOf, all, get, takeBack, add };
}

/** A record that a file has made already, or else the one that it would make and the writing of its content. */
export type UploadPlan<One> = { readonly record: One; readonly writeContent?: () => Promise<unknown> };

/** Keeps a file that has been read, once. `plan` is given the records that are not void, and may refuse the file. */
export async function keepUpload<One extends Given & { sha256: string }, Columns>(
  store: ReturnType<typeof givenStore<One>>,
  { id, dryRun, columns }: { id: string; dryRun: boolean; columns: Columns },
  plan: (others: One[]) => Promise<UploadPlan<One>>,
) {
  for (;;) {
    const all = await store.all();
    // A retry under an Idempotency-Key gets its own record, even if that has been taken back.
    const own = all.find((one) => store.idOf(one) === id);
    if (own) return json(201, { ...own, columns });
    const { record, writeContent } = await plan(notVoid(all));
    if (dryRun || !writeContent) return json(200, { ...record, columns });

    // The content goes first, so a record that is listed is whole. Two uploads of a file at once compete for one key.
    await writeContent();
    const earlier = all.filter(({ sha256 }) => sha256 === record.sha256).length;
    if (await store.add(record, `${record.sha256}#${earlier}`)) return json(201, { ...record, columns });
  }
}
