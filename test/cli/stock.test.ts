import { statSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { bytesOf } from '../support/bytes.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder } from '../support/processes.ts';

const local = await startLocal();
const scratch = scratchFolder();
afterAll(() => local.stop().then(scratch.remove));

const stock = (...words) => cliAt(local.url)('stock', ...words);
const csv = (rows) => ['DOC_CEDENTE;DOC_SACADO;DATA_VENCIMENTO_AJUSTADA;VALOR_NOMINAL;OBS', ...rows].join('\r\n');
const row = (due, value) => `11.222.333/0001-81;01.027.058/0001-91;${due};${value};${'sem ressalvas '.repeat(70)}`;

test('a stock too large to send as it is goes through, is compared and is taken back, and a bad one is named', async () => {
  const owed = ur('a', {
    dataLiquidacao: '2025-04-15',
    valorGarantido: 5000,
    credenciadora: { cnpj: '01027058000191' },
  });
  const body = bytesOf(contractUpdated('c', LIFE[2], [owed], { cedente: { cnpj: '11222333000181' } }));
  const { webhookId } = await local.api.post('/imports/{provider}', {
    provider: 'veflow',
    on: '2025-03-03',
    body,
    key: 'c',
  });
  await local.ended(webhookId);

  const bad = scratch.file('bad.csv', csv([row('15/04/2025', 'dez'), row('15/04/2025', '1,00'), row('', '1,00')]));
  expect(await stock('upload', bad, '--on', '31/03/2025')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/Row 2, .*\n.*Row 4, .*\n.*bad\.csv was refused/),
  });

  const file = scratch.file(
    'estoque.csv',
    csv([...Array(5000).fill(row('15/04/2025', '1,00')), row('15/05/2025', '70,50')]),
  );
  expect(statSync(file).size).toBeGreaterThan(5_000_000);
  expect(await stock('upload', file, '--on', '31/03/2025')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('the custodian has R$ 5.070,50 and the book R$ 5.000,00. They have 1 difference.'),
  });

  const listed = JSON.parse((await stock('list', '--json')).stdout);
  expect(listed).toMatchObject([{ day: '2025-03-31', rows: 5001, nominalCents: 507_050, voided: null }]);
  const again = (...words) => stock('upload', file, '--on', '31/03/2025', ...words);
  expect((await again()).stdout).toContain(`It was uploaded before, as stock ${listed[0].stockId}.`);
  expect(JSON.parse((await again('--dry-run', '--json')).stdout)).toMatchObject({ duplicate: true });
  expect((await stock('differences')).stdout).toMatch(/2025-05-15 +0,00 +70,50 +70,50 +Only the custodian has it/);

  expect((await stock('void', listed[0].stockId, '--reason', 'Another fund')).stdout).toContain('Voided');
  expect((await stock('list')).stdout).toContain('Another fund');
  expect(await stock('differences')).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no stock') });
});
