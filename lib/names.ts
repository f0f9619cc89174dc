// How a deployed stage is found. The command line imports this, so it must not import the CDK.

export const DEFAULT_STAGE = 'prod';

/** The context key by which the local runtime allows URLs on this machine, in place of HTTPS ones. */
export const LOCAL_CONTEXT = 'veflow-webhooks:local';

/** The name of a stage's stack, and the `service` of its logs, metrics and events. */
export function serviceNameOf(stage: string): string {
  return `veflow-webhooks-${stage}`;
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[^a-z0-9]+)([a-z0-9]?)/gi, (_, first: string) => first.toUpperCase());
}

/** The endings of the stack's output keys. Each key starts with the id of the construct. */
export const OUTPUTS = {
  stage: 'Stage',
  operatorUrl: 'OperatorUrl',
  consoleUrl: 'ConsoleUrl',
  userPool: 'UserPoolId',
  table: 'TableName',
  /** The stack's own table, while an existing one is used in its place. */
  unusedTable: 'UnusedTable',
  bucket: 'BucketName',
  alarmTopic: 'AlarmTopic',
  callbackUrl: (provider: string) => `${pascalCase(provider)}CallbackUrl`,
  tokenSecret: (provider: string) => `${pascalCase(provider)}TokenSecret`,
  /** How a configured sender proves itself, as JSON. */
  auth: (provider: string) => `${pascalCase(provider)}Auth`,
  endpointQueue: (name: string) => `ForwardTo${pascalCase(name)}Queue`,
  endpointSecret: (name: string) => `ForwardTo${pascalCase(name)}Secret`,
};

/** The functions that work on the table, of which a receiver has at most one each. */
export const FUNCTION_NAMES = [
  'ingress',
  'consumer',
  'dead-letter',
  'sweeper',
  'operator',
  'retention',
  'digest',
  'closer',
  'fetcher',
] as const;

export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** Each is bundled from `lambdas/handlers/<name>.ts` to `dist/functions/<name>/`. Every endpoint has a forwarder. */
export const BUNDLE_NAMES = [...FUNCTION_NAMES, 'forwarder', 'console'] as const;

export type BundleName = (typeof BUNDLE_NAMES)[number];

/** The whole key must match, because the ending for `bank` is also that for `my-bank`. */
export function outputAt(outputs: Readonly<Record<string, string>>, ending: string): string | undefined {
  const anchor = Object.keys(outputs).find((key) => key.endsWith(OUTPUTS.operatorUrl));
  return anchor && outputs[anchor.slice(0, -OUTPUTS.operatorUrl.length) + ending];
}
