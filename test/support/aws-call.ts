import { textOf } from './without-socket.ts';

const LOCAL = 'us-east-1:000000000000';

const SERVICES = { DynamoDB_20120810: 'dynamodb', AmazonSQS: 'sqs' };

/** A signature names its service. Of the three that the boundary leaves unsigned, only SNS names no target. */
export function serviceOf({ headers }) {
  if (headers.authorization) return /Credential=[^/]+\/\d+\/[^/]+\/([^/]+)\//.exec(headers.authorization)[1];
  return SERVICES[headers['x-amz-target']?.split('.')[0]] ?? 'sns';
}

/** What an HTTP request of the SDK asks for, and the permission that AWS would want for it. */
export function describeCall(request) {
  const service = serviceOf(request);
  if (service === 's3') return { service, ...describeS3(request) };
  const text = textOf(request);
  if (service === 'sns') {
    const input = Object.fromEntries(new URLSearchParams(text));
    return { service, operation: input.Action, input, action: 'sns:Publish', resource: input.TopicArn };
  }
  const operation = request.headers['x-amz-target'].split('.')[1];
  const input = JSON.parse(text);
  const call = { service, operation, input, action: `${service}:${operation}` };
  if (service === 'sqs') return { ...call, resource: `arn:aws:sqs:${LOCAL}:${input.QueueUrl.split('/').at(-1)}` };
  if (service === 'secretsmanager') return { ...call, resource: input.SecretId };

  const [table, batch] = Object.entries(input.RequestItems ?? {})[0] ?? [input.TableName];
  const leadingKeys = (batch?.Keys ?? [input.Key ?? input.Item ?? queriedKey(input)].flat()).map((key) => key.pk.S);
  return {
    ...call,
    resource: `arn:aws:dynamodb:${LOCAL}:table/${table}${input.IndexName ? `/index/${input.IndexName}` : ''}`,
    context: { 'dynamodb:LeadingKeys': leadingKeys },
    consistent: (batch ?? input).ConsistentRead === true,
  };
}

function queriedKey({ KeyConditionExpression, ExpressionAttributeValues }) {
  if (!KeyConditionExpression) return [];
  return { pk: ExpressionAttributeValues[/= (:\w+)/.exec(KeyConditionExpression)[1]] };
}

function describeS3({ method, path, query }) {
  const resource = `arn:aws:s3:::${decodeURIComponent(path).slice(1).replace(/\/$/, '')}`;
  if (query['list-type']) {
    return { operation: 'ListObjectsV2', action: 's3:ListBucket', resource, context: { 's3:prefix': query.prefix } };
  }
  const operation = { GET: 'GetObject', PUT: 'PutObject', DELETE: 'DeleteObject' }[method];
  return { operation, action: `s3:${operation}`, resource };
}
