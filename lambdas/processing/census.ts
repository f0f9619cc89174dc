import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { webhookIdIn } from '../../domain/positions/rules/statement.ts';
import { compare } from '../../domain/values/sorted.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';
import { partitions, type WebhookIndex } from '../webhooks/webhook-index.ts';
import type { FoldDeps } from './fold-tail.ts';
import { logEntryOf, readStatement, recordsOf } from './statements.ts';
import type { Work } from './work.ts';

export interface CensusDeps extends FoldDeps {
  readonly index: WebhookIndex;
}

/** Which of a resource's webhooks count under today's profile, and how they rank. It is plain data, to be saved halfway. */
export interface Census {
  /** Those still to look at. A rebuild also looks at records that the log does not have, which are `unlogged`. */
  readonly unread: (LogEntry & { readonly unlogged?: true })[];
  readonly counted: (LogEntry & { readonly processedAt?: string })[];
  /** Those that the log lacks, or has under another rank. */
  readonly added: LogEntry[];
  /** For an upgrade, the webhooks of `restsOn` whose records were found. */
  readonly present: string[];
  /** Records whose status today's profile makes untrue. */
  readonly untrue: LogEntry[];
  /** A webhook that had changed the position, and that today's profile cannot read. */
  lost?: string;
}

export interface CensusScope {
  /** The base stands for the webhooks up to this rank. */
  readonly after: string;
  readonly isRebuild: boolean;
  /** For an upgrade, the webhooks that the stored positions are known to rest on. */
  readonly restsOn?: ReadonlySet<string>;
}

const RECORDS_PER_READ = 100;

export async function startCensus(deps: CensusDeps, resource: Resource, log: Log, scope: CensusScope): Promise<Census> {
  const logged = (await deps.logs.entriesFrom(resource, log, scope.after)).filter(({ rank }) => rank > scope.after);
  const unread = new Map<string, Census['unread'][number]>(logged.map((one) => [webhookIdIn(one.rank), one]));
  for await (const entries of scope.isRebuild ? deps.index.oldestFirst(partitions.about(pathOf(resource))) : []) {
    for (const { webhookId, externalProvider, externalEventId } of entries) {
      if (!unread.has(webhookId))
        unread.set(webhookId, { rank: webhookId, externalProvider, externalEventId, unlogged: true });
    }
  }
  return { unread: [...unread.values()], counted: [], added: [], present: [], untrue: [] };
}

/** Reads each webhook once, as far as the time allows, and then puts those that count in order of rank. */
export async function takeCensus(
  deps: CensusDeps,
  resource: Resource,
  census: Census,
  scope: CensusScope,
  { webhook: own, statement: ownStatement, isTrial }: Work,
  outOfTime: OutOfTime,
): Promise<void> {
  const path = pathOf(resource);

  async function count(webhook: Webhook, { rank: loggedRank, unlogged }: Census['unread'][number]): Promise<void> {
    const { webhookId, status, processedAt } = webhook;
    const isOwn = webhookId === own?.webhookId;
    if (scope.restsOn?.has(webhookId)) census.present.push(webhookId);
    if (webhook.voided || (isOwn && (isTrial || unlogged))) return;
    const statement = await readStatement(deps, webhook);
    const rank = statement && pathOf(statement.resource) === path ? statement.rank : undefined;
    if (rank !== undefined && rank <= scope.after) return;
    if (unlogged && !scope.restsOn?.has(webhookId) && !mayHaveBeenApplied(webhook, scope)) {
      if (rank !== undefined && status === 'FAILED' && !webhook.dismissal)
        census.untrue.push(logEntryOf(webhook, rank));
      return;
    }

    const pointer = logEntryOf(webhook, rank ?? loggedRank);
    if (unlogged || pointer.rank !== loggedRank) census.added.push(pointer);
    if (rank !== undefined) {
      census.counted.push({ ...pointer, processedAt });
      if (scope.isRebuild && status === 'FAILED') census.untrue.push(pointer);
      return;
    }
    const isLost = scope.isRebuild && !statement && hadEffect(webhook);
    if (isLost) census.lost ??= webhookId;
    if (isLost || (status === 'PROCESSED' && webhook.resource === path)) census.untrue.push(pointer);
  }

  while (census.unread.length > 0) {
    const some = census.unread.slice(-RECORDS_PER_READ);
    const records = await recordsOf(deps, some);
    for (const pointer of some.toReversed()) {
      const webhook = records.get(webhookIdIn(pointer.rank));
      if (webhook) await count(webhook, pointer);
      census.unread.pop();
      if (outOfTime()) throw new RanOutOfTime();
    }
  }

  const isCounted = census.counted.some(({ rank }) => webhookIdIn(rank) === own?.webhookId);
  if (own && ownStatement && !isCounted) {
    census.counted.push(logEntryOf(own, ownStatement.rank));
    census.added.push(logEntryOf(own, ownStatement.rank));
  }
  census.counted.sort((a, b) => compare(a.rank, b.rank));
}

/** Earlier releases kept no log. They may have applied, and announced, part of a webhook that has not ended well. */
function mayHaveBeenApplied(
  { status, wasApplied, failureKind, dismissal }: Webhook,
  { restsOn }: CensusScope,
): boolean {
  if (status === 'PROCESSED' || (wasApplied && !dismissal)) return true;
  return restsOn !== undefined && !dismissal && failureKind === 'RETRIES_EXHAUSTED';
}

/** One that did not end well may have been applied in part, unless a rebuild has since left it out. */
function hadEffect({ status, outcome, wasApplied, trail = [] }: Webhook): boolean {
  if (status === 'PROCESSED') return outcome === 'APPLIED' || wasApplied === true;
  return !trail.some(({ action }) => action === 'REBUILD');
}
