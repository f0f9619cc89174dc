import type { SQSEvent } from 'aws-lambda';
import { parseEndpointUrl } from '../../domain/values/endpoint-url.ts';
import { DEFAULT_LIMITS } from '../aws/calls.ts';
import { openQueue } from '../aws/queue.ts';
import { openSecrets } from '../aws/secrets.ts';
import { type ForwardDeps, forwardBatch } from '../forwarding/forward.ts';
import { createHeaders } from '../forwarding/post.ts';
import { createTelemetry, loggedHandler } from '../telemetry/telemetry.ts';
import { optionalSetting, setting } from '../wiring/settings.ts';

const secrets = openSecrets(DEFAULT_LIMITS);
const [signingArn, authorizationArn] = [setting('SIGNING_SECRET'), optionalSetting('AUTHORIZATION_SECRET')];

const deps: ForwardDeps = {
  // Checked here as well as at synth, because the URL may have been a token then.
  url: parseEndpointUrl(setting('ENDPOINT_URL'), setting('ENDPOINT_IS_LOCAL') === 'true'),
  headersFor: createHeaders({
    contentType: setting('ENDPOINT_CONTENT_TYPE'),
    signingSecret: () => secrets.read(signingArn),
    authorization: authorizationArn ? () => secrets.read(authorizationArn) : undefined,
  }),
  queue: openQueue(setting('ENDPOINT_QUEUE_URL'), DEFAULT_LIMITS),
  deadLetters: openQueue(setting('DEAD_LETTERS_URL'), DEFAULT_LIMITS),
  telemetry: createTelemetry(setting('SERVICE_NAME')),
};

export const handler = loggedHandler(deps.telemetry, (event: SQSEvent) => forwardBatch(deps, event));
