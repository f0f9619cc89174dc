import type { CfnFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { CfnSecret, ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { FETCH_HOUR, type VeflowApi } from '../domain/fetch/answer.ts';
import { parseEndpointUrl } from '../domain/values/endpoint-url.ts';
import { allow } from './bundled-function.ts';
import { acknowledge, check, checkEnvironmentSize, checkKeys, keysOf } from './checks.ts';
import { createFunction, runDaily } from './functions.ts';
import { fifoProps, longJobProps } from './messaging.ts';
import { LASTING, type Watched } from './monitoring/alarms.ts';
import type { Settings } from './props.ts';
import { createSecret } from './storage.ts';

/** Throws on a setting that would send the token where it should not go, or fail only when it is used. */
function checkVeflowApi(api: VeflowApi, { isLocal, veflowProfile }: Settings): void {
  checkKeys('veflowApi', api, keysOf<VeflowApi>({ contract: true, urs: true, headers: true }));
  checkUrl('contract', api.contract, ['{id}'], isLocal);
  if (api.urs !== undefined) checkUrl('urs', api.urs, ['{id}', '{page}'], isLocal);
  checkEnvironmentSize('veflowApi', api, veflowProfile, 1);
  const { headers = {} } = api;
  check('veflowApi.headers', headers, headers?.constructor === Object, 'an object of names and values');
  for (const [name, value] of Object.entries(headers)) {
    const isOurs = /^(authorization|host|content-length|connection|transfer-encoding)$/i.test(name);
    const isName = /^[\w-]+$/.test(name) && !isOurs;
    check('A name in veflowApi.headers', name, isName, 'that of a header that the stack does not set itself');
    check(`veflowApi.headers.${name}`, value, typeof value === 'string' && /^[ -~]*$/.test(value), 'one line of ASCII');
  }
}

function checkUrl(name: string, url: string, variables: readonly string[], isLocal: boolean): void {
  try {
    const { host, hash } = parseEndpointUrl(url, isLocal);
    const hasOwnVariables = new Set(url.match(/\{.*?\}/g)).symmetricDifference(new Set(variables)).size === 0;
    if (!hasOwnVariables || host.includes('{') || hash)
      throw new Error(`its path or query must have ${variables.join(' and ')}, and no other variable`);
  } catch (error) {
    throw new Error(`veflowApi.${name}: ${(error as Error).message}`);
  }
}

/** What asks VeFlow's API: each banking evening, and whenever an operator does. Gives the secret for its token. */
export function createFetcher(parent: Construct, api: VeflowApi, receiver: Watched): ISecret {
  const scope = new Construct(parent, 'Fetcher');
  const { settings, messaging, functions, signals, alarms } = receiver;
  checkVeflowApi(api, settings);

  const reason = 'VeFlow issues it, and an operator stores it with `token set`.';
  const description = `What ${settings.serviceName} presents to VeFlow's API`;
  const token = createSecret(scope, 'Token', settings, reason, { description });
  // It starts with no value, so the operator's function can tell whether it is set without reading it.
  (token.node.defaultChild as CfnSecret).generateSecretString = undefined;

  const queue = new Queue(scope, 'Queue', { ...fifoProps(settings.encryptionKey), ...longJobProps('fetcher') });
  acknowledge(queue, 'SQS3', 'A fetch that never ends is FAILED, and raises an alarm.');

  const environment = {
    QUEUE_URL: messaging.queue.queueUrl,
    VEFLOW_PROFILE: JSON.stringify(settings.veflowProfile),
    VEFLOW_API: JSON.stringify(api),
  };
  const handler = createFunction(scope, 'Function', 'fetcher', environment, receiver);
  // Lambda would stop a long run when it has queued itself 16 times. A run ends by itself within ten hours.
  (handler.node.defaultChild as CfnFunction).recursiveLoop = 'Allow';
  handler.addEventSource(new SqsEventSource(queue, { batchSize: 1, maxConcurrency: 2 }));
  allow(handler, 'secretsmanager:GetSecretValue', token.secretArn);
  for (const starter of [handler, functions.operator]) {
    starter.addEnvironment('FETCHES_QUEUE_URL', queue.queueUrl).addEnvironment('VEFLOW_API_SECRET', token.secretArn);
    allow(starter, 'sqs:SendMessage', queue.queueArn);
    allow(starter, 'secretsmanager:DescribeSecret', token.secretArn);
  }
  runDaily(scope, handler, FETCH_HOUR, '*');
  alarms.watch('Unchecked book', signals.gauge('UncheckedBook'), { ...LASTING, scope });
  return token;
}
