import { type Conditions, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import {
  BANK_PREFIX,
  BASES_PREFIX,
  BODIES_PREFIX,
  CLOSE_PREFIX,
  CLOSES_PREFIX,
  DRAFTS_KEY,
  DRAFTS_PREFIX,
  EXTRACTS_PREFIX,
  type IndexName,
  JOB_PREFIX,
  OPERATION_PREFIX,
  OVERFLOW_PREFIX,
  PARKED_PREFIX,
  PREVIEWS_PREFIX,
  REBUILDS_PREFIX,
  RECORD_PREFIX,
  STATEMENTS_PREFIX,
  STOCKS_PREFIX,
} from '../lambdas/aws/layout.ts';
import { scopeOf } from './bundled-function.ts';
import { acknowledge } from './checks.ts';
import type { Messaging } from './messaging.ts';
import type { FunctionName } from './names.ts';
import type { Settings } from './props.ts';
import type { Storage } from './storage.ts';

type TableAction = 'GetItem' | 'BatchGetItem' | 'Query' | 'Scan' | 'PutItem' | 'UpdateItem' | 'DeleteItem';
type ObjectAction = 'GetObject' | 'PutObject' | 'DeleteObject' | 'ListBucket';

/** The kinds of item that a permission can be limited to, by the start of their partition keys. */
const ITEMS = {
  records: RECORD_PREFIX,
  jobs: JOB_PREFIX,
  operations: OPERATION_PREFIX,
  overflow: OVERFLOW_PREFIX,
  bank: BANK_PREFIX,
  closes: CLOSE_PREFIX,
  draftCloses: DRAFTS_KEY,
};

/** The same for the bucket's objects. */
const OBJECTS = {
  bodies: BODIES_PREFIX,
  parked: PARKED_PREFIX,
  rebuilds: REBUILDS_PREFIX,
  previews: PREVIEWS_PREFIX,
  bases: BASES_PREFIX,
  statements: STATEMENTS_PREFIX,
  stocks: STOCKS_PREFIX,
  /** The files of kept closes, which nothing may delete. */
  kept: CLOSES_PREFIX,
  drafts: DRAFTS_PREFIX,
  extracts: EXTRACTS_PREFIX,
};

type ByKind<Kinds, Action> = { readonly [Kind in keyof Kinds]?: Action[] };

interface Needs extends ByKind<typeof ITEMS, TableAction>, ByKind<typeof OBJECTS, ObjectAction> {
  /** On any item, positions too. */
  readonly items?: TableAction[];
  readonly indexes?: IndexName[];
  readonly enqueues?: true;
  readonly publishes?: true;
  readonly readsTokens?: true;
}

/** What it takes to fold a resource again, and to announce what that changes. */
const FOLDS = {
  items: ['GetItem', 'BatchGetItem', 'Query', 'PutItem'],
  overflow: ['DeleteItem'],
  bodies: ['GetObject'],
  rebuilds: ['ListBucket', 'GetObject', 'PutObject', 'DeleteObject'],
  bases: ['ListBucket', 'GetObject', 'PutObject'],
  enqueues: true,
  publishes: true,
} satisfies Needs;

/** The CDK's `grant*` methods would each allow far more. A test compares these with the calls really made. */
const NEEDS: Record<FunctionName, Needs> = {
  ingress: {
    records: ['GetItem', 'PutItem', 'UpdateItem'],
    bodies: ['PutObject'],
    parked: ['PutObject'],
    enqueues: true,
    readsTokens: true,
  },
  consumer: {
    ...FOLDS,
    jobs: ['DeleteItem'],
    items: [...FOLDS.items, 'UpdateItem'],
    indexes: ['ByResource', 'ByTime'],
  },
  'dead-letter': {
    records: ['GetItem', 'UpdateItem'],
    jobs: ['GetItem', 'PutItem', 'UpdateItem'],
    enqueues: true,
  },
  sweeper: {
    ...FOLDS,
    records: ['UpdateItem'],
    jobs: ['UpdateItem', 'DeleteItem'],
    items: [...FOLDS.items, 'Scan'],
    indexes: ['ByResource', 'ByState', 'ByStray', 'ByTime'],
    bodies: ['GetObject', 'PutObject'],
    parked: ['ListBucket', 'GetObject', 'DeleteObject'],
  },
  operator: {
    records: ['PutItem', 'UpdateItem'],
    jobs: ['PutItem'],
    operations: ['PutItem', 'UpdateItem'],
    bank: ['PutItem'],
    closes: ['PutItem'],
    kept: ['GetObject'],
    drafts: ['GetObject'],
    extracts: ['ListBucket', 'GetObject'],
    previews: ['ListBucket', 'GetObject', 'PutObject'],
    statements: ['GetObject', 'PutObject'],
    stocks: ['GetObject', 'PutObject'],
    items: ['GetItem', 'BatchGetItem', 'Query'],
    indexes: ['ByList', 'ByResource', 'ByState', 'ByStray', 'ByTime'],
    bodies: ['ListBucket', 'GetObject', 'PutObject'],
    bases: ['ListBucket', 'GetObject'],
    enqueues: true,
  },
  retention: {
    records: ['UpdateItem'],
    items: ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'DeleteItem'],
    indexes: ['ByTime'],
    bodies: ['ListBucket', 'GetObject', 'DeleteObject'],
    bases: ['ListBucket', 'GetObject', 'PutObject'],
  },
  closer: {
    closes: ['PutItem'],
    draftCloses: ['DeleteItem'],
    items: ['GetItem', 'BatchGetItem', 'Query'],
    indexes: ['ByList', 'ByState', 'ByStray'],
    extracts: ['ListBucket', 'PutObject', 'DeleteObject'],
    stocks: ['GetObject'],
    kept: ['GetObject', 'PutObject'],
    drafts: ['PutObject', 'DeleteObject'],
  },
  fetcher: {
    jobs: ['PutItem'],
    records: ['PutItem', 'UpdateItem'],
    operations: ['PutItem', 'UpdateItem'],
    items: ['GetItem', 'BatchGetItem', 'Query'],
    indexes: ['ByList', 'ByResource', 'ByState', 'ByStray'],
    bodies: ['GetObject', 'PutObject'],
    previews: ['ListBucket', 'GetObject'],
    bases: ['ListBucket', 'GetObject'],
    enqueues: true,
  },
  digest: {
    items: ['GetItem', 'BatchGetItem', 'Query'],
    indexes: ['ByList', 'ByState', 'ByStray'],
    kept: ['GetObject'],
  },
};

/** What the functions work on. */
export interface Resources {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly messaging: Messaging;
}

export function grantNeeds(name: FunctionName, handler: IFunction, { settings, storage, messaging }: Resources): void {
  const needs = NEEDS[name];
  const { encryptionKey, recoverFrom } = settings;
  const { table, bucket, tokens } = storage;
  function allow(service: string, names: string[] = [], resources: string[] = [], conditions?: Conditions): void {
    if (names.length === 0 || resources.length === 0) return;
    const actions = names.map((action) => `${service}:${action}`);
    handler.addToRolePolicy(new PolicyStatement({ actions, resources, conditions }));
  }

  for (const [kind, prefix] of Object.entries(ITEMS)) {
    const isOfKind = { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': [`${prefix}*`] } };
    allow('dynamodb', needs[kind as keyof typeof ITEMS], [table.tableArn], isOfKind);
  }
  allow('dynamodb', needs.items, [table.tableArn]);
  const indexArns = needs.indexes?.map((index) => `${table.tableArn}/index/${index}`);
  allow('dynamodb', ['Query'], indexArns);

  for (const [kind, prefix] of Object.entries(OBJECTS)) {
    const actions = needs[kind as keyof typeof OBJECTS] ?? [];
    const onObjects = actions.filter((action) => action !== 'ListBucket');
    allow('s3', onObjects, [bucket.arnForObjects(`${prefix}*`)]);
    if (actions.includes('ListBucket'))
      allow('s3', ['ListBucket'], [bucket.bucketArn], { StringLike: { 's3:prefix': `${prefix}*` } });
  }
  const reason = 'Objects are named as deliveries arrive, so access is to a prefix of the one bucket.';
  if (needs.bodies || needs.kept) acknowledge(scopeOf(handler), 'IAM5', reason);

  if (recoverFrom && name === 'sweeper') allow('dynamodb', ['Scan', 'BatchGetItem'], [recoverFrom.tableArn]);
  if (needs.enqueues) allow('sqs', ['SendMessage'], [messaging.queue.queueArn]);
  if (name === 'operator') allow('sqs', ['SendMessage'], [messaging.closes.queueArn]);
  if (needs.publishes) allow('sns', ['Publish'], [messaging.changes.topic.topicArn]);
  if (name === 'consumer' && messaging.senderEvents) allow('sns', ['Publish'], [messaging.senderEvents.topic.topicArn]);
  const secretArns = Array.from(tokens.values(), (secret) => secret.secretArn);
  if (needs.readsTokens) allow('secretsmanager', ['GetSecretValue'], secretArns);
  encryptionKey?.grant(handler, 'kms:Decrypt', 'kms:GenerateDataKey');
}
