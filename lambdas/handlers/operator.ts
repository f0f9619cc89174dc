import middy from '@middy/core';
import type { OperatorRequest } from '../api/handler.ts';
import { answerOperator } from '../api/router.ts';
import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { type Answer, unavailableOnError } from '../http/answers.ts';
import { logInvocation } from '../telemetry/telemetry.ts';
import { wireOperator } from '../wiring/stores.ts';

const deps = wireOperator(DEFAULT_LIMITS);

export const handler = middy<OperatorRequest, Answer>({ timeoutEarlyInMillis: 500 })
  .use(unavailableOnError())
  .use(logInvocation(deps.telemetry))
  .handler((request, context) => answerOperator(deps, request, outOfTimeFor(context, 3000)));
