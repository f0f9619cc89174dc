import type { SQSEvent } from 'aws-lambda';
import { DEFAULT_LIMITS } from '../aws/calls.ts';
import { responseFor, runBatch } from '../consumer/consume.ts';
import { giveUp } from '../consumer/give-up.ts';
import { jobStore } from '../folding/job-store.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { wireQueue, wireRecords } from '../wiring/records.ts';

const { table, webhooks, telemetry } = wireRecords(DEFAULT_LIMITS);
const deps = { webhooks, telemetry, jobs: jobStore(table), queue: wireQueue(DEFAULT_LIMITS, telemetry) };

export const handler = loggedHandler(telemetry, async (event: SQSEvent) => {
  const unfinished = await runBatch(event, telemetry, (task) => giveUp(deps, task));
  if (unfinished.length > 0) telemetry.measure('processing', {}, { FailedDeadLetters: unfinished.length });
  return responseFor(unfinished);
});
