import { Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Group, Role, User } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { expect, test } from 'vitest';
import { WebhookReceiver } from '../../lib/index.ts';
import { useStacks } from '../support/stacks.ts';

// A large deployment, with the longest names, against AWS's default quotas.

const [account, region] = ['123456789012', 'ap-southeast-2'];
const STACK_NAME = `veflow-webhooks-${'s'.repeat(30)}`;
const numbered = (count, name) => Array.from({ length: count }, (_, place) => `${name}${place}`);

const stack = useStacks().newStack({}, { env: { account, region } });
const receiver = new WebhookReceiver(stack, 'Webhooks', {
  console: true,
  veflowApi: { contract: 'https://api.example.com/{id}' },
  digestEmail: 'finance@example.com',
  encryptionKey: new Key(stack, 'Key'),
  senders: Object.fromEntries(numbered(8, 'a-long-sender').map((name) => [name, { auth: { type: 'token' } }])),
});
const grantees = [
  new User(stack, 'User'),
  new Group(stack, 'Group'),
  new Role(stack, 'Role', { assumedBy: new AccountRootPrincipal() }),
  User.fromUserName(stack, 'ImportedUser', 'on-call'),
];
for (const grant of ['grantRead', 'grantOperate', 'grantManageTokens', 'grantManageUsers'])
  for (const grantee of grantees) receiver[grant](grantee);
for (const name of numbered(5, 'a-long-endpoint')) receiver.forward(name, { url: 'https://erp.example.com/' });
const template = Template.fromStack(stack).toJSON();

const UUID = '0d2f6d0e-1111-4222-8333-444455556666';
const arn = (service, rest) => `arn:aws:${service}:${region}:${account}:${rest}`;
/** CloudFormation names a resource after the stack and the logical id, with an ending of its own. */
const generated = (id, most) => `${STACK_NAME}-${id}-A1B2C3D4E5F6`.slice(0, most);
const DEPLOYED = {
  'AWS::Partition': () => 'aws',
  'AWS::StackId': () => arn('cloudformation', `stack/${STACK_NAME}/${UUID}`),
  'AWS::ApiGatewayV2::Api': () => 'a1b2c3d4e5',
  'AWS::Cognito::UserPool': () => arn('cognito-idp', `userpool/${region}_A1b2C3d4E`),
  'AWS::KMS::Key': () => arn('kms', `key/${UUID}`),
  'AWS::SecretsManager::Secret': (id) => arn('secretsmanager', `secret:${generated(id, 256)}-AbCdEf`),
  'AWS::SNS::Topic': (id) => arn('sns', generated(id, 256)),
  'AWS::SQS::Queue': (id) => arn('sqs', generated(id, 80)),
};

function deployed(value) {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(deployed);
  const id = value.Ref ?? value['Fn::GetAtt']?.[0];
  if (id) return DEPLOYED[template.Resources[id]?.Type ?? id](id);
  if (value['Fn::Join']) return deployed(value['Fn::Join'][1]).join(value['Fn::Join'][0]);
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, deployed(child)]));
}

const all = (type) => Object.entries(template.Resources).filter(([, { Type }]) => Type === type);
const policiesOf = (name, type) =>
  all(type).flatMap(([id, { Properties }]) =>
    id.startsWith(name) ? JSON.stringify(deployed(Properties.PolicyDocument)) : [],
  );

test.each([
  ['User', 2048],
  ['ImportedUser', 2048],
  ['Group', 5120],
  ['Role', 10_240],
])('every grant together fits the policies of a %s', (name, inlineLimit) => {
  const [inline, managed] = ['AWS::IAM::Policy', 'AWS::IAM::ManagedPolicy'].map((type) => policiesOf(name, type));
  expect(inline.join('').length).toBeLessThanOrEqual(inlineLimit);
  expect(managed.length).toBeLessThanOrEqual(1);
  expect(managed.join('').length).toBeLessThanOrEqual(6144);

  const granted = [...inline, ...managed].join('');
  for (const action of ['execute-api:Invoke', 'sqs:SendMessage', 'PutSecretValue', 'AdminCreateUser', 'kms:Decrypt'])
    expect(granted).toContain(action);
});

test('the routes fit an API, and the resources and outputs a stack', () => {
  expect(all('AWS::ApiGatewayV2::Route').length).toBeLessThanOrEqual(300);
  expect(Object.keys(template.Resources).length).toBeLessThanOrEqual(500);
  expect(Object.keys(template.Outputs).length).toBeLessThanOrEqual(200);
  expect(JSON.stringify(template, null, 1).length).toBeLessThanOrEqual(1_000_000);
});
