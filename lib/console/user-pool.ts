import { Aws, Duration, Fn, Validations } from 'aws-cdk-lib';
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
import type { Settings } from '../props.ts';
import type { IdentityProvider } from './props.ts';

/** The people who may sign in, in Cognito. Changing a construct id here replaces the pool. */
export class People extends Construct {
  readonly pool: UserPool;
  readonly provider: IdentityProvider;

  constructor(scope: Construct, id: string, { serviceName, removalPolicy, isDisposable }: Settings, pageUrl: string) {
    super(scope, id);
    this.pool = new UserPool(this, 'Pool', {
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
    Validations.of(this.pool).acknowledge({
      id: 'AwsSolutions-COG8',
      reason: 'An administrator adds each person, and each has a second factor. The Plus plan has no free tier.',
    });
    for (const groupName of ROLES) this.pool.addGroup(groupName, { groupName }).applyRemovalPolicy(removalPolicy);

    // A prefix must be unique among all accounts, and a stage's name may hold a word that Cognito reserves.
    this.pool.addDomain('Domain', {
      cognitoDomain: { domainPrefix: `veflow-${Fn.select(2, Fn.split('/', Aws.STACK_ID))}` },
      managedLoginVersion: ManagedLoginVersion.NEWER_MANAGED_LOGIN,
    });
    const { userPoolClientId: clientId } = this.pool.addClient('Client', {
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
    new CfnManagedLoginBranding(this, 'Style', {
      userPoolId: this.pool.userPoolId,
      clientId,
      useCognitoProvidedValues: true,
    });

    this.provider = { issuer: this.pool.userPoolProviderUrl, clientId };
  }
}
