import type { SQSClientConfig } from '@aws-sdk/client-sqs';
import { type OperatorClient, operatorClient, succeeded, type Transport } from '../../client/operator-client.ts';
import { serviceNameOf } from '../../lib/names.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import type { Texts } from '../input/options.ts';

const TARGET_OPTIONS = ['stage', 'stack', 'region', 'url'] as const;

type TargetOptions = Texts<(typeof TARGET_OPTIONS)[number]>;

/** The local runtime, or a deployed stage. */
export interface Target {
  readonly name: string;
  readonly outputs: Readonly<Record<string, string>>;
  readonly awsConfig: Pick<SQSClientConfig, 'region' | 'credentials'> & { readonly endpoint?: string };
  /** Sends a request to the operator API, and does not follow redirects. */
  readonly send: Transport;
  /** Only the local runtime has this. Its outputs cannot name its port. */
  readonly localUrl?: string;
}

export interface Connection extends Target {
  readonly transport: Transport;
  readonly api: OperatorClient;
  /** How a command for this stack starts. */
  readonly command: string;
}

export async function connect(options: TargetOptions): Promise<Connection> {
  const target = await targetOf(options);
  // A link to a large body is signed already, and S3 would refuse our signature's headers beside its own.
  const transport: Transport = async (request) => {
    const response = await target.send(request);
    const location = response.status === 307 && response.headers.get('location');
    return location ? fetch(location) : response;
  };
  return { ...target, transport, api: operatorClient(transport), command: commandForTarget(options) };
}

async function targetOf({ stage, stack, region, url }: TargetOptions): Promise<Target> {
  const stackName = stack ?? (stage === undefined ? undefined : serviceNameOf(stage));
  // Loaded only now, so that a local command does not wait for CloudFormation's client.
  if (stackName !== undefined) return (await import('./deployed-target.ts')).deployedTarget(stackName, region);
  if (region) throw new Error('--region needs --stage or --stack.');
  return localTarget(url ?? `http://127.0.0.1:${process.env.PORT || 3000}`);
}

async function localTarget(url: string): Promise<Target> {
  if (!URL.canParse(url) || !url.startsWith('http'))
    throw new Error(`--url must be like http://127.0.0.1:3000, but is ${url}`);
  const { origin } = new URL(url);
  const advice = 'Start the local runtime with `veflow-webhooks serve`, or choose a --stage.';
  const send: Transport = ({ path, ...init }) =>
    fetch(origin + path, { ...init, redirect: 'manual' }).catch(() => {
      throw new Error(`Nothing answers at ${origin}. ${advice}`);
    });
  const response = await succeeded(await send({ method: 'GET', path: '/local/outputs' }));
  const { outputs, awsEndpoint } = await response.json();
  return { name: origin, outputs, awsConfig: localClientConfig(awsEndpoint), send, localUrl: origin };
}

export const shellWord = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The start of a command for the same stack as these options chose, such as `npx veflow-webhooks --stage prod`. */
export function commandForTarget(options: TargetOptions): string {
  const given = TARGET_OPTIONS.flatMap((name) => (options[name] ? `--${name} ${shellWord(options[name])}` : []));
  return ['npx veflow-webhooks', ...given].join(' ');
}
