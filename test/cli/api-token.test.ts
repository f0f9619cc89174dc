import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, expect, test } from 'vitest';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';

const local = await startLocal({ veflowApi: { contract: 'https://127.0.0.1:9/{id}' } });
afterAll(local.stop);

const set = (input, name = 'veflow_api') => cliAt(local.url, input)('token', 'set', name);
const read = new GetSecretValueCommand({ SecretId: local.outputs.WebhooksVeflowApiTokenSecret });
const stored = async () => JSON.parse((await new SecretsManagerClient(local.aws).send(read)).SecretString);

test("the API's token is set as it was pasted, and is never shown or made up", async () => {
  expect(await set('first\n')).toMatchObject({ code: 0, stdout: '' });
  expect(await set('\uFEFFbearer  ey.J-_=\r\n', 'veflow-api')).toMatchObject({ code: 0, stdout: '' });
  for (const input of ['', 'Bearer ', 'two words', 'two\nlines', 'sénha'])
    expect(await set(input)).toMatchObject({ code: 1, stderr: expect.stringContaining('one line of visible ASCII') });
  for (const step of ['show', 'rotate', 'retire']) {
    const refused = { code: 1, stdout: '', stderr: expect.stringContaining('VeFlow issues this token') };
    expect(await cliAt(local.url)('token', step, 'veflow_api')).toEqual(refused);
  }
  expect(await stored()).toEqual({ current: 'ey.J-_=' });
});
