export const ERP_TOKEN = 'arn:aws:secretsmanager:us-east-1:123456789012:secret:erp-AbCdEf';

/** A context that sets every prop. */
export const EVERYTHING = {
  stage: 'staging',
  providers: 'veflow',
  veflowProfile: 'examples/veflow-profile.json',
  veflowApi: {
    contract: 'https://api.example.com/contratos/{id}',
    urs: 'https://api.example.com/contratos/{id}/titulos?pagina={page}',
    headers: { 'x-fund': '7' },
  },
  domainName: 'hooks.example.com',
  certificateArn: 'arn:aws:acm:us-east-1:123456789012:certificate/0d2f6d0e-1111-4222-8333-444455556666',
  hostedZoneId: 'Z0123456789ABCDEFGHIJ',
  kmsKeyArn: 'arn:aws:kms:us-east-1:123456789012:key/0d2f6d0e-1111-4222-8333-444455556666',
  disableDefaultEndpoint: 'true',
  senders: 'examples/senders.json',
  console: 'true',
  readerRoleArns: 'arn:aws:iam::123456789012:role/Finance',
  operatorRoleArns: 'arn:aws:iam::123456789012:role/OnCall',
  rateLimit: '200',
  consumerConcurrency: '7',
  logRetentionDays: '14',
  retentionDays: '400',
  alarmEmail: 'on-call@example.com',
  digestEmail: 'finance@example.com',
  digestLanguage: 'en',
  silenceAlarmHours: '96',
  forward: {
    Erp: {
      url: 'https://erp.example.com/events',
      types: ['ur.settled', 'bank.received'],
      concurrency: 4,
      contentType: 'application/json',
      authorizationSecretArn: ERP_TOKEN,
    },
  },
};
