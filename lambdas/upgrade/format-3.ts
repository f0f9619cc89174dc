import type { Address, Resource } from '../../domain/positions/address.ts';
import { readable, START, type Term, type Terms, webhookIdIn } from '../../domain/positions/notice.ts';
import { restatedBefore, withRestatementsJoined } from '../../domain/positions/past-changes.ts';
import { type Position, stepsIn } from '../../domain/positions/position.ts';
import { differenceBy, paymentsOf, type Step } from '../../domain/positions/rules/journal.ts';
import { paymentsAfter, paymentsIn, receivedIn } from '../../domain/positions/rules/payments.ts';
import { termsStepsAfter, type UrTimeline } from '../../domain/positions/rules/timeline.ts';
import { nextUr, type UrState } from '../../domain/positions/rules/ur.ts';
import { type UrTerms, withValues } from '../../domain/positions/rules/ur-terms.ts';
import { stateOf } from '../../domain/positions/snapshots.ts';
import { canHaveReceived } from '../../domain/positions/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { without } from '../../domain/values/fields.ts';
import { timeOf } from '../../domain/values/ids.ts';
import { isSame, type JsonObject, parseJson } from '../../domain/values/json.ts';
import { emptyNotice } from '../../domain/webhooks/notices.ts';
import { unpack } from '../aws/packing.ts';
import { type Base, withEachUr } from '../positions/base-store.ts';
import type { PositionItem } from '../positions/position-store.ts';
import type { OlderPosition } from './stored-start.ts';

// Contracts and agendas as 0.3.0 stored them. A UR had one timeline, on which no day went back.
// Its billing resources, records, bodies, events and parked deliveries are read as they are.

interface OldUr extends Omit<UrState, 'terms' | keyof UrTimeline> {
  readonly terms: Omit<UrTerms, 'known' | 'partlyPaid'> & {
    readonly values: Terms;
    readonly partlyPaid?: Term<number>;
  };
  readonly steps: readonly Step[];
}

/** What a UR has received is as it was. Its steps are taken by today's rules, so a corrected sum is no new cash. */
function urStateFrom3({ terms: old, steps, ...ur }: OldUr): UrState {
  const { values, partlyPaid, sinceStatus, isReceivedReported, claimedCents, lastAmountCents } = old;
  let timeline: UrTimeline = { termsLine: [], paymentLine: [] };
  for (const { day, status, receivedCents, released, webhookId, acceptedAt, ...step } of steps) {
    const last = timeline.termsLine.at(-1);
    const isHeld = status === 'CANCELLED' ? (last?.isHeld ?? true) : !released;
    const dueDate = step.dueDate ?? last?.dueDate ?? null;
    const amountCents = step.amountCents ?? last?.amountCents ?? null;
    const isSumUnknown = receivedCents === null;
    const knownCents = receivedCents ?? (canHaveReceived(status) ? receivedIn(timeline.paymentLine) : 0);
    const origin = { webhookId, acceptedAt };
    const news = { ...origin, status, receivedCents: knownCents, isSumUnknown, today: day, guess: day, isList: false };
    const isReport = timeOf(webhookId) === ur.operatorReportedAt;
    timeline = {
      termsLine: termsStepsAfter(timeline.termsLine, { ...origin, day, dueDate, amountCents, isHeld }, status),
      paymentLine: paymentsAfter(timeline.paymentLine, news).map((one) =>
        isReport && one.dayFrom && one.webhookId === webhookId ? { ...one, dayFrom: 'REPORT' } : one,
      ),
      isSumUnknown: (isSumUnknown && knownCents === 0) || undefined,
    };
  }

  const { dueDate, amountCents } = timeline.termsLine.at(-1) ?? {};
  const known = { dueDate: dueDate ?? undefined, amountCents: amountCents ?? undefined };
  const rest = { sinceStatus, isReceivedReported, claimedCents, lastAmountCents };
  const stated = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  const held = { known, ...rest, partlyPaid: readable(partlyPaid) ?? undefined };
  return { ...ur, ...timeline, terms: withValues(held, stated) };
}

const cashByDay = (steps: readonly Step[]) =>
  differenceBy('day', [[[], steps]]).flatMap(([day, { receivedCents: cents }]) => (cents === 0 ? [] : { day, cents }));

export function fromFormat3(address: Address, item: PositionItem): OlderPosition {
  const old = { ...withRestatementsJoined(unpack<Position>(item.packed)), address, months: undefined };
  const oldState = stateOf(old.snapshots);
  const state = oldState && address.urId !== undefined ? urStateFrom3(oldState as OldUr) : oldState;
  const ur = { ...old, snapshots: state ? [{ rank: START, state }] : [] };
  if (address.urId === undefined || address.collection === 'agendas') return { position: ur };

  // Subscribers are told if cash moves from the days that the old journal had, and a month that is over is restated.
  const [before, after] = [(oldState as OldUr | undefined)?.steps ?? [], stepsIn(ur)];
  const hasSameCash = isSame(cashByDay(before), cashByDay(after));
  const payments = hasSameCash
    ? paymentsOf(after)
    : cashByDay(before).map((one) => ({ ...one, dayFrom: 'GUESS' as const }));
  const now = new Date();
  const restated = restatedBefore(dayInSaoPaulo(now.getTime()).slice(0, 7), [before, after]);
  const change = { at: now.toISOString(), cause: 'REBUILD', restated } as const;
  const pastChanges = restated.length > 0 ? [...(old.pastChanges ?? []), change] : old.pastChanges;
  return { position: { ...ur, view: { ...old.view, payments }, pastChanges } };
}

/** The date in a UR's data, unless it came with a lower status than the settlement, or is an earlier payment's. */
function dateOfLastPayment({ status, data, paymentLine }: UrState, readers: Readers): string | undefined {
  const overtaken = status === 'SETTLED' ? data.byType3.filter((name) => !data.settled.includes(name)) : [];
  const date = readable(readers.termsIn(JSON.stringify(without(parseJson(data.text) as JsonObject, overtaken))).paidOn);
  return date && date > (paymentsIn(paymentLine).at(-2)?.day ?? '') ? date : undefined;
}

/** Its webhooks are gone, but a date of payment that came too late for 0.3.0 may still be in a UR's data. */
export function baseFromFormat3(resource: Resource, base: Base, readers: Readers): Base {
  const notice = emptyNotice(resource, webhookIdIn(base.through));
  return withEachUr(base, (old, id) => {
    const ur = urStateFrom3(old as unknown as OldUr);
    const block = {
      id,
      kind: 'partial',
      status: null,
      data: '{}',
      terms: { paidOn: dateOfLastPayment(ur, readers) },
    } as const;
    const { paymentLine } = nextUr(ur, { notice, block, isCurrentList: false, contract: ur.contract });
    return { ...ur, paymentLine };
  });
}
