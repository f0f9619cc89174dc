import { PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { serveVeflowApi } from '../../tools/demo/veflow-api.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';

// These follow one book, so their order matters.

const veflow = await serveVeflowApi();
const local = await startLocal({ veflowApi: veflow.setting });
afterAll(() => local.stop().finally(veflow.stop));
const cli = cliAt(local.url);
const smokeLine = async () => (await cli('smoke')).stdout.match(/^.*VeFlow's API answers.*/m)[0];
const checkedAt = async (query) => (await local.api.get('/contracts/{id}', { id: 'c', ...query })).checkedAt;
const owed = ur('u', { dataLiquidacao: '2025-03-14' });
const listed = contractUpdated('c', LIFE[2], [owed]);

test('smoke asks once the book has a contract, and records nothing', async () => {
  expect(await smokeLine()).toMatch(/^skipped .*no contract/);
  await local.deliver(listed);
  veflow.contracts.set('c', { ...listed, titulos: [{ ...owed, status: 'Liquidada' }] });
  await new SecretsManagerClient(local.aws).send(
    new PutSecretValueCommand({
      SecretId: outputAt(local.outputs, OUTPUTS.tokenSecret('veflow_api')),
      SecretString: JSON.stringify({ current: veflow.token }),
    }),
  );
  expect(await smokeLine()).toMatch(/^ok /);
  expect((await local.api.get('/book')).totals.receivedCents).toBe(0);
  expect(await checkedAt()).toBeNull();
});

test('fetch prints what changed and what failed, and the contract says when it was checked', async () => {
  const { code, stdout } = await cli('fetch', 'c', 'unknown', '--reason', 'Overdue');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Operation \S+\n.*contracts\/c\/urs\/u +status +\S+ +SETTLED.*R\$ 2\.000,47/s);
  expect(stdout).toMatch(/contracts\/unknown failed: VeFlow answered 404\n1 of 2 done/);
  expect((await cli('contract', 'c')).stdout).toMatch(/^checkedAt +\d{4}-/m);
  expect(await checkedAt({ at: '2083-01-01' })).toBeUndefined();
  expect(await cli('fetch', 'c')).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing has changed.') });
});
