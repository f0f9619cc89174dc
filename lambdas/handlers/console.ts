import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { join } from 'node:path';
import middy from '@middy/core';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { discoveryOf } from '../console/discovery.ts';
import { APP_FOLDER } from '../console/files.ts';
import { answerPage, type PageDeps } from '../console/page.ts';
import { type Answer, unavailableOnError } from '../http/answers.ts';
import { createTelemetry, logInvocation } from '../telemetry/telemetry.ts';
import { setting } from '../wiring/settings.ts';

// Node's own 250 ms for each address is too short for a distant issuer.
setDefaultAutoSelectFamilyAttemptTimeout(3000);

const deps: PageDeps = {
  folder: join(import.meta.dirname, APP_FOLDER),
  client: JSON.parse(setting('SIGN_IN_CLIENT')),
  bucketUrl: setting('BUCKET_URL'),
  telemetry: createTelemetry(setting('SERVICE_NAME')),
  discover: discoveryOf(setting('ISSUER')),
};

export const handler = middy<APIGatewayProxyEventV2, Answer>()
  .use(unavailableOnError())
  .use(logInvocation(deps.telemetry))
  .handler((request) => answerPage(deps, request.rawPath));
