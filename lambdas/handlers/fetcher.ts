import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import type { SQSEvent } from 'aws-lambda';
import { BadAnswer, NO_API_TOKEN } from '../../domain/fetch/answer.ts';
import { parseTokens } from '../../domain/senders/tokens.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openQueue } from '../aws/queue.ts';
import { openSecrets } from '../aws/secrets.ts';
import { runFetch } from '../fetch/run.ts';
import { startEvening } from '../fetch/start.ts';
import { openVeflow } from '../fetch/veflow.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { wireIntake } from '../wiring/records.ts';
import { setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

// Node's own 250 ms for each address but the last is too short for a distant host.
setDefaultAutoSelectFamilyAttemptTimeout(5000);

const secrets = openSecrets(DEFAULT_LIMITS);

const deps = {
  ...withStores(wireIntake(DEFAULT_LIMITS)),
  fetches: openQueue(setting('FETCHES_QUEUE_URL'), DEFAULT_LIMITS),
  async openVeflow() {
    const secret = setting('VEFLOW_API_SECRET');
    const tokens = (await secrets.hasValue(secret)) && parseTokens(await secrets.read(secret));
    if (!tokens) throw new BadAnswer(NO_API_TOKEN, 'BAD_TOKEN');
    return openVeflow(JSON.parse(setting('VEFLOW_API')), tokens.current);
  },
};

/** The queue invokes it with a fetch to run, and the schedule with nothing. */
export const handler = loggedHandler(deps.telemetry, async ({ Records }: Partial<SQSEvent>, context) => {
  const outOfTime = outOfTimeFor(context);
  if (!Records) return startEvening(deps, deps.fetches, outOfTime);
  for (const message of Records) {
    const deaths = Number(message.attributes.ApproximateReceiveCount) - 1;
    await runFetch(deps, JSON.parse(message.body).operationId, deaths, outOfTime);
  }
});
