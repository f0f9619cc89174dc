import { readFileSync } from 'node:fs';
import { readXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { useConsole } from './visit.ts';

const { visit, importOn } = await useConsole();

const [CIELO, REDE, REDE_BRANCH] = ['01027058000191', '01425787000104', '01425787000287'];
const owed = (id, dataLiquidacao, valorGarantido, cnpj) =>
  ur(id, { dataLiquidacao, valorGarantido, credenciadora: cnpj && { cnpj } });
const listed = (on, id, cnpj, ...urs) =>
  importOn(on, contractUpdated(id, LIFE[2], urs, { cedente: cnpj && { cnpj, nome: 'Padaria São João' } }));

test('a stock is uploaded, a difference leads to exactly its URs or to none, and Month says that it does not tie', async () => {
  // The 12th is a Saturday.
  await listed(
    '2025-03-03',
    'c1',
    '11222333000181',
    owed('saturday', '2025-04-12', 100, CIELO),
    owed('moved', '2025-05-15', 77, CIELO),
    owed('head', '2025-04-14', 5, REDE),
    owed('branch', '2025-04-14', 6, REDE_BRANCH),
    owed('no-acquirer', '2025-04-14', 8),
  );
  await listed('2025-03-03', 'c2', '11222333000262', owed('monday', '2025-04-14', 20, CIELO));
  await listed('2025-03-03', 'c3', undefined, owed('no-merchant', '2025-04-14', 9, CIELO));
  await listed('2025-04-02', 'c4', '11222333000181', owed('later', '2025-04-14', 400, CIELO));

  const { page, open, shown, button, confirm, urIds, download } = await visit('months/2025-03');
  await shown().toContain('Ready to close');
  await shown().not.toMatch(/stock/i);

  await open('stocks');
  const rows = [
    'DATA_REFERENCIA;DOC_CEDENTE;DOC_SACADO;DATA_VENCIMENTO_AJUSTADA;VALOR_NOMINAL',
    `31/03/2025;11222333000181;${CIELO};14/04/2025;150,00`,
    `31/03/2025;11222333000181;${CIELO};16/05/2025;77,00`,
  ];
  await page
    .getByLabel('Drop the custodian’s stock')
    .setInputFiles({ name: 'estoque.csv', mimeType: 'text/csv', buffer: Buffer.from(rows.join('\r\n')) });
  expect((await page.getByLabel('Its day').boundingBox()).width).toBeLessThan(500);
  await button('Upload').click();
  await confirm('March');
  await shown().toContain('The date differs: the other side has this sum on 16 May 2025.');
  await shown().toMatch(/Our URs have no merchant.*Our URs have no acquirer/);
  await shown('td[data-heading=Acquirer]').toMatch(/^(?!.*\d{8}).*Cielo 01\.027\.058/);
  await shown('td a[href^="#/urs"]').toBe('R$120.00 R$77.00');

  await page.getByRole('link', { name: 'R$120.00' }).click();
  await urIds().toEqual(['saturday', 'monday']);
  await shown().toContain('R$120.00');

  await open('months/2025-03');
  await shown().toMatch(/Not ready to close.*Stock of 31 Mar 2025\. The stock and the book have 6 differences\./);
  await page.locator('.notice', { hasText: 'Stock of' }).getByRole('link').click();
  await shown().toContain('The date differs');
  await open('months/2025-02');
  await shown().toContain('No custodian’s stock is of this month.');

  // A Portuguese date has slashes, and Excel refuses a workbook with one in a tab's name.
  await open('stocks');
  await button('Português').click();
  await shown().toContain('Estoque de 31/03/2025');
  const { sheets } = await readXlsx(readFileSync(await download('Baixar xlsx', page.locator('section').first())));
  expect(sheets.map(({ name }) => name)).toEqual(['Custodiante', 'Sobre']);
});
