import type { Change, FieldChange, Payments } from '../../client/changes.ts';
import { addressAt } from '../../domain/positions/address.ts';
import type { GivenPayment } from '../../domain/positions/notice.ts';
import type { DaySource } from '../../domain/positions/statuses.ts';
import { canonicalCnpj } from '../../domain/values/ids.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { digitsOf, type Json } from '../../domain/values/json.ts';
import { wordFor } from '../../domain/values/language.ts';
import { centsOf } from '../../domain/values/money.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { asText, format, words } from '../language/index.ts';
import { profile, sentValue } from '../parts/sent-values.ts';
import { namedCnpj, statusName } from '../parts/values.tsx';

/** A position as a route or an event shows it. A value may find its unit or its name there. */
type Stated = { data?: unknown; merchantName?: string | null; acquirerName?: string | null } | null | undefined;

/** A change, with the position before and after it. */
type Told = Pick<Change, 'subject' | 'fields' | 'isFirst'> & { isPartial?: boolean; before: Stated; after: Stated };

const SENDERS = 'data.';

export function paymentText({ day, cents, dayFrom, payer }: GivenPayment & { dayFrom?: DaySource }): string {
  const paid = words.monthChanges.paidOn(format.money(cents), format.day(day));
  const notes = [payer && words.history.byMerchant, dayFrom && words.history.dayFrom[dayFrom]].filter(Boolean);
  return notes.length > 0 ? `${paid} (${notes.join(', ')})` : paid;
}

function valueText(subject: string, field: string, value: Json, position: Stated): string {
  if (field.startsWith(SENDERS)) return sentValue(field.slice(SENDERS.length), value, (position?.data ?? null) as Json);
  if (field === 'status') return asText(statusName(subject, String(value)));
  if (field === 'dueDate') return format.day(String(value));
  if (field.endsWith('Cents')) return format.money(Number(value));
  if (field !== 'merchant' && field !== 'acquirer') return asText(value);
  const name = position?.[`${field}Name`];
  return name ? namedCnpj(String(value), name) : punctuatedCnpj(String(value));
}

function removalOf(subject: string, isRemoved: boolean): string {
  if (addressAt(subject).urId === undefined) return isRemoved ? words.position.deleted : words.history.restored;
  return isRemoved ? words.urs.removed : words.history.relisted;
}

/** Passes over the payments that stay as they were. */
function changeOfPayments(from: Payments, to: Payments): string {
  const added = to.map(paymentText);
  const removed: string[] = [];
  for (const text of from.map(paymentText)) {
    if (added.includes(text)) added.splice(added.indexOf(text), 1);
    else removed.push(text);
  }
  const [before, after] = [removed.join('; '), added.join('; ')];
  const { payment } = words.history;
  if (before && after) return `${payment.changed}: ${words.monthChanges.fromTo(before, after)}`;
  return after ? `${payment.added}: ${after}` : `${payment.removed}: ${before}`;
}

function sentenceFor({ field, from, to }: FieldChange, { subject, isFirst, before, after }: Told): string {
  if (field === 'removed') return removalOf(subject, to === true);
  if (field === 'released') return to === true ? words.standings.RELEASED : words.history.owedAgain;
  if (field === 'writtenOff') return to === true ? words.fields.writtenOff : words.history.notWrittenOff;
  if (field === 'payments') return changeOfPayments((from ?? []) as Payments, (to ?? []) as Payments);
  const name = field.startsWith(SENDERS) ? asText(field.slice(SENDERS.length)) : wordFor(words.fields, field);
  if (to === null) return `${name}: ${words.history.cleared(valueText(subject, field, from, before))}`;
  const now = valueText(subject, field, to, after);
  if (from === null) return `${name}: ${isFirst ? now : words.history.set(now)}`;
  return `${name}: ${words.monthChanges.fromTo(valueText(subject, field, from, before), now)}`;
}

/** Whether `theirs` is the sender's field that `ours` was read from. The profile is not known here, but the values tell. */
function isSourceOf(ours: FieldChange, theirs: FieldChange): boolean {
  if (ours.field.startsWith(SENDERS) || !theirs.field.startsWith(SENDERS)) return false;
  if (ours.field === 'status') return /\.status$/.test(theirs.field);
  function isSame(our: Json, their: Json): boolean {
    if (our === null || their === null) return our === their;
    const text = digitsOf(their) ?? String(their);
    if (ours.field.endsWith('Cents')) return centsOf(their, profile.amountUnit) === our;
    return [text, text.toUpperCase(), dateIn(text), canonicalCnpj(text)].includes(String(our));
  }
  return isSame(ours.to, theirs.to) && (theirs.from === null || isSame(ours.from, theirs.from));
}

/** What a change did, such as `Status: from Open to Settled`. */
export function sentencesFor(change: Told): string[] {
  const { fields, isFirst, isPartial } = change;
  const isNews = (change: FieldChange) => !fields.some((ours) => isSourceOf(ours, change));
  // Every field of a first state is new, so only ours and a payment's value are said.
  const sumsUp = ({ field, to }: FieldChange) => field === 'data.value' || (!field.startsWith(SENDERS) && to !== 0);
  return [
    ...(isFirst ? [words.history.firstSeen] : []),
    ...fields.filter(isFirst ? sumsUp : isNews).map((field) => sentenceFor(field, change)),
    ...(isPartial && !isFirst ? [words.history.partlyKnown] : []),
  ];
}
