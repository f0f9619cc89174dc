import { hash } from 'node:crypto';
import { type RankedNotice, START } from '../../domain/positions/notice.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { lastIdAt } from '../../domain/values/ids.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import { readNotice } from '../folding/work.ts';
import { type Arrival, deliveryOf, type ReceiveDeps, receive } from '../intake/receive.ts';
import { recordOf } from '../intake/record.ts';
import { resourceOfRecord } from '../webhooks/describe.ts';
import { effectOf, replay } from '../webhooks/replay.ts';
import type { Act } from '../webhooks/trail.ts';
import {
  type ActionRequest,
  NO_CHANGES,
  type Preview,
  type PreviewDeps,
  preview,
  type TriedWebhook,
} from './preview.ts';

// What an operator can do that moves money. Each can be tried first.

export interface ActionDeps extends ReceiveDeps, PreviewDeps {}

export type Queued = { readonly kind: 'queued'; readonly webhook: Webhook };
export type Received = { readonly kind: 'received'; readonly acknowledgement: Acknowledgement };
export type Refused = { readonly kind: 'too-old' | 'no-change' };

export function logAct({ telemetry }: ActionDeps, message: string, webhookId: string, { actor }: Act): void {
  telemetry.info(message, { webhookId, caller: actor?.name, callerId: actor?.id });
}

/** A configured sender's webhook has none. */
const noticeIfAny = async (deps: ActionDeps, webhook: Webhook, body?: Uint8Array) =>
  isSenderSubject(webhook.resource) ? undefined : readNotice(deps, webhook, body);

export const isBeforeBase = async ({ logs }: ActionDeps, notice: RankedNotice | undefined) =>
  notice !== undefined && notice.rank <= ((await logs.get(notice.resource)).closedThrough ?? START);

async function queueAgain(deps: ActionDeps, webhook: Webhook, act: Act): Promise<Queued | Refused> {
  logAct(deps, `${act.action.toLowerCase()} requested`, webhook.webhookId, act);
  const reopened = await replay(deps, webhook, act);
  return reopened ? { kind: 'queued', webhook: reopened } : { kind: 'too-old' };
}

/** Has a record processed again as it is. */
export async function replayAsIs(deps: ActionDeps, webhook: Webhook, act: Act): Promise<Queued | Refused> {
  const notice = await noticeIfAny(deps, webhook);
  return (await isBeforeBase(deps, notice)) ? { kind: 'too-old' } : queueAgain(deps, webhook, act);
}

/** Has a record processed again, with what an accept or a void changes about it. */
export async function actOn(
  deps: ActionDeps,
  webhook: Webhook,
  act: Act,
  { dryRun, outOfTime }: ActionRequest,
): Promise<Queued | Preview | Refused> {
  const resource = resourceOfRecord(webhook);
  // Only the upgrade finds out which webhooks are in a base.
  if (resource && (await deps.positions.isOlder(resource))) return { kind: 'not-upgraded' };
  const body = await deps.bodies.read(webhook);
  if (await isBeforeBase(deps, await noticeIfAny(deps, webhook, body))) return { kind: 'too-old' };

  if (dryRun || act.action === 'ACCEPT') {
    const changed = { ...webhook, ...effectOf(act, webhook, new Date().toISOString()) };
    const tried = await preview(deps, changed, body, { dryRun, outOfTime });
    if (dryRun) return tried;
    // If it cannot be tried, it goes ahead, and its record then says how it ended.
    if (tried.kind === 'changes' && tried.changes.length + tried.days.length === 0) return { kind: 'no-change' };
  }
  return queueAgain(deps, webhook, act);
}

/** The record that an arrival would make. */
export function draftOf({ providers }: ActionDeps, arrival: Arrival): TriedWebhook {
  const body = { bodyDigest: hash('sha256', arrival.body), bodyBytes: arrival.body.length };
  return { ...recordOf(deliveryOf(arrival, providers), body), isDraft: true };
}

/** Takes an import as a delivery. */
export async function submit(
  deps: ActionDeps,
  arrival: Arrival & { act: Act },
  { dryRun, outOfTime }: ActionRequest,
): Promise<Received | Preview | Refused> {
  const draft = draftOf(deps, arrival);
  const notice = await noticeIfAny(deps, draft, arrival.body);
  // An import that ranks as received now needs no look at the table, so it can still be parked while that is down.
  if (notice?.rank !== draft.webhookId && (await isBeforeBase(deps, notice))) return { kind: 'too-old' };
  if (dryRun)
    return (await deps.webhooks.get(draft)) ? NO_CHANGES : preview(deps, draft, arrival.body, { dryRun, outOfTime });

  const acknowledgement = await receive(deps, arrival);
  logAct(deps, 'notification imported', acknowledgement.webhookId, arrival.act);
  return { kind: 'received', acknowledgement };
}

/** The receipt by which something ranks that is given for an earlier day. Those of one day then rank by their own ids. */
export function receiptOn(given: string | undefined): string | undefined {
  const end = given && given < dayInSaoPaulo(Date.now()) ? parseInstant(given, 'end') : undefined;
  return end === undefined ? undefined : lastIdAt(end);
}
