import { hash } from 'node:crypto';
import { v7 } from 'uuid';
import { z } from 'zod';
import { CONSOLE_API, ME_ROUTE, mayCall, type RouteKey, type Routes } from '../../domain/api/route.ts';
import { type Api, routesOn } from '../../domain/api/routes.ts';
import { TooMuch } from '../../domain/book/vocabulary.ts';
import { refusal, TableRefusal } from '../../domain/tables/refusal.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { parseBody } from '../../domain/values/json.ts';
import type { Actor } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { OPERATION_PREFIX } from '../aws/layout.ts';
import { IS_NEW, type Table } from '../aws/table.ts';
import { bankHandlers } from '../bank/routes.ts';
import { bookHandlers } from '../book/routes.ts';
import { closeHandlers } from '../close/routes.ts';
import { digestHandlers } from '../digest/routes.ts';
import { discrepancyHandlers } from '../discrepancies/routes.ts';
import { fetchHandlers } from '../fetch/routes.ts';
import { historyHandlers } from '../history/routes.ts';
import { type Answer, bodyOf, json, problem, Refusal } from '../http/answers.ts';
import { openingHandlers } from '../opening/routes.ts';
import { operationHandlers } from '../operations/routes.ts';
import { positionHandlers } from '../positions/routes.ts';
import { stockHandlers } from '../stock/routes.ts';
import { webhookHandlers } from '../webhooks/routes.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { callerOf, type Handlers, type OperatorRequest } from './handler.ts';

const ROUTES: Routes = routesOn(() => dayInSaoPaulo(Date.now()));

const HANDLERS: Handlers<typeof routesOn> = {
  ...webhookHandlers,
  ...operationHandlers,
  ...openingHandlers,
  ...fetchHandlers,
  ...positionHandlers,
  ...historyHandlers,
  ...bookHandlers,
  ...discrepancyHandlers,
  ...bankHandlers,
  ...stockHandlers,
  ...closeHandlers,
  ...digestHandlers,
};

const NO_PARAMETERS = z.strictObject({});

/** As many as fit in an answer. */
const MOST_FAULTS = 10_000;

export async function answerOperator(deps: RouteDeps, request: OperatorRequest, outOfTime: OutOfTime): Promise<Answer> {
  const caller = callerOf(request, deps.groups);
  if (!caller) return problem(401, 'The caller has not been verified.');
  const { actor, role } = caller;
  if (!role) return problem(403, `${actor.name} is in no group that has the role viewer or operator.`);

  const key = request.routeKey.replace(` ${CONSOLE_API}/`, ' /') as RouteKey;
  if (key === ME_ROUTE) return json(200, { name: actor.name, role });
  const route = ROUTES[key];
  if (!route) return problem(404, 'There is no such route.');
  if (!mayCall(role, route)) return problem(403, `The role ${role} may not do this.`);

  const bytes = bodyOf(request);
  try {
    // The gateway decodes a body whose type is text, and puts U+FFFD for whatever is not UTF-8. A payload is text anyway.
    const isFile = route.body === 'bytes' && key !== 'POST /imports/{provider}';
    if (isFile && !request.isBase64Encoded && bytes.includes('\uFFFD')) throw refusal('SENT_AS_TEXT');
    const { body: schema = 'bytes' } = route;
    const input = {
      params: checked(route.params ?? NO_PARAMETERS, request.pathParameters ?? {}),
      query: checked(route.query ?? NO_PARAMETERS, queryOf(request)),
      body: schema === 'bytes' ? undefined : checked(schema, bytes.length > 0 ? parseBody(bytes) : {}),
    };
    const notReady = route.needsAllPositions && (await whyNotReady(deps));
    if (notReady) return problem(503, notReady);
    const handle = HANDLERS[key as keyof Api] as (deps: RouteDeps, input: object) => Promise<Answer>;
    const id = await idOfRequest(deps.table, key as keyof Api, request, actor);
    return await handle(deps, { ...input, id, actor, request, outOfTime });
  } catch (error) {
    if (error instanceof Refusal) return problem(error.status, error.message, error.fields);
    if (error instanceof InvalidPayload) return problem(400, error.message);
    if (error instanceof TableRefusal)
      return problem(422, error.message, { faults: error.faults.slice(0, MOST_FAULTS) });
    if (error instanceof TooMuch) return problem(422, error.message);
    throw error;
  }
}

async function whyNotReady({ isUpgraded, isRecovering, countRebuilds }: RouteDeps): Promise<string | undefined> {
  if (!(await isUpgraded())) {
    const { left, counting } = await countRebuilds();
    const count = `${counting ? 'At least ' : ''}${left} contracts and agendas are left`;
    return `The stored positions are still being upgraded. ${count}. Try again in a minute.`;
  }
  if (!(await isRecovering())) return undefined;
  return 'The records of the previous table are still being brought over and applied. Try again in a few minutes.';
}

function queryOf({ rawQueryString }: OperatorRequest): Record<string, string> {
  const query = new URLSearchParams(rawQueryString);
  const repeated = [...query.keys()].find((name) => query.getAll(name).length > 1);
  if (repeated !== undefined) throw new Refusal(400, `${repeated}: is given more than once`);
  return Object.fromEntries(query);
}

function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const describe = (issue: z.core.$ZodIssue) =>
    issue.code === 'unrecognized_keys'
      ? `${issue.keys.join(', ')}: not known here`
      : `${issue.path.join('.') || 'body'}: ${issue.message}`;
  throw new Refusal(400, result.error.issues.map(describe).join('; '));
}

/** On these routes, the key is also an event id, so another body under it is a differing repeat. */
const KEY_IS_EVENT_ID: readonly (keyof Api)[] = ['POST /imports/{provider}', 'POST /contracts/{id}/urs/{urId}/report'];

/**
 * The id of whatever a request makes: a UUIDv7 of its time. With an Idempotency-Key, every try gets the first one's id,
 * and each handler writes only what is not yet there under it.
 */
export async function idOfRequest(table: Table, route: keyof Api, request: OperatorRequest, actor: Actor) {
  const id = v7({ msecs: request.requestContext.timeEpoch });
  const key = request.headers['idempotency-key'];
  const query = new URLSearchParams(request.rawQueryString);
  if (!key || !route.startsWith('POST') || query.get('dryRun') === 'true') return id;

  query.sort();
  const digestOf = (...parts: unknown[]) => hash('sha256', JSON.stringify(parts), 'base64url');
  const asked = digestOf(request.pathParameters, String(query), hash('sha256', bodyOf(request)));
  const name = digestOf(actor.id, route, key, KEY_IS_EVENT_ID.includes(route) && asked);
  const claim = { pk: `${OPERATION_PREFIX}key#${name}`, sk: 'key', id, asked };
  if (await table.put(claim, IS_NEW)) return id;

  const first = await table.get<typeof claim>({ pk: claim.pk, sk: claim.sk });
  if (first?.asked !== asked) throw new Refusal(422, 'This Idempotency-Key has been used for a different request.');
  return first.id;
}
