import { readFileSync } from 'node:fs';
import { Template } from 'aws-cdk-lib/assertions';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { describe, expect, test } from 'vitest';
import { stackFromContext } from '../../lib/context.ts';
import { useStacks } from '../support/stacks.ts';

// Each fixture is what that release synthesised for this same app, cut down to what holds data or is known to others.
const releasedAs = (version) => JSON.parse(readFileSync(`test/lib/template-${version}.json`, 'utf8'));
const { newApp } = useStacks();

const TABLE = 'AWS::DynamoDB::GlobalTable';

/** What may differ. CloudFormation changes each of these in place. */
const MAY_CHANGE = {
  [TABLE]: ['AttributeDefinitions', 'GlobalSecondaryIndexes', 'Replicas'],
  'AWS::SNS::Subscription': ['RedrivePolicy'],
  'AWS::SQS::Queue': ['MessageRetentionPeriod', 'VisibilityTimeout'],
};

const lasting = ({ Type, Properties = {}, DeletionPolicy, UpdateReplacePolicy }) => ({
  Type,
  DeletionPolicy,
  UpdateReplacePolicy,
  Properties: Object.fromEntries(Object.entries(Properties).filter(([name]) => !MAY_CHANGE[Type]?.includes(name))),
});

function templateWith(context) {
  const stack = stackFromContext(newApp(context));
  stack.receiver.subscribe(new Queue(stack, 'Settlements', { fifo: true }), 'ur.settled');
  stack.receiver.forward('Erp', { url: 'https://erp.example.com' });
  return Template.fromStack(stack).toJSON();
}

const FLAGS = JSON.parse(readFileSync('cdk.json', 'utf8')).context;
const TEMPLATES = {
  'no feature flags': templateWith({}),
  'the flags of cdk.json, and senders': templateWith({ ...FLAGS, senders: 'examples/senders.json' }),
};

describe.each(
  ['0.1.0', '0.2.0', '0.3.0', '0.4.0'].flatMap((version) => Object.keys(TEMPLATES).map((name) => [version, name])),
)('from %s, with %s', (version, name) => {
  const released = releasedAs(version);
  const { Resources, Outputs } = TEMPLATES[name];
  const before = Object.entries(released.Resources);
  const hasOldAccessLog = version < '0.3.0';
  const isAccessLog = ([id]) => id.includes('AccessLogs') && hasOldAccessLog;

  test.each(before.filter((entry) => !isAccessLog(entry)))('%s is not replaced', (id, resource) => {
    expect(lasting(Resources[id])).toEqual(lasting(resource));
  });

  test.runIf(hasOldAccessLog)(
    'the old access log group is kept, and a rollback leaves no name that a second try needs',
    () => {
      const [oldId, old] = before.find(isAccessLog);
      expect([Resources[oldId], old.DeletionPolicy]).toEqual([undefined, expect.stringMatching(/^Retain/)]);

      const named = Object.entries(Resources).filter(
        ([, { Properties }]) => Properties?.LogGroupName && !Properties.FilterPattern,
      );
      expect(named.map(([id, { DeletionPolicy }]) => [id in released.Resources, DeletionPolicy])).toEqual([
        [false, 'RetainExceptOnCreate'],
      ]);
      // 0.2.0 took this name, and so did any upgrade to it that was rolled back.
      expect(JSON.stringify(named)).not.toContain('/access-');
    },
  );

  test.each(before.filter(([, { Type }]) => Type === TABLE))(
    '%s gains one index in each deploy, and none after 0.4.0',
    (id, { Properties: was }) => {
      const now = Resources[id].Properties;
      expect(now.AttributeDefinitions).toEqual(expect.arrayContaining(was.AttributeDefinitions));
      expect(now.GlobalSecondaryIndexes).toEqual(expect.arrayContaining(was.GlobalSecondaryIndexes));
      // A deploy can add only one, so 0.1.0 is upgraded by way of 0.3.0.
      const deploys = version === '0.1.0' ? [was, releasedAs('0.3.0').Resources[id].Properties, now] : [was, now];
      const counts = deploys.map(({ GlobalSecondaryIndexes }) => GlobalSecondaryIndexes.length);
      expect(counts.slice(1).map((count, place) => count - counts[place])).toEqual(
        { '0.1.0': [1, 1], '0.4.0': [0] }[version] ?? [1],
      );
      const replicasOf = ({ Replicas }) => Replicas.map(({ GlobalSecondaryIndexes: _, ...replica }) => replica);
      expect(replicasOf(now)).toEqual(replicasOf(was));
    },
  );

  test('every output is still there', () => {
    expect(Object.keys(Outputs)).toEqual(expect.arrayContaining(released.Outputs));
  });
});
