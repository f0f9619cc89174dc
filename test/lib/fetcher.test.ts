import { Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Role } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { expect, test } from 'vitest';
import { WebhookReceiver } from '../../lib/index.ts';
import { propertiesIn, useStacks } from '../support/stacks.ts';

const { newStack } = useStacks();
const contract = 'https://api.example.com/contratos/{id}';

function templateWith(veflowApi) {
  const stack = newStack({}, { env: { account: '123456789012', region: 'sa-east-1' } });
  const receiver = new WebhookReceiver(stack, 'Webhooks', {
    veflowApi,
    digestEmail: 'finance@example.com',
    encryptionKey: new Key(stack, 'Key'),
    providers: ['veflow'],
    existingTokens: {
      veflow: Secret.fromSecretCompleteArn(
        stack,
        'Old',
        'arn:aws:secretsmanager:sa-east-1:123456789012:secret:old-AbCdEf',
      ),
    },
  });
  const admin = new Role(stack, 'Admin', { assumedBy: new AccountRootPrincipal() });
  for (const grant of ['grantRead', 'grantOperate', 'grantManageTokens']) receiver[grant](admin);
  return Template.fromStack(stack);
}
const [plain, asking] = [undefined, { contract }].map(templateWith);
const idsOf = (template) => Object.keys(template.toJSON().Resources).filter((id) => id.startsWith('Webhooks'));

test('a stack without the setting has nothing of the fetcher, and the setting adds nothing else', () => {
  expect(JSON.stringify(plain.toJSON())).not.toMatch(/fetcher|VEFLOW_API|ASKS_VEFLOW|FETCHES_|UncheckedBook/i);
  expect(idsOf(asking).filter((id) => !id.startsWith('WebhooksFetcher'))).toEqual(idsOf(plain));
});

test("the digest's schedule keeps the logical ids of 0.4.0", () => {
  expect(idsOf(plain).filter((id) => id.startsWith('WebhooksDigestSchedule'))).toEqual([
    'WebhooksDigestSchedulerRole4FA845F5',
    'WebhooksDigestSchedulerRoleDefaultPolicyEA2019CB',
    'WebhooksDigestSchedule9B891175',
  ]);
});

test("the token starts empty, under the customer's key, and only the fetcher may read it", () => {
  const [id, secret] = Object.entries(asking.findResources('AWS::SecretsManager::Secret')).find(([id]) =>
    id.includes('Fetcher'),
  );
  expect(Object.keys(secret.Properties)).toEqual(['Description', 'KmsKeyId']);
  const statements = propertiesIn(asking, 'AWS::IAM::Policy').flatMap(({ Roles, PolicyDocument }) =>
    PolicyDocument.Statement.map((one) => ({ ...one, who: /Admin|Fetcher|Operator|$/.exec(Roles[0].Ref)[0] })),
  );
  const allowedOn = (pattern) =>
    statements
      .filter(({ Resource }) => pattern.test(JSON.stringify(Resource)))
      .map(({ who, Action }) => `${who} ${Action}`);
  expect(allowedOn(new RegExp(`${id}|^"\\*"$`)).sort()).toEqual([
    'Admin secretsmanager:PutSecretValue',
    'Fetcher secretsmanager:DescribeSecret',
    'Fetcher secretsmanager:GetSecretValue',
    'Operator secretsmanager:DescribeSecret',
  ]);
  expect(allowedOn(/"Key\w{8}"/)).toEqual(
    expect.arrayContaining(['Admin', 'Fetcher'].map((who) => `${who} kms:Decrypt,kms:GenerateDataKey`)),
  );
});

test('its alarm is on the dashboard, and stays up through a missed sweep', () => {
  const [[id, { Properties }]] = Object.entries(
    asking.findResources('AWS::CloudWatch::Alarm', { Properties: { MetricName: 'UncheckedBook' } }),
  );
  expect(Properties).toMatchObject({ Statistic: 'Maximum', Threshold: 1, TreatMissingData: 'ignore' });
  expect(JSON.stringify(propertiesIn(asking, 'AWS::CloudWatch::Dashboard'))).toContain(id);
});

test.each([
  [{}, 'veflowApi.contract: the URL must be an https:// one'],
  [{ contract: 'http://127.0.0.1:4000/{id}' }, 'must be an https:// one'],
  [{ contract: 'https://me:secret@api.example.com/{id}' }, 'must not hold a user or a password'],
  [{ contract: 'https://{id}.example.com/' }, 'its path or query must have {id}'],
  [{ contract: 'https://api.example.com/#{id}' }, 'its path or query must have {id}'],
  [{ contract, urs: `${contract}?pagina={pagina}` }, 'veflowApi.urs: its path or query must have {id} and {page}'],
  [{ contract, token: 't' }, 'veflowApi has no prop "token"'],
  [{ contract, headers: 'x-fund: 7' }, 'veflowApi.headers must be an object'],
  [{ contract, headers: { Authorization: 'Bearer t' } }, 'that the stack does not set itself'],
  [{ contract, headers: { 'x-fund': '7\r\nx-other: 8' } }, 'one line of ASCII'],
  [{ contract, headers: { 'x-fund': 'x'.repeat(3000) } }, "more than fits in a function's environment of 4 KB"],
])('bad setting %# stops the synth', (veflowApi, message) => {
  expect(() => new WebhookReceiver(newStack({ veflowApi }), 'Webhooks')).toThrow(message);
});
