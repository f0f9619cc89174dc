import { Stack } from 'aws-cdk-lib';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Role, User } from 'aws-cdk-lib/aws-iam';
import { CfnKey, Key } from 'aws-cdk-lib/aws-kms';
import { AwsSolutionsChecks } from 'cdk-nag';
import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { stackFromContext } from '../../lib/context.ts';
import { WebhookReceiver } from '../../lib/index.ts';
import { LOCAL_ACCOUNT, LOCAL_REGION } from '../../local/local-aws.ts';
import { readTemplate } from '../../local/template.ts';
import { isAllowed } from '../support/policies.ts';
import { propertiesIn, useStacks } from '../support/stacks.ts';

const { newApp, newStack } = useStacks();

const stack = newStack({}, { env: { account: LOCAL_ACCOUNT, region: LOCAL_REGION } });
const receiver = new WebhookReceiver(stack, 'Receiver', {
  console: true,
  encryptionKey: new Key(stack, 'Key', { enableKeyRotation: true }),
});
const roleIn = (scope, id) => new Role(scope, id, { assumedBy: new AccountRootPrincipal() });
receiver.grantRead(new User(stack, 'Reader'));
receiver.grantOperate(roleIn(stack, 'OnCall'));
receiver.grantManageUsers(roleIn(stack, 'Admin'));
const both = roleIn(new Stack(stack.node.root, 'Other', { env: stack.env }), 'Both');
receiver.grantRead(both);
receiver.grantOperate(both);
const template = Template.fromStack(stack);
const resolved = readTemplate(template.toJSON());
const policies = [...resolved.all('AWS::IAM::ManagedPolicy'), ...resolved.all('AWS::IAM::Policy')];
const policyOf = (name) => policies.find(({ id }) => id.startsWith(name)).PolicyDocument;

describe('IAM', () => {
  test('lets a reader ask for a draft and call each GET but those for exact bytes, and an operator call every route', async () => {
    const routes = resolved.all('AWS::ApiGatewayV2::Route').filter((route) => route.AuthorizationType === 'AWS_IAM');
    expect(routes.length).toBeGreaterThan(30);
    for (const { RouteKey, ApiId } of routes) {
      // An id may be any text, such as a method's name.
      const path = RouteKey.replace(' ', '')
        .replace('{webhookId}', v7())
        .replace(/\{\w+\}/g, 'GET');
      const call = {
        action: 'execute-api:Invoke',
        resource: `arn:aws:execute-api:${LOCAL_REGION}:${LOCAL_ACCOUNT}:${ApiId}/$default/${path}`,
      };
      const allowed = await Promise.all(['Reader', 'OnCall'].map((name) => isAllowed(policyOf(name).Statement, call)));
      expect(allowed, RouteKey).toEqual([
        !/^POST (?!\/drafts|\/extracts)|\/payload$|statements.*\/file$|\/repeats\//.test(RouteKey),
        true,
      ]);
    }
  });

  test('passes cdk-nag, in any stack', () => {
    expect(new AwsSolutionsChecks().validateScope(stack.node.root).violations).toEqual([]);
  });

  test("lets another account's operator use the key of an endpoint's queue", () => {
    const home = newStack({}, { env: stack.env });
    const away = new Stack(home.node.root, 'Away', { env: { account: '222222222222', region: LOCAL_REGION } });
    const own = new WebhookReceiver(home, 'Receiver', { encryptionKey: new Key(home, 'Key') });
    own.forward('Before', { url: 'https://erp.example.com/' });
    own.grantOperate(new Role(away, 'OnCall', { assumedBy: new AccountRootPrincipal(), roleName: 'OnCall' }));
    own.forward('After', { url: 'https://erp.example.com/' });
    const [key] = home.node.findAll().filter((node) => node instanceof CfnKey);
    expect(JSON.stringify(home.resolve(key.keyPolicy))).toContain(':iam::222222222222:');
  });

  test('can be given to roles by the context, under a name that no other stage has', () => {
    const arn = (name) => `arn:aws:iam::123456789012:role/teams/${name}`;
    const context = { readerRoleArns: `${arn('Finance')},${arn('OnCall')}`, operatorRoleArns: [arn('OnCall')] };
    const own = Template.fromStack(stackFromContext(newApp(context)));
    const policies = propertiesIn(own, 'AWS::IAM::Policy').filter(({ Roles }) => typeof Roles[0] === 'string');
    expect(policies.map((policy) => [policy.Roles, JSON.stringify(policy).includes('/POST/*')])).toEqual([
      [['Finance'], false],
      [['OnCall'], true],
    ]);
    expect(JSON.stringify(policies[0].PolicyName)).toContain('"Ref":"WebhooksGatewayApi');
    const inItsAccount = { Assertions: [{ Assert: { 'Fn::Equals': [{ Ref: 'AWS::AccountId' }, '123456789012'] } }] };
    expect(own.toJSON().Rules).toMatchObject({ AccountOfRoleFinance: inItsAccount, AccountOfRoleOnCall: inItsAccount });
  });
});

describe('the console', () => {
  test('has a pool that nobody can join by themselves, that asks for a second factor, and that outlives the stack', () => {
    template.hasResource('AWS::Cognito::UserPool', {
      DeletionPolicy: 'Retain',
      Properties: {
        AdminCreateUserConfig: { AllowAdminCreateUserOnly: true },
        MfaConfiguration: 'ON',
        EnabledMfas: ['SOFTWARE_TOKEN_MFA'],
        DeletionProtection: 'ACTIVE',
        UsernameAttributes: Match.absent(),
      },
    });
    expect(propertiesIn(template, 'AWS::Cognito::UserPoolGroup').map(({ GroupName }) => GroupName)).toEqual([
      'viewer',
      'operator',
    ]);
    const url = resolved.outputs.ReceiverConsoleUrl;
    expect(resolved.all('AWS::Cognito::UserPoolClient')).toMatchObject([
      { AllowedOAuthFlows: ['code'], AccessTokenValidity: 15, CallbackURLs: [url], LogoutURLs: [url] },
    ]);
    expect(resolved.all('AWS::S3::Bucket')[0].CorsConfiguration.CorsRules).toEqual([
      { AllowedMethods: ['GET'], AllowedOrigins: [url.replace('/console/', '')] },
    ]);
  });

  test("has a low throttle of its own on each of its routes, and leaves the others' as it is", () => {
    const [{ RouteSettings }] = propertiesIn(template, 'AWS::ApiGatewayV2::Stage');
    const own = propertiesIn(template, 'AWS::ApiGatewayV2::Route').filter(({ RouteKey }) =>
      /console|^GET \/(\{proxy|$)/.test(RouteKey),
    );
    expect(Object.keys(RouteSettings)).toContain('GET /');
    expect(RouteSettings).toEqual(
      Object.fromEntries(own.map(({ RouteKey }) => [RouteKey, { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100 }])),
    );
  });

  test("trusts the company's own provider instead, and then makes no pool", () => {
    const provider = {
      issuer: 'https://id.example.com/',
      clientId: 'c',
      audience: 'a',
      scope: 'api://a/use',
      groupsClaim: 'roles',
      groups: { operator: ['Card treasury'] },
    };
    const own = Template.fromStack(stackFromContext(newApp({ console: JSON.stringify(provider) })));
    own.resourceCountIs('AWS::Cognito::UserPool', 0);
    own.hasResourceProperties('AWS::ApiGatewayV2::Authorizer', {
      JwtConfiguration: { Issuer: provider.issuer, Audience: ['a'] },
    });
    own.hasResourceProperties('AWS::ApiGatewayV2::Route', { AuthorizationScopes: ['api://a/use', 'use'] });
    own.hasResourceProperties('AWS::Lambda::Function', {
      Environment: { Variables: { SIGN_IN_GROUPS: '{"claim":"roles","names":{"operator":["Card treasury"]}}' } },
    });
    expect(JSON.stringify(own)).toContain('openid api://a/use');
  });
});

test("a customer's key covers the alarm topic, and lets CloudWatch use it", () => {
  template.allResourcesProperties('AWS::SNS::Topic', {
    KmsMasterKeyId: { 'Fn::GetAtt': [Match.stringLikeRegexp('^Key'), 'Arn'] },
  });
  expect(propertiesIn(template, 'AWS::KMS::Key')[0].KeyPolicy.Statement).toContainEqual(
    expect.objectContaining({
      Principal: { Service: 'cloudwatch.amazonaws.com' },
      Action: ['kms:Decrypt', 'kms:GenerateDataKey*'],
    }),
  );
});
