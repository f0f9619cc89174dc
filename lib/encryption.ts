import { ArnFormat, Stack } from 'aws-cdk-lib';
import { PolicyDocument, PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type IKey, Key } from 'aws-cdk-lib/aws-kms';
import type { Construct } from 'constructs';

/**
 * An object or a message keeps the key that it was written under, and a template cannot know which keys came before.
 * So a function may use any key, but only through a service, on data that its other statements let it reach.
 */
export function useOfEarlierKeys(scope: Construct): PolicyDocument {
  const stack = Stack.of(scope);
  const services = ['dynamodb', 's3', 'secretsmanager', 'sqs'];
  const statement = new PolicyStatement({
    actions: ['kms:Decrypt', 'kms:GenerateDataKey'],
    resources: [stack.formatArn({ service: 'kms', account: '*', resource: 'key', resourceName: '*' })],
    conditions: {
      StringEquals: { 'kms:ViaService': services.map((service) => `${service}.${stack.region}.amazonaws.com`) },
    },
  });
  return new PolicyDocument({ statements: [statement] });
}

/** This changes nothing on an imported key, whose owner has to add the same statement. */
function letUse(key: IKey, service: string, actions: string[], conditions: Record<string, object>) {
  const principals = [new ServicePrincipal(`${service}.amazonaws.com`)];
  key.addToResourcePolicy(new PolicyStatement({ principals, actions, resources: ['*'], conditions }));
}

export function letLogsUse(key: IKey, scope: Construct): void {
  const stack = Stack.of(scope);
  const logGroups = stack.formatArn({
    service: 'logs',
    resource: 'log-group',
    resourceName: '*',
    arnFormat: ArnFormat.COLON_RESOURCE_NAME,
  });
  const actions = ['kms:Encrypt', 'kms:Decrypt', 'kms:ReEncrypt*', 'kms:GenerateDataKey*', 'kms:Describe*'];
  letUse(key, `logs.${stack.region}`, actions, { ArnLike: { 'kms:EncryptionContext:aws:logs:arn': logGroups } });
}

/** Without this, no alarm reaches a topic under the key. */
export function letAlarmsUse(key: IKey, scope: Construct): void {
  const isOurs = { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } };
  letUse(key, 'cloudwatch', ['kms:Decrypt', 'kms:GenerateDataKey*'], isOurs);
}

/**
 * Lets the topics deliver to queues under this key, and returns the key for those queues to use. It is an import,
 * so that the CDK does not add a statement of its own: that one refers to the topic, which refers to the key.
 */
export function keyForSubscribedQueues(scope: Construct, key: IKey, topicArns: string[]): IKey {
  letUse(key, 'sns', ['kms:Decrypt', 'kms:GenerateDataKey'], { ArnEquals: { 'aws:SourceArn': topicArns } });
  return Key.fromKeyArn(scope, 'Key', key.keyArn);
}
