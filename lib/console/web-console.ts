import { Stack } from 'aws-cdk-lib';
import type { CfnStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpMethods } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { CONSOLE_API, type Groups, ME_ROUTE } from '../../domain/api/route.ts';
import { allRoutes } from '../../domain/api/routes.ts';
import type { PageDeps } from '../../lambdas/console/page.ts';
import type { Setting } from '../../lambdas/wiring/settings.ts';
import { bundledFunction } from '../bundled-function.ts';
import { acknowledge } from '../checks.ts';
import { addRoute, type Core, integrationOf } from '../gateway.ts';
import type { IdentityProvider } from './props.ts';
import { createPeople } from './user-pool.ts';

/** For each route. Anyone can send these requests, and the senders need the account's quotas of requests and functions. */
const THROTTLE = { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100 };

/** The console's page, which is public, and the operator routes once more, for people who have signed in. */
export function createConsole(parent: Construct, prop: true | IdentityProvider, core: Core) {
  const scope = new Construct(parent, 'Console');
  const { origin } = core.gateway;
  const url = `${origin}/console/`;
  const { provider, pool } = prop === true ? createPeople(scope, core.settings, url) : { provider: prop };
  addPage(scope, provider, core);
  addApi(scope, provider, core);
  // The page follows a link to download a large body.
  core.storage.ownBucket.addCorsRule({ allowedMethods: [HttpMethods.GET], allowedOrigins: [origin] });
  return { url, pool };
}

function addThrottledRoute({ api, stage }: Core['gateway'], key: string, options: Parameters<typeof addRoute>[2]) {
  const route = addRoute(api, key, options);
  const cfnStage = stage.node.defaultChild as CfnStage;
  cfnStage.routeSettings = { ...cfnStage.routeSettings, [key]: THROTTLE };
  // A stage refuses settings for a route that does not exist yet.
  cfnStage.node.addDependency(route);
  return route;
}

function addPage(scope: Construct, provider: IdentityProvider, { settings, storage, gateway }: Core): void {
  const client: PageDeps['client'] = {
    clientId: provider.clientId,
    scope: [...new Set(['openid', ...scopesOf(provider)])].join(' '),
    audience: provider.audience ?? null,
  };
  const handler = bundledFunction(scope, 'Page', 'console', settings, {
    ISSUER: provider.issuer,
    SIGN_IN_CLIENT: Stack.of(scope).toJsonString(client),
    BUCKET_URL: `https://${storage.bucket.bucketRegionalDomainName}`,
  });
  // A route cannot end in a slash, as /console/ does, so the page takes every GET that no other route does.
  const page = { integration: integrationOf('Page', handler) };
  const reason = 'The page holds no data, and a person has to load it in order to sign in.';
  for (const key of ['GET /{proxy+}', 'GET /']) acknowledge(addThrottledRoute(gateway, key, page), 'APIG4', reason);
}

function addApi(scope: Construct, provider: IdentityProvider, { functions, gateway }: Core): void {
  const { issuer, clientId, audience = clientId, groupsClaim: claim = 'cognito:groups' } = provider;
  const groups: Groups = { claim, names: provider.groups ?? { viewer: ['viewer'], operator: ['operator'] } };
  functions.operator.addEnvironment('SIGN_IN_GROUPS' satisfies Setting, Stack.of(scope).toJsonString(groups));
  const authorizer = new HttpJwtAuthorizer('SignIn', issuer, { jwtAudience: [audience] });
  // Only a scope tells an access token from an ID token. Entra ID grants api://app/read as plain `read`.
  const granted = scopesOf(provider).flatMap((name) => [name, name.replace(/^\w+:\/\/.*\//, '')]);
  const options = { ...gateway.operator, authorizer, authorizationScopes: [...new Set(granted)] };
  for (const key of [ME_ROUTE, ...allRoutes().map(([key]) => key)])
    addThrottledRoute(gateway, key.replace(' ', ` ${CONSOLE_API}`), options);
}

const scopesOf = ({ scope = 'openid' }: IdentityProvider) => scope.split(' ');
