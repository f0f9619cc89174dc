import { ownsUrs, type Resource, resourceOf } from '../../domain/positions/address.ts';
import type { Terms } from '../../domain/positions/notice.ts';
import type { Position } from '../../domain/positions/position.ts';
import { type ContractFacts, factsOf } from '../../domain/positions/rules/contract.ts';
import { type ResourceState, type States, step } from '../../domain/positions/rules/fold.ts';
import { nextUr, type UrState } from '../../domain/positions/rules/ur.ts';
import { stateOf } from '../../domain/positions/snapshots.ts';
import { CONTRACT_STAGES, type ContractStatus } from '../../domain/positions/statuses.ts';
import { placeInLife } from '../../domain/senders/billing/statuses.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { emptyStatement } from '../../domain/webhooks/statement.ts';
import type { OlderPosition } from './older-position.ts';

// Where the webhooks of an earlier format cannot be folded, what it stored is the start. Each position is given to the
// fold as if one notification had said all of it.

const stepBackOf = ({ stepBack }: OlderPosition) => stepBack && { ...stepBack, afterMs: Number.MAX_SAFE_INTEGER };

export function urStateFrom(older: OlderPosition, contract: ContractFacts, readers: Readers): UrState {
  const { address, view, webhookId } = older.position;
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
  return { ...ur, contract, listedStatus: undefined, stepBack: stepBackOf(older) };
}

function resourceStateFrom(resource: Resource, older: OlderPosition): ResourceState {
  const { position: own, changedAt, listStage } = older;
  const { collection } = resource;
  const { status, data } = own.view;
  const place = ownsUrs(collection)
    ? { stage: CONTRACT_STAGES[status as ContractStatus] ?? 0 }
    : { ...placeInLife(collection, status), phase: own.phase };
  const statement = {
    ...emptyStatement(resource, own.webhookId),
    changedAt,
    block: data === 'null' ? undefined : ({ kind: 'whole', status, data, ...place } as const),
  };
  const { contract, billing } = step({ resource: {}, urs: new Map() }, statement).resource;
  if (!contract) return { billing };
  // An accepted step back leaves the contract at a lower stage than its old lists.
  const list = {
    stage: Math.min(listStage ?? 0, contract.stage),
    isComplete: true,
    webhookId: own.webhookId,
    eventId: '',
  };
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
