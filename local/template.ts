import { LOCAL_ACCOUNT, LOCAL_REGION } from './local-aws.ts';

export interface Template {
  readonly Resources: Record<string, { Type: string; Properties?: object; Metadata?: Record<string, string> }>;
  readonly Outputs?: Record<string, { Value: unknown }>;
}

const arn = (service: string, resource: string) => `arn:aws:${service}:${LOCAL_REGION}:${LOCAL_ACCOUNT}:${resource}`;

const forBoth = (arn: string) => ({ ref: arn, arn });

/** What `Ref` and the ARN of each kind of resource come to locally. Names follow logical ids, so stored data keeps them. */
const IDENTITIES: Record<string, (id: string, properties: object) => { ref: string; arn: string }> = {
  'AWS::DynamoDB::GlobalTable': (id) => ({ ref: id, arn: arn('dynamodb', `table/${id}`) }),
  'AWS::S3::Bucket': (id) => ({ ref: id.toLowerCase(), arn: `arn:aws:s3:::${id.toLowerCase()}` }),
  'AWS::SQS::Queue': (id) => ({ ref: `http://127.0.0.1/${LOCAL_ACCOUNT}/${id}.fifo`, arn: arn('sqs', `${id}.fifo`) }),
  'AWS::SNS::Topic': (id, properties) => forBoth(arn('sns', 'FifoTopic' in properties ? `${id}.fifo` : id)),
  'AWS::SecretsManager::Secret': (id) => forBoth(arn('secretsmanager', `secret:${id}`)),
  'AWS::Logs::LogGroup': (id) => ({ ref: id, arn: arn('logs', `log-group:${id}:*`) }),
};

type Intrinsic = { Ref?: string; 'Fn::GetAtt'?: [string]; 'Fn::Join'?: [string, unknown[]] };

const PSEUDO: Record<string, string> = {
  'AWS::Partition': 'aws',
  'AWS::Region': LOCAL_REGION,
  'AWS::AccountId': LOCAL_ACCOUNT,
};

/** Reads a template as CloudFormation would, with local names in place of the deployed ones. */
export function readTemplate(template: Template) {
  function identityOf(id: string) {
    const { Type = '', Properties = {} } = template.Resources[id] ?? {};
    return IDENTITIES[Type]?.(id, Properties) ?? { ref: PSEUDO[id] ?? id, arn: id };
  }

  function resolve(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== 'object' || value === null) return value;
    const { Ref, 'Fn::GetAtt': attribute, 'Fn::Join': join } = value as Intrinsic;
    if (Ref) return identityOf(Ref).ref;
    if (attribute) return identityOf(attribute[0]).arn;
    if (join) return join[1].map(resolve).join(join[0]);
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, resolve(child)]));
  }

  return {
    /** The resources of one type, with their properties resolved. */
    all<Properties>(type: string) {
      return Object.entries(template.Resources)
        .filter(([, resource]) => resource.Type === type)
        .map(([id, { Properties = {}, Metadata = {} }]) => ({
          id,
          ...identityOf(id),
          metadata: Metadata,
          ...(resolve(Properties) as Properties),
        }));
    },
    outputs: Object.fromEntries(
      Object.entries(template.Outputs ?? {}).map(([key, { Value }]) => [key, String(resolve(Value))]),
    ),
  };
}

export type ReadTemplate = ReturnType<typeof readTemplate>;
