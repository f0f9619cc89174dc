import { ownsUrs, pathOf, type Resource, resourceOf } from '../../domain/positions/address.ts';
import type { Terms } from '../../domain/positions/notice.ts';
import { allOf, type Position, type Positions } from '../../domain/positions/position.ts';
import { type ContractFacts, factsOf } from '../../domain/positions/rules/contract.ts';
import { type ResourceState, type States, step } from '../../domain/positions/rules/fold.ts';
import { START } from '../../domain/positions/rules/statement.ts';
import { nextUr, type UrState } from '../../domain/positions/rules/ur.ts';
import { type Snapshots, snapshotsAt, stateOf } from '../../domain/positions/snapshots.ts';
import { CONTRACT_STAGES, type ContractStatus } from '../../domain/positions/statuses.ts';
import { placeInLife } from '../../domain/senders/billing/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { timeOf } from '../../domain/values/receipt-time.ts';
import type { Key, Table } from '../aws/table.ts';
import type { Base } from '../positions/base-store.ts';
import type { Census } from '../processing/census.ts';
import { emptyStatement } from '../processing/keep.ts';
import type { WebhookStore } from '../webhooks/webhook-store.ts';

// Where the webhooks of an earlier format cannot be folded, what it stored is the start. Each position is given to the
// fold as if one notification had said all of it.

/** Formats 1 and 2 put this beside a resource's positions before they deleted any of its webhooks. */
const EXPIRY_MARK = 'expired';

export const isExpiryMark = ({ sk }: Key): boolean => sk === EXPIRY_MARK;

/** An index has caught up long before this. */
const INDEXED_WITHIN_MS = 3_600_000;

const stepBackOf = ({ olderFormat }: Position) =>
  olderFormat?.stepBack && { ...olderFormat.stepBack, afterMs: Number.MAX_SAFE_INTEGER };

export function urLike(position: Position, contract: ContractFacts, readers: Readers): UrState {
  const { address, view, webhookId } = position;
  const statement = emptyStatement(resourceOf(address), webhookId);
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
  const news = { statement: { ...statement, isCompleteList: true }, isCurrentList: !removed };
  const facts: ContractFacts = removed ? { ...contract, lists: 'complete' } : contract;
  const listed = nextUr(undefined, { ...news, block, contract: facts });
  // Money that has come is given as a type 3 would give it, so that no list takes it back.
  const paidBlock = { ...block, kind: 'partial', data: '{}', terms: { receivedCents: terms.receivedCents } } as const;
  const hasEnded = status === 'SETTLED' || status === 'PARTIALLY_SETTLED';
  const ur = hasEnded ? nextUr(listed, { statement, block: paidBlock, isCurrentList: false, contract: facts }) : listed;
  return { ...ur, contract, listedStatus: undefined, stepBack: stepBackOf(position) };
}

function resourceLike(resource: Resource, { resource: own }: Positions): ResourceState {
  if (!own) return {};
  const { collection } = resource;
  const { status, data } = own.view;
  const place = ownsUrs(collection)
    ? { stage: CONTRACT_STAGES[status as ContractStatus] ?? 0 }
    : { ...placeInLife(collection, status), phase: own.phase };
  const statement = {
    ...emptyStatement(resource, own.webhookId),
    changedAt: own.olderFormat?.changedAt,
    block: data === 'null' ? undefined : ({ kind: 'whole', status, data, ...place } as const),
  };
  const { contract, billing } = step({ resource: {}, urs: new Map() }, statement).resource;
  if (!contract) return { billing };
  const { listStage } = own.olderFormat ?? {};
  // An accepted step back leaves the contract at a lower stage than its old lists.
  const list = {
    stage: Math.min(listStage ?? 0, contract.stage),
    isComplete: true,
    webhookId: own.webhookId,
    eventId: '',
  };
  return { contract: { ...contract, list: listStage === undefined ? undefined : list, stepBack: stepBackOf(own) } };
}

export function storedStart(table: Table, webhooks: WebhookStore, readers: Readers) {
  function statesLike(resource: Resource, stored: Positions): States {
    const own = resourceLike(resource, stored);
    const contract = own.contract ? factsOf(own.contract) : {};
    // An attempt that died halfway has already brought some into today's format.
    const urs = stored.urs
      .entries()
      .map(([id, ur]) => [id, stateOf(ur.snapshots) ?? urLike(ur, contract, readers)] as const);
    return { resource: own, urs: new Map(urs) };
  }

  return {
    snapshotsLike: (resource: Resource, stored: Positions): Snapshots =>
      snapshotsAt(START, statesLike(resource, stored)),

    async baseIfExpired(
      resource: Resource,
      stored: Positions,
      { counted, present }: Census,
    ): Promise<Base | undefined> {
      const restsOn = new Set(allOf(stored).flatMap(({ olderFormat }) => olderFormat?.webhookIds ?? []));
      const unseen = [...restsOn.difference(new Set(present))].sort();
      const hasExpired = (await table.get({ pk: pathOf(resource), sk: EXPIRY_MARK })) !== undefined;
      const gone: string[] = hasExpired ? unseen : [];
      for (const webhookId of hasExpired ? [] : unseen) {
        const webhook = await webhooks.find(webhookId);
        // A change of profile may have moved it to another resource.
        if (webhook && webhook.resource !== pathOf(resource)) continue;
        if (webhook || Date.now() < timeOf(webhookId) + INDEXED_WITHIN_MS) {
          throw new Error(`webhook ${webhookId} is not in the index yet`);
        }
        gone.push(webhookId);
      }
      if (!hasExpired && gone.length === 0) return undefined;

      const applied = counted.filter(({ processedAt }) => processedAt).map(({ rank }) => rank);
      const through = [stored.resource?.webhookId ?? START, ...gone, ...applied].sort().at(-1) ?? START;
      return { through, snapshots: snapshotsAt(through, statesLike(resource, stored)) };
    },
  };
}
