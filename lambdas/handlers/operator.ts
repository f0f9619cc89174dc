import middy from '@middy/core';
import type { OperatorRequest } from '../api/caller.ts';
import { answerOperator } from '../api/router.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { openQueue } from '../aws/queue.ts';
import { type Answer, unavailableOnError } from '../http/answers.ts';
import { logInvocation } from '../telemetry/telemetry.ts';
import { digestSettings, optionalSetting, setting } from './settings.ts';
import { wirePositions } from './wire-positions.ts';

const deps = {
  ...wirePositions(DEFAULT_LIMITS),
  closesQueue: openQueue(setting('CLOSES_QUEUE_URL'), DEFAULT_LIMITS),
  enabledProviders: setting('PROVIDERS').split(','),
  digest: digestSettings(),
  groups: JSON.parse(optionalSetting('SIGN_IN_GROUPS') ?? 'null') ?? undefined,
};

export const handler = middy<OperatorRequest, Answer>({ timeoutEarlyInMillis: 500 })
  .use(unavailableOnError())
  .use(logInvocation(deps.telemetry))
  .handler((request, context) => answerOperator(deps, request, outOfTimeFor(context, 3000)));
