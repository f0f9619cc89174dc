import { bookRowOf } from '../../domain/book/row.ts';
import { type Close, keptByMonth } from '../../domain/close/close.ts';
import { comparisonWith, type UrChange, urMonthOf } from '../../domain/close/kept-figures.ts';
import type { Revised } from '../../domain/positions/writes.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { isSame } from '../../domain/values/json.ts';
import type { Bucket } from '../aws/bucket.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { checkFormat } from '../aws/layout.ts';
import { unpack } from '../aws/packing.ts';
import { forEachRow } from '../book/read.ts';
import type { BookStore } from '../book/store.ts';
import { type CloseStore, figuresKey } from './store.ts';

export interface ChangesDeps {
  readonly bucket: Bucket;
  readonly book: BookStore;
  readonly closes: CloseStore;
}

/** Compares rows with what a close kept. */
export async function comparisonFor({ bucket }: ChangesDeps, close: Close) {
  const packed = await bucket.get(figuresKey(close));
  const { format, text } = unpack<{ format: number; text: string }>(packed);
  checkFormat(format);
  return comparisonWith({ month: close.month, readAt: close.readAt ?? close.at, text });
}

/** Each UR whose month is no longer as a close kept it. */
export async function changesSince(deps: ChangesDeps, close: Close, outOfTime: OutOfTime): Promise<UrChange[]> {
  const comparison = await comparisonFor(deps, close);
  await forEachRow(deps.book, { liveSince: boundsOf(close.month).from }, outOfTime, comparison.offer);
  return comparison.found();
}

/** The kept months whose figures some writes would change. */
export async function keptMonthsChangedBy(
  { closes }: { closes: CloseStore },
  all: readonly Revised[],
): Promise<string[]> {
  const written = all.flatMap(({ stored, writes }) =>
    Array.from(writes.urs, ([id, after]) => ({ before: stored.urs.get(id), after })),
  );
  const ofThePast = written.filter(({ before, after }) => after.pastChanges?.length !== before?.pastChanges?.length);
  if (ofThePast.length === 0) return [];

  const months = [...keptByMonth(await closes.kept()).keys()].sort();
  const changed = new Set<string>();
  for (const { before, after } of months.length > 0 ? ofThePast : []) {
    const versions = [before && bookRowOf(before), bookRowOf(after)];
    for (const month of months.filter((one) => !changed.has(one))) {
      const [was, is] = versions.map((row) => (row ? urMonthOf(row, boundsOf(month)) : null));
      if (!isSame(was, is)) changed.add(month);
    }
  }
  return months.filter((month) => changed.has(month));
}
