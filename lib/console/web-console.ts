import { Stack, Validations } from 'aws-cdk-lib';
import { HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import { HttpMethods } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { CONSOLE_API, type Groups, ME_ROUTE } from '../../domain/api/route.ts';
import { allRoutes } from '../../domain/api/routes.ts';
import type { PageDeps } from '../../lambdas/console/page.ts';
import type { Setting } from '../../lambdas/wiring/settings.ts';
import { BundledFunction } from '../bundled-function.ts';
import type { Functions } from '../functions.ts';
import type { Gateway } from '../gateway.ts';
import type { Settings } from '../props.ts';
import type { Storage } from '../storage.ts';
import type { IdentityProvider } from './props.ts';
import { People } from './user-pool.ts';

/** For each route. Anyone can send these requests, and the senders need the account's quotas of requests and functions. */
const THROTTLE = { rateLimit: 20, burstLimit: 100 };

interface Receiver {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly functions: Functions;
  readonly gateway: Gateway;
}

/** The console's page, which is public, and the operator routes once more, for people who have signed in. */
export class WebConsole extends Construct {
  readonly url: string;
  readonly userPool: IUserPool | undefined;

  constructor(scope: Construct, id: string, prop: true | IdentityProvider, receiver: Receiver) {
    super(scope, id);
    this.url = `${receiver.gateway.origin}/console/`;
    const { provider, pool } =
      prop === true ? new People(this, 'People', receiver.settings, this.url) : { provider: prop };
    this.userPool = pool;
    this.addPage(provider, receiver);
    this.addApi(provider, receiver);

    // The page follows a link to download a large body.
    receiver.storage.ownBucket.addCorsRule({
      allowedMethods: [HttpMethods.GET],
      allowedOrigins: [receiver.gateway.origin],
    });
  }

  private addPage(provider: IdentityProvider, { settings, storage, gateway }: Receiver) {
    const client: PageDeps['client'] = {
      clientId: provider.clientId,
      scope: [...new Set(['openid', ...scopesOf(provider)])].join(' '),
      audience: provider.audience ?? null,
    };
    const { handler } = new BundledFunction(this, 'Page', {
      name: 'console',
      settings,
      environment: {
        SERVICE_NAME: settings.serviceName,
        ISSUER: provider.issuer,
        SIGN_IN_CLIENT: Stack.of(this).toJsonString(client),
        BUCKET_URL: `https://${storage.bucket.bucketRegionalDomainName}`,
      },
    });
    // A route cannot end in a slash, as /console/ does, so the page takes every GET that no other route does.
    const integration = new HttpLambdaIntegration('Page', handler, { scopePermissionToRoute: false });
    for (const key of ['GET /{proxy+}', 'GET /']) {
      Validations.of(gateway.addRoute(key, { integration }, THROTTLE)).acknowledge({
        id: 'AwsSolutions-APIG4',
        reason: 'The page holds no data, and a person has to load it in order to sign in.',
      });
    }
  }

  private addApi(provider: IdentityProvider, { functions, gateway }: Receiver): void {
    const { issuer, clientId, audience = clientId, groupsClaim = 'cognito:groups' } = provider;
    const groups: Groups = {
      claim: groupsClaim,
      names: provider.groups ?? { viewer: ['viewer'], operator: ['operator'] },
    };
    functions.operator.handler.addEnvironment('SIGN_IN_GROUPS' satisfies Setting, Stack.of(this).toJsonString(groups));
    const authorizer = new HttpJwtAuthorizer('SignIn', issuer, { jwtAudience: [audience] });
    // Only a scope tells an access token from an ID token. Entra ID grants api://app/read as plain `read`.
    const granted = scopesOf(provider).flatMap((scope) => [scope, scope.replace(/^\w+:\/\/.*\//, '')]);
    const options = { integration: gateway.operator, authorizer, authorizationScopes: [...new Set(granted)] };
    for (const key of [ME_ROUTE, ...allRoutes().map(([key]) => key)]) {
      gateway.addRoute(key.replace(' ', ` ${CONSOLE_API}`), options, THROTTLE);
    }
  }
}

const scopesOf = ({ scope = 'openid' }: IdentityProvider) => scope.split(' ');
