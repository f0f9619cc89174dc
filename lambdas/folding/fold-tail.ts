import { ownsUrs, pathOf, type Resource } from '../../domain/positions/address.ts';
import { snapshotsOf } from '../../domain/positions/position.ts';
import { type ContractState, factsOf, NEW_CONTRACT, nextContract } from '../../domain/positions/rules/contract.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import { foldFrom, rewound, stateOf } from '../../domain/positions/snapshots.ts';
import { isSame } from '../../domain/values/same-json.ts';
import { compare } from '../../domain/values/sorted.ts';
import type { BaseStore } from '../positions/base-store.ts';
import type { Log, LogStore } from '../positions/log-store.ts';
import type { PositionStore } from '../positions/position-store.ts';
import { logEntryOf, readStatement, recordsOf, type StatementDeps } from './statements.ts';
import type { Folded, Work } from './work.ts';

export interface FoldDeps extends StatementDeps {
  readonly logs: LogStore;
  readonly positions: PositionStore;
  readonly bases: BaseStore;
}

/** A tail is held in memory. A longer one is left to the fold from the start, which reads one webhook at a time. */
const MOST_WEBHOOKS = 300;
const MOST_BYTES = 12_000_000;

/**
 * Folds the webhooks from a rank on, starting at the positions' snapshots from before it. Usually that is one new
 * webhook on the latest snapshots. Undefined if the snapshots do not reach back so far.
 */
export async function foldTail(deps: FoldDeps, resource: Resource, log: Log, from: string, work: Work) {
  const tail = await readTail(deps, resource, log, from, work);
  if (!tail) return undefined;
  const { statements, added } = tail;
  const isRepeated = work.statement !== undefined && added.length === 0;
  const mayBeHalfDone = isRepeated || log.unfinishedFrom !== undefined;
  const stored = mayBeHalfDone
    ? await deps.positions.withAllUrs(resource)
    : await readAffected(deps, resource, from, statements, work);

  const start = rewound(snapshotsOf(stored), from);
  if (!start) return undefined;
  const folding = foldFrom(start);
  for (const statement of statements) folding.add(statement);
  return { from, stored, snapshots: folding.snapshots(), added, mayBeHalfDone } satisfies Folded;
}

async function readTail(deps: FoldDeps, resource: Resource, log: Log, from: string, work: Work) {
  const entries = await deps.logs.entriesFrom(resource, log, from);
  if (entries.length > MOST_WEBHOOKS) return undefined;
  // Before many bodies are read, which a fold from the start would then read again.
  const position = entries.length > 2 ? (await deps.positions.withUrs(resource, [])).resource : undefined;
  if (position && !position.snapshots.some(({ rank }) => rank < from)) return undefined;
  const records = await recordsOf(deps, entries);
  if (records.values().reduce((sum, { bodyBytes }) => sum + bodyBytes, 0) > MOST_BYTES) return undefined;

  const { webhook, statement: own, isTrial } = work;
  const statements = own && (isTrial || !records.has(own.webhookId)) ? [own] : [];
  for (const record of records.values()) {
    if (record.voided || (isTrial && record.webhookId === own?.webhookId)) continue;
    const statement = await readStatement(deps, record);
    if (statement && pathOf(statement.resource) === pathOf(resource)) statements.push(statement);
  }
  // One of them has been given an earlier rank since the log took it.
  if (statements.some(({ rank }) => rank < from)) return undefined;

  const isNew = webhook && own && !entries.some(({ rank }) => rank === own.rank);
  return {
    statements: statements.sort((a, b) => compare(a.rank, b.rank)),
    added: isNew ? [logEntryOf(webhook, own.rank)] : [],
  };
}

/** Reads the positions that some statements bear on, so that a webhook costs what it names and not its contract's life. */
async function readAffected(deps: FoldDeps, resource: Resource, from: string, statements: Statement[], work: Work) {
  const { positions } = deps;
  const named = new Set([...statements.flatMap(({ urs }) => urs.map(({ id }) => id)), ...(work.urIds ?? [])]);
  const stored = await positions.withUrs(resource, named);
  if (!ownsUrs(resource.collection)) return stored;

  const snapshots = stored.resource?.snapshots ?? [];
  const start = stateOf(snapshots.filter(({ rank }) => rank < from))?.contract ?? NEW_CONTRACT;
  const contracts = snapshots.flatMap(({ rank, state }) => (rank >= from && state?.contract) || []);
  let contract = start;
  for (const statement of statements) {
    contract = nextContract(contract, statement);
    contracts.push(contract);
  }
  if (contracts.some((one) => !isSame(factsOf(one), factsOf(start)))) return positions.withAllUrs(resource);
  if (!start.list || !statements.some(({ isCompleteList }) => isCompleteList)) return stored;

  // A list also bears on the URs that it leaves out, and only those of the list before it can be such.
  const listed = await urIdsIn(deps, start.list);
  if (!listed) return positions.withAllUrs(resource);
  const leaving = listed.filter((id) => !named.has(id));
  if (leaving.length === 0) return stored;
  return { ...stored, urs: new Map([...stored.urs, ...(await positions.withUrs(resource, leaving)).urs]) };
}

async function urIdsIn(deps: FoldDeps, { eventId, webhookId }: NonNullable<ContractState['list']>) {
  const webhook = eventId && (await deps.webhooks.get({ externalProvider: 'veflow', externalEventId: eventId }));
  if (!webhook || webhook.webhookId !== webhookId || webhook.expiring) return undefined;
  return (await readStatement(deps, webhook))?.urs.map(({ id }) => id);
}
