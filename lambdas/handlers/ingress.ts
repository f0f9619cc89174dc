import middy from '@middy/core';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { parseTokens } from '../../domain/senders/tokens.ts';
import { INGRESS_LIMITS } from '../aws/calls.ts';
import { openSecrets } from '../aws/secrets.ts';
import { type Answer, unavailableOnError } from '../http/answers.ts';
import { answerSender } from '../intake/callback.ts';
import { createTokenCheck } from '../intake/proofs.ts';
import { causeOf, logInvocation } from '../telemetry/telemetry.ts';
import { wireIntake } from '../wiring/records.ts';
import { setting } from '../wiring/settings.ts';

const deps = wireIntake(INGRESS_LIMITS);
const secrets = openSecrets(INGRESS_LIMITS);
const tokenChecks = new Map(
  Object.entries<string>(JSON.parse(setting('TOKEN_SECRETS'))).map(([provider, secretArn]) => [
    provider,
    createTokenCheck(
      () => secrets.read(secretArn).then(parseTokens),
      (error) => deps.telemetry.warn('could not read the token', { provider, cause: causeOf(error) }),
    ),
  ]),
);

// The function's timeout is the sender's five seconds. Answering early leaves room for a cold start.
export const handler = middy<APIGatewayProxyEventV2, Answer>({ timeoutEarlyInMillis: 800 })
  .use(unavailableOnError())
  .use(logInvocation(deps.telemetry))
  .handler((request) => answerSender(deps, tokenChecks, request));
