import type { Line } from '../../domain/book/line.ts';
import type { Step } from '../../domain/positions/rules/journal.ts';
import type { DaySource } from '../../domain/positions/statuses.ts';
import { pack, unpack } from '../aws/packing.ts';

// A chunk's lines as they are stored. Totals parse every chunk of the book, so lines are rows and not objects, and each
// text is written once and then named by its place in a list.

type Text = number;
type Id = number;
type StepRow = [
  day: Text,
  webhookId: Id,
  status: Text,
  dueDate: Text,
  amount: number | null,
  received: number | null,
  released: number,
  dayFrom?: Text,
  acceptedAt?: Text,
];
type LineRow = [
  id: Id,
  acquirer: Text,
  acquirerName: Text,
  scheme: Text,
  merchant: Text,
  merchantName: Text,
  steps: StepRow[],
];
type Notes = Pick<Line, 'discrepancies' | 'restatements' | 'pastChanges'>;

/** In three parts, so that a report reads only what it needs. */
export interface PackedLines {
  readonly packed: Uint8Array;
  /** The ids of the URs and of their webhooks. They are most of a chunk's bytes, since they do not compress. */
  readonly ids?: Uint8Array;
  /** Each line's discrepancies, and its notes of changes to the past. */
  readonly notes?: Uint8Array;
}

/** The place of a value in a list, to which it is added if it is new. */
const placeIn = <T>(list: Map<T, number>, value: T) => list.get(value) ?? list.set(value, list.size).size - 1;

export function packLines(lines: readonly Line[]): Required<PackedLines> {
  const [texts, ids] = [new Map<string | null, Text>(), new Map<string, Id>()];
  const text = (value: string | null) => placeIn(texts, value);
  const rest = ({ dayFrom, acceptedAt }: Step) =>
    acceptedAt ? [dayFrom ?? null, acceptedAt] : dayFrom ? [dayFrom] : [];
  const stepRow = (step: Step): StepRow => [
    text(step.day),
    placeIn(ids, step.webhookId),
    text(step.status),
    text(step.dueDate),
    step.amountCents,
    step.receivedCents,
    Number(step.released),
    ...(rest(step).map(text) as [Text?, Text?]),
  ];
  const rows = lines.map(
    ({ id, acquirer, acquirerName, scheme, merchant, merchantName, steps }): LineRow => [
      placeIn(ids, id),
      text(acquirer),
      text(acquirerName),
      text(scheme),
      text(merchant),
      text(merchantName),
      steps.map(stepRow),
    ],
  );
  return {
    packed: pack([[...texts.keys()], rows]),
    ids: pack([...ids.keys()]),
    notes: pack(
      lines.map(
        ({ discrepancies, restatements, pastChanges }): Notes => ({ discrepancies, restatements, pastChanges }),
      ),
    ),
  };
}

/** Without the part that has the ids, each id is empty. */
export function unpackLines({ packed, ids: packedIds, notes }: PackedLines): Line[] {
  const [texts, rows] = unpack<[(string | null)[], LineRow[]]>(packed);
  const ids = packedIds ? unpack<string[]>(packedIds) : [];
  const text = (place: Text) => texts[place] ?? null;
  const optional = (place: Text | undefined) => (place === undefined ? undefined : (texts[place] ?? undefined));
  const stepOf = (row: StepRow): Step => ({
    day: text(row[0]) ?? '',
    webhookId: ids[row[1]] ?? '',
    status: text(row[2]),
    dueDate: text(row[3]),
    amountCents: row[4],
    receivedCents: row[5],
    released: row[6] === 1,
    dayFrom: optional(row[7]) as DaySource | undefined,
    acceptedAt: optional(row[8]),
  });
  const lines = rows.map(
    (row): Line => ({
      id: ids[row[0]] ?? '',
      acquirer: text(row[1]),
      acquirerName: text(row[2]),
      scheme: text(row[3]),
      merchant: text(row[4]),
      merchantName: text(row[5]),
      steps: row[6].map(stepOf),
    }),
  );
  if (!notes) return lines;
  const allNotes = unpack<Notes[]>(notes);
  return lines.map((line, index) => ({ ...line, ...allNotes[index] }));
}
