import { Validations } from 'aws-cdk-lib';
import { TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { CfnFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { type CfnSecret, type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { FETCH_HOUR, type VeflowApi } from '../domain/fetch/answer.ts';
import { parseEndpointUrl } from '../domain/values/endpoint-url.ts';
import { check, checkEnvironmentSize, checkKeys, keysOf } from './checks.ts';
import { createFunction, type Resources, runDaily } from './functions.ts';
import { fifoProps, longJobProps } from './messaging.ts';
import type { Alarms } from './monitoring/alarms.ts';
import type { Signals } from './monitoring/signals.ts';
import type { Settings } from './props.ts';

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
    check(
      'A name in veflowApi.headers',
      name,
      /^[\w-]+$/.test(name) && !isOurs,
      'that of a header that the stack does not set itself',
    );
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

interface FetcherProps extends Resources {
  readonly api: VeflowApi;
  readonly signals: Signals;
  readonly alarms: Alarms;
}

/** What asks VeFlow's API: each banking evening, and whenever an operator does. */
export class Fetcher extends Construct {
  readonly token: ISecret;

  constructor(scope: Construct, id: string, props: FetcherProps) {
    super(scope, id);
    const { api, settings, messaging, signals, alarms } = props;
    const { operator, sweeper } = signals.watched.functions;
    const { encryptionKey, removalPolicy } = settings;
    checkVeflowApi(api, settings);

    const token = new Secret(this, 'Token', {
      description: `What ${settings.serviceName} presents to VeFlow's API`,
      encryptionKey,
      removalPolicy,
    });
    // It starts with no value, so the operator's function can tell whether it is set without reading it.
    (token.node.defaultChild as CfnSecret).generateSecretString = undefined;
    Validations.of(token).acknowledge({
      id: 'AwsSolutions-SMG4',
      reason: 'VeFlow issues it, and an operator stores it with `token set`.',
    });
    this.token = token;

    const queue = new Queue(this, 'Queue', { ...fifoProps(encryptionKey), ...longJobProps('fetcher') });
    Validations.of(queue).acknowledge({
      id: 'AwsSolutions-SQS3',
      reason: 'A fetch that never ends is FAILED, and raises an alarm.',
    });

    const shared = { FETCHES_QUEUE_URL: queue.queueUrl, VEFLOW_API_SECRET: token.secretArn };
    const own = {
      QUEUE_URL: messaging.queue.queueUrl,
      VEFLOW_PROFILE: JSON.stringify(settings.veflowProfile),
      VEFLOW_API: JSON.stringify(api),
    };
    const { handler } = createFunction(this, 'Function', 'fetcher', { ...shared, ...own }, props);
    // Lambda would stop a long run when it has queued itself 16 times. A run ends by itself within ten hours.
    (handler.node.defaultChild as CfnFunction).recursiveLoop = 'Allow';
    handler.addEventSource(new SqsEventSource(queue, { batchSize: 1, maxConcurrency: 2 }));
    handler.addToRolePolicy(
      new PolicyStatement({ actions: ['secretsmanager:GetSecretValue'], resources: [token.secretArn] }),
    );
    for (const [name, value] of Object.entries(shared)) operator.handler.addEnvironment(name, value);
    for (const starter of [handler, operator.handler]) {
      starter.addToRolePolicy(new PolicyStatement({ actions: ['sqs:SendMessage'], resources: [queue.queueArn] }));
      starter.addToRolePolicy(
        new PolicyStatement({ actions: ['secretsmanager:DescribeSecret'], resources: [token.secretArn] }),
      );
    }
    runDaily(this, handler, FETCH_HOUR, '*');

    sweeper.handler.addEnvironment('ASKS_VEFLOW', 'true');
    alarms.add(this, {
      section: 'Unchecked book',
      advice:
        "Asking VeFlow for the whole book failed, or a banking evening's run never ended. `veflow-webhooks fetch` tries again, and says what fails.",
      metric: signals.metric('sweep', 'UncheckedBook', {}, { statistic: 'Maximum' }),
      // A sweep that is missed must not clear the alarm.
      treatMissingData: TreatMissingData.IGNORE,
    });
  }
}
