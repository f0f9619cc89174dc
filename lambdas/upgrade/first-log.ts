import pMap from 'p-map';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { START, webhookIdIn } from '../../domain/positions/rules/statement.ts';
import { snapshotsAt } from '../../domain/positions/snapshots.ts';
import { timeOf } from '../../domain/values/receipt-time.ts';
import { isSame } from '../../domain/values/same-json.ts';
import { later } from '../../domain/values/sorted.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { Key, Table } from '../aws/table.ts';
import { logEntryOf, readStatement } from '../folding/statements.ts';
import { NO_RULES } from '../positions/log-store.ts';
import type { ReviewDeps } from '../rebuild/review.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import type { OlderPosition } from './older-position.ts';
import { statesFrom } from './stored-start.ts';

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
  const indexed = (await Array.fromAsync(deps.index.oldestFirst(partitions.about(pathOf(resource))))).flat();
  const records = await deps.webhooks.getMany(indexed);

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
  const rankOf = async (record: Webhook) => (await readStatement(deps, record))?.rank ?? record.webhookId;
  return pMap(
    records.filter(({ processedAt }) => processedAt),
    rankOf,
    { concurrency: 4 },
  );
}
