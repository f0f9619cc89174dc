import { hash } from 'node:crypto';
import type { Route } from '../../domain/api/route.ts';
import { viewOf } from '../../domain/api/schemas.ts';
import {
  NO_OPERATION,
  type OperationKind,
  type operationRoutes,
  operationSchema,
} from '../../domain/operations/api.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { idBoundAt, lastIdAt } from '../../domain/values/ids.ts';
import { allows } from '../../domain/values/lists.ts';
import type { Handlers, Input } from '../api/handler.ts';
import { page } from '../api/page.ts';
import { bodyOf, json, Refusal } from '../http/answers.ts';
import { reviewRepeat } from '../webhooks/repeats.ts';
import { repeatWith, webhookWith } from '../webhooks/routes.ts';
import { ALL_IDS } from '../webhooks/webhook-index.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { planAccept, planReplay, planUndo, planVoid } from './acts.ts';
import { holdBreaks } from './breaks.ts';
import { planImport, receiptOn } from './imports.ts';
import { type Asked, actOf, type Operated, operate, type Plan } from './operate.ts';
import { follow } from './progress.ts';
import { contentOf, planReports } from './reports.ts';
import type { Operation } from './store.ts';
import { acknowledged, answerChanges, idsOf, presentProgress, reopenedOne } from './view.ts';

type OperationInput = Pick<Input<Route>, 'id' | 'actor' | 'outOfTime'> & {
  readonly query?: { readonly dryRun?: boolean; readonly reason?: string };
  readonly body?: { readonly reason?: string };
};

/** A request whose body is a file or a payload has its reason in the query. */
export function askedIn({ id, actor, query, body, outOfTime }: OperationInput, kind: OperationKind): Asked {
  const reason = body?.reason ?? query?.reason;
  return { operationId: id, kind, actor, reason, outOfTime, dryRun: query?.dryRun ?? false };
}

/** Answers a dry run with its plan's preview, and any other request with what `show` makes of its records. */
export async function answerOperation<Shown>(
  deps: RouteDeps,
  input: OperationInput,
  kind: OperationKind,
  show: (operated: Operated) => Shown,
  plan: (asked: Asked) => Promise<Plan>,
) {
  const asked = askedIn(input, kind);
  if (asked.dryRun) return answerChanges(await (await plan(asked)).preview());
  return json(202, show(await operate(deps, asked, () => plan(asked))));
}

export function checkSender({ enabledProviders }: RouteDeps, name: string): void {
  if (!enabledProviders.includes(name)) throw new Refusal(404, `This stack does not take webhooks from ${name}.`);
}

async function operationWith({ operations }: RouteDeps, id: string): Promise<Operation> {
  const operation = await operations.get(id);
  if (!operation) throw new Refusal(404, NO_OPERATION);
  return operation;
}

export const operationHandlers: Handlers<typeof operationRoutes> = {
  'GET /operations'({ operations }, { query: { kind, from = 0, to, limit, cursor } }) {
    const [low, last] = [idBoundAt(from), to === undefined ? ALL_IDS.high : lastIdAt(to)];
    const high = cursor && cursor < last ? cursor : last;
    async function* candidates() {
      for await (const operation of low <= high ? operations.newestFirst({ low, high }, limit + 2) : []) {
        const place = operation.operationId;
        if (place !== cursor)
          yield { place, item: allows(kind, operation.kind) ? viewOf(operationSchema, operation) : undefined };
      }
    }
    return page(candidates(), limit);
  },

  async 'GET /operations/{id}'(deps, { params }) {
    const operation = await operationWith(deps, params.id);
    return json(200, presentProgress(operation, await follow(deps, operation)));
  },

  'POST /operations/{id}/undo': (deps, input) =>
    answerOperation(deps, input, 'UNDO', idsOf, async (asked) =>
      planUndo(deps, await operationWith(deps, input.params.id), asked),
    ),

  async 'POST /webhooks/{webhookId}/replay'(deps, input) {
    const asked = askedIn(input, 'REPLAY');
    const plan = async () => planReplay(deps, await webhookWith(deps, input.params), asked);
    return json(202, reopenedOne(await operate(deps, asked, plan)));
  },

  'POST /webhooks/{webhookId}/accept': (deps, input) =>
    answerOperation(deps, input, 'ACCEPT', reopenedOne, async (asked) => {
      const webhook = await webhookWith(deps, input.params);
      if (webhook.status === 'PROCESSED' && !webhook.voided) return planAccept(deps, webhook, asked);
      throw new Refusal(409, 'Only a PROCESSED webhook that is not void can be accepted.');
    }),

  'POST /webhooks/{webhookId}/void': (deps, input) =>
    answerOperation(deps, input, 'VOID', reopenedOne, async (asked) =>
      planVoid(deps, [await webhookWith(deps, input.params)], asked),
    ),

  'POST /contracts/{id}/urs/{urId}/report'(deps, input) {
    const { id: contractId, urId } = input.params;
    const report = { ...input.body, contractId, urId, key: input.request.headers['idempotency-key'] };
    return answerOperation(deps, input, 'REPORT', acknowledged, (asked) => planReports(deps, [report], asked));
  },

  'POST /reports'(deps, input) {
    const keyed = input.body.reports.map((report) => {
      const digest = hash('sha256', JSON.stringify([contentOf(report), report.revision]), 'base64url');
      return { ...report, key: `report:${digest}` };
    });
    return answerOperation(deps, input, 'REPORT', idsOf, async (asked) => {
      const plan = await planReports(deps, keyed, asked);
      if (input.body.breakIds?.length && !plan.isRepeat) await holdBreaks(deps, input.body.breakIds, asked);
      return plan;
    });
  },

  'POST /imports/{provider}'(deps, input) {
    const { params, query, request } = input;
    const { provider } = params;
    checkSender(deps, provider);
    const brought = { provider, headers: request.headers, body: bodyOf(request), firstReceipt: receiptOn(query.on) };
    return answerOperation(deps, input, 'IMPORT', acknowledged, (asked) =>
      planImport(deps, { ...brought, act: actOf(asked, 'IMPORT') }, asked),
    );
  },

  async 'POST /webhooks/{webhookId}/repeats/{digest}/import'(deps, input) {
    const { webhook, repeat } = await repeatWith(deps, input.params);
    checkSender(deps, webhook.externalProvider);
    const brought = {
      provider: webhook.externalProvider,
      body: await deps.bodies.read(repeat),
      // The event id goes last, because its end orders billing events.
      eventId: `${repeat.bodyDigest.slice(0, 12)}:${webhook.externalEventId}`,
      repeatOf: webhook,
      description: isSenderSubject(webhook.resource) ? repeat.description : undefined,
      firstReceipt: repeat.receipt,
    };
    const asked = askedIn(input, 'IMPORT');
    const act = { ...actOf(asked, 'IMPORT'), repeatOf: webhook.webhookId };
    const plan = () => planImport(deps, { ...brought, act }, asked);
    if (asked.dryRun) return answerChanges(await (await plan()).preview());
    const made = acknowledged(await operate(deps, asked, plan));
    const review = { actor: asked.actor, reason: asked.reason, repeat: repeat.bodyDigest, importedAs: made.webhookId };
    await reviewRepeat(deps, webhook, { ...review, action: 'IMPORT_REPEAT' });
    return json(202, made);
  },
};
