import type { Language } from '../../domain/values/language.ts';

/** The environment variables that the stack gives the functions. */
export type Setting =
  | 'SERVICE_NAME'
  | 'TABLE_NAME'
  | 'PREVIOUS_TABLE_NAME'
  | 'BUCKET_NAME'
  | 'QUEUE_URL'
  | 'CLOSES_QUEUE_URL'
  | 'FETCHES_QUEUE_URL'
  | 'VEFLOW_API'
  | 'VEFLOW_API_SECRET'
  | 'ASKS_VEFLOW'
  | 'FUND'
  | 'TOPIC_ARN'
  | 'DIGEST_TOPIC_ARN'
  | 'DIGEST_LANGUAGE'
  | 'TOKEN_SECRETS'
  | 'PROVIDERS'
  | 'SENDERS'
  | 'SENDER_TOPIC_ARN'
  | 'VEFLOW_PROFILE'
  | 'RETENTION_DAYS'
  | 'SIGN_IN_GROUPS'
  | 'ISSUER'
  | 'SIGN_IN_CLIENT'
  | 'BUCKET_URL'
  | 'ENDPOINT_URL'
  | 'ENDPOINT_CONTENT_TYPE'
  | 'ENDPOINT_IS_LOCAL'
  | 'ENDPOINT_QUEUE_URL'
  | 'DEAD_LETTERS_URL'
  | 'AUTHORIZATION_SECRET'
  | 'SIGNING_SECRET';

export const optionalSetting = (name: Setting): string | undefined => process.env[name] || undefined;

export function setting(name: Setting): string {
  const value = optionalSetting(name);
  if (!value) throw new Error(`${name} is not set`);
  return value;
}

/** Set only while a restored table is taking over from another. */
export const previousTableName = (): string | undefined => optionalSetting('PREVIOUS_TABLE_NAME');

export const digestSettings = () => ({
  language: setting('DIGEST_LANGUAGE') as Language,
  retentionDays: Number(optionalSetting('RETENTION_DAYS') ?? Infinity),
  asksVeflow: Boolean(optionalSetting('ASKS_VEFLOW')),
});

export const jsonSetting = <T>(name: Setting): T | undefined =>
  JSON.parse(optionalSetting(name) ?? 'null') ?? undefined;
