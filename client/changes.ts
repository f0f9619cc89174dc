import type { ChangeEvent } from '../domain/history/api.ts';
import type { ChangesView, PositionChangeView } from '../domain/operations/api.ts';
import type { Movements } from '../domain/positions/rules/journal.ts';
import { type DaySource, MOVEMENTS_AND_PARTS } from '../domain/positions/statuses.ts';
import { canonicalText, flatten, type Json } from '../domain/values/json.ts';

// What each event changed, and what an action would change.

export interface FieldChange {
  /** One of ours, such as `status` or `amountCents`, or `data.` and the path of one of the sender's. */
  readonly field: string;
  /** Null stands for a field that is absent too. */
  readonly from: Json;
  readonly to: Json;
}

export type Change = ReturnType<typeof changeOf>;

/** The value of the field `payments`. Those that an earlier release stored do not say where their days came from. */
export type Payments = { day: string; cents: number; dayFrom?: DaySource; payer?: 'MERCHANT' }[];

type Fields = ReadonlyMap<string, Json>;

const OUR_FIELDS = [
  'status',
  'removed',
  'released',
  'writtenOff',
  'dueDate',
  'amountCents',
  'receivedCents',
  'payments',
  'acquirer',
  'scheme',
  'merchant',
];

/** One change for each event. The events may be of many subjects, as long as each subject's are oldest first. */
export function changesIn(events: Iterable<ChangeEvent>): Change[] {
  const latest = new Map<string, ChangeEvent>();
  return Array.from(events, (event) => {
    const before = latest.get(event.subject);
    latest.set(event.subject, event);
    return changeOf(event, before?.data.revision === event.data.revision - 1 ? before.data : undefined);
  });
}

/** `previous` is the position at the revision before, if that is known. */
export function changeOf(event: ChangeEvent, previous: { readonly data?: unknown } | undefined) {
  const { id: eventId, subject, type, time, data } = event;
  // In a subject's first revision, every field comes from null.
  const isFirst = data.revision === 1;
  const hasBothBlocks = data.data !== undefined && (isFirst || previous?.data !== undefined);
  const ours =
    isFirst || previous
      ? differences(ourFields(previous && { ...previous, payments: paymentsBefore(event) }), ourFields(data))
      : statedByEvent(event);
  const theirs = hasBothBlocks ? differences(sendersFields(previous), sendersFields(data)) : [];
  const { revision, webhookId } = data;
  const fields = [...ours, ...theirs];
  // More may have changed than `fields` says if `previous` is unknown, or either was too large for the sender's fields.
  return { eventId, subject, type, time, revision, webhookId, isFirst, isPartial: !hasBothBlocks, fields };
}

/** An earlier release's events have no payments, so only the event that follows one knows what they were. */
function paymentsBefore({ data }: ChangeEvent): Readonly<Payments> | undefined {
  return 'payments' in data ? (data.previousPayments ?? data.payments) : undefined;
}

/** An event says by itself what its status, its amounts and its payments were before. */
function statedByEvent(event: ChangeEvent): FieldChange[] {
  const { data } = event;
  const before = new Map(ourFields({ ...data, payments: paymentsBefore(event) })).set('status', data.previousStatus);
  if ('previousReceivedCents' in data) before.set('receivedCents', data.previousReceivedCents);
  if ('previousAmountCents' in data && data.previousAmountCents !== undefined)
    before.set('amountCents', data.previousAmountCents);
  return differences(before, ourFields(data));
}

export const fieldsChanged = ({ before, after }: PositionChangeView): FieldChange[] => [
  ...differences(ourFields(before), ourFields(after)),
  ...differences(sendersFields(before), sendersFields(after)),
];

export const moneyMoved = (changes: readonly PositionChangeView[]) => ({
  receivedCents: changes.reduce((sum, { receivedCents }) => sum + receivedCents, 0),
  owedCents: changes.reduce((sum, { owedCents }) => sum + owedCents, 0),
});

function ourFields(position: object | null | undefined): Fields {
  const values: Readonly<Record<string, unknown>> = { removed: false, released: false, ...position };
  const isNone = (value: unknown) => value === undefined || (Array.isArray(value) && value.length === 0);
  return new Map(OUR_FIELDS.map((field) => [field, (isNone(values[field]) ? null : values[field]) as Json]));
}

const sendersFields = (position: { data?: unknown } | null | undefined): Fields =>
  new Map(flatten(position?.data ?? {}, 'data'));

/** 10.5 and 10.50 are the same. */
function differences(before: Fields, after: Fields): FieldChange[] {
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((field) => ({ field, from: before.get(field) ?? null, to: after.get(field) ?? null }))
    .filter(({ from, to }) => canonicalText(from) !== canonicalText(to));
}

// What an action would do to each month.

export interface MovementEffect {
  readonly movement: keyof Movements;
  /** By how much the month's total would change. */
  readonly cents: number;
  /** What some days of the month would lose and others gain, which its total does not show. */
  readonly redatedCents: number;
}

/** Oldest first, with only what would change. The days may be those of several dry runs. */
export function monthsChanged(days: ChangesView['days']) {
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))].sort();
  return months.flatMap((month) => {
    const ofMonth = days.filter(({ day }) => day.startsWith(month));
    const effects = MOVEMENTS_AND_PARTS.map((movement) => effectOn(movement, ofMonth));
    const changed = effects.filter(({ cents, redatedCents }) => cents !== 0 || redatedCents !== 0);
    return changed.length > 0 ? { month, effects: changed } : [];
  });
}

function effectOn(movement: keyof Movements, days: ChangesView['days']): MovementEffect {
  const byDay = new Map<string, number>();
  for (const one of days) byDay.set(one.day, (byDay.get(one.day) ?? 0) + one[movement]);
  let [gained, lost] = [0, 0];
  for (const cents of byDay.values()) {
    if (cents > 0) gained += cents;
    else lost -= cents;
  }
  return { movement, cents: gained - lost, redatedCents: Math.min(gained, lost) };
}
