import { Duration } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, type IFunction, Function as LambdaFunction, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, type LogGroupProps } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { Setting } from '../lambdas/wiring/settings.ts';
import { acknowledge } from './checks.ts';
import { useOfEarlierKeys } from './encryption.ts';
import type { BundleName } from './names.ts';
import { packagePath } from './package-root.ts';
import type { Settings } from './props.ts';

/** Lambda gives CPU in proportion to memory, which is what the ingress needs it for. */
export const SIZES = {
  ingress: { memoryMb: 1024, timeoutSeconds: 5 },
  consumer: { memoryMb: 1024, timeoutSeconds: 180 },
  'dead-letter': { memoryMb: 256, timeoutSeconds: 30 },
  sweeper: { memoryMb: 1024, timeoutSeconds: 58 },
  // A whole core, for reports and previews.
  operator: { memoryMb: 1769, timeoutSeconds: 28 },
  retention: { memoryMb: 1024, timeoutSeconds: 900 },
  digest: { memoryMb: 1024, timeoutSeconds: 300 },
  // The most that a new account allows.
  closer: { memoryMb: 3008, timeoutSeconds: 900 },
  fetcher: { memoryMb: 1024, timeoutSeconds: 900 },
  forwarder: { memoryMb: 256, timeoutSeconds: 60 },
  console: { memoryMb: 256, timeoutSeconds: 10 },
} satisfies Record<BundleName, unknown>;

/** A variable that is undefined is left out. */
export type Environment = Partial<Record<Setting, string>>;

/** One function from its ready-made bundle, with a log group of its own and a role that starts with access to no data. */
export function bundledFunction(parent: Construct, id: string, name: BundleName, settings: Settings, env: Environment) {
  const scope = new Construct(parent, id);
  const logGroup = createLogGroup(scope, 'Logs', settings);
  const role = new Role(scope, 'Role', {
    assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
    inlinePolicies: { EarlierKeys: useOfEarlierKeys(scope) },
  });
  const reason =
    'Stored data may be under any earlier key. The role can use one only through the service that holds the data.';
  acknowledge(role.node.findChild('Resource'), 'IAM5', reason);
  logGroup.grantWrite(role);

  // The log format stays text, because Lambda's JSON format would wrap the EMF lines.
  const handler = new LambdaFunction(scope, 'Function', {
    description: `${settings.serviceName} ${name}`,
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    code: Code.fromAsset(packagePath('dist', 'functions', name)),
    handler: 'index.handler',
    memorySize: SIZES[name].memoryMb,
    timeout: Duration.seconds(SIZES[name].timeoutSeconds),
    environment: { SERVICE_NAME: settings.serviceName },
    logGroup,
    role,
  });
  for (const [key, value] of Object.entries(env)) if (value !== undefined) handler.addEnvironment(key, value);
  acknowledge(handler, 'L1', 'The runtime is pinned to the Node version that the tests run on.');
  return handler;
}

/** The construct that holds a function, its role and its logs. */
export const scopeOf = (handler: IFunction) => handler.node.scope as Construct;

export function allow(handler: IFunction, action: string, arn: string): void {
  handler.addToRolePolicy(new PolicyStatement({ actions: [action], resources: [arn] }));
}

export function createLogGroup(scope: Construct, id: string, settings: Settings, props?: LogGroupProps): LogGroup {
  const { logRetention: retention, removalPolicy, encryptionKey } = settings;
  return new LogGroup(scope, id, { retention, removalPolicy, encryptionKey, ...props });
}
