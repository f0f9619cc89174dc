import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { closed } from '../../support/closes.ts';
import { BAKERY, CIELO_CNPJ, stockFile } from '../../support/small-stock.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;
const upload = (body, given) => api.post('/stocks', { body, ...given });
const takeBack = ({ stockId }, reason = 'Wrong file') =>
  api.post('/stocks/{id}/void', { id: stockId, body: { reason } });

test("a close has the month's latest stock that is not void, and warns if it differs or is lacking", async () => {
  const book = `Contrato;UR;Vencimento;Valor;CNPJ do cedente;CNPJ da credenciadora\nc;u;15/03/2027;100,00;${BAKERY};${CIELO_CNPJ}`;
  await api.post('/imports/book', { on: '2026-10-30', reason: 'Going live', body: Buffer.from(book) });
  await world.drain();
  const close = async (month) => {
    const made = await closed(world, month);
    return {
      ...made,
      said: [made.names.includes('Custodian'), ...made.warnings.filter((one) => one.includes('stock'))],
    };
  };
  expect((await close('2026-11')).said).toEqual([false]);

  const unknown = { merchant: '11444777000161', name: '=Bar', values: '250,50;200,00;210,00;' };
  const differing = await upload(stockFile([{}, unknown], '30/11/2026'));
  await upload(stockFile([{}], '27/11/2026'));
  const { said, rowsOf } = await close('2026-11');
  expect(said).toEqual([true, 'Sums in which the custodian’s stock and the book differ: 1.']);
  const rows = rowsOf('Custodian').map((row) => row.filter((cell) => cell !== null && cell !== ''));
  expect(rows).toEqual(
    expect.arrayContaining([
      ['Day', new Date('2026-11-30')],
      ['Book (R$)', 100],
      ['Difference (R$)', 250.5],
      ['Custodian (R$)', 350.5],
      ['11444777', '=Bar', 250.5, 200, 210, 0],
      ['11222333', 'Padaria', 100, 90, 95, 1],
    ]),
  );
  expect(rows.at(-1).slice(-5)).toEqual([new Date('2027-03-15'), 0, 250.5, 250.5, 'Only the custodian has it.']);

  await takeBack(differing);
  expect((await close('2026-11')).said).toEqual([true]);
  expect((await close('2026-10')).said).toEqual([false, 'No custodian’s stock is of this month.']);
});

test('two uploads of a file at once make one stock', async () => {
  const [first, second] = await Promise.all([1, 2].map(() => upload(stockFile([{}], '15/09/2026'))));
  expect(second.stockId).toBe(first.stockId);
  expect((await api.all('/stocks')).filter(({ day }) => day === '2026-09-15')).toHaveLength(1);
});

test('a file is known however it is compressed, until it is void', async () => {
  const file = stockFile([{}], '01/09/2026');
  const first = await upload(gzipSync(file));
  for (const again of [file, zipSync({ 'estoque.csv': file })])
    expect((await upload(again)).stockId).toBe(first.stockId);
  expect(Buffer.from(await api.bytes('/stocks/{id}/file', { id: first.stockId }))).toEqual(gzipSync(file));

  for (const reason of ['Wrong file', 'Again'])
    expect((await takeBack(first, reason)).voided.reason).toBe('Wrong file');
  expect((await upload(file)).stockId).not.toBe(first.stockId);
});

test('a dry run stores nothing, and a retry under a key stores no more and undoes no void', async () => {
  const [body, key, before] = [stockFile([{}], '02/09/2026'), 'one-key', await api.all('/stocks')];
  expect(await api.dryRun('/stocks', { body })).toMatchObject({ day: '2026-09-02', rows: 1, nominalCents: 10_000 });
  expect(await api.all('/stocks')).toEqual(before);

  const first = await upload(body, { key });
  expect((await upload(body, { key })).stockId).toBe(first.stockId);
  await takeBack(first);
  expect(await upload(body, { key })).toMatchObject({ stockId: first.stockId, voided: { reason: 'Wrong file' } });
  expect(await api.all('/stocks')).toHaveLength(before.length + 1);
});

test('`on` dates a file that has no day, and may not contradict one or be still to end', async () => {
  const days = [];
  for (const on of ['2026-09-03', '2026-09-04']) days.push((await upload(stockFile(), { on })).day);
  expect(days).toEqual(['2026-09-03', '2026-09-04']);
  for (const [day, on] of [[], ['08/09/2026', '2026-09-09'], [undefined, '2099-01-01']])
    await expect(upload(stockFile([{}], day), { on })).rejects.toMatchObject({ status: expect.toBeOneOf([400, 422]) });
});
