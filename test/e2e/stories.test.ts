import { expect, onTestFinished, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { cliAt } from '../support/cli.ts';
import { scratchFolder, serve } from '../support/processes.ts';

/** A data folder, and a way to deploy it again with another profile. */
function stage() {
  const scratch = scratchFolder();
  let server = null;
  onTestFinished(() => server.kill().then(scratch.remove));
  return {
    file: scratch.file,
    cli: (...words) => cliAt(server.url)(...words),
    json: async (...words) => JSON.parse((await cliAt(server.url)(...words, '--json')).stdout),
    async deploy(profile) {
      await server?.kill('SIGTERM');
      server = await serve(`${scratch.path}/data`, {
        args: ['--veflow-profile', scratch.file('profile.json', profile)],
      });
    },
  };
}

test('payloads with other names and numeric statuses fail, are explained, and are replayed to the right position', async () => {
  const { file, cli, json, deploy } = stage();
  const listing = (situacao, ...ids) => ({
    tipoNotificacao: 2,
    contrato: { codigo: 'K/1', situacao },
    titulos: ids.map((codigoUr) => ({ codigoUr, vencimento: '2027-03-15', valor: 10 })),
  });
  const files = [
    file('1.json', listing(20, 'a', 'b')),
    file('2.json', { tipoNotificacao: 3, contrato: { codigo: 'K/1' }, titulos: [{ codigoUr: 'a', status: 9 }] }),
    file('3.json', listing(30, 'a')),
  ];
  await deploy({});
  expect((await cli('send', ...files)).code).toBe(1);
  expect((await json('list', '--status', 'failed')).map(({ error }) => error)).toEqual(
    Array(3).fill('contrato.identificador is missing'),
  );

  const explained = await cli('check', files[0]);
  expect(explained.code).toBe(1);
  expect(explained.stdout).toMatch(/urId +codigoUr +a \| b/);
  const [, second] = await json('check', ...files);
  expect(second.problems).toContainEqual(expect.stringContaining('status is "9"'));

  const profile = {
    contractId: ['contrato.codigo'],
    contractStatus: ['contrato.situacao'],
    urId: ['codigoUr'],
    urDate: ['vencimento'],
    urAmount: ['valor'],
    contractStatuses: { 20: 'AWAITING_SETTLEMENT', 30: 'SETTLING' },
    urStatuses: { 9: 'SETTLED' },
  };
  expect((await cli('check', ...files, '--veflow-profile', file('new.json', profile))).code).toBe(0);
  await deploy(profile);

  expect(await json('replay', '--status', 'FAILED', '--dry-run')).toHaveLength(3);
  expect(await cli('replay', '--status', 'FAILED')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Pass --yes'),
  });
  expect(await cli('replay', '--status', 'FAILED', '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^(Operation \S+\n){3}3 APPLIED\n$/),
  });
  expect(await json('contract', 'K/1', '--include-removed')).toMatchObject({
    position: { id: 'K/1', status: 'SETTLING' },
    webhooks: Array(3).fill({ status: 'PROCESSED' }),
    urs: [
      { id: 'a', status: 'SETTLED', removed: false, dueDate: '2027-03-15', receivedCents: 1000 },
      { id: 'b', removed: true },
    ],
  });
});

test('a code that was wrongly mapped to SETTLED is undone by a rebuild', async () => {
  const { file, cli, json, deploy } = stage();
  await deploy({ contractStatuses: { 2: 'SETTLED' } });
  await cli(
    'send',
    file('1.json', contractUpdated('c', 2, [ur('a')])),
    file('2.json', contractUpdated('c', LIFE[2], [ur('b')])),
  );
  expect(await json('contract', 'c')).toMatchObject({
    position: { status: 'SETTLED', revision: 1 },
    urs: [{ id: 'a' }],
  });

  await deploy({ contractStatuses: { 2: 'AWAITING_SETTLEMENT' } });
  expect((await cli('rebuild', 'contract', 'c')).stdout).toBe('Queued a rebuild of contracts/c.\n1 DONE\n');
  expect(await json('contract', 'c')).toMatchObject({
    position: { status: 'SETTLING', revision: 2 },
    urs: [{ id: 'b' }],
  });
});
