import type { Position } from '../../domain/positions/position.ts';
import { allOf, storedBefore } from '../../domain/positions/position.ts';
import type { Revised } from '../../domain/positions/revise.ts';
import { journalChangesIn, revisionsIn } from '../../domain/positions/revise.ts';
import type { Movements } from '../../domain/positions/rules/journal.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
import { statementOf } from '../../domain/webhooks/statement.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import { RanOutOfTime } from '../aws/time-limit.ts';
import { keptMonthsChangedBy } from '../closes/changes.ts';
import type { CloseStore } from '../closes/close-store.ts';
import { plan } from '../folding/plan.ts';
import { isOutOfDate } from '../positions/log-store.ts';
import { OlderFormat } from '../positions/out-of-date.ts';
import { planRebuild } from '../rebuild/plan-rebuild.ts';
import type { ReviewDeps } from '../rebuild/review.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';

export interface Changes {
  readonly kind: 'changes';
  readonly changes: (readonly [before: Position | undefined, after: Position])[];
  readonly days: [day: string, Movements][];
  readonly keptMonths: string[];
}

export interface PreviewDeps extends ReviewDeps {
  readonly closes: CloseStore;
}

export async function changesIn(deps: PreviewDeps, all: readonly Revised[]): Promise<Changes> {
  const changes = all.flatMap((revised) =>
    revisionsIn(revised).map((after) => [storedBefore(revised.stored, after), after] as const),
  );
  return { kind: 'changes', changes, days: journalChangesIn(all), keptMonths: await keptMonthsChangedBy(deps, all) };
}

/** What an action would do, by the same plan that would carry it out. */
export type Preview =
  Changes | { readonly kind: 'would-fail'; readonly cause: string } | { readonly kind: 'not-upgraded' };

export const NO_CHANGES: Changes = { kind: 'changes', changes: [], days: [], keptMonths: [] };

/** What would change if a record were stored like this and processed. It stores nothing. */
export async function preview(
  deps: PreviewDeps,
  webhook: Webhook,
  body: Uint8Array,
  outOfTime: OutOfTime,
): Promise<Preview> {
  const tried = await tryOut(deps, webhook, body, outOfTime);
  return Array.isArray(tried) ? changesIn(deps, tried) : tried;
}

/** The plan for it, if it has one. */
export async function tryOut(
  deps: PreviewDeps,
  webhook: Webhook,
  body: Uint8Array,
  outOfTime: OutOfTime,
): Promise<Revised[] | Exclude<Preview, Changes>> {
  try {
    const parsed = webhook.voided ? undefined : parseObjectBody(body);
    if (isSenderSubject(webhook.resource)) return [];
    const notice = parsed && deps.readers.read(webhook, parsed);
    const resource = webhook.voided ? resourceOfRecord(webhook) : notice?.resource;
    if (!resource) return [];

    const trial = { webhook, statement: notice && statementOf(webhook, notice), isTrial: true };
    const log = await deps.logs.get(resource);
    const planned = isOutOfDate(log, resource, deps.readers)
      ? await planRebuild(deps, resource, log, { trial }, {}, outOfTime)
      : await plan(deps, resource, log, trial, async () => ({}), outOfTime);
    if (typeof planned === 'string') return { kind: 'would-fail', cause: planned };

    for (const position of allOf(planned.writes)) deps.positions.prepare(position);
    return [planned];
  } catch (error) {
    if (error instanceof OlderFormat) return { kind: 'not-upgraded' };
    if (error instanceof InvalidPayload) return { kind: 'would-fail', cause: error.message };
    if (!(error instanceof RanOutOfTime)) throw error;
    return { kind: 'would-fail', cause: 'Its contract has too long a life to try this in one request.' };
  }
}
