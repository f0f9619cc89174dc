import type { BookRow } from '../../domain/book/row.ts';
import { withRestatementsJoined } from '../../domain/positions/past-changes.ts';
import type { Step } from '../../domain/positions/rules/journal.ts';
import type { DaySource } from '../../domain/positions/statuses.ts';
import { textList } from '../../domain/values/lists.ts';

// A chunk's rows as they are stored: in columns, since a column's values are alike, and so compress well and parse fast.

type Notes = Pick<BookRow, 'discrepancies' | 'pastChanges'>;

type Column = (number | null)[];
type Columns = [texts: (string | null)[], ofRows: Column[], ofSteps: Column[]];

export type RowColumns = [figures: Columns, ids: [urs: string[], webhooks: (string | null)[]], notes: Notes[]];

/** In the column that says whether a step is released. */
const WRITTEN_OFF = 2;

export function columnsOf(rows: readonly BookRow[]): RowColumns {
  const [texts, webhookIds] = [textList(), textList()];
  const steps = rows.flatMap((row) => row.steps);
  const ofRows = [
    rows.map((row) => row.steps.length),
    ...(['acquirer', 'acquirerName', 'scheme', 'merchant', 'merchantName'] as const).map((name) =>
      rows.map((row) => texts.numberOf(row[name])),
    ),
    rows.map(({ lastSent }) => (lastSent ? Number(lastSent.removed) : null)),
    rows.map(({ lastSent }) => lastSent?.constitutedCents ?? null),
  ];
  const ofSteps = [
    ...(['day', 'status', 'dueDate', 'dayFrom', 'acceptedAt'] as const).map((name) =>
      steps.map((step) => texts.numberOf(step[name])),
    ),
    steps.map((step) => webhookIds.numberOf(step.webhookId)),
    steps.map((step) => step.amountCents),
    steps.map((step) => step.receivedCents),
    steps.map((step) => (step.writtenOff ? WRITTEN_OFF : Number(step.released))),
    steps.map((step) => texts.numberOf(step.payer)),
  ];
  return [
    [texts.all(), ofRows, ofSteps],
    [rows.map(({ id }) => id), webhookIds.all()],
    rows.map(({ discrepancies, pastChanges }) => ({ discrepancies, pastChanges })),
  ];
}

export function rowsIn([[texts, ofRows, ofSteps], [urIds, webhookIds], notes]: RowColumns): BookRow[] {
  const [counts = [], acquirer, acquirerName, scheme, merchant, merchantName, removed, constituted] = ofRows;
  const [day, status, dueDate, dayFrom, acceptedAt, webhookId, amount, received, released, payer] = ofSteps;
  const text = (column: Column | undefined, at: number) => texts[column?.[at] ?? 0] ?? null;

  const stepAt = (at: number): Step => ({
    day: text(day, at) ?? '',
    webhookId: webhookIds[webhookId?.[at] ?? 0] ?? '',
    status: text(status, at),
    dueDate: text(dueDate, at),
    amountCents: amount?.[at] ?? null,
    receivedCents: received?.[at] ?? null,
    released: Boolean(released?.[at]),
    writtenOff: released?.[at] === WRITTEN_OFF || undefined,
    payer: (text(payer, at) ?? undefined) as Step['payer'],
    dayFrom: (text(dayFrom, at) ?? undefined) as DaySource | undefined,
    acceptedAt: text(acceptedAt, at) ?? undefined,
  });
  let next = 0;
  return counts.map((count, at): BookRow => {
    const steps: Step[] = [];
    while (steps.length < (count ?? 0)) steps.push(stepAt(next++));
    const isRemoved = removed?.[at] ?? null;
    return {
      id: urIds[at] ?? '',
      acquirer: text(acquirer, at),
      acquirerName: text(acquirerName, at),
      scheme: text(scheme, at),
      merchant: text(merchant, at),
      merchantName: text(merchantName, at),
      steps,
      lastSent:
        isRemoved === null ? undefined : { removed: isRemoved === 1, constitutedCents: constituted?.[at] ?? null },
      ...withRestatementsJoined(notes[at] ?? {}),
    };
  });
}
