import { AGE_LIMITS } from '../book/vocabulary.ts';
import type { Words } from './words.ts';

/** `OVERDUE_60` is from 31 to 60 days overdue. `most` is undefined for the last bucket. */
export function rangeOfAge(age: string) {
  const standing = age.startsWith('OVERDUE') ? 'OVERDUE' : 'UPCOMING';
  const most = AGE_LIMITS.find((days) => age === `${standing}_${days}`);
  const least = 1 + (AGE_LIMITS.findLast((days) => days < (most ?? Infinity)) ?? -1);
  return { standing, least, most } as const;
}

export function ageName(age: string | null, { ages }: Words): string {
  if (age === null) return ages.undated;
  const { standing, least, most } = rangeOfAge(age);
  if (most === undefined) return `${ages[standing]} ${ages.over(least - 1)}`;
  return `${ages[standing]} ${least === 0 ? ages.upTo(most) : ages.between(least, most)}`;
}
