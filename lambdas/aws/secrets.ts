import { DescribeSecretCommand, GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { type CallLimits, sendOf } from './calls.ts';

export function openSecrets(limits: CallLimits) {
  const send = sendOf('Secrets Manager', new SecretsManagerClient({ maxAttempts: limits.maxAttempts }), limits);

  return {
    /** Whether a secret that was made empty has been given a value. This does not read it. */
    async hasValue(SecretId: string): Promise<boolean> {
      const { VersionIdsToStages = {} } = await send(new DescribeSecretCommand({ SecretId }));
      return Object.keys(VersionIdsToStages).length > 0;
    },

    read: async (SecretId: string) => (await send(new GetSecretValueCommand({ SecretId }))).SecretString ?? '',
  };
}
