import type { OperationKind } from '../../domain/operations/api.ts';
import type { Providers } from '../../domain/senders/registry.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import { EXPIRED } from '../../domain/webhooks/api.ts';
import type { Actor, WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { writeAll } from '../aws/table.ts';
import { conflict, Refusal } from '../http/answers.ts';
import type { RecordDeps } from '../intake/record.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Act } from '../webhooks/trail.ts';
import type { WebhookIndex } from '../webhooks/webhook-index.ts';
import type { Changes, PreviewDeps, PreviewRequest } from './preview.ts';
import { follow, isWritten, wasMadeBy } from './progress.ts';
import type { Operation, OperationStore, Part } from './store.ts';

// Whatever makes or reopens records goes one way: it is planned, and then either previewed or carried out.

export interface OperationDeps extends RecordDeps, PreviewDeps {
  readonly providers: Providers;
  readonly operations: OperationStore;
  readonly index: WebhookIndex;
  readonly telemetry: Telemetry;
}

/** What a request asks for. Its id is the same in each try with one Idempotency-Key. */
export interface Asked extends PreviewRequest {
  readonly operationId: string;
  readonly kind: OperationKind;
  readonly actor: Actor;
  readonly reason?: string;
}

export interface Step extends Part {
  /** Writes the part's record. Calling it again changes nothing. */
  write(): Promise<unknown>;
}

/** Making a plan stores nothing, and throws `Refusal` if the request cannot be done. */
export interface Plan {
  readonly steps: readonly Step[];
  readonly undoes?: string;
  preview(): Promise<Changes>;
}

export const actOf = ({ operationId, actor, reason }: Asked, action: Act['action']) => ({
  action,
  actor,
  reason,
  operationId,
});

export interface Operated {
  readonly operationId: string;
  readonly records: readonly WebhookSummary[];
  /** An earlier try with the same key had already done all of the work. */
  readonly isRepeat: boolean;
}

/** Carries out a plan, or what an earlier try left of it. */
export async function operate(deps: OperationDeps, asked: Asked, plan: () => Promise<Plan>): Promise<Operated> {
  const earlier = await deps.operations.get(asked.operationId);
  const operation = earlier?.isWritten
    ? earlier
    : await write(deps, asked, plan).catch((error) => writtenMeanwhile(deps, asked, error));
  if (!operation.isWritten) await deps.operations.markWritten(operation);

  const records = (await follow(deps, operation)).flatMap(({ webhook }) => webhook ?? []);
  if (records.length < operation.total) throw new Refusal(404, EXPIRED);
  const voided = earlier && records.find((one) => one.voided && wasMadeBy(one, asked.operationId));
  if (voided) throw refusalOfVoided(voided);
  return { operationId: asked.operationId, records, isRepeat: earlier?.isWritten ?? false };
}

async function write(deps: OperationDeps, asked: Asked, plan: () => Promise<Plan>): Promise<Operation> {
  const { operationId, kind, actor, reason } = asked;
  const { steps, undoes } = await plan();
  const decision = decisionBy({ id: operationId, actor }, reason);
  const operation = { operationId, kind, total: steps.length, undoes, ...decision };
  const parts = steps.map(({ write: _, ...part }) => part);
  deps.telemetry.info('operation requested', { operationId, kind, caller: actor.name, callerId: actor.id });
  await deps.operations.begin(operation, parts);
  await writeAll(steps, (step) => step.write());
  return operation;
}

/** A request that is sent again can be refused because of what its first try did. Then it has gone through. */
async function writtenMeanwhile(deps: OperationDeps, { operationId }: Asked, error: unknown): Promise<Operation> {
  const operation = error instanceof Refusal && (await deps.operations.get(operationId));
  if (!operation) throw error;
  const records = (await follow(deps, operation)).map(({ webhook }) => webhook);
  if (!records.every((webhook) => isWritten(operation, webhook))) throw error;
  const waiting = records.filter(({ status }) => status === 'RECEIVED');
  await writeAll(waiting, deps.queue.enqueueOrLeave);
  return operation;
}

export const refusalOfVoided = ({ webhookId }: WebhookSummary) =>
  conflict(
    'VOIDED',
    `This was done before, as webhook ${webhookId}, and then voided. To do it anew, give it a new Idempotency-Key.`,
  );
