import { DescribeSecretCommand, GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { type CallLimits, callsTo } from './calls.ts';

export function openSecrets(limits: CallLimits) {
  const client = new SecretsManagerClient({ maxAttempts: limits.maxAttempts });
  const call = callsTo('Secrets Manager', limits);

  return {
    /** Whether a secret that was made empty has been given a value. This does not read it. */
    async hasValue(SecretId: string): Promise<boolean> {
      const { VersionIdsToStages = {} } = await call((options) =>
        client.send(new DescribeSecretCommand({ SecretId }), options),
      );
      return Object.keys(VersionIdsToStages).length > 0;
    },

    async read(SecretId: string): Promise<string> {
      const { SecretString = '' } = await call((options) =>
        client.send(new GetSecretValueCommand({ SecretId }), options),
      );
      return SecretString;
    },
  };
}
