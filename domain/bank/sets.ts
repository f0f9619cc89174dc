import type { Payment } from '../positions/rules/payments.ts';
import { receivedIn } from '../positions/rules/payments.ts';
import type { BookUr } from './book-ur.ts';

/** One thing that could be changed in a UR: a payment to make, to move or to take out. */
export interface Candidate {
  readonly ur: BookUr;
  readonly cents: number;
  /** The payment that it would move or take out. */
  readonly payment?: Payment;
}

export interface CandidateSet {
  readonly members: readonly Candidate[];
  /** Two that have nothing in common but their sum. */
  readonly isPair: boolean;
}

const MOST_FOR_PAIRS = 100;

/**
 * The sets that sum to `cents`: all that share a day, one alone, or two. There is no tolerance and no wider search,
 * since a coincidence would book the wrong UR.
 */
export function setsThatSumTo(cents: number, candidates: readonly Candidate[]): CandidateSet[] {
  const sets = new Map<string, CandidateSet>();
  const places = new Map(candidates.map((candidate, place) => [candidate, place]));
  function offer(members: readonly Candidate[], isPair = false): void {
    if (receivedIn(members) !== cents) return;
    const key = members.map((member) => places.get(member)).join();
    if (!sets.has(key)) sets.set(key, { members, isPair });
  }

  for (const dayOf of [({ ur }: Candidate) => ur.dueDay, ({ payment }: Candidate) => payment?.day]) {
    for (const [day, ofDay] of Map.groupBy(candidates, dayOf)) {
      if (!day) continue;
      offer(ofDay);
      for (const party of ['scheme', 'merchant'] as const) {
        for (const [name, ofParty] of Map.groupBy(ofDay, ({ ur }) => ur[party])) if (name) offer(ofParty);
      }
    }
  }
  for (const candidate of candidates) offer([candidate]);
  for (const [place, first] of candidates.length <= MOST_FOR_PAIRS ? candidates.entries() : []) {
    for (const second of candidates.slice(place + 1)) offer([first, second], true);
  }
  return [...sets.values()];
}
