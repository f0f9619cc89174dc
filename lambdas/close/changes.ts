import { type BookRow, bookRowOf } from '../../domain/book/row.ts';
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
import { type Close, type CloseStore, figuresKey, keptByMonth } from './store.ts';

export interface ChangesDeps {
  readonly bucket: Bucket;
  readonly book: BookStore;
  readonly closes: CloseStore;
}

/** Compares rows with what a close kept. */
export async function comparisonFor({ bucket }: ChangesDeps, close: Close) {
  const { format, text } = unpack<{ format: number; text: string }>(await bucket.get(figuresKey(close)));
  checkFormat(format);
  return comparisonWith(close.month, close.readAt ?? close.at, text);
}

/** Each UR whose month is no longer as a close kept it. */
export async function changesSince(deps: ChangesDeps, close: Close, outOfTime: OutOfTime): Promise<UrChange[]> {
  const comparison = await comparisonFor(deps, close);
  await forEachRow(deps.book, { liveSince: boundsOf(close.month).from }, outOfTime, comparison.offer);
  return comparison.found();
}

/** The kept months whose figures some writes would change. */
export async function keptMonthsChangedBy({ closes }: { closes: CloseStore }, all: readonly Revised[]) {
  const written = all.flatMap(({ stored, writes }) =>
    Array.from(writes.urs, ([id, after]) => ({ before: stored.urs.get(id), after })),
  );
  const ofThePast = written.filter(({ before, after }) => after.pastChanges?.length !== before?.pastChanges?.length);
  if (ofThePast.length === 0) return [];

  const months = [...keptByMonth(await closes.kept()).keys()].sort();
  if (months.length === 0) return [];
  const rows = ofThePast.map(({ before, after }) => [before && bookRowOf(before), bookRowOf(after)]);
  const figuresIn = (month: string, row?: BookRow) => (row ? urMonthOf(row, boundsOf(month)) : null);
  return months.filter((month) => rows.some(([was, is]) => !isSame(figuresIn(month, was), figuresIn(month, is))));
}
