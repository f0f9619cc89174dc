import type { Line } from '../../domain/book/line.ts';
import type { Step } from '../../domain/positions/rules/journal.ts';
import type { DaySource } from '../../domain/positions/statuses.ts';
import { textList } from '../../domain/values/text-list.ts';

// A chunk's lines as they are stored: in columns, since a column's values are alike, and so compress well and parse fast.

type Notes = Pick<Line, 'discrepancies' | 'restatements' | 'pastChanges'>;

type Column = (number | null)[];
type Columns = [texts: (string | null)[], ofLines: Column[], ofSteps: Column[]];

export type LineColumns = [figures: Columns, ids: [urs: string[], webhooks: (string | null)[]], notes: Notes[]];

export function columnsOf(lines: readonly Line[]): LineColumns {
  const [texts, webhookIds] = [textList(), textList()];
  const steps = lines.flatMap((line) => line.steps);
  const ofLines = [
    lines.map((line) => line.steps.length),
    ...(['acquirer', 'acquirerName', 'scheme', 'merchant', 'merchantName'] as const).map((name) =>
      lines.map((line) => texts.placeOf(line[name])),
    ),
  ];
  const ofSteps = [
    ...(['day', 'status', 'dueDate', 'dayFrom', 'acceptedAt'] as const).map((name) =>
      steps.map((step) => texts.placeOf(step[name])),
    ),
    steps.map((step) => webhookIds.placeOf(step.webhookId)),
    steps.map((step) => step.amountCents),
    steps.map((step) => step.receivedCents),
    steps.map((step) => Number(step.released)),
  ];
  return [
    [texts.all(), ofLines, ofSteps],
    [lines.map(({ id }) => id), webhookIds.all()],
    lines.map(({ discrepancies, restatements, pastChanges }) => ({ discrepancies, restatements, pastChanges })),
  ];
}

export function linesIn([[texts, ofLines, ofSteps], [urIds, webhookIds], notes]: LineColumns): Line[] {
  const [counts = [], acquirer, acquirerName, scheme, merchant, merchantName] = ofLines;
  const [day, status, dueDate, dayFrom, acceptedAt, webhookId, amount, received, released] = ofSteps;
  const text = (column: Column | undefined, row: number) => texts[column?.[row] ?? 0] ?? null;

  const stepAt = (row: number): Step => ({
    day: text(day, row) ?? '',
    webhookId: webhookIds[webhookId?.[row] ?? 0] ?? '',
    status: text(status, row),
    dueDate: text(dueDate, row),
    amountCents: amount?.[row] ?? null,
    receivedCents: received?.[row] ?? null,
    released: released?.[row] === 1,
    dayFrom: (text(dayFrom, row) ?? undefined) as DaySource | undefined,
    acceptedAt: text(acceptedAt, row) ?? undefined,
  });
  let next = 0;
  return counts.map((count, row): Line => {
    const steps: Step[] = [];
    while (steps.length < (count ?? 0)) steps.push(stepAt(next++));
    return {
      id: urIds[row] ?? '',
      acquirer: text(acquirer, row),
      acquirerName: text(acquirerName, row),
      scheme: text(scheme, row),
      merchant: text(merchant, row),
      merchantName: text(merchantName, row),
      steps,
      ...notes[row],
    };
  });
}
