import { Aws, Duration, Fn } from 'aws-cdk-lib';
import {
  AccountRecovery,
  CfnManagedLoginBranding,
  FeaturePlan,
  ManagedLoginVersion,
  Mfa,
  OAuthScope,
  UserPool,
} from 'aws-cdk-lib/aws-cognito';
import { Construct } from 'constructs';
import { ROLES } from '../../domain/api/route.ts';
import { acknowledge } from '../checks.ts';
import type { Settings } from '../props.ts';

/** The people who may sign in, in Cognito. Changing a construct id here replaces the pool. */
export function createPeople(parent: Construct, settings: Settings, pageUrl: string) {
  const scope = new Construct(parent, 'People');
  const { serviceName, removalPolicy, isDisposable } = settings;
  const pool = new UserPool(scope, 'Pool', {
    userPoolName: serviceName,
    featurePlan: FeaturePlan.ESSENTIALS,
    selfSignUpEnabled: false,
    // An access token has no e-mail address, so the address is the user name, and the trail can show it.
    signInAliases: { username: true },
    signInCaseSensitive: false,
    standardAttributes: { email: { required: true } },
    accountRecovery: AccountRecovery.EMAIL_ONLY,
    mfa: Mfa.REQUIRED,
    mfaSecondFactor: { otp: true, sms: false },
    passwordPolicy: {
      minLength: 12,
      requireLowercase: true,
      requireUppercase: true,
      requireDigits: true,
      requireSymbols: true,
    },
    userInvitation: {
      emailSubject: serviceName,
      emailBody: `${pageUrl}<br><br>Usuário / User name: {username}<br>Senha temporária / Temporary password: {####}`,
    },
    deletionProtection: !isDisposable,
    removalPolicy,
  });
  const reason = 'An administrator adds each person, and each has a second factor. The Plus plan has no free tier.';
  acknowledge(pool, 'COG8', reason);
  for (const groupName of ROLES) pool.addGroup(groupName, { groupName }).applyRemovalPolicy(removalPolicy);

  // A prefix must be unique among all accounts, and a stage's name may hold a word that Cognito reserves.
  pool.addDomain('Domain', {
    cognitoDomain: { domainPrefix: `veflow-${Fn.select(2, Fn.split('/', Aws.STACK_ID))}` },
    managedLoginVersion: ManagedLoginVersion.NEWER_MANAGED_LOGIN,
  });
  const { userPoolClientId: clientId } = pool.addClient('Client', {
    authFlows: { userSrp: true },
    oAuth: {
      flows: { authorizationCodeGrant: true },
      scopes: [OAuthScope.OPENID],
      callbackUrls: [pageUrl],
      logoutUrls: [pageUrl],
    },
    accessTokenValidity: Duration.minutes(15),
    idTokenValidity: Duration.minutes(15),
    refreshTokenValidity: Duration.hours(8),
    refreshTokenRotationGracePeriod: Duration.seconds(30),
    preventUserExistenceErrors: true,
  });
  // Managed login has no page for a client until the client has a style.
  const { userPoolId } = pool;
  new CfnManagedLoginBranding(scope, 'Style', { userPoolId, clientId, useCognitoProvidedValues: true });
  return { pool, provider: { issuer: pool.userPoolProviderUrl, clientId } };
}
