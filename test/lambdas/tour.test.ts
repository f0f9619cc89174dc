import { readFileSync } from 'node:fs';
import { Duration } from 'aws-cdk-lib';
import { afterAll, describe, expect, test } from 'vitest';
import { deniedCalls, distinctCalls, isAllowed, statementsOf } from '../support/policies.ts';
import { API_TOKEN, CONFIDENTIAL, tour } from '../support/tour.ts';
import { createWorld, FETCHING } from '../support/world.ts';

// What the template promises, held against what the functions really call and log.

const world = await createWorld({
  ...FETCHING,
  retention: Duration.days(1),
  silenceAlarmAfter: Duration.hours(6),
  digestEmail: 'finance@example.com',
});
afterAll(world.stop);
const tokens = ['veflow', 'billing_interface'].map(world.tokenOf);
await tour(world);
const { template } = world;

describe('permissions', () => {
  const statements = statementsOf(template);
  const calls = distinctCalls(world.boundary.calls);
  /** Lambda itself uses these, to write the log and to poll the queue. */
  const isForLambda = (action, resource) =>
    /^logs:|^sqs:(Receive|Delete)Message|^sqs:GetQueue/.test(action) ||
    (action === 'sqs:ChangeMessageVisibility' && /DeadLetters|Closes|Fetcher/.test(resource));

  test('allow every call that is made', async () => {
    expect(await deniedCalls(statements, calls)).toEqual([]);
  });

  test.each(Object.keys(statements))('of the %s are each needed: without any one, a call is denied', async (name) => {
    const grants = statements[name].flatMap(({ Action, Resource, ...rest }) =>
      [Action]
        .flat()
        .flatMap((action) => [Resource].flat().map((resource) => ({ ...rest, Action: action, Resource: resource }))),
    );
    const unneeded = [];
    for (const grant of grants.filter(({ Action, Resource }) => !isForLambda(Action, Resource))) {
      const own = world.boundary.calls.filter((call) => call.function === name && call.action === grant.Action);
      const denied = await deniedCalls({ [name]: grants.filter((other) => other !== grant) }, own);
      if (denied.length === 0) unneeded.push(`${grant.Action} on ${grant.Resource}`);
    }
    expect(unneeded).toEqual([]);
  });

  test("let only the fetcher read the token of VeFlow's API, which it stores nowhere", async () => {
    const read = { action: 'secretsmanager:GetSecretValue', resource: world.secretOf('veflow_api') };
    for (const [name, own] of Object.entries(statements))
      expect(await isAllowed(own, read), name).toBe(name === 'fetcher');
    const sent = world.boundary.calls.filter((call) => call.function === 'fetcher').map(({ input }) => input);
    expect(JSON.stringify(sent)).toContain('the answer quotes the token');
    expect(JSON.stringify(sent)).not.toContain(API_TOKEN);
    expect((await world.api.list('/webhooks', { resource: 'contracts/echo' })).items).toEqual([]);
  });

  test('do not let the ingress delete anything, or write a contract', async () => {
    const [table, bucket] = ['AWS::DynamoDB::GlobalTable', 'AWS::S3::Bucket'].map((type) => template.all(type)[0].arn);
    const onItem = (action, key) => ({
      action: `dynamodb:${action}`,
      resource: table,
      context: { 'dynamodb:LeadingKeys': [key] },
    });
    expect(await isAllowed(statements.ingress, onItem('PutItem', 'webhook#veflow#1'))).toBe(true);
    for (const call of [
      ...['PutItem', 'UpdateItem', 'BatchWriteItem'].map((action) => onItem(action, 'contracts/c1')),
      ...['DeleteItem', 'BatchWriteItem'].map((action) => onItem(action, 'webhook#veflow#1')),
      ...['bodies', 'parked'].map((prefix) => ({ action: 's3:DeleteObject', resource: `${bucket}/${prefix}/x` })),
      { action: 'sqs:DeleteMessage', resource: world.blueprint.queues[0].arn },
    ]) {
      expect(await isAllowed(statements.ingress, call), call.action).toBe(false);
    }
  });
});

describe('monitoring', () => {
  const { widgets } = JSON.parse(template.all('AWS::CloudWatch::Dashboard')[0].DashboardBody);
  const alarms = template.all('AWS::CloudWatch::Alarm');
  const identity = (namespace, name, pairs) =>
    [namespace, name, ...pairs.map((pair) => pair.join('=')).sort()].join(' ');

  test('uses only custom metrics that are emitted, with those dimensions, and uses them all', () => {
    const emitted = world.logs().flatMap((line) =>
      (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions, Metrics }) =>
        Metrics.flatMap(({ Name }) =>
          Dimensions.map((names) =>
            identity(
              Namespace,
              Name,
              names.map((name) => [name, line[name]]),
            ),
          ),
        ),
      ),
    );
    const filtered = template
      .all('AWS::Logs::MetricFilter')
      .map(({ MetricTransformations: [made] }) => identity(made.MetricNamespace, made.MetricName, []));
    const graphed = widgets
      .flatMap(({ properties }) => properties.metrics ?? [])
      .map(([namespace, name, ...rest]) =>
        identity(
          namespace,
          name,
          rest.slice(0, -1).flatMap((key, index) => (index % 2 ? [] : [[key, rest[index + 1]]])),
        ),
      );
    const alarmed = alarms
      .flatMap((alarm) => alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? alarm)
      .map(({ Namespace, MetricName, Dimensions = [] }) =>
        identity(
          Namespace,
          MetricName,
          Dimensions.map(({ Name, Value }) => [Name, Value]),
        ),
      );
    const used = [...graphed, ...alarmed].filter((metric) => !metric.startsWith('AWS/'));
    expect(new Set(used)).toEqual(new Set([...emitted, ...filtered]));
  });

  test('puts the failures and discrepancies first, from log fields that the consumer and the dead-letter handler both write', () => {
    expect(widgets.filter(({ y }) => y === 0).map(({ properties }) => properties.title)).toEqual([
      'FAILED right now',
      'Open discrepancies',
      'New failures',
    ]);
    const { query } = widgets.find(({ type }) => type === 'log').properties;
    const [, message, fields] = /filter message = "(.+)"\s*\| fields @timestamp, (.+)/.exec(query);
    const lines = world.logs().filter((line) => line.message === message);
    expect(new Set(lines.map(({ source }) => source))).toEqual(new Set(['consumer', 'dead-letter']));
    expect(query).toMatch(/SOURCE '\w+ConsumerLogs\w+' \| SOURCE '\w+DeadLetterLogs\w+'/);
    expect(fields.split(', ')).toEqual(expect.arrayContaining(['webhookId', 'resource', 'error']));
    for (const written of Map.groupBy(lines, ({ source }) => source).values()) {
      expect(written.flatMap(Object.keys)).toEqual(expect.arrayContaining(fields.split(', ')));
    }
  });

  test('counts refusals of deliveries alone, by fields that the access log has', () => {
    const format = JSON.parse(template.all('AWS::ApiGatewayV2::Stage')[0].AccessLogSettings.Format);
    expect(template.all('AWS::Logs::MetricFilter')[0].FilterPattern).toBe(
      '{ (($.status = "413") || ($.status = "429")) && (($.route = "POST /webhook/*") || ($.route = "POST /{proxy+}") || ($.route = "POST /") || ($.route = "-")) }',
    );
    expect(format).toMatchObject({ status: '$context.status', route: '$context.routeKey' });
  });

  test('keeps the FAILED alarm up for as long as the count is, and through a missed sweep', () => {
    const alarm = alarms.find(({ id }) => id.includes('FailedWebhooks'));
    expect(alarm).toMatchObject({
      Threshold: 1,
      ComparisonOperator: 'GreaterThanOrEqualToThreshold',
      TreatMissingData: 'ignore',
    });
    expect(world.metric('FailedWebhooks').at(-1)).toBe(world.metric('Failures').length);
  });

  test('has one section of the runbook for each alarm', () => {
    const sections = readFileSync('docs/runbook.md', 'utf8').match(/(?<=^### ).+/gm);
    const named = alarms.map(({ AlarmDescription }) => /runbook\.md#(.+)/.exec(AlarmDescription)[1]);
    expect(new Set(named)).toEqual(new Set(sections.map((section) => section.toLowerCase().replaceAll(' ', '-'))));
  });
});

describe('logs', () => {
  test('never hold a token or a payload, on error paths either', () => {
    const text = JSON.stringify(world.boundary.logs);
    for (const secret of [CONFIDENTIAL.slice(0, 8), 'Adquirente', API_TOKEN, ...tokens])
      expect(text).not.toContain(secret);
    const errorPaths = [
      'delivery refused',
      'could not read the token',
      'invocation failed',
      'attempt failed',
      'dropped an unreadable message',
      'contract not checked',
    ];
    expect(world.logs().map(({ message }) => message)).toEqual(expect.arrayContaining(errorPaths));
  });

  test('carry the webhookId wherever there is one', () => {
    const aboutOne = world.logs().filter(({ message = '' }) => /^webhook |recorded$|^parking|sweeper/.test(message));
    expect(aboutOne.length).toBeGreaterThan(50);
    expect(aboutOne.filter(({ webhookId }) => !webhookId)).toEqual([]);
  });
});
