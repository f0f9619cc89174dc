import pMap from 'p-map';
import { ownsUrs, pathOf, type Resource, resourceOf } from '../../domain/positions/address.ts';
import { START, type StepBack, type Terms, webhookIdIn } from '../../domain/positions/notice.ts';
import type { Position } from '../../domain/positions/position.ts';
import { type ContractFacts, factsOf } from '../../domain/positions/rules/contract.ts';
import { type States, step } from '../../domain/positions/rules/fold.ts';
import { nextUr, type UrState } from '../../domain/positions/rules/ur.ts';
import { snapshotsAt, stateOf } from '../../domain/positions/snapshots.ts';
import { CONTRACT_STAGES, type ContractStatus } from '../../domain/positions/statuses.ts';
import type { ResourceState } from '../../domain/positions/view.ts';
import { placeInLife } from '../../domain/senders/billing/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import type { ProfileFingerprint } from '../../domain/senders/veflow/fingerprint.ts';
import { timeOf } from '../../domain/values/ids.ts';
import { isSame } from '../../domain/values/json.ts';
import { later } from '../../domain/values/lists.ts';
import { emptyNotice } from '../../domain/webhooks/notices.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { Key, Table } from '../aws/table.ts';
import { logEntryOf, readNotice } from '../folding/work.ts';
import { NO_RULES } from '../positions/log-store.ts';
import type { ReviewDeps } from '../rebuild/review.ts';

// Where the webhooks of an earlier format cannot be folded, what it stored is the start. Each position is given to the
// fold as if one notification had said all of it.

const stepBackOf = ({ stepBack }: OlderPosition) => stepBack && { ...stepBack, afterMs: Number.MAX_SAFE_INTEGER };

export function urStateFrom(older: OlderPosition, contract: ContractFacts, readers: Readers): UrState {
  const { address, view, webhookId } = older.position;
  const notice = emptyNotice(resourceOf(address), webhookId);
  const { status, dueDate, amountCents, scheme, removed } = view;
  const receivedCents = view.receivedCents === amountCents && status === 'SETTLED' ? null : view.receivedCents;
  // The data can hold values that did not count, so the figures that were stored come first.
  const stored = Object.entries({ dueDate, amountCents, receivedCents, scheme }).filter(([, value]) => value != null);
  const { receivedCents: paid, ...sent } = readers.termsIn(view.data);
  const terms: Terms = {
    ...sent,
    receivedCents: view.receivedCents == null ? paid : undefined,
    ...Object.fromEntries(stored),
  };

  const block = { id: address.urId ?? '', kind: 'whole', status, data: view.data, terms } as const;
  const news = { notice: { ...notice, isCompleteList: true }, isCurrentList: !removed };
  const facts: ContractFacts = removed ? { ...contract, lists: 'complete' } : contract;
  const listed = nextUr(undefined, { ...news, block, contract: facts });
  // Money that has come is given as a type 3 would give it, so that no list takes it back.
  const paidBlock = { ...block, kind: 'partial', data: '{}', terms: { receivedCents: terms.receivedCents } } as const;
  const hasEnded = status === 'SETTLED' || status === 'PARTIALLY_SETTLED';
  const ur = hasEnded ? nextUr(listed, { notice, block: paidBlock, isCurrentList: false, contract: facts }) : listed;
  return { ...ur, contract, listedStatus: undefined, stepBack: stepBackOf(older) };
}

function resourceStateFrom(resource: Resource, older: OlderPosition): ResourceState {
  const { position: own, changedAt, listStage } = older;
  const { collection } = resource;
  const { status, data } = own.view;
  const place = ownsUrs(collection)
    ? { stage: CONTRACT_STAGES[status as ContractStatus] ?? 0 }
    : { ...placeInLife(collection, status), phase: own.phase };
  const notice = {
    ...emptyNotice(resource, own.webhookId),
    changedAt,
    block: data === 'null' ? undefined : ({ kind: 'whole', status, data, ...place } as const),
  };
  const { contract, billing } = step({ resource: {}, urs: new Map() }, notice).resource;
  if (!contract) return { billing };
  // An accepted step back leaves the contract at a lower stage than its old lists.
  const stage = Math.min(listStage ?? 0, contract.stage);
  const list = { stage, isComplete: true, webhookId: own.webhookId, eventId: '' };
  return { contract: { ...contract, list: listStage === undefined ? undefined : list, stepBack: stepBackOf(older) } };
}

/** States that show what the positions show. An attempt that died halfway has already given some a state. */
export function statesFrom(resource: Resource, all: readonly OlderPosition[], readers: Readers): States {
  const own = all.find(({ position }) => position.address.urId === undefined);
  const stateIn = <State>({ position }: OlderPosition) => stateOf((position as Position<State>).snapshots);
  const state = own ? (stateIn<ResourceState>(own) ?? resourceStateFrom(resource, own)) : {};
  const contract = state.contract ? factsOf(state.contract) : {};
  const urs = all
    .filter((one) => one !== own)
    .map((ur) => [ur.position.address.urId ?? '', stateIn<UrState>(ur) ?? urStateFrom(ur, contract, readers)] as const);
  return { resource: state, urs: new Map(urs) };
}

/** A position of an earlier format, as today's routes show it, and what it knew beyond that. */
export interface OlderPosition {
  readonly position: Position;
  /** Before there was a log: the webhooks that it is known to rest on. */
  readonly webhookIds?: readonly string[];
  readonly profile?: ProfileFingerprint;
  readonly stepBack?: Omit<StepBack, 'afterMs'>;
  /** For a contract or an agenda that had a complete list, how far along its life the best one was. */
  readonly listStage?: number;
  /** For a billing resource, the provider's time of its latest event. */
  readonly changedAt?: number;
}

// Formats 1 and 2 kept no log and no base. This makes both from their records and positions.

interface Deps extends ReviewDeps {
  readonly table: Table;
}

/** They put this beside a resource's positions before they deleted any of its webhooks. */
const EXPIRY_MARK = 'expired';

export const isExpiryMark = ({ sk }: Key): boolean => sk === EXPIRY_MARK;

/** An index has caught up long before this. */
const INDEXED_WITHIN_MS = 3_600_000;

/** Each webhook's id stands in for its rank, which the rebuild then works out. */
export async function startLog(deps: Deps, resource: Resource, older: readonly OlderPosition[]): Promise<void> {
  const log = await deps.logs.get(resource);
  const logged = new Set((await deps.logs.entriesFrom(resource, log, START)).map(({ rank }) => webhookIdIn(rank)));
  const own = older.find(({ position }) => position.address.urId === undefined);
  const profile = log.profile ?? own?.profile;
  const restsOn = new Set(older.flatMap(({ webhookIds = [] }) => webhookIds));
  const records = await deps.webhooks.getMany(await deps.index.about(pathOf(resource)));

  let base = await deps.bases.get(resource);
  const gone = base ? undefined : await expiredIds(deps, resource, restsOn, records);
  if (gone) {
    const through = [own?.position.webhookId ?? START, ...gone, ...(await ranksApplied(deps, records))].reduce(later);
    const snapshots = snapshotsAt(through, statesFrom(resource, older, deps.readers));
    base = { through, snapshots, profile: profile ?? deps.readers.fingerprintOf(resource.collection) };
    await deps.bases.save(resource, base);
  }

  // They may also have applied, and announced, part of a webhook that did not end well.
  const counted = records.filter(
    ({ webhookId, failureKind, dismissal }) =>
      restsOn.has(webhookId) || (failureKind === 'RETRIES_EXHAUSTED' && !dismissal),
  );
  const added = counted.filter(({ webhookId }) => !logged.has(webhookId)).map((one) => logEntryOf(one, one.webhookId));
  const started = { ...log, profile, rules: NO_RULES, closedThrough: base?.through };
  // Saving it again would lose the progress of a rebuild that takes several invocations.
  if (added.length > 0 || !isSame(started, log)) await deps.logs.save(resource, started, added);
}

/** Of the webhooks that the positions rest on, those that are gone. Undefined if retention has deleted none at all. */
async function expiredIds({ table, webhooks }: Deps, resource: Resource, restsOn: Set<string>, records: Webhook[]) {
  const unseen = [...restsOn.difference(new Set(records.map(({ webhookId }) => webhookId)))];
  if (await table.get({ pk: pathOf(resource), sk: EXPIRY_MARK })) return unseen;

  const gone: string[] = [];
  for (const webhookId of unseen) {
    const webhook = await webhooks.find(webhookId);
    // A change of profile may have moved it to another resource.
    if (webhook && webhook.resource !== pathOf(resource)) continue;
    if (webhook || Date.now() < timeOf(webhookId) + INDEXED_WITHIN_MS) {
      throw new Error(`webhook ${webhookId} is not in the index yet`);
    }
    gone.push(webhookId);
  }
  return gone.length > 0 ? gone : undefined;
}

async function ranksApplied(deps: Deps, records: readonly Webhook[]): Promise<string[]> {
  const rankOf = async (record: Webhook) => (await readNotice(deps, record))?.rank ?? record.webhookId;
  const applied = records.filter(({ processedAt }) => processedAt);
  return pMap(applied, rankOf, { concurrency: 4 });
}
