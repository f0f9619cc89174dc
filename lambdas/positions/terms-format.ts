import type { TermsStep } from '../../domain/positions/rules/timeline.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import type { Snapshot, Snapshots } from '../../domain/positions/snapshots.ts';
import { textList } from '../../domain/values/text-list.ts';

// A UR's line of terms grows for as long as it changes, and each of its snapshots has the start of the last one's line.
// So the line is stored once, and a snapshot says only how much of it is its own.

type AnySnapshot = Snapshot<unknown>;

const termsIn = (snapshot: AnySnapshot | undefined) => (snapshot?.state as Partial<UrState> | undefined)?.termsLine;

const withTerms = <One extends AnySnapshot>(snapshot: One, termsLine: unknown): One => ({
  ...snapshot,
  state: { ...(snapshot.state as object), termsLine },
});

/** The snapshots with a length in place of each line, and the longest line. */
export function cutTerms<One extends AnySnapshot>(snapshots: readonly One[]): [One[], readonly TermsStep[]] {
  const cut = snapshots.map((one) => (termsIn(one) ? withTerms(one, termsIn(one)?.length) : one));
  return [cut, termsIn(snapshots.at(-1)) ?? []];
}

export function joinTerms<One extends AnySnapshot>(cut: readonly One[], line: readonly TermsStep[]): One[] {
  return cut.map((one) => (termsIn(one) === undefined ? one : withTerms(one, line.slice(0, Number(termsIn(one))))));
}

type Row = [day: number, webhookId: number, acceptedAt: number, dueDate: number, amount: number | null, isHeld: number];

/** Lines as rows of numbers, and the texts that those name. */
export type TermsRows = [texts: (string | null)[], lines: Row[][]];

export function rowsOfTerms(lines: readonly (readonly TermsStep[])[]): TermsRows {
  const { placeOf, all } = textList();
  const rowOf = ({ day, webhookId, acceptedAt, dueDate, amountCents, isHeld }: TermsStep): Row => [
    placeOf(day),
    placeOf(webhookId),
    placeOf(acceptedAt),
    placeOf(dueDate),
    amountCents,
    Number(isHeld),
  ];
  const rows = lines.map((line) => line.map(rowOf));
  return [all(), rows];
}

export function termsOfRows([texts, lines]: TermsRows): TermsStep[][] {
  const stepOf = (row: Row): TermsStep => ({
    webhookId: texts[row[1]] ?? '',
    acceptedAt: texts[row[2]] ?? undefined,
    day: texts[row[0]] ?? '',
    dueDate: texts[row[3]] ?? null,
    amountCents: row[4],
    isHeld: row[5] === 1,
  });
  return lines.map((rows) => rows.map(stepOf));
}

/** The snapshots of a whole resource, as a base or a checkpoint holds them. */
export interface StoredSnapshots extends Snapshots {
  readonly terms: TermsRows;
}

export function storedSnapshots({ resource, urs }: Snapshots): StoredSnapshots {
  const cut = urs.map(([id, snapshots]) => [id, ...cutTerms(snapshots)] as const);
  return { resource, urs: cut.map(([id, own]) => [id, own]), terms: rowsOfTerms(cut.map(([, , line]) => line)) };
}

export function snapshotsIn({ resource, urs, terms }: StoredSnapshots): Snapshots {
  const lines = termsOfRows(terms);
  return { resource, urs: urs.map(([id, cut], place) => [id, joinTerms(cut, lines[place] ?? [])]) };
}
