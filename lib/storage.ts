import { Duration, Stack, Token } from 'aws-cdk-lib';
import { AttributeType, ProjectionType, TableEncryptionV2, TableV2 } from 'aws-cdk-lib/aws-dynamodb';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { type ISecret, Secret, type SecretProps } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { INDEXES } from '../lambdas/aws/layout.ts';
import { acknowledge } from './checks.ts';
import { pascalCase } from './names.ts';
import type { Settings } from './props.ts';

const text = (name: string) => ({ name, type: AttributeType.STRING });

/**
 * All that outlives the stack. The construct ids here are a contract: changing one replaces the resource.
 * The stack's own resources are declared even when existing ones are used in their place, because CloudFormation
 * deletes what leaves the template of a disposable stage.
 */
export function createStorage(parent: Construct, settings: Settings) {
  const scope = new Construct(parent, 'Storage');
  const { encryptionKey, providers, removalPolicy, isDisposable } = settings;
  if (encryptionKey && Token.isUnresolved(Stack.of(scope).region)) {
    throw new Error("encryptionKey needs the stack's env.region to be set, because the table names its key by region");
  }

  const ownTable = new TableV2(scope, 'Table', {
    partitionKey: text('pk'),
    sortKey: text('sk'),
    globalSecondaryIndexes: Object.entries(INDEXES).map(([indexName, { partitionKey, sortKey, carries }]) => ({
      indexName,
      partitionKey: text(partitionKey),
      sortKey: text(sortKey),
      ...(carries.length > 0
        ? { projectionType: ProjectionType.INCLUDE, nonKeyAttributes: [...carries] }
        : { projectionType: ProjectionType.KEYS_ONLY }),
    })),
    encryption: encryptionKey ? TableEncryptionV2.customerManagedKey(encryptionKey) : TableEncryptionV2.awsManagedKey(),
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    deletionProtection: !isDisposable,
    removalPolicy,
  });

  const ownBucket = new Bucket(scope, 'Bucket', {
    ...(encryptionKey
      ? { encryption: BucketEncryption.KMS, encryptionKey, bucketKeyEnabled: true }
      : { encryption: BucketEncryption.S3_MANAGED }),
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    // What is deleted can be recovered for as long as the table can. No current object ever expires by rule.
    versioned: true,
    lifecycleRules: [{ noncurrentVersionExpiration: Duration.days(35), expiredObjectDeleteMarker: true }],
    autoDeleteObjects: isDisposable,
    removalPolicy,
  });
  const reason = "Only the stack's functions use the bucket, and the API's access log records who calls them.";
  acknowledge(ownBucket, 'S1', reason);

  const tokens = new Map<string, ISecret>();
  for (const provider of providers) {
    const ownToken = createToken(scope, provider, settings);
    tokens.set(provider, settings.existingTokens?.[provider] ?? ownToken);
  }
  const [table, bucket] = [settings.existingTable ?? ownTable, settings.existingBucket ?? ownBucket];
  return { ownTable, table, ownBucket, bucket, tokens };
}

export type Storage = ReturnType<typeof createStorage>;

function createToken(scope: Construct, provider: string, settings: Settings): ISecret {
  const reason = 'A person at the sender has to install a new token, so an operator rotates it with `token rotate`.';
  return createSecret(scope, `${pascalCase(provider)}Token`, settings, reason, {
    description: `The token that ${provider} presents to ${settings.serviceName}`,
    // Any change to this, in any release, makes CloudFormation replace the live token.
    generateSecretString: {
      secretStringTemplate: '{}',
      // CloudFormation cannot make an empty secret, and a configured sender may have to choose its own.
      generateStringKey: provider in settings.senders ? 'unset' : 'current',
      passwordLength: 48,
      excludePunctuation: true,
    },
  });
}

/** `reason` says why Secrets Manager does not rotate it. */
export function createSecret(scope: Construct, id: string, settings: Settings, reason: string, props: SecretProps) {
  const { encryptionKey, removalPolicy } = settings;
  const secret = new Secret(scope, id, { ...props, encryptionKey, removalPolicy });
  acknowledge(secret, 'SMG4', reason);
  return secret;
}
