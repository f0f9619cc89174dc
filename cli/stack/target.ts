import type { SQSClientConfig } from '@aws-sdk/client-sqs';
import { type OperatorClient, operatorClient, succeeded, type Transport } from '../../client/operator-client.ts';
import { OUTPUTS, outputAt, serviceNameOf } from '../../lib/names.ts';
import { localClientConfig } from '../../local/local-aws.ts';

export interface TargetOptions {
  readonly stage?: string;
  readonly stack?: string;
  readonly region?: string;
  readonly url?: string;
}

/** The local runtime, or a deployed stage. */
export interface Target {
  readonly name: string;
  readonly outputs: Readonly<Record<string, string>>;
  readonly awsConfig: Pick<SQSClientConfig, 'region' | 'credentials'> & { readonly endpoint?: string };
  /** Sends a request to the operator API, and does not follow redirects. */
  readonly send: Transport;
  callbackUrl(provider: string): string;
  /** Where the console is served, if it is. */
  readonly consoleUrl: string | undefined;
  readonly isLocal: boolean;
}

export interface Connection extends Target {
  readonly transport: Transport;
  readonly api: OperatorClient;
}

export async function connect({ stage, stack, region, url }: TargetOptions): Promise<Connection> {
  const stackName = stack ?? (stage === undefined ? undefined : serviceNameOf(stage));
  if (region && stackName === undefined) throw new Error('--region needs --stage or --stack.');
  const target =
    stackName === undefined
      ? await localTarget(url ?? `http://127.0.0.1:${process.env.PORT || 3000}`)
      : await stackTarget(stackName, region);

  // A link to a large body is signed already, and S3 would refuse our signature's headers beside its own.
  const transport: Transport = async (request) => {
    const response = await target.send(request);
    const location = response.status === 307 && response.headers.get('location');
    return location ? fetch(location) : response;
  };
  return { ...target, transport, api: operatorClient(transport) };
}

export function outputFor(outputs: Target['outputs'], output: 'callbackUrl' | 'tokenSecret', provider: string): string {
  const value = outputAt(outputs, OUTPUTS[output](provider));
  if (!value) throw new Error(`This stack does not take webhooks from ${provider}.`);
  return value;
}

async function stackTarget(stackName: string, region: string | undefined): Promise<Target> {
  // Loaded only now, so that a local command does not wait for CloudFormation's client.
  const { deployedTarget } = await import('./deployed-target.ts');
  const target = await deployedTarget(stackName, region);
  return {
    ...target,
    callbackUrl: (provider) => outputFor(target.outputs, 'callbackUrl', provider),
    consoleUrl: outputAt(target.outputs, OUTPUTS.consoleUrl),
    isLocal: false,
  };
}

async function localTarget(url: string): Promise<Target> {
  if (!URL.canParse(url) || !url.startsWith('http'))
    throw new Error(`--url must be like http://127.0.0.1:3000, but is ${url}`);
  const { origin } = new URL(url);
  const reach = (path: string, init?: RequestInit) =>
    fetch(origin + path, init).catch(() => {
      throw new Error(
        `Nothing answers at ${origin}. Start the local runtime with \`veflow-webhooks serve\`, or choose a --stage.`,
      );
    });
  const { outputs, awsEndpoint } = await (await succeeded(await reach('/local/outputs'))).json();
  return {
    name: origin,
    outputs,
    awsConfig: localClientConfig(awsEndpoint),
    send: ({ path, ...init }) => reach(path, { ...init, redirect: 'manual' }),
    callbackUrl: (provider) => `${origin}/webhook/${provider}`,
    consoleUrl: `${origin}/`,
    isLocal: true,
  };
}

const TARGET_OPTIONS = ['stage', 'stack', 'region', 'url'] as const;

export const shellWord = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The start of a command for the same stack as these options chose, such as `npx veflow-webhooks --stage prod`. */
export function commandForTarget(options: Partial<Record<(typeof TARGET_OPTIONS)[number], string>>): string {
  const given = TARGET_OPTIONS.flatMap((name) => (options[name] ? `--${name} ${shellWord(options[name])}` : []));
  return ['npx veflow-webhooks', ...given].join(' ');
}
