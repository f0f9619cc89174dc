import { basename } from 'node:path';
import type { BundleName } from '../lib/names.ts';
import { type AuthorizerPlan, jwtAuthorizer } from './jwt-authorizer.ts';
import type { ReadTemplate } from './template.ts';

type CfnFunction = { MemorySize: number; Timeout: number; Environment: { Variables: Record<string, string> } };
type CfnRoute = { RouteKey: string; Target: string; AuthorizationType: string } & Partial<WithJwt>;
type WithJwt = { AuthorizerId: string; AuthorizationScopes: string[] };
type CfnMapping = { EventSourceArn: string; FunctionName: string; BatchSize: number; FunctionResponseTypes?: string[] };
type CfnRule = { ScheduleExpression: string; Targets: { Arn: string }[] };

/** What the template says about the functions and what invokes them. */
export function blueprintOf({ all }: ReadTemplate) {
  const functions = all<CfnFunction>('AWS::Lambda::Function').map(({ id, metadata, ...lambda }) => {
    const folder = metadata['aws:asset:path'] ?? '';
    const [name, environment] = [basename(folder) as BundleName, lambda.Environment.Variables];
    return { id, name, folder, memoryMb: lambda.MemorySize, timeoutSeconds: lambda.Timeout, environment };
  });
  const nameOf = (id: string | undefined) => only(functions.filter((plan) => plan.id === id)).name;
  const queueAt = (arn: string) => ({ arn, url: only(all('AWS::SQS::Queue').filter((one) => one.arn === arn)).ref });

  const integrations = all<{ IntegrationUri: string }>('AWS::ApiGatewayV2::Integration');
  const authorizers = all<{ JwtConfiguration: AuthorizerPlan }>('AWS::ApiGatewayV2::Authorizer');
  const checks = new Map(authorizers.map(({ id, JwtConfiguration }) => [id, jwtAuthorizer(JwtConfiguration)]));
  const routes = all<CfnRoute>('AWS::ApiGatewayV2::Route').map((route) => ({
    key: route.RouteKey,
    pattern: patternOf(route.RouteKey),
    needsIam: route.AuthorizationType === 'AWS_IAM',
    checkToken: checks.get(route.AuthorizerId ?? ''),
    scopes: route.AuthorizationScopes ?? [],
    target: nameOf(integrations.find(({ id }) => route.Target === `integrations/${id}`)?.IntegrationUri),
  }));

  const queues = all<CfnMapping>('AWS::Lambda::EventSourceMapping').map((mapping) => ({
    ...queueAt(mapping.EventSourceArn),
    batchSize: mapping.BatchSize,
    reportsFailures: mapping.FunctionResponseTypes?.includes('ReportBatchItemFailures') ?? false,
    target: nameOf(mapping.FunctionName),
  }));

  const schedules = all<CfnRule>('AWS::Events::Rule').map((rule) => {
    const [, count, unit] = /^rate\((\d+) (minute|hour)s?\)$/.exec(rule.ScheduleExpression) ?? [];
    return { everyMs: Number(count) * (unit === 'hour' ? 3_600_000 : 60_000), target: nameOf(only(rule.Targets).Arn) };
  });

  // The one subscribed queue that no function reads.
  const unpolled = all<{ Protocol: string; Endpoint: string }>('AWS::SNS::Subscription')
    .filter(({ Protocol, Endpoint }) => Protocol === 'sqs' && !queues.some(({ arn }) => arn === Endpoint))
    .map(({ Endpoint }) => Endpoint);
  const subscriber = { ...queueAt(only([...new Set(unpolled)])), batchSize: 10, reportsFailures: false };

  return { functions, routes, queues, schedules, subscriber };
}

type Blueprint = ReturnType<typeof blueprintOf>;
export type FunctionPlan = Blueprint['functions'][number];
export type RoutePlan = Blueprint['routes'][number];
export type QueuePlan = Blueprint['subscriber'];

/** What a route's key matches, with a named group for each variable. */
function patternOf(key: string): RegExp {
  const pattern = key.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)').replace(/\{(\w+)\+\}/, '(?<$1>.*)');
  return new RegExp(`^${pattern}$`, 's');
}

function only<T>(items: T[]): T {
  const [item] = items;
  if (item === undefined || items.length > 1)
    throw new Error(`expected one match in the template, and found ${items.length}`);
  return item;
}
