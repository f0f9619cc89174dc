import { type App, Aws, CfnRule, Duration, Fn, RemovalPolicy, type Stack } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import { TableV2 } from 'aws-cdk-lib/aws-dynamodb';
import { Role } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { HostedZone } from 'aws-cdk-lib/aws-route53';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Topic } from 'aws-cdk-lib/aws-sns';
import * as z from 'zod';
import { PROVIDER_NAMES } from '../domain/senders/registry.ts';
import { CONTENT_TYPES } from '../domain/values/endpoint-url.ts';
import { LANGUAGES } from '../domain/values/language.ts';
import type { SubscribedType } from './messaging.ts';
import { DEFAULT_STAGE, serviceNameOf } from './names.ts';
import { DEFAULT_THROTTLE, PROP_NAMES, type WebhookReceiverProps } from './props.ts';
import { WebhookStack } from './webhook-receiver.ts';

// Whatever comes by `-c` is text, so each of these takes text as well as the JSON value.
const number = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
  z.int('expected a whole number').nonnegative(),
);
function arn(service: string, resource = '') {
  const pattern = new RegExp(`^arn:[\\w-]+:${service}:[\\w-]+:\\d+:${resource}`);
  return z.string().regex(pattern, `expected arn:aws:${service}:REGION:ACCOUNT:${resource}…`);
}
const list = (value: unknown) => (typeof value === 'string' ? (value.match(/[^\s,"[\]]+/g) ?? []) : value);
const object = (value: unknown) => {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
};
const lowerCase = (value: unknown) => (typeof value === 'string' ? value.toLowerCase() : value);

const flag = z.preprocess(object, z.boolean('expected true or false'));
const OWN_ROLE = /^arn:[\w-]+:iam::\d+:role\/(?!aws-reserved\/)/;
const roleArn = z.string().regex(OWN_ROLE, 'expected arn:aws:iam::ACCOUNT:role/…, of a role that AWS does not manage');
const roleArns = z.preprocess(list, z.array(roleArn));

const endpoint = z.strictObject({
  url: z.string(),
  types: z.array(z.custom<SubscribedType>()).optional(),
  concurrency: number.optional(),
  contentType: z.enum(CONTENT_TYPES).optional(),
  authorizationSecretArn: arn('secretsmanager', 'secret:').optional(),
});

const tableName = z.string().regex(/^[\w.-]{3,255}$/, "expected a table's name");

const contextSchema = z
  .strictObject({
    stage: z.string(),
    providers: z.preprocess(list, z.array(z.enum(PROVIDER_NAMES))),
    senders: z.unknown(),
    veflowProfile: z.unknown(),
    veflowApi: z.unknown(),
    // The construct checks what is inside.
    console: z.preprocess(object, z.custom<WebhookReceiverProps['console']>()),
    readerRoleArns: roleArns,
    operatorRoleArns: roleArns,
    domainName: z.string(),
    certificateArn: arn('acm'),
    hostedZoneId: z.string(),
    disableDefaultEndpoint: flag,
    kmsKeyArn: arn('kms', 'key/'),
    rateLimit: number,
    burstLimit: number,
    consumerConcurrency: number,
    logRetentionDays: number,
    retentionDays: number,
    alarmEmail: z.string(),
    digestEmail: z.string(),
    fund: z.preprocess(object, z.strictObject({ name: z.string(), cnpj: z.string() })),
    digestLanguage: z.preprocess(lowerCase, z.enum(LANGUAGES)),
    alarmTopicArn: arn('sns'),
    silenceAlarmHours: number,
    removalPolicy: z.preprocess(lowerCase, z.enum([RemovalPolicy.RETAIN, RemovalPolicy.DESTROY])),
    existingTableName: tableName,
    recoverFromTableName: tableName,
    existingBucketName: z.string().regex(/^[a-z0-9.-]{3,63}$/, "expected a bucket's name"),
    existingTokenArns: z.preprocess(object, z.record(z.string(), arn('secretsmanager', 'secret:'))),
    forward: z.preprocess(object, z.record(z.string(), endpoint)),
  })
  .partial()
  .refine(
    (given) => !given.domainName === !given.certificateArn,
    'domainName and certificateArn must be given together',
  )
  .refine((given) => !given.hostedZoneId || given.domainName, 'hostedZoneId needs domainName')
  .refine((given) => !given.disableDefaultEndpoint || given.domainName, 'disableDefaultEndpoint needs domainName');

type Context = z.infer<typeof contextSchema>;

/** The stack that cdk.json and `-c` describe. */
export function stackFromContext(app: App): WebhookStack {
  const context = contextOf(app);
  // The id is fixed, so that a bad stage reaches the check that explains it.
  const stack = new WebhookStack(app, 'veflow-webhooks', {
    stackName: serviceNameOf(context.stage ?? DEFAULT_STAGE).replace(/[^a-z0-9-]/gi, '-'),
    // A table can take a customer's key only in a stack of a known region, and that must be the key's.
    env: { region: context.kmsKeyArn?.split(':')[3] },
    receiver: (stack) => propsOf(stack, context),
  });
  for (const [name, { authorizationSecretArn: arn, ...props }] of Object.entries(context.forward ?? {})) {
    const authorization = arn ? Secret.fromSecretCompleteArn(stack, `Authorization-${name}`, arn) : undefined;
    stack.receiver.forward(name, { ...props, authorization });
  }
  grantRoles(stack, context);
  return stack;
}

function grantRoles(stack: WebhookStack, { readerRoleArns = [], operatorRoleArns = [] }: Context): void {
  for (const arn of new Set([...readerRoleArns, ...operatorRoleArns])) {
    const name = arn.split('/').at(-1);
    // A policy names its role without an account, so another account's ARN would grant this one's role of that name.
    new CfnRule(stack, `AccountOfRole-${name}`).addAssertion(
      Fn.conditionEquals(Aws.ACCOUNT_ID, arn.split(':')[4]),
      `${arn} must be a role of this account`,
    );
    // The default policy holds only the grant of a key, which fixes the region. Another stage's must not replace it.
    const defaultPolicyName = `${stack.stackName}-${stack.region}`;
    const role = Role.fromRoleArn(stack, `Role-${name}`, arn, { defaultPolicyName });
    if (operatorRoleArns.includes(arn)) stack.receiver.grantOperate(role);
    else stack.receiver.grantRead(role);
  }
}

/** A misspelt key is refused, since `-c Stage=staging` would otherwise deploy to production. The CDK's own have punctuation. */
function contextOf(app: App): Context {
  const given = Object.entries(app.node.getAllContext()).filter(([key]) => /^\w+$/.test(key));
  const result = contextSchema.safeParse(Object.fromEntries(given), { reportInput: true });
  if (result.success) return result.data;
  const describe = ({ code, path, message, input }: z.core.$ZodIssue) => {
    if (code === 'unrecognized_keys' && path.length === 0)
      return `${message}. The keys are ${Object.keys(contextSchema.shape).join(', ')}`;
    return path.length > 0 ? `${path.join('.')} is ${JSON.stringify(input)}: ${message}` : message;
  };
  throw new Error(`The context is not valid. ${result.error.issues.map(describe).join('; ')}`);
}

/** The construct reads these from the context itself. */
const READ_LATER = ['senders', 'veflowProfile', 'veflowApi'];

function propsOf(stack: Stack, context: Context): WebhookReceiverProps {
  const { domainName, certificateArn, hostedZoneId } = context;
  const given = <T, R>(value: T | undefined, convert: (value: T) => R) =>
    value === undefined ? undefined : convert(value);
  const encryptionKey = given(context.kmsKeyArn, (keyArn) => Key.fromKeyArn(stack, 'Key', keyArn));
  return {
    // A key that is named like a prop is that prop. The others are converted.
    ...Object.fromEntries(
      Object.entries(context).filter(([key]) => PROP_NAMES.includes(key) && !READ_LATER.includes(key)),
    ),
    domain: given(domainName, (name) => ({
      name,
      disableDefaultEndpoint: context.disableDefaultEndpoint,
      certificate: Certificate.fromCertificateArn(stack, 'Certificate', certificateArn ?? ''),
      // The record's name is absolute, so the zone's own name plays no part.
      hostedZone: given(hostedZoneId, (id) =>
        HostedZone.fromHostedZoneAttributes(stack, 'Zone', { hostedZoneId: id, zoneName: name }),
      ),
    })),
    encryptionKey,
    throttle: {
      rateLimit: context.rateLimit ?? DEFAULT_THROTTLE.rateLimit,
      burstLimit: context.burstLimit ?? DEFAULT_THROTTLE.burstLimit,
    },
    logRetention: context.logRetentionDays,
    retention: given(context.retentionDays, Duration.days),
    alarmTopic: given(context.alarmTopicArn, (topicArn) => Topic.fromTopicArn(stack, 'AlarmTopic', topicArn)),
    silenceAlarmAfter: given(context.silenceAlarmHours, Duration.hours),
    existingTable: given(context.existingTableName, (name) => TableV2.fromTableName(stack, 'ExistingTable', name)),
    recoverFrom: given(context.recoverFromTableName, (name) => TableV2.fromTableName(stack, 'PreviousTable', name)),
    existingBucket: given(context.existingBucketName, (name) => Bucket.fromBucketName(stack, 'ExistingBucket', name)),
    existingTokens: Object.fromEntries(
      Object.entries(context.existingTokenArns ?? {}).map(([provider, secretCompleteArn]) => [
        provider,
        Secret.fromSecretAttributes(stack, `ExistingToken-${provider}`, { secretCompleteArn, encryptionKey }),
      ]),
    ),
  };
}
