import { hash } from 'node:crypto';
import { stepsBack } from '../../domain/positions/writes.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { lastIdAt, timeOf } from '../../domain/values/ids.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import { type Arrival, deliveryOf } from '../intake/receive.ts';
import { isAnotherEvent, record, recordOf } from '../intake/record.ts';
import { checkAfterBase, subjectOfRecord } from './acts.ts';
import { type Asked, type OperationDeps, type Plan, refusalOfVoided, type Step } from './operate.ts';
import { type Changes, changesIn, NO_CHANGES, tryOut } from './preview.ts';

// The plans that make records of what an operator brings.

/** An arrival, less what its operation gives it. */
export type Brought = Partial<Arrival> & Required<Pick<Arrival, 'provider' | 'body' | 'act'>>;

/** The record that something would make, and the step that makes it. */
export function importOf(deps: OperationDeps, brought: Brought, { operationId }: { operationId: string }) {
  const delivery = deliveryOf({ headers: {}, receivedAt: timeOf(operationId), ...brought }, deps.providers);
  const { externalProvider, externalEventId, body } = delivery;
  const bodyDigest = hash('sha256', body);
  const webhook = recordOf(delivery, { bodyDigest, bodyBytes: body.length });
  const step: Step = {
    subject: subjectOfRecord(webhook),
    record: { externalProvider, externalEventId },
    bodyDigest,
    write: () => record(deps, delivery),
  };
  return { webhook, body, isNew: true, step };
}

export async function planImport(deps: OperationDeps, brought: Brought, asked: Asked): Promise<Plan> {
  const trial = importOf(deps, brought, asked);
  const { webhook, body } = trial;
  await checkAfterBase(deps, webhook, body);

  let { step } = trial;
  let stored = await deps.webhooks.get(webhook);
  if (isAnotherEvent(stored, webhook)) {
    step = { ...step, record: { ...step.record, externalEventId: webhook.exactEventId } };
    stored = await deps.webhooks.get(step.record);
  }
  if (stored?.voided && stored.bodyDigest === webhook.bodyDigest) throw refusalOfVoided(stored);

  async function preview(): Promise<Changes> {
    if (stored) return NO_CHANGES;
    const tried = await tryOut(deps, trial, asked);
    const changes = await changesIn(deps, tried);
    if (isSenderSubject(webhook.resource)) return { ...changes, isAnnounced: true };
    return tried.some((revised) => stepsBack(revised, webhook.webhookId)) ? { ...changes, isStepBack: true } : changes;
  }
  return { steps: [step], preview };
}

/** The receipt by which something ranks that is given for an earlier day. Those of one day then rank by their own ids. */
export function receiptOn(given: string | undefined): string | undefined {
  const end = given && given < dayInSaoPaulo(Date.now()) ? parseInstant(given, 'end') : undefined;
  return end === undefined ? undefined : lastIdAt(end);
}
