import { hash } from 'node:crypto';
import type { actionRoutes } from '../../domain/actions/api.ts';
import { ownsUrs } from '../../domain/positions/address.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { subjectOfReport } from '../../domain/senders/report.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import type { Handlers } from '../api/handler.ts';
import { bodyOf, json, problem } from '../http/answers.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { reviewRepeat } from '../webhooks/repeats.ts';
import { withRepeat, withWebhook } from '../webhooks/routes.ts';
import { actOn, receiptOn, replayAsIs, submit } from './actions.ts';
import { contentOf, type RefusedReport, type ReportsResult, submitReports } from './reports.ts';
import { answerQueued, answerReceived, answerReplay, answerUndone, noSuchSender, refuse } from './view.ts';

// What an operator can do to a record. Each leaves an entry in its trail.

const MOST_NAMED = 20;

const STATUS_OF: Partial<Record<RefusedReport['code'], 404 | 409>> = {
  UR_UNKNOWN: 404,
  UR_UNNAMED: 409,
  UR_CHANGED: 409,
};

function answerNotStored(result: Exclude<ReportsResult, { kind: 'reported' }>) {
  if (result.kind !== 'refused') return answerUndone(result);
  const { refused } = result;
  const named = refused.slice(0, MOST_NAMED).map(({ report, cause }) => `${subjectOfReport(report)}: ${cause}.`);
  const more = refused.length > MOST_NAMED ? [`And ${refused.length - MOST_NAMED} more.`] : [];
  const [{ code, day, report }] = refused;
  return refuse(STATUS_OF[code] ?? 422, [...named, ...more].join(' '), { code, day, subject: subjectOfReport(report) });
}

export const actionHandlers: Handlers<typeof actionRoutes> = {
  'POST /webhooks/{webhookId}/replay': (deps, { params, body, actor }) =>
    withWebhook(deps, params.webhookId, async (webhook) =>
      answerReplay(await replayAsIs(deps, webhook, { action: 'REPLAY', actor, ...body })),
    ),

  'POST /webhooks/{webhookId}/accept': (deps, { params, query, body, actor, outOfTime }) =>
    withWebhook(deps, params.webhookId, async (webhook) =>
      webhook.status === 'PROCESSED' && !webhook.voided
        ? answerQueued(await actOn(deps, webhook, { action: 'ACCEPT', actor, ...body }, { ...query, outOfTime }))
        : problem(409, 'Only a PROCESSED webhook that is not void can be accepted.'),
    ),

  'POST /webhooks/{webhookId}/void': (deps, { params, query, body, actor, outOfTime }) =>
    withWebhook(deps, params.webhookId, async (webhook) => {
      const resource = resourceOfRecord(webhook);
      if (!resource || !ownsUrs(resource.collection)) {
        return problem(409, 'Only a webhook or a report of a contract or an agenda can be voided.');
      }
      if (webhook.voided) return problem(409, 'This webhook is already void.');
      return answerQueued(await actOn(deps, webhook, { action: 'VOID', actor, ...body }, { ...query, outOfTime }));
    }),

  async 'POST /contracts/{id}/urs/{urId}/report'(
    deps,
    { params: { id, urId }, query, body: { reason, ...report }, actor, request },
  ) {
    const result = await submitReports(
      deps,
      [{ ...report, contractId: id, urId, key: request.headers['idempotency-key'] }],
      {
        ...query,
        act: { action: 'REPORT', actor, reason },
        receivedAt: request.requestContext.timeEpoch,
      },
    );
    return result.kind === 'reported'
      ? json(202, result.acknowledgements[0] as Acknowledgement)
      : answerNotStored(result);
  },

  async 'POST /reports'(deps, { query, body: { reason, reports }, actor, request }) {
    const keyed = reports.map((report) => {
      const digest = hash('sha256', JSON.stringify([contentOf(report), report.revision]), 'base64url');
      return { ...report, key: `report:${digest}` };
    });
    const result = await submitReports(deps, keyed, {
      ...query,
      act: { action: 'REPORT', actor, reason },
      receivedAt: request.requestContext.timeEpoch,
    });
    if (result.kind !== 'reported') return answerNotStored(result);
    return json(202, { webhookIds: result.acknowledgements.map(({ webhookId }) => webhookId) });
  },

  async 'POST /imports/{provider}'(deps, { params, query, actor, request, outOfTime }) {
    if (!deps.enabledProviders.includes(params.provider)) return noSuchSender(params.provider);
    const arrival = {
      provider: params.provider,
      headers: request.headers,
      body: bodyOf(request),
      receivedAt: request.requestContext.timeEpoch,
      firstReceipt: receiptOn(query.on),
      act: { action: 'IMPORT', actor, reason: query.reason },
    } as const;
    return answerReceived(await submit(deps, arrival, { ...query, outOfTime }));
  },

  'POST /webhooks/{webhookId}/repeats/{digest}/import': (deps, { params, query, body, actor, request, outOfTime }) =>
    withRepeat(deps, params, async (repeat, webhook) => {
      const provider = webhook.externalProvider;
      if (!deps.enabledProviders.includes(provider)) return noSuchSender(provider);
      const arrival = {
        provider,
        headers: {},
        body: await deps.bodies.read(repeat),
        receivedAt: request.requestContext.timeEpoch,
        act: { action: 'IMPORT', actor, repeatOf: webhook.webhookId, ...body },
        // The event id goes last, because its end orders billing events.
        eventId: `${repeat.bodyDigest.slice(0, 12)}:${webhook.externalEventId}`,
        repeatOf: webhook,
        description: isSenderSubject(webhook.resource) ? repeat.description : undefined,
        firstReceipt: repeat.receipt,
      } as const;
      const result = await submit(deps, arrival, { ...query, outOfTime });
      if (result.kind === 'received') {
        const importedAs = result.acknowledgement.webhookId;
        await reviewRepeat(deps, webhook, {
          action: 'IMPORT_REPEAT',
          actor,
          repeat: repeat.bodyDigest,
          importedAs,
          ...body,
        });
      }
      return answerReceived(result);
    }),
};
