import * as z from 'zod';
import { changesSchema } from '../../domain/api/schemas.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { allOf, type Position } from '../../domain/positions/position.ts';
import { START, type Statement } from '../../domain/positions/rules/statement.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { type OutOfTime, RanOutOfTime } from '../aws/time-limit.ts';
import { fitsLambda, json, problem } from '../http/answers.ts';
import { type Arrival, deliveryOf, receive } from '../intake/receive.ts';
import { recordOf } from '../intake/record.ts';
import { BEFORE_THE_BASE, CannotRebuild, plan, revisedIn, storedBefore } from '../processing/plan.ts';
import { readStatement, statementOf } from '../processing/statements.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { effectOf, replay } from '../webhooks/replay.ts';
import type { Act } from '../webhooks/trail.ts';
import { flag } from './parameters.ts';
import { presentPosition } from './position-view.ts';
import type { RouteDeps } from './route.ts';
import { EXPIRED } from './webhook-routes.ts';
import { presentWebhook } from './webhook-view.ts';

// What the routes that can move money share. Each can be tried first, by the same plan that would carry it out.

export const dryRunQuery = z.strictObject({
  dryRun: flag.default(false).describe('Stores nothing, and answers 200 with what would change'),
});

const TOO_OLD = `This cannot be done: ${BEFORE_THE_BASE}. Report or import what is true now.`;
const NOT_UPGRADED = 'Its positions are still being upgraded. Try again in a minute.';
const NO_CHANGE = 'Accepting this would change nothing: it was not behind, or later news has overtaken it.';

export const MENDING_ANSWERS = {
  200: changesSchema,
  409: 'It reaches back before what retention has deleted, or it is an accept that would change nothing.',
  422: 'In a dry run: it would fail, and the detail gives the cause.',
};

interface Request {
  readonly query: z.output<typeof dryRunQuery>;
  readonly outOfTime: OutOfTime;
}

type Change = readonly [before: Position | undefined, after: Position];

export function log({ telemetry }: RouteDeps, message: string, webhookId: string, { actor }: Act): void {
  telemetry.info(message, { webhookId, caller: actor?.name, callerId: actor?.id });
}

/** What would change if a record were stored like this and processed. It throws what would make it fail. */
async function changesBy(deps: RouteDeps, webhook: Webhook, body: Uint8Array, outOfTime: OutOfTime): Promise<Change[]> {
  const parsed = webhook.voided ? undefined : parseObjectBody(body);
  if (isSenderSubject(webhook.resource)) return [];
  const notice = parsed && deps.readers.read(webhook, parsed);
  const resource = webhook.voided ? resourceOfRecord(webhook) : notice?.resource;
  if (!resource) return [];
  const work = { webhook, statement: notice && statementOf(webhook, notice), isTrial: true };
  const { stored, writes, refusal } = await plan(
    deps,
    resource,
    await deps.logs.get(resource),
    work,
    async () => ({}),
    outOfTime,
  );
  if (refusal) throw new CannotRebuild(refusal);
  for (const position of allOf(writes)) deps.positions.prepare(position);
  return revisedIn(stored, writes).map((after) => [storedBefore(stored, after), after]);
}

const wouldFail = (error: unknown) => error instanceof InvalidPayload || error instanceof CannotRebuild;

async function dryRun(changes: Promise<Change[]>) {
  try {
    const found = await changes;
    const answerWith = (show: typeof presentPosition) =>
      json(200, {
        changes: found.map(([before, after]) => ({
          subject: pathOf(after.address),
          before: before ? show(before) : null,
          after: show(after),
        })),
      });
    const answers = [presentPosition, (position: Position) => ({ ...presentPosition(position), data: null })]
      .values()
      .map(answerWith);
    return answers.find(fitsLambda) ?? problem(422, `It would change ${found.length} positions, too many to show.`);
  } catch (error) {
    if (error instanceof RanOutOfTime)
      return problem(422, 'Its contract has too long a life to try this in one request.');
    if (wouldFail(error)) return problem(422, error.message);
    throw error;
  }
}

/** Whether retention has already folded, into a base, webhooks that rank after this one. */
async function isBeforeBase({ logs }: RouteDeps, statement: Statement | undefined): Promise<boolean> {
  return statement !== undefined && statement.rank <= ((await logs.get(statement.resource)).closedThrough ?? START);
}

/** A configured sender's webhook has none. */
const statementIfAny = async (deps: RouteDeps, webhook: Webhook, body?: Uint8Array) =>
  isSenderSubject(webhook.resource) ? undefined : readStatement(deps, webhook, body);

async function queueAgain(deps: RouteDeps, webhook: Webhook, act: Act) {
  log(deps, `${act.action.toLowerCase()} requested`, webhook.webhookId, act);
  const reopened = await replay(deps, webhook, act);
  return reopened ? json(202, presentWebhook(reopened)) : problem(404, EXPIRED);
}

/** Has a record processed again as it is. */
export async function replayAsIs(deps: RouteDeps, webhook: Webhook, act: Act) {
  const statement = await statementIfAny(deps, webhook);
  return (await isBeforeBase(deps, statement)) ? problem(409, TOO_OLD) : queueAgain(deps, webhook, act);
}

/** Has a record processed again, with what an accept or a void changes about it. */
export async function actOn(deps: RouteDeps, webhook: Webhook, act: Act, { query, outOfTime }: Request) {
  const resource = resourceOfRecord(webhook);
  // Only the upgrade finds out which webhooks are in a base.
  if (resource && (await deps.positions.get(resource))?.olderFormat) return problem(409, NOT_UPGRADED);
  const body = await deps.bodies.read(webhook);
  if (await isBeforeBase(deps, await statementIfAny(deps, webhook, body))) return problem(409, TOO_OLD);
  if (query.dryRun || act.action === 'ACCEPT') {
    const changed = { ...webhook, ...effectOf(act, webhook, new Date().toISOString()) };
    const changes = changesBy(deps, changed, body, outOfTime);
    if (query.dryRun) return dryRun(changes);
    // If it cannot be tried, it goes ahead, and its record then says how it ended.
    const found = await changes.catch((error) =>
      wouldFail(error) || error instanceof RanOutOfTime ? undefined : Promise.reject(error),
    );
    if (found?.length === 0) return problem(409, NO_CHANGE);
  }
  return queueAgain(deps, webhook, act);
}

/** Takes an import or a report as a delivery. */
export async function submit(
  deps: RouteDeps,
  arrival: Arrival & { act: Act },
  { query, outOfTime }: Request,
  afterwards?: (webhookId: string) => Promise<unknown>,
) {
  if (!deps.enabledProviders.includes(arrival.provider)) {
    return problem(404, `This stack does not take webhooks from ${arrival.provider}.`);
  }
  const draft = recordOf(deliveryOf(arrival, deps.providers), { bodyDigest: '', bodyBytes: arrival.body.length });
  const statement = await statementIfAny(deps, draft, arrival.body);
  // An import that ranks as received now needs no look at the table, so it can still be parked while that is down.
  if (statement?.rank !== draft.webhookId && (await isBeforeBase(deps, statement))) return problem(409, TOO_OLD);
  if (query.dryRun) {
    const isRepeat = (await deps.webhooks.get(draft)) !== undefined;
    return dryRun(isRepeat ? Promise.resolve([]) : changesBy(deps, draft, arrival.body, outOfTime));
  }
  const acknowledgement = await receive(deps, arrival);
  log(deps, arrival.report ? 'UR reported' : 'notification imported', acknowledgement.webhookId, arrival.act);
  await afterwards?.(acknowledgement.webhookId);
  return json(202, acknowledgement);
}
