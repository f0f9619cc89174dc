import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { json as readJson } from 'node:stream/consumers';
import { type Answer, json } from '../lambdas/http/answers.ts';

/** As much of Secrets Manager as the product uses: reading and replacing a secret's text. */
export function createSecretsManager(file: string | undefined) {
  const stored: Record<string, string> = file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const borrowed = new Map<string, string>();

  function store(arn: string, text: string): void {
    stored[arn] = text;
    borrowed.delete(arn);
    if (!file) return;
    writeFileSync(`${file}.new`, JSON.stringify(stored), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  }

  const read = (arn: string) => borrowed.get(arn) ?? stored[arn];

  return {
    read,
    store,

    /** Gives a secret a value for this run alone. */
    lend: (arn: string, text: string): void => void borrowed.set(arn, text),

    async answer(request: IncomingMessage): Promise<Answer> {
      const { SecretId = '', SecretString = '' } = (await readJson(request)) as Record<string, string | undefined>;
      const refuse = (__type: string, message: string) => json(400, { __type, message });
      const text = read(SecretId);
      if (text === undefined) return refuse('ResourceNotFoundException', 'There is no such secret.');
      switch (request.headers['x-amz-target']) {
        case 'secretsmanager.DescribeSecret':
          return json(200, { ARN: SecretId, VersionIdsToStages: text ? { current: ['AWSCURRENT'] } : undefined });
        case 'secretsmanager.GetSecretValue':
          if (!text) return refuse('ResourceNotFoundException', 'The secret has no value.');
          return json(200, { ARN: SecretId, SecretString: text });
        case 'secretsmanager.PutSecretValue':
          store(SecretId, SecretString);
          return json(200, { ARN: SecretId });
        default:
          return refuse('UnknownOperationException', 'This operation is not emulated.');
      }
    },
  };
}
