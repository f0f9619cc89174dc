import { hash, randomUUID } from 'node:crypto';
import pMap from 'p-map';
import type { BookRow } from '../../domain/book/row.ts';
import { BadAnswer, checkLikely, checkWhole } from '../../domain/fetch/answer.ts';
import { addressAt } from '../../domain/positions/address.ts';
import type { Notice } from '../../domain/positions/notice.ts';
import { changesAnything } from '../../domain/positions/writes.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Queue } from '../aws/queue.ts';
import { type BookDeps, forEachRow } from '../book/read.ts';
import { Refusal } from '../http/answers.ts';
import { importOf } from '../operations/imports.ts';
import type { OperationDeps } from '../operations/operate.ts';
import { tryOut } from '../operations/preview.ts';
import { follow, isCutOff, progressOf } from '../operations/progress.ts';
import type { Operation, Part } from '../operations/store.ts';
import { causeOf } from '../telemetry/telemetry.ts';
import type { Act } from '../webhooks/trail.ts';
import { eveningBefore } from './gauge.ts';
import { CONTRACT_MS, type Veflow } from './veflow.ts';

export interface RunDeps extends OperationDeps, BookDeps {
  readonly fetches: Queue;
  /** With the token as it is now. Throws `BadAnswer` if there is none. */
  openVeflow(): Promise<Veflow>;
}

const CONTRACTS_AT_ONCE = 2;

/** Enough for the slowest contract, and then for trying its answer out. */
const RESERVE_MS = CONTRACT_MS + 90_000;

/** After this many invocations have died, the contracts that were next are given up, so that the others are asked. */
const MOST_DEATHS = 2;

/** Asks for each contract of a fetch that has not ended yet. If the time runs out, it queues itself to go on. */
export async function runFetch(
  deps: RunDeps,
  operationId: string,
  deaths: number,
  outOfTime: OutOfTime,
): Promise<void> {
  const { operations, telemetry } = deps;
  const operation = await operations.get(operationId);
  if (!operation || operation.isWritten || isCutOff(operation)) return;
  const parts = await follow(deps, operation);
  const left = parts.filter(({ webhook, ending }) => !webhook && !ending);
  // An invocation may have died between recording an answer and noting the check.
  for (const { subject, webhook } of deaths > 0 ? parts : [])
    if (webhook) await operations.markChecked(addressAt(subject).id, webhook.createdAt);
  const veflow = deps.openVeflow();

  let isUnfinished = false;
  async function take(part: Part, place: number): Promise<void> {
    isUnfinished ||= outOfTime(RESERVE_MS);
    if (isUnfinished) return;
    try {
      const api = await veflow;
      if (deaths >= MOST_DEATHS && place < CONTRACTS_AT_ONCE)
        throw new BadAnswer('the function kept dying before it had this answer', 'NO_ANSWER');
      if (!(await fetchOne(deps, api, operation as Operation, part, outOfTime)))
        await operations.endPart(operationId, part.subject);
    } catch (error) {
      const isTheAnswers = error instanceof BadAnswer || error instanceof InvalidPayload || error instanceof Refusal;
      if (!isTheAnswers) throw error;
      telemetry.warn('contract not checked', { operationId, resource: part.subject, cause: causeOf(error) });
      const code = error instanceof BadAnswer ? error.code : 'UNUSABLE';
      const fault = error instanceof InvalidPayload ? error.fault : undefined;
      await operations.endPart(operationId, part.subject, { code, message: causeOf(error), fault });
    }
  }
  await Promise.all([pMap(left, take, { concurrency: CONTRACTS_AT_ONCE, stopOnError: false }), veflow.catch(() => {})]);
  if (isUnfinished) return deps.fetches.send({ operationId }, operationId, randomUUID());

  const { failures } = progressOf(operation, await follow(deps, operation));
  telemetry.info('fetch ended', { operationId, total: operation.total, failures: failures.length });
  if (operation.isWholeBook && !operation.checkOnly)
    await operations.noteWholeFetch({ evening: eveningBefore(Date.parse(operation.at)), failures: failures.length });
  await operations.markWritten(operation);
}

/** Asks for one contract, and returns whether its answer was recorded. An answer that changes nothing is not. */
async function fetchOne(
  deps: RunDeps,
  veflow: Veflow,
  operation: Operation,
  { subject, record }: Part,
  outOfTime: OutOfTime,
): Promise<boolean> {
  const { operationId, by, byName, reason, force, checkOnly } = operation;
  const contractId = addressAt(subject).id;
  // The answer ranks by this time, so a webhook that comes while the pages are read outranks it.
  const receivedAt = Date.now();
  const { body, count } = await veflow.ask(contractId);

  const act: Act = { action: 'FETCH', operationId, actor: { id: by, name: byName }, reason: reason ?? undefined };
  const description = {
    externalEventType: '2',
    actionType: 'UPDATE_CONTRACT',
    resource: subject,
    isAnswer: true,
  } as const;
  // Every contract has its own sequence, since two may be asked for in one millisecond.
  const sequence = hash('sha256', contractId, 'buffer').readUInt32BE();
  const brought = { provider: 'veflow', body, act, receivedAt, sequence, description, eventId: record.externalEventId };
  const trial = importOf(deps, brought, operation);

  const notice = deps.readers.read(trial.webhook, parseObjectBody(body)) as Notice;
  checkWhole(notice, contractId, count);
  const held: BookRow[] = [];
  await forEachRow(deps.book, { contract: contractId }, outOfTime, (_, row) => held.push(row));
  if (!force) checkLikely(notice, held);
  if (checkOnly) return false;

  const isNews = (await tryOut(deps, trial, { dryRun: false, outOfTime })).some(changesAnything);
  if (isNews) await trial.step.write();
  await deps.operations.markChecked(contractId, new Date(receivedAt).toISOString());
  return isNews;
}
