import { hash } from 'node:crypto';
import { v5, v7 } from 'uuid';
import { TooMuch } from '../../domain/book/vocabulary.ts';
import { FETCH_HOUR } from '../../domain/fetch/answer.ts';
import { addressAt, contractAt, pathOf } from '../../domain/positions/address.ts';
import { owedOn } from '../../domain/positions/rules/journal.ts';
import { dayInSaoPaulo, isBankingDay, overdueThrough } from '../../domain/values/calendar.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Queue } from '../aws/queue.ts';
import { forEachRow } from '../book/read.ts';
import { type DiscrepancyDeps, listDiscrepancies } from '../discrepancies/list.ts';
import { type HistoryStore, orderFrom } from '../history/history-store.ts';
import type { Operation, OperationStore } from '../operations/store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';

export interface StartDeps extends DiscrepancyDeps {
  readonly operations: OperationStore;
  readonly history: HistoryStore;
}

const RECENT_MS = 7 * 86_400_000;

/** The contracts that are owed anything, have an open discrepancy, or have changed lately. */
export async function contractsToAsk(deps: StartDeps, outOfTime: OutOfTime): Promise<string[]> {
  const today = dayInSaoPaulo(Date.now());
  const ids = new Set<string>();
  const addOwnerOf = (subject: string) => subject.startsWith('contracts/') && ids.add(addressAt(subject).id);

  await forEachRow(deps.book, { liveSince: today }, outOfTime, (id, { steps }) => {
    if (steps.slice(-1).some(owedOn)) ids.add(id);
  });
  for await (const { discrepancy } of listDiscrepancies(deps, { lastOverdue: overdueThrough(today) }, 1000))
    addOwnerOf(discrepancy.subject);
  for await (const event of deps.history.events(undefined, { low: orderFrom(Date.now() - RECENT_MS) }, 4000)) {
    if (outOfTime())
      throw new TooMuch(
        "Too much has changed lately to choose the contracts in one request. Name them, or wait for the evening's fetch.",
      );
    addOwnerOf(JSON.parse(event.text()).subject);
  }
  return [...ids].sort();
}

/** Stores a fetch, unless an earlier try has, and queues it. */
export async function startFetch(
  deps: StartDeps,
  queue: Queue,
  { contracts, ...asked }: Omit<Operation, 'kind' | 'total'> & { readonly contracts?: readonly string[] },
  outOfTime: OutOfTime,
): Promise<Operation> {
  const { operationId } = asked;
  let operation = await deps.operations.get(operationId);
  if (!operation) {
    const parts = [...new Set(contracts ?? (await contractsToAsk(deps, outOfTime)))].map((id) => ({
      subject: pathOf(contractAt(id)),
      record: {
        externalProvider: 'veflow',
        externalEventId: `fetch:${operationId}:${hash('sha256', id, 'base64url').slice(0, 22)}`,
      },
    }));
    operation = { ...asked, kind: 'FETCH', total: parts.length, isWholeBook: !contracts };
    await deps.operations.begin(operation, parts);
  }
  if (!operation.isWritten) await queue.send({ operationId }, operationId, operationId);
  return operation;
}

const SCHEDULE = { id: v5('schedule', v5.URL), name: 'schedule' };

/** The id of a day's scheduled fetch. It is the same however often the schedule fires. */
export function eveningIdOf(day: string): string {
  const msecs = (parseInstant(day) ?? 0) + FETCH_HOUR * 3_600_000;
  return v7({ msecs, random: hash('sha256', day, 'buffer') });
}

/** The schedule fires each day at `FETCH_HOUR`, and may be tried again until the small hours. */
export async function startEvening(
  deps: StartDeps & { telemetry: Telemetry },
  queue: Queue,
  outOfTime: OutOfTime,
): Promise<void> {
  const day = dayInSaoPaulo(Date.now() - 12 * 3_600_000);
  if (!isBankingDay(day)) return;
  const operationId = eveningIdOf(day);
  const decision = decisionBy({ id: operationId, actor: SCHEDULE }, undefined);
  await startFetch(deps, queue, { operationId, ...decision }, outOfTime);
}
