import { Aws, Fn, RemovalPolicy, Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  type AddRoutesOptions,
  type CfnStage,
  DomainName,
  HttpApi,
  HttpMethod,
  type HttpRoute,
  HttpStage,
  LogGroupLogDestination,
  type ThrottleSettings,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpIamAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { LogGroup } from 'aws-cdk-lib/aws-logs';
import { ARecord, RecordTarget } from 'aws-cdk-lib/aws-route53';
import { ApiGatewayv2DomainProperties } from 'aws-cdk-lib/aws-route53-targets';
import { Construct } from 'constructs';
import { allRoutes } from '../domain/api/routes.ts';
import { createLogGroup } from './bundled-function.ts';
import type { Functions } from './functions.ts';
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
export class Gateway extends Construct {
  readonly api: HttpApi;
  readonly stage: HttpStage;
  readonly accessLogs: LogGroup;
  readonly domainName: DomainName | undefined;
  /** Where senders and people reach it. */
  readonly origin: string;
  /** Where the command line does, which needs no DNS record unless it is the only way in. */
  readonly operatorUrl: string;
  readonly operator: HttpLambdaIntegration;

  private readonly routeSettings: Record<string, object> = {};

  constructor(scope: Construct, id: string, settings: Settings, { ingress, operator }: Functions) {
    super(scope, id);
    const disableExecuteApiEndpoint = settings.domain?.disableDefaultEndpoint;
    // The automatic stage takes neither a throttle nor an access log.
    this.api = new HttpApi(this, 'Api', {
      apiName: settings.serviceName,
      createDefaultStage: false,
      disableExecuteApiEndpoint,
    });
    this.accessLogs = this.addAccessLogs(settings);
    this.domainName = settings.domain && this.addDomain(settings.domain);
    this.origin = settings.domain ? `https://${settings.domain.name}` : this.api.apiEndpoint;
    this.operatorUrl = disableExecuteApiEndpoint ? this.origin : this.api.apiEndpoint;
    this.stage = new HttpStage(this, 'Stage', {
      httpApi: this.api,
      autoDeploy: true,
      throttle: settings.throttle,
      accessLogSettings: {
        destination: new LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG_FIELDS)),
      },
      domainMapping: this.domainName && { domainName: this.domainName },
    });

    // A throttle is per route, so each sender has its own. The ingress takes every other POST too, to count it.
    const callbacks = settings.providers.flatMap((name) => [`POST /webhook/${name}`, `POST /webhook/${name}/{proxy+}`]);
    const intake = new HttpLambdaIntegration('Ingress', ingress.handler, { scopePermissionToRoute: false });
    for (const key of [...callbacks, 'POST /{proxy+}', 'POST /']) {
      Validations.of(this.addRoute(key, { integration: intake })).acknowledge({
        id: 'AwsSolutions-APIG4',
        reason: 'The ingress checks the token itself, because an authorizer denies with 403 and VeFlow asks for 401.',
      });
    }

    this.operator = new HttpLambdaIntegration('Operator', operator.handler, { scopePermissionToRoute: false });
    const authorizer = new HttpIamAuthorizer();
    for (const [key] of allRoutes()) this.addRoute(key, { integration: this.operator, authorizer });
  }

  /** Adds a route such as `GET /book`. Without a throttle of its own, it has the stage's. */
  addRoute(key: string, options: Omit<AddRoutesOptions, 'path' | 'methods'>, throttle?: ThrottleSettings): HttpRoute {
    const [method, path] = key.split(' ') as ['GET' | 'POST', string];
    const [route] = this.api.addRoutes({ path, methods: [HttpMethod[method]], ...options }) as [HttpRoute];
    if (throttle) {
      const stage = this.stage.node.defaultChild as CfnStage;
      this.routeSettings[key] = { ThrottlingRateLimit: throttle.rateLimit, ThrottlingBurstLimit: throttle.burstLimit };
      stage.routeSettings = this.routeSettings;
      // A stage refuses settings for a route that does not exist yet.
      stage.node.addDependency(route);
    }
    return route;
  }

  callbackUrl(provider: string): string {
    return `${this.origin}/webhook/${provider}`;
  }

  /** Outside `/aws/vendedlogs/`, each log group takes up room in a policy that the whole account shares. */
  private addAccessLogs(settings: Settings): LogGroup {
    // A retained group must not hold the name that a later stack, or a second try at this deploy, asks for.
    // A rollback deletes a group that it created, but keeps a replacement. So change the id along with the name.
    const stackUuid = Fn.select(2, Fn.split('/', Aws.STACK_ID));
    return createLogGroup(this, 'RequestLogs', settings, {
      logGroupName: `/aws/vendedlogs/${settings.serviceName}/requests-${stackUuid}`,
      removalPolicy: settings.isDisposable ? RemovalPolicy.DESTROY : RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
  }

  private addDomain({ name, certificate, hostedZone }: CustomDomain): DomainName {
    const domainName = new DomainName(this, 'Domain', { domainName: name, certificate });
    if (hostedZone) {
      const alias = new ApiGatewayv2DomainProperties(domainName.regionalDomainName, domainName.regionalHostedZoneId);
      new ARecord(this, 'Record', { zone: hostedZone, recordName: `${name}.`, target: RecordTarget.fromAlias(alias) });
    }
    return domainName;
  }
}
