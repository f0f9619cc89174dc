import { Aws, Fn, RemovalPolicy } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  type AddRoutesOptions,
  DomainName,
  HttpApi,
  HttpMethod,
  type HttpRoute,
  HttpStage,
  LogGroupLogDestination,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpIamAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { ARecord, RecordTarget } from 'aws-cdk-lib/aws-route53';
import { ApiGatewayv2DomainProperties } from 'aws-cdk-lib/aws-route53-targets';
import { Construct } from 'constructs';
import { allRoutes } from '../domain/api/routes.ts';
import { createLogGroup } from './bundled-function.ts';
import { acknowledge } from './checks.ts';
import type { Functions } from './functions.ts';
import type { Resources } from './permissions.ts';
import type { CustomDomain, Settings } from './props.ts';

/** Nothing that a caller wrote, and so no credential. */
export const ACCESS_LOG_FIELDS = {
  requestId: '$context.requestId',
  route: '$context.routeKey',
  status: '$context.status',
  latency: '$context.responseLatency',
  ip: '$context.identity.sourceIp',
  caller: '$context.identity.userArn',
  error: '$context.error.responseType',
};

/** The HTTP API: open routes for the senders, and the operator routes behind IAM. */
export function createGateway(parent: Construct, settings: Settings, functions: Functions) {
  const scope = new Construct(parent, 'Gateway');
  const { serviceName: apiName, domain } = settings;
  const disableExecuteApiEndpoint = domain?.disableDefaultEndpoint;
  // The automatic stage takes neither a throttle nor an access log.
  const api = new HttpApi(scope, 'Api', { apiName, createDefaultStage: false, disableExecuteApiEndpoint });
  const accessLogs = createAccessLogs(scope, settings);
  const domainName = domain && createDomain(scope, domain);
  const stage = new HttpStage(scope, 'Stage', {
    httpApi: api,
    autoDeploy: true,
    throttle: settings.throttle,
    accessLogSettings: {
      destination: new LogGroupLogDestination(accessLogs),
      format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG_FIELDS)),
    },
    domainMapping: domainName && { domainName },
  });

  // A throttle is per route, so each sender has its own. The ingress takes every other POST too, to count it.
  const callbacks = settings.providers.flatMap((name) => [`POST /webhook/${name}`, `POST /webhook/${name}/{proxy+}`]);
  const intake = { integration: integrationOf('Ingress', functions.ingress) };
  const reason = 'The ingress checks the token itself, because an authorizer denies with 403 and VeFlow asks for 401.';
  for (const key of [...callbacks, 'POST /{proxy+}', 'POST /'])
    acknowledge(addRoute(api, key, intake), 'APIG4', reason);

  const operator = { integration: integrationOf('Operator', functions.operator), authorizer: new HttpIamAuthorizer() };
  for (const [key] of allRoutes()) addRoute(api, key, operator);

  const origin = domain ? `https://${domain.name}` : api.apiEndpoint;
  // The command line takes the API's own name while there is one, since that needs no DNS record.
  const operatorUrl = disableExecuteApiEndpoint ? origin : api.apiEndpoint;
  return { api, stage, accessLogs, domainName, origin, operatorUrl, operator };
}

/** What the console, the alarms and the dashboard are built on. */
export interface Core extends Resources {
  readonly functions: Functions;
  readonly gateway: ReturnType<typeof createGateway>;
}

export const integrationOf = (id: string, handler: IFunction) =>
  new HttpLambdaIntegration(id, handler, { scopePermissionToRoute: false });

/** Adds a route such as `GET /book`. */
export function addRoute(api: HttpApi, key: string, options: Omit<AddRoutesOptions, 'path' | 'methods'>): HttpRoute {
  const [method, path] = key.split(' ') as ['GET' | 'POST', string];
  return api.addRoutes({ path, methods: [HttpMethod[method]], ...options })[0] as HttpRoute;
}

/** Outside `/aws/vendedlogs/`, each log group takes up room in a policy that the whole account shares. */
function createAccessLogs(scope: Construct, settings: Settings) {
  // A retained group must not hold the name that a later stack, or a second try at this deploy, asks for.
  // A rollback deletes a group that it created, but keeps a replacement. So change the id along with the name.
  const stackUuid = Fn.select(2, Fn.split('/', Aws.STACK_ID));
  return createLogGroup(scope, 'RequestLogs', settings, {
    logGroupName: `/aws/vendedlogs/${settings.serviceName}/requests-${stackUuid}`,
    removalPolicy: settings.isDisposable ? RemovalPolicy.DESTROY : RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
}

function createDomain(scope: Construct, { name, certificate, hostedZone: zone }: CustomDomain): DomainName {
  const domainName = new DomainName(scope, 'Domain', { domainName: name, certificate });
  const alias = new ApiGatewayv2DomainProperties(domainName.regionalDomainName, domainName.regionalHostedZoneId);
  if (zone) new ARecord(scope, 'Record', { zone, recordName: `${name}.`, target: RecordTarget.fromAlias(alias) });
  return domainName;
}
