import { hash } from 'node:crypto';
import { type ChangesView, MOST_SUBJECTS } from '../../domain/operations/api.ts';
import { pathOf, type Resource } from '../../domain/positions/address.ts';
import { isOpen } from '../../domain/positions/discrepancy.ts';
import type { RankedNotice } from '../../domain/positions/notice.ts';
import { allOf, type Position } from '../../domain/positions/position.ts';
import type { Movements } from '../../domain/positions/rules/journal.ts';
import { DISCREPANCY_KINDS } from '../../domain/positions/statuses.ts';
import { journalChangesIn, type Revised, revisionsIn, storedBefore } from '../../domain/positions/writes.ts';
import { isSenderSubject, payloadOf } from '../../domain/senders/configured.ts';
import { dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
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
import { conflict, Refusal } from '../http/answers.ts';
import { isOutOfDate } from '../positions/log-store.ts';
import { OlderFormat } from '../positions/position-store.ts';
import { planRebuild, type RebuildProgress } from '../rebuild/rebuild.ts';
import type { ReviewDeps } from '../rebuild/review.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import type { WebhookStore } from '../webhooks/store.ts';

export interface Changes extends Pick<ChangesView, 'discrepancies' | 'isStepBack' | 'isAnnounced'> {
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
  const keptMonths = await keptMonthsChangedBy(deps, all);
  return { changes, days: journalChangesIn(all), keptMonths, discrepancies: discrepanciesChangedBy(all) };
}

/** Looks at every write, since a discrepancy can open or close while its position gets no new revision. */
function discrepanciesChangedBy(all: readonly Revised[]): Changes['discrepancies'] {
  const lastOverdue = overdueThrough(dayInSaoPaulo(Date.now()));
  const openIn = (position?: Position) => position?.discrepancies?.filter((one) => isOpen(one, lastOverdue)) ?? [];
  const onlyIn = (position?: Position, other?: Position) =>
    openIn(position).filter((one) => !openIn(other).some((its) => its.kind === one.kind && its.cause === one.cause));

  const changed = all.flatMap(({ stored, writes }) =>
    allOf(writes).flatMap((after) => {
      const [before, subject] = [storedBefore(stored, after), pathOf(after.address)];
      return [
        ...onlyIn(before, after).map((one) => ({ ...one, subject, change: 'CLOSES' as const })),
        ...onlyIn(after, before).map((one) => ({ ...one, subject, change: 'OPENS' as const })),
      ];
    }),
  );
  return (['CLOSES', 'OPENS'] as const).flatMap((change) =>
    DISCREPANCY_KINDS.flatMap((kind) => {
      const some = changed.filter((one) => one.change === change && one.kind === kind);
      const amountCents = some.reduce((sum, one) => sum + (one.amountCents ?? 0), 0);
      const subjects = some.map(({ subject }) => subject).sort();
      const count = subjects.length;
      return count > 0 ? { change, kind, count, amountCents, subjects: subjects.slice(0, MOST_SUBJECTS) } : [];
    }),
  );
}

/** What a request leaves of its time, to save how far it got. */
const RESERVE_MS = 6000;

export const NO_CHANGES: Changes = { changes: [], days: [], keptMonths: [], discrepancies: [] };

export interface PreviewRequest {
  readonly dryRun: boolean;
  readonly outOfTime: OutOfTime;
}

/** A record as it would be stored. */
export interface Trial {
  readonly webhook: Webhook;
  readonly body: Uint8Array;
  /** It is not stored at all yet, and has another id in each request. */
  readonly isNew?: boolean;
  /** The ids of other records of its resource that would be voided with it. */
  readonly alsoVoid?: readonly string[];
}

export const notUpgraded = () =>
  conflict('NOT_UPGRADED', 'Its positions are still being upgraded. Try again in a minute.');

/** What would change if it were processed, by the same plan that would carry it out. Throws `Refusal` if it would fail. */
export async function tryOut(deps: PreviewDeps, trial: Trial, request: PreviewRequest): Promise<Revised[]> {
  const { webhook, body, alsoVoid } = trial;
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

    const webhooks = asIfVoid(deps.webhooks, new Set(alsoVoid));
    return [await planTrial({ ...deps, webhooks }, resource, trial, notice && withRank(webhook, notice), request)];
  } catch (error) {
    if (error instanceof OlderFormat) throw notUpgraded();
    if (!(error instanceof InvalidPayload)) throw error;
    throw new Refusal(422, error.message, { refusal: { code: 'INVALID_PAYLOAD', fault: error.fault } });
  }
}

const asIfVoid = (webhooks: WebhookStore, ids: ReadonlySet<string>): WebhookStore => ({
  ...webhooks,
  getMany: async (keys) =>
    (await webhooks.getMany(keys)).map((one) => (ids.has(one.webhookId) ? { ...one, voided: true } : one)),
});

/** If its time runs out, a dry run saves how far it got. The same request goes on from there, until its contract changes. */
async function planTrial(
  deps: PreviewDeps,
  resource: Resource,
  { webhook, body, isNew, alsoVoid }: Trial,
  notice: RankedNotice | undefined,
  { dryRun, outOfTime }: PreviewRequest,
): Promise<Revised> {
  const log = await deps.logs.get(resource);
  const trial = { webhook, notice, isTrial: true };
  const { webhookId, voided, accepted, acceptedFor = [] } = webhook;
  const brought = [!isNew && webhookId, hash('sha256', body), notice?.day];
  const action = [...brought, voided, alsoVoid, accepted, acceptedFor.at(-1)?.subject];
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
    if (planned.kind === 'refused') throw new Refusal(422, planned.cause, { refusal: { code: 'PROFILE_CHANGED' } });
    for (const position of allOf(planned.writes)) deps.positions.prepare(position);
    return planned;
  } catch (error) {
    if (!(error instanceof RanOutOfTime)) throw error;
    if (dryRun) await checkpoint.save(basis);
    const { total = 0, remaining = [] } = progress.folding ?? {};
    const done = total - remaining.length;
    const detail = `Its contract has a long life, and ${done} of its ${total} webhooks have been tried. Ask again to go on.`;
    throw new Refusal(422, detail, { progress: { done, total } });
  }
}

/** How many contracts a request reads at a time. */
export const AT_ONCE = { concurrency: 8 };
