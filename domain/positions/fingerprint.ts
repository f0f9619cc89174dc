/** How a profile differs from the default, as far as one collection is concerned. Equal values read alike. */
export interface ProfileFingerprint {
  /** A digest of each entry that replaces a default. */
  readonly entries?: Readonly<Record<string, string>>;
  /** The meaning of each status label that the defaults lack. */
  readonly labels?: Readonly<Record<string, string>>;
}

/** Whether webhooks that were read `before` may read otherwise `now`. A new label cannot have been in any of them. */
export function readsDifferently(before: ProfileFingerprint, now: ProfileFingerprint): boolean {
  const differ = (names: object, part: 'entries' | 'labels') =>
    Object.keys(names).some((name) => before[part]?.[name] !== now[part]?.[name]);
  return differ({ ...before.entries, ...now.entries }, 'entries') || differ(before.labels ?? {}, 'labels');
}

/** The entries that have gone back to their defaults, as they all do when a deploy forgets the profile. */
export function entriesLost(before: ProfileFingerprint, now: ProfileFingerprint): string[] {
  return Object.keys(before.entries ?? {}).filter((name) => now.entries?.[name] === undefined);
}
