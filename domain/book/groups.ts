import type { Parties } from '../positions/view.ts';
import { companyOf } from '../values/ids.ts';
import { compareNullsLast } from '../values/lists.ts';
import { type Grouping, NAME_FIELDS, TooMuch } from './vocabulary.ts';

/** The groupings that go by who a UR belongs to, and not by a date. */
export function partyKeyOf(groupBy: Grouping | undefined, ownerId: string, ur: Parties): string | null {
  if (groupBy === 'contract') return ownerId;
  if (groupBy === 'company') return ur.merchant && companyOf(ur.merchant);
  return groupBy === 'merchant' || groupBy === 'acquirer' || groupBy === 'scheme' ? ur[groupBy] : null;
}

function namesOf(names: ReadonlySet<string>): { name: string | null; otherNames?: string[] } {
  const [name = null, ...otherNames] = [...names].sort();
  return otherNames.length > 0 ? { name, otherNames } : { name };
}

/** Sums by key. A merchant, a company or an acquirer also has a name: of several, the first in the alphabet. */
export function groupsOf<Sums extends Record<string, number>>(groupBy: Grouping | undefined, none: () => Sums) {
  const groups = new Map<string | null, { names: Set<string>; sums: Sums }>();
  const nameField = groupBy && NAME_FIELDS[groupBy];

  return {
    /** The sums of a key, for the caller to add to. */
    sumsOf(key: string | null, ur: Parties): Sums {
      let group = groups.get(key);
      if (!group) {
        group = { names: new Set(), sums: none() };
        groups.set(key, group);
      }
      const name = nameField && key !== null ? ur[nameField] : null;
      if (name !== null) group.names.add(name);
      return group.sums;
    },

    /** The groups in order of key, with the one that has no key last, and their total. */
    result() {
      const total: Record<string, number> = none();
      for (const { sums } of groups.values()) {
        for (const [name, value] of Object.entries(sums)) {
          const sum = (total[name] ?? 0) + value;
          // Whole numbers add exactly up to 2^53, which is 9,000 URs of the largest amount that can be read.
          if (!Number.isSafeInteger(value) || !Number.isSafeInteger(sum)) {
            throw new TooMuch(`${name} is too large to be exact. Sort the URs by amount to find the wrong ones.`);
          }
          total[name] = sum;
        }
      }
      const inOrder = [...groups].sort(([a], [b]) => compareNullsLast(a, b));
      return {
        totals: total as Sums,
        groups: inOrder.map(([key, { names, sums }]) => ({ key, ...namesOf(names), ...sums })),
      };
    },
  };
}
