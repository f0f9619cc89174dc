import { Duration, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, type LogGroupProps } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { Setting } from '../lambdas/wiring/settings.ts';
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

export interface BundledFunctionProps {
  readonly name: BundleName;
  readonly settings: Settings;
  readonly environment: Partial<Record<Setting, string>>;
}

/** One function from its ready-made bundle, with a log group of its own and a role that starts with access to no data. */
export class BundledFunction extends Construct {
  readonly handler: LambdaFunction;
  readonly logs: LogGroup;

  constructor(scope: Construct, id: string, { name, settings, environment }: BundledFunctionProps) {
    super(scope, id);
    this.logs = createLogGroup(this, 'Logs', settings);
    const role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
      inlinePolicies: { EarlierKeys: useOfEarlierKeys(this) },
    });
    Validations.of(role.node.findChild('Resource')).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason:
        'Stored data may be under any earlier key. The role can use one only through the service that holds the data.',
    });
    this.logs.grantWrite(role);

    // The log format stays text, because Lambda's JSON format would wrap the EMF lines.
    this.handler = new LambdaFunction(this, 'Function', {
      description: `${settings.serviceName} ${name}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(packagePath('dist', 'functions', name)),
      handler: 'index.handler',
      memorySize: SIZES[name].memoryMb,
      timeout: Duration.seconds(SIZES[name].timeoutSeconds),
      environment,
      logGroup: this.logs,
      role,
    });
    Validations.of(this.handler).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'The runtime is pinned to the Node version that the tests run on.',
    });
  }
}

export function createLogGroup(scope: Construct, id: string, settings: Settings, props?: LogGroupProps): LogGroup {
  const { logRetention: retention, removalPolicy, encryptionKey } = settings;
  return new LogGroup(scope, id, { retention, removalPolicy, encryptionKey, ...props });
}
