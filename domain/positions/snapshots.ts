import { isSame } from '../values/json.ts';
import { type RankedNotice, START } from './notice.ts';
import { type States, step } from './rules/fold.ts';
import type { UrState } from './rules/ur.ts';
import type { ResourceState } from './view.ts';

/** A position's state from one rank until its next snapshot. Before its first notice it has none. */
export interface Snapshot<State> {
  readonly rank: string;
  readonly state?: State;
}

/** The latest snapshots of a resource and of some of its URs, each oldest first. */
export interface Snapshots {
  readonly resource: readonly Snapshot<ResourceState>[];
  readonly urs: readonly (readonly [id: string, readonly Snapshot<UrState>[]])[];
}

/** The state now and the two before it. So a webhook can be overtaken by two changes, and still be put in its place. */
const KEPT = 3;

export const UNBORN = [{ rank: START }] as const;

export const stateOf = <State>(snapshots: readonly Snapshot<State>[]): State | undefined => snapshots.at(-1)?.state;

/** The snapshots as they were before a rank, or undefined if one of the positions has none that old. */
export function rewound({ resource, urs }: Snapshots, rank: string): Snapshots | undefined {
  const before = <State>(all: readonly Snapshot<State>[]) => all.filter((snapshot) => snapshot.rank < rank);
  const earlier = { resource: before(resource), urs: urs.map(([id, all]) => [id, before(all)] as const) };
  return earlier.resource.length > 0 && earlier.urs.every(([, all]) => all.length > 0) ? earlier : undefined;
}

/** Each state as a single snapshot at one rank. */
export function snapshotsAt(rank: string, { resource, urs }: States): Snapshots {
  return { resource: [{ rank, state: resource }], urs: Array.from(urs, ([id, state]) => [id, [{ rank, state }]]) };
}

/** Goes on with the fold from some snapshots, and takes one more of each position that a notice changes. */
export function foldFrom(start: Snapshots) {
  let ofResource = start.resource;
  const ofUrs = new Map(start.urs);
  const urs = new Map<string, UrState>();
  for (const [id, snapshots] of ofUrs) {
    const state = stateOf(snapshots);
    if (state) urs.set(id, state);
  }
  const states = (): States => ({ resource: stateOf(ofResource) ?? {}, urs });

  return {
    states,

    snapshots: (): Snapshots => ({ resource: ofResource, urs: [...ofUrs] }),

    add(notice: RankedNotice): void {
      const { rank } = notice;
      const change = step(states(), notice);
      if (!isSame(change.resource, stateOf(ofResource))) {
        ofResource = [...ofResource, { rank, state: change.resource }].slice(-KEPT);
      }
      for (const [id, state] of change.urs) {
        urs.set(id, state);
        ofUrs.set(id, [...(ofUrs.get(id) ?? UNBORN), { rank, state }].slice(-KEPT));
      }
    },
  };
}
