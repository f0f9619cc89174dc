import { type Duration, RemovalPolicy, Token } from 'aws-cdk-lib';
import type { ICertificate } from 'aws-cdk-lib/aws-certificatemanager';
import type { ITableV2 } from 'aws-cdk-lib/aws-dynamodb';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IHostedZone } from 'aws-cdk-lib/aws-route53';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Fund } from '../domain/close/close.ts';
import type { VeflowApi } from '../domain/fetch/answer.ts';
import type { Senders } from '../domain/senders/configured.ts';
import { PROVIDER_NAMES, type ProviderName } from '../domain/senders/registry.ts';
import { validateSenders } from '../domain/senders/senders-schema.ts';
import type { ProfileOverrides } from '../domain/senders/veflow/profile.ts';
import { validateProfile } from '../domain/senders/veflow/profile-schema.ts';
import { LANGUAGES, type Language } from '../domain/values/language.ts';
import { check, checkEnvironmentSize, checkKeys, checkText, checkWhole, keysOf } from './checks.ts';
import { checkConsole, type IdentityProvider } from './console/props.ts';
import { DEFAULT_STAGE, serviceNameOf } from './names.ts';

export const DEFAULT_THROTTLE = { rateLimit: 1000, burstLimit: 2000 };

export interface CustomDomain {
  /** Such as `hooks.example.com`. */
  readonly name: string;
  /** For that name, in the stack's region. */
  readonly certificate: ICertificate;
  /** @default - no DNS record is made, and an output says what to point the name at */
  readonly hostedZone?: IHostedZone;
  /**
   * Turns off the API's own execute-api name. Every sender must already be using this one.
   * @default false
   */
  readonly disableDefaultEndpoint?: boolean;
}

export interface WebhookReceiverProps {
  /**
   * Tells this receiver's metrics and events from those of others in the account.
   * @default 'prod'
   */
  readonly stage?: string;

  /**
   * Which of the built-in senders to accept. Each gets its own callback URL and token.
   * @default - all of them
   */
  readonly providers?: readonly ProviderName[];

  /**
   * Other senders, by name. Each gets its own callback URL and secret, and its webhooks are announced as they came.
   * @default - `senders` in the context of cdk.json, or else none
   */
  readonly senders?: Senders;

  /**
   * Where VeFlow's payloads differ from what is assumed.
   * @default - `veflowProfile` in the context of cdk.json, or else the default profile
   */
  readonly veflowProfile?: ProfileOverrides;

  /**
   * Where to ask VeFlow for what never arrived, each banking evening and on request. It needs `token set veflow_api`.
   * @default - `veflowApi` in the context of cdk.json, or else VeFlow is never asked
   */
  readonly veflowApi?: VeflowApi;

  /**
   * Serves the console at `/console/`, to people who sign in: to a new Cognito user pool with `true`, or to your own provider.
   * @default false
   */
  readonly console?: boolean | IdentityProvider;

  /** @default - the API's own execute-api name */
  readonly domain?: CustomDomain;

  /**
   * Encrypts the table, the bucket, the queues, the topics, the secrets and the logs.
   * The stack needs an `env.region`. After a change of key, keep the old one enabled: what it encrypted still needs it.
   * @default - keys that AWS manages
   */
  readonly encryptionKey?: IKey;

  /**
   * Requests a second that each route takes, and its burst. Beyond it the gateway answers 429.
   * Neither may exceed the account's API Gateway quota.
   * @default { rateLimit: 1000, burstLimit: 2000 }
   */
  readonly throttle?: { readonly rateLimit: number; readonly burstLimit: number };

  /**
   * The most consumers that run at once, from 2 to 1000. It keeps a backlog from starving the ingress.
   * @default 50
   */
  readonly consumerConcurrency?: number;

  /** @default RetentionDays.THREE_MONTHS */
  readonly logRetention?: RetentionDays;

  /**
   * How long after it was processed a record is deleted, with its bodies. Whole days.
   * FAILED records never are. What a deleted record said stays, but a new profile cannot read it again.
   * @default - for ever
   */
  readonly retention?: Duration;

  /**
   * An address to subscribe to the alarm topic.
   * @default - none
   */
  readonly alarmEmail?: string;

  /**
   * An address that gets an e-mail about the book at 08:00 in São Paulo, on each banking day.
   * @default - none is sent
   */
  readonly digestEmail?: string;

  /**
   * The fund that a close's workbook names.
   * @default - it names only the stage
   */
  readonly fund?: Fund;

  /**
   * The language of the morning e-mail, and of `GET /digest` unless it is asked for another.
   * @default 'pt'
   */
  readonly digestLanguage?: Language;

  /** @default - a new topic */
  readonly alarmTopic?: ITopic;

  /**
   * Alarms when a provider has delivered nothing for this long. Whole hours, up to seven days.
   * @default - no such alarm
   */
  readonly silenceAlarmAfter?: Duration;

  /**
   * With DESTROY, deleting the stack deletes its table, bucket, secrets and logs. The stage `prod` refuses it.
   * @default RemovalPolicy.RETAIN
   */
  readonly removalPolicy?: RemovalPolicy;

  /**
   * A restored or retained table to run on. The stack does not manage it, and keeps its own table as it is.
   * @default - the stack's own
   */
  readonly existingTable?: ITableV2;

  /**
   * With `existingTable`, the table that it was restored from. What that one got after the restore is brought over.
   * @default - nothing is brought over
   */
  readonly recoverFrom?: ITableV2;

  /**
   * The bucket that holds the large bodies of `existingTable`, if that is not the stack's own.
   * @default - the stack's own
   */
  readonly existingBucket?: IBucket;

  /**
   * Secrets with the tokens that the senders already have, each imported by its complete ARN.
   * @default - the stack's own
   */
  readonly existingTokens?: Readonly<Record<string, ISecret | undefined>>;
}

export const PROP_NAMES = keysOf<WebhookReceiverProps>({
  stage: true,
  providers: true,
  senders: true,
  veflowProfile: true,
  veflowApi: true,
  console: true,
  domain: true,
  encryptionKey: true,
  throttle: true,
  consumerConcurrency: true,
  logRetention: true,
  retention: true,
  alarmEmail: true,
  digestEmail: true,
  fund: true,
  digestLanguage: true,
  alarmTopic: true,
  silenceAlarmAfter: true,
  removalPolicy: true,
  existingTable: true,
  recoverFrom: true,
  existingBucket: true,
  existingTokens: true,
});

const DOMAIN_KEYS = keysOf<CustomDomain>({
  name: true,
  certificate: true,
  hostedZone: true,
  disableDefaultEndpoint: true,
});
const HOST_NAME = /^([a-z0-9-]+\.)+[a-z0-9-]+$/;

export type Settings = ReturnType<typeof settingsOf>;

/** The props with their defaults. Throws on one that would otherwise fail only at deploy, or not at all. */
export function settingsOf(props: WebhookReceiverProps, isLocal: boolean) {
  checkKeys('WebhookReceiver', props, PROP_NAMES);
  checkKeys('throttle', props.throttle, Object.keys(DEFAULT_THROTTLE));
  checkKeys('domain', props.domain, DOMAIN_KEYS);
  checkConsole(props.console, isLocal);

  const {
    stage = DEFAULT_STAGE,
    providers = PROVIDER_NAMES,
    throttle = DEFAULT_THROTTLE,
    consumerConcurrency = 50,
    logRetention = RetentionDays.THREE_MONTHS,
    removalPolicy = RemovalPolicy.RETAIN,
    digestLanguage = 'pt',
  } = props;
  const retentionDays = props.retention?.toDays({ integral: false });
  const silenceHours = props.silenceAlarmAfter?.toHours({ integral: false });
  const logDays = Object.values(RetentionDays).filter((days) => typeof days === 'number');
  const senders = validateSenders(props.senders ?? {});
  const veflowProfile = validateProfile(props.veflowProfile ?? {});
  const senderNames = [...new Set([...providers, ...Object.keys(senders)])];
  const areProviders = senderNames.length > 0 && providers.every((name) => PROVIDER_NAMES.includes(name));
  const withinQuota = (usual: number) => `, and within the account's API Gateway quota (${usual} in most regions)`;

  if (Token.isUnresolved(stage)) throw new Error('stage must be known at synth, but is a token');
  check('stage', stage, /^[a-z0-9][a-z0-9-]{0,29}$/.test(stage), 'up to 30 lower-case letters, digits and hyphens');
  check('providers', providers, areProviders, `one or more of ${PROVIDER_NAMES.join(', ')}`);
  check('logRetention', logRetention, logDays.includes(logRetention), `one of ${logDays.join(', ')} days`);
  checkWhole('throttle.rateLimit', throttle.rateLimit, 1, 100_000, withinQuota(10_000));
  checkWhole('throttle.burstLimit', throttle.burstLimit, 1, 100_000, withinQuota(5000));
  checkWhole('consumerConcurrency', consumerConcurrency, 2, 1000);
  checkWhole('retention, in days,', retentionDays, 1, 36_500);
  checkWhole('silenceAlarmAfter, in hours,', silenceHours, 1, 168);
  checkEnvironmentSize('senders', senders, veflowProfile, senderNames.length);
  for (const name of ['alarmEmail', 'digestEmail'] as const) {
    checkText(name, props[name], /^[^\s@]+@[^\s@]+\.[^\s@]+$/, 'an e-mail address');
  }
  if (props.fund) {
    checkText('fund.name', props.fund.name ?? '', /^\S.{0,199}$/, 'a name of up to 200 characters');
    checkText('fund.cnpj', props.fund.cnpj ?? '', /^\w{2}\.?\w{3}\.?\w{3}\/?\w{4}-?\d{2}$/, 'a CNPJ');
  }
  check('digestLanguage', digestLanguage, LANGUAGES.includes(digestLanguage), LANGUAGES.join(' or '));
  checkText('domain.name', props.domain?.name, HOST_NAME, 'a lower-case host name such as hooks.example.com');
  const isDisposable = removalPolicy === RemovalPolicy.DESTROY;
  check('removalPolicy', removalPolicy, isDisposable || removalPolicy === RemovalPolicy.RETAIN, 'retain or destroy');
  check('removalPolicy', removalPolicy, !isDisposable || stage !== DEFAULT_STAGE, `retain for the stage ${stage}`);
  const [previous, inUse] = [props.recoverFrom?.tableName, props.existingTable?.tableName];
  const isRecoverable = !previous || (inUse !== undefined && inUse !== previous);
  check('recoverFrom', previous, isRecoverable, 'given with an existingTable of another name');
  checkKeys('existingTokens', props.existingTokens, senderNames);
  for (const [provider, secret] of Object.entries(props.existingTokens ?? {})) {
    // A policy that names a partial ARN matches nothing, so every delivery would get 503.
    if (secret && !secret.secretFullArn)
      throw new Error(`existingTokens.${provider} must be imported by its complete ARN`);
  }

  return {
    ...props,
    stage,
    serviceName: serviceNameOf(stage),
    /** Every sender's name, built in or configured. */
    providers: senderNames,
    senders,
    veflowProfile,
    throttle,
    consumerConcurrency,
    logRetention,
    retentionDays,
    digestLanguage,
    silenceHours,
    removalPolicy,
    isDisposable,
    isLocal,
  };
}
