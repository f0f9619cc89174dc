import { hash } from 'node:crypto';
import { pathOf, resourceOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { TermsRun } from '../../domain/positions/rules/terms-runs.ts';
import type { Snapshot, Snapshots } from '../../domain/positions/snapshots.ts';
import { remembered, textList } from '../../domain/values/lists.ts';
import { pack, unpack } from '../aws/packing.ts';
import type { Key, Table } from '../aws/table.ts';

// The runs of a long timeline of terms are stored once, and snapshots only name them. So a write does not grow with a life.

type Run = TermsRun | string | readonly number[];

/** The same snapshots, with each run in another form. */
function mapRuns<From extends Run, One extends Snapshot<unknown>>(
  snapshots: readonly One[],
  map: (run: From) => Run,
): One[] {
  return snapshots.map((one) => {
    const state = one.state as { earlierTerms?: From[] } | undefined;
    return state?.earlierTerms ? { ...one, state: { ...state, earlierTerms: state.earlierTerms.map(map) } } : one;
  });
}

// In the table, a run is an item beside the position. It is named by its content, and written before what names it.

const keyOf = (pk: string, digest: string): Key => ({ pk, sk: `earlier#${digest}` });

export const runItem = (pk: string, digest: string, run: TermsRun) => ({ ...keyOf(pk, digest), packed: pack(run) });

/** The snapshots with a digest for each run, and the runs by their digests. */
export function withRunsNamed(snapshots: Position['snapshots']) {
  const digests = new Map<TermsRun, string>();
  const named = mapRuns(snapshots, (run: TermsRun) => {
    const digest = digests.get(run) ?? hash('sha256', run.join(), 'base64url').slice(0, 16);
    digests.set(run, digest);
    return digest;
  });
  return { snapshots: named, runs: new Map(Array.from(digests, ([run, digest]) => [digest, run])) };
}

/** Gives positions the runs that they name. */
export function runReader(table: Table) {
  const shared = remembered((origins) => origins);

  return async function withRuns(positions: readonly Position[]): Promise<Position[]> {
    const keys = new Map<string, Key>();
    const keyFor = ({ address }: Position, digest: string) => keyOf(pathOf(resourceOf(address)), digest);
    for (const one of positions) for (const digest of one.storedRuns ?? []) keys.set(digest, keyFor(one, digest));

    const runs = new Map<string, TermsRun>();
    for (const { sk, packed } of await table.getMany<{ packed: Uint8Array }>([...keys.values()])) {
      const [origins, terms] = unpack<TermsRun>(packed);
      runs.set(sk, [shared(origins), terms]);
    }
    return positions.map((one) => {
      function runOf(digest: string): TermsRun {
        const run = runs.get(keyFor(one, digest).sk);
        if (!run) throw new Error(`the earlier steps ${digest} of ${pathOf(one.address)} are missing from the table`);
        return run;
      }
      return one.storedRuns ? { ...one, snapshots: mapRuns(one.snapshots, runOf) } : one;
    });
  };
}

/** A resource's snapshots as a base or a checkpoint holds them, with each text of a run named by its place. */
export interface StoredSnapshots extends Snapshots {
  readonly texts?: readonly (string | null)[];
}

export function storedSnapshots({ resource, urs }: Snapshots): StoredSnapshots {
  const { numberOf, all } = textList();
  const named = urs.map(([id, own]) => [id, mapRuns(own, (run: TermsRun) => run.map(numberOf))] as const);
  return { resource, urs: named, texts: all() };
}

export function snapshotsIn({ resource, urs, texts = [] }: StoredSnapshots): Snapshots {
  const runOf = ([origins = 0, terms = 0]: number[]): TermsRun => [texts[origins] ?? '', texts[terms] ?? ''];
  return { resource, urs: urs.map(([id, own]) => [id, mapRuns(own, runOf)]) };
}
