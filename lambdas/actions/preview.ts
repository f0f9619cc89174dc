import type { ChangesView } from '../../domain/actions/api.ts';
import type { Resource } from '../../domain/positions/address.ts';
import { allOf, type Position } from '../../domain/positions/position.ts';
import type { Movements } from '../../domain/positions/rules/journal.ts';
import { journalChangesIn, type Revised, revisionsIn, stepsBack, storedBefore } from '../../domain/positions/writes.ts';
import { isSenderSubject, payloadOf } from '../../domain/senders/configured.ts';
import { type Fault, InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { Bucket } from '../aws/bucket.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/calls.ts';
import { PREVIEWS_PREFIX } from '../aws/layout.ts';
import { keptMonthsChangedBy } from '../close/changes.ts';
import type { CloseStore } from '../close/store.ts';
import { plan } from '../folding/plan.ts';
import { checkpointOf } from '../folding/update.ts';
import type { Work } from '../folding/work.ts';
import { isOutOfDate } from '../positions/log-store.ts';
import { OlderFormat } from '../positions/position-store.ts';
import { planRebuild, type RebuildProgress } from '../rebuild/rebuild.ts';
import type { ReviewDeps } from '../rebuild/review.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';

export interface Changes extends Pick<ChangesView, 'isStepBack' | 'isAnnounced'> {
  readonly kind: 'changes';
  readonly changes: (readonly [before: Position | undefined, after: Position])[];
  readonly days: [day: string, Movements][];
  readonly keptMonths: string[];
}

export interface PreviewDeps extends ReviewDeps {
  readonly closes: CloseStore;
  readonly bucket: Bucket;
}

/** A batch of URs is read in any order, and the same action must have the same preview. Their owner comes last. */
const byUr = ({ address: a }: Position, { address: b }: Position) =>
  Number(!a.urId) - Number(!b.urId) || compare(a.urId ?? '', b.urId ?? '');

export async function changesIn(deps: PreviewDeps, all: readonly Revised[]): Promise<Changes> {
  const changes = all.flatMap((revised) =>
    revisionsIn(revised)
      .sort(byUr)
      .map((after) => [storedBefore(revised.stored, after), after] as const),
  );
  return { kind: 'changes', changes, days: journalChangesIn(all), keptMonths: await keptMonthsChangedBy(deps, all) };
}

/** What an action would do, by the same plan that would carry it out. */
export type Preview =
  | Changes
  /** Without a fault of its own body, it is the profile that cannot read its contract. */
  | { readonly kind: 'would-fail'; readonly cause: string; readonly fault?: Fault }
  | { readonly kind: 'unfinished'; readonly done: number; readonly total: number }
  | { readonly kind: 'not-upgraded' };

/** A stored record, or the draft of one that an import would make. */
export type TriedWebhook = Webhook & { readonly isDraft?: true };

export interface ActionRequest {
  readonly dryRun: boolean;
  readonly outOfTime: OutOfTime;
}

/** What a request leaves of its time, to save how far it got. */
const RESERVE_MS = 6000;

export const NO_CHANGES: Changes = { kind: 'changes', changes: [], days: [], keptMonths: [] };

/** What would change if a record were stored like this and processed. It stores nothing. */
export async function preview(
  deps: PreviewDeps,
  webhook: TriedWebhook,
  body: Uint8Array,
  request: ActionRequest,
): Promise<Preview> {
  const tried = await tryOut(deps, webhook, body, request);
  if (!Array.isArray(tried)) return tried;
  const changes = await changesIn(deps, tried);
  if (!webhook.isDraft) return changes;
  if (isSenderSubject(webhook.resource)) return { ...changes, isAnnounced: true };
  return tried.some((revised) => stepsBack(revised, webhook.webhookId)) ? { ...changes, isStepBack: true } : changes;
}

/** The plan for it, if it has one. */
export async function tryOut(
  deps: PreviewDeps,
  webhook: TriedWebhook,
  body: Uint8Array,
  request: ActionRequest,
): Promise<Revised[] | Exclude<Preview, Changes>> {
  try {
    if (isSenderSubject(webhook.resource)) {
      // It changes no position, but its body must be one that can be announced.
      payloadOf(body, webhook.isForm);
      return [];
    }
    const parsed = webhook.voided ? undefined : parseObjectBody(body);
    const notice = parsed && deps.readers.read(webhook, parsed);
    const resource = webhook.voided ? resourceOfRecord(webhook) : notice?.resource;
    if (!resource) return [];

    const trial = { webhook, notice: notice && withRank(webhook, notice), isTrial: true };
    return await planTrial(deps, resource, trial, request);
  } catch (error) {
    if (error instanceof OlderFormat) return { kind: 'not-upgraded' };
    if (error instanceof InvalidPayload) return { kind: 'would-fail', cause: error.message, fault: error.fault };
    throw error;
  }
}

/** If its time runs out, a dry run saves how far it got. The same action goes on from there, until its contract changes. */
async function planTrial(
  deps: PreviewDeps,
  resource: Resource,
  trial: Work & { readonly webhook: TriedWebhook },

  { dryRun, outOfTime }: ActionRequest,
): Promise<Revised[] | Exclude<Preview, Changes>> {
  const log = await deps.logs.get(resource);
  const { webhookId, bodyDigest, voided, accepted, acceptedFor = [] } = trial.webhook;
  const action = [
    trial.webhook.isDraft ? '' : webhookId,
    bodyDigest,
    trial.notice?.day,
    voided,
    accepted,
    acceptedFor.at(-1)?.subject,
  ];
  const basis = [JSON.stringify(action), log.stamp, deps.readers.fingerprintOf(resource.collection)];
  const checkpoint = checkpointOf<RebuildProgress>(deps.bucket, resource, PREVIEWS_PREFIX);

  let progress: Partial<RebuildProgress> = {};
  async function loadProgress() {
    progress = await checkpoint.load(basis);
    return progress;
  }
  const mustStop: OutOfTime = (reserveMs = RESERVE_MS) => outOfTime(reserveMs);

  try {
    const planned = isOutOfDate(log, resource, deps.readers)
      ? await planRebuild(deps, resource, log, { trial }, await loadProgress(), mustStop)
      : await plan(deps, resource, log, trial, loadProgress, mustStop);
    if (planned.kind === 'refused') return { kind: 'would-fail', cause: planned.cause };
    for (const position of allOf(planned.writes)) deps.positions.prepare(position);
    return [planned];
  } catch (error) {
    if (!(error instanceof RanOutOfTime)) throw error;
    if (dryRun) await checkpoint.save(basis);
    const { total = 0, remaining = [] } = progress.folding ?? {};
    return { kind: 'unfinished', done: total - remaining.length, total };
  }
}
