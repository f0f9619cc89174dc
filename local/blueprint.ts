import { basename } from 'node:path';
import type { BundleName } from '../lib/names.ts';
import { type AuthorizerPlan, type JwtAuthorizer, jwtAuthorizer } from './jwt-authorizer.ts';
import type { ReadTemplate } from './template.ts';

export interface FunctionPlan {
  readonly name: BundleName;
  readonly folder: string;
  readonly memoryMb: number;
  readonly timeoutSeconds: number;
  readonly environment: Record<string, string>;
}

export interface RoutePlan {
  readonly key: string;
  /** What the key matches, with a named group for each variable. */
  readonly pattern: RegExp;
  readonly needsIam: boolean;
  readonly jwt?: { readonly authorizer: JwtAuthorizer; readonly scopes: readonly string[] };
  readonly target: BundleName;
}

export interface QueuePlan {
  readonly url: string;
  readonly arn: string;
  readonly batchSize: number;
  readonly reportsFailures: boolean;
}

interface RouteProperties {
  readonly RouteKey: string;
  readonly AuthorizationType: string;
  readonly AuthorizerId?: string;
  readonly AuthorizationScopes?: string[];
  readonly Target: string;
}

/** What the template says about the functions and what invokes them. */
export function blueprintOf(template: ReadTemplate) {
  const functions = template
    .all<{ MemorySize: number; Timeout: number; Environment: { Variables: Record<string, string> } }>(
      'AWS::Lambda::Function',
    )
    .map(({ id, metadata, MemorySize, Timeout, Environment }) => {
      const folder = metadata['aws:asset:path'] ?? '';
      const name = basename(folder) as BundleName;
      return { id, name, folder, memoryMb: MemorySize, timeoutSeconds: Timeout, environment: Environment.Variables };
    });
  const nameOf = (id: string | undefined) => only(functions.filter((plan) => plan.id === id)).name;
  const queueAt = (arn: string) => ({
    arn,
    url: only(template.all('AWS::SQS::Queue').filter((queue) => queue.arn === arn)).ref,
  });
  const integrations = template.all<{ IntegrationUri: string }>('AWS::ApiGatewayV2::Integration');

  const authorizers = new Map(
    template
      .all<{ JwtConfiguration: AuthorizerPlan }>('AWS::ApiGatewayV2::Authorizer')
      .map(({ id, JwtConfiguration }) => [id, jwtAuthorizer(JwtConfiguration)]),
  );

  const routes = template
    .all<RouteProperties>('AWS::ApiGatewayV2::Route')
    .map(({ RouteKey, AuthorizationType, AuthorizerId = '', AuthorizationScopes = [], Target }): RoutePlan => {
      const authorizer = authorizers.get(AuthorizerId);
      const pattern = RouteKey.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)').replace(/\{(\w+)\+\}/, '(?<$1>.*)');
      return {
        key: RouteKey,
        pattern: new RegExp(`^${pattern}$`, 's'),
        needsIam: AuthorizationType === 'AWS_IAM',
        jwt: authorizer && { authorizer, scopes: AuthorizationScopes },
        target: nameOf(integrations.find(({ id }) => Target === `integrations/${id}`)?.IntegrationUri),
      };
    });

  const queues = template
    .all<{ EventSourceArn: string; FunctionName: string; BatchSize: number; FunctionResponseTypes?: string[] }>(
      'AWS::Lambda::EventSourceMapping',
    )
    .map((mapping) => ({
      ...queueAt(mapping.EventSourceArn),
      batchSize: mapping.BatchSize,
      reportsFailures: mapping.FunctionResponseTypes?.includes('ReportBatchItemFailures') ?? false,
      target: nameOf(mapping.FunctionName),
    }));

  const schedules = template
    .all<{ ScheduleExpression: string; Targets: { Arn: string }[] }>('AWS::Events::Rule')
    .map((rule) => {
      const [, count, unit] = /^rate\((\d+) (minute|hour)s?\)$/.exec(rule.ScheduleExpression) ?? [];
      return {
        everyMs: Number(count) * (unit === 'hour' ? 3_600_000 : 60_000),
        target: nameOf(only(rule.Targets).Arn),
      };
    });

  const subscriptions = template.all<{ Protocol: string; Endpoint: string }>('AWS::SNS::Subscription');
  const unpolled = subscriptions.filter(
    ({ Protocol, Endpoint }) => Protocol === 'sqs' && !queues.some(({ arn }) => arn === Endpoint),
  );
  const subscriber: QueuePlan = {
    ...queueAt(only([...new Set(unpolled.map(({ Endpoint }) => Endpoint))])),
    batchSize: 10,
    reportsFailures: false,
  };

  return { functions, routes, queues, schedules, subscriber };
}

function only<T>(items: T[]): T {
  const [item] = items;
  if (item === undefined || items.length > 1)
    throw new Error(`expected one match in the template, and found ${items.length}`);
  return item;
}
