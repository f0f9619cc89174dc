import { v5 } from 'uuid';
import { isSame } from '../values/json.ts';
import { later } from '../values/lists.ts';
import { type Address, pathOf, type Resource } from './address.ts';
import { type DiscrepancyDismissal, storedDiscrepancies } from './discrepancy.ts';
import { eventTypeOf } from './event-types.ts';
import { webhookIdIn } from './notice.ts';
import { type PastChange, pastChangeBetween } from './past-changes.ts';
import { emptyPosition, type NewIds, type Position, type Positions, stepsIn, type UrCounts } from './position.ts';
import {
  type Discrepancy,
  type DiscrepancySettings,
  discrepanciesOfResource,
  discrepanciesOfUr,
} from './rules/discrepancies.ts';
import type { UrState } from './rules/ur.ts';
import { type Snapshot, type Snapshots, stateOf, UNBORN } from './snapshots.ts';
import type { PaymentPhase, RestatementCause } from './statuses.ts';
import { looksTheSame, type ResourceState, type View, viewOfResource, viewOfUnnamedUr, viewOfUr } from './view.ts';

const EVENT_NAMESPACE = '6d0c3c1e-7b0a-4f6e-9a52-0f4b8f2d71c4';

export const eventIdOf = (...parts: (string | number)[]): string => v5(parts.join('#'), EVENT_NAMESPACE);

/** When and why positions are being revised. */
export interface RevisionContext {
  readonly at: string;
  /** São Paulo's month at that time. */
  readonly month: string;
  readonly settings: DiscrepancySettings;
  /** The webhook that is being processed. Without one, a change is credited to the last webhook that bears on it. */
  readonly webhook?: { readonly webhookId: string; readonly generation: number };
  readonly cause: RestatementCause;
  /** The entry of that webhook's trail that had it processed, if one did. */
  readonly act?: { readonly action: string } & Pick<PastChange, 'at' | 'by' | 'byName' | 'reason'>;
  /** Each counts if its discrepancy is open. */
  readonly dismissals?: readonly DiscrepancyDismissal[];
  readonly newIds?: NewIds;
}

export function revise(resource: Resource, stored: Positions, folded: Snapshots, context: RevisionContext): Positions {
  const ofUrs = new Map(folded.urs);
  // A UR under a new id stays where the book has it.
  const formerMonths = new Map(context.newIds?.entries().map(([id, newId]) => [newId, stored.urs.get(id)?.month]));
  const urs = new Map<string, Position<UrState>>();
  for (const urId of new Set([...ofUrs.keys(), ...stored.urs.keys()])) {
    const before = stored.urs.get(urId);
    const ur = reviseUr({ ...resource, urId }, before, ofUrs.get(urId) ?? UNBORN, context, stored.resource);
    if (ur && !isSame(ur, before)) urs.set(urId, { ...ur, month: before?.month ?? formerMonths.get(urId) ?? ur.month });
  }
  const state = stateOf(folded.resource);
  if (!state && !stored.resource) return { resource: undefined, urs };

  const revised = reviseOne<ResourceState>(resource, stored.resource, context, {
    snapshots: folded.resource,
    view: viewOfResource(resource.collection, state ?? {}),
    phase: state?.billing?.phase,
    discrepancies: discrepanciesOfResource(state ?? {}, context.settings),
    urs: resource.collection === 'agendas' ? unannounced(stored, urs) : undefined,
  });
  return { resource: isSame(revised, stored.resource) ? undefined : revised, urs };
}

function unannounced(stored: Positions, revised: Positions['urs']): UrCounts {
  const counts = { added: 0, removed: 0, changed: 0 };
  // Stored URs count too: an earlier attempt may have written them and died before the agenda.
  for (const [urId, { announcedBy = 0, revision, view }] of new Map([...stored.urs, ...revised])) {
    if (announcedBy <= (stored.resource?.revision ?? 0)) continue;
    const isNew = revision === 1 || stored.urs.get(urId)?.view.removed;
    counts[view.removed ? 'removed' : isNew ? 'added' : 'changed']++;
  }
  return counts;
}

function reviseUr(
  address: Address,
  before: Position<UrState> | undefined,
  snapshots: readonly Snapshot<UrState>[],
  context: RevisionContext,
  owner: Position | undefined,
): Position<UrState> | undefined {
  const state = stateOf(snapshots);
  const view = state ? viewOfUr(state) : before && viewOfUnnamedUr(before.view);
  if (!view) return undefined;
  const isInBook = address.collection === 'contracts';
  const discrepancies = state && isInBook ? discrepanciesOfUr(state, context.settings) : [];
  const ur = reviseOne(address, before, context, { snapshots, view, discrepancies });
  const isRevised = ur.revision > (before?.revision ?? 0);

  // An outdated list can name a UR that has since left. Unless money came of it, that is not worth an event.
  const isOldNews = !before && view.removed && state?.wasListed && view.status !== 'SETTLED' && !view.receivedCents;
  if (!isInBook) {
    const announcedBy = isRevised && !isOldNews ? (owner?.revision ?? 0) + 1 : ur.announcedBy;
    return { ...ur, event: undefined, announcedBy };
  }
  const firstDueDate = state?.termsLine.find(({ dueDate }) => dueDate)?.dueDate;
  const hasNoJournalToRestate = (before ?? owner)?.snapshots.length === 0;
  return {
    ...ur,
    event: isOldNews ? undefined : ur.event,
    month: ur.month ?? (state?.endedBeforeBook ? undefined : (firstDueDate?.slice(0, 7) ?? context.month)),
    pastChanges: hasNoJournalToRestate ? ur.pastChanges : pastChangesAfter(before, ur, context),
  };
}

/** A UR's past changes, with one more if this revision changes a month that is over. */
function pastChangesAfter(
  before: Position<UrState> | undefined,
  after: Position<UrState>,
  { at, month, cause, webhook, act }: RevisionContext,
) {
  const { pastChanges } = after;
  if (before && stateOf(before.snapshots) === stateOf(after.snapshots)) return pastChanges;
  const versionOf = (ur?: Position) => ({ steps: stepsIn(ur), parties: ur?.view ?? {} });
  const change = pastChangeBetween(versionOf(before), versionOf(after), month);
  const why = { at, cause, webhookId: webhook?.webhookId, by: act?.by, byName: act?.byName, reason: act?.reason };
  return change ? [...(pastChanges ?? []), { ...why, ...change }] : pastChanges;
}

interface Folded<State> {
  readonly snapshots: readonly Snapshot<State>[];
  readonly view: View;
  readonly phase?: PaymentPhase;
  readonly discrepancies: readonly Discrepancy[];
  /** An agenda's revision announces its URs' changes too. */
  readonly urs?: UrCounts;
}

/** Gives a position that looks different a new revision and an event. */
function reviseOne<State>(
  address: Address,
  stored: Position<State> | undefined,
  { at, webhook, act, dismissals }: RevisionContext,
  { snapshots, view, phase, discrepancies, urs }: Folded<State>,
): Position<State> {
  const webhookId = webhook?.webhookId ?? (webhookIdIn(snapshots.at(-1)?.rank ?? '') || (stored?.webhookId ?? ''));
  const before = stored ?? emptyPosition(address, webhookId, at);
  const noted = storedDiscrepancies(before, discrepancies, Date.parse(at), dismissals);
  const position = { ...before, ...noted, snapshots, phase };
  const hasUrChanged = Object.values(urs ?? {}).some((count) => count > 0);
  if (!hasUrChanged && looksTheSame(before.view, view))
    return { ...position, view: { ...view, data: before.view.data } };

  const revision = before.revision + 1;
  // Clocks differ between consumers, and the history is in order of this time.
  const updatedAt = later(at, before.updatedAt);
  const event = {
    // The time is part of it because a restored table counts some revisions a second time.
    id: eventIdOf(pathOf(address), revision, webhookId, updatedAt),
    type: eventTypeOf(address, { ...before.view, phase: before.phase }, { ...view, phase }),
    previousStatus: before.view.status,
    ...(urs && { urs }),
    ...(act && { act: { action: act.action, at: act.at } }),
    ...(address.urId !== undefined && {
      previousReceivedCents: before.view.receivedCents ?? null,
      previousAmountCents: before.view.amountCents ?? null,
      previousPayments: before.view.payments ?? [],
    }),
  };
  return { ...position, view, revision, webhookId, updatedAt, generation: webhook?.generation, event };
}
