import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;
const CIELO = { credenciadora: { cnpj: '01027058000191' } };

for (const [contract, cnpj, nome, valorGarantido, fields] of [
  ['centre', '05.666.777/0001-81', 'Padaria', 20, CIELO],
  ['north', '05666777000262', 'Padaria Norte', 17],
  ['market', '12ABC34501DE35', 'Supermercado 24', 33, CIELO],
  ['letters', 'ABCDEFGH000195', 'Loja', 30],
]) {
  const urs = [ur('a', { dataLiquidacao: '2099-03-16', valorGarantido, ...fields })];
  await world.deliver(contractUpdated(contract, LIFE[2], urs, { cedente: { cnpj, nome } }));
}

test.each([
  [{ merchant: '05666777' }, 37, ['centre', 'north']],
  [{ merchant: ' 05.666.777 ' }, 37, ['centre', 'north']],
  [{ merchant: '05.666.777/0002-62' }, 17, ['north']],
  [{ merchant: '5666777000181' }, 20, ['centre']],
  [{ merchant: '5666777000181.0' }, 20, ['centre']],
  [{ merchant: '12abc345' }, 33, ['market']],
  [{ merchant: '12.abc.345/01de-35' }, 33, ['market']],
  [{ merchant: 'AB.CDE.FGH' }, 30, ['letters']],
  [{ merchant: 'ABCDEFGH000195' }, 30, ['letters']],
  [{ merchant: '191000191' }, 0, []],
  [{ acquirer: 'cielo' }, 53, ['centre', 'market']],
  [{ acquirer: '1027058000191', merchant: '05666777' }, 20, ['centre']],
])('%j chooses the same URs on every route', async (filters, reais, contracts) => {
  const listed = async (path, field) => (await world.everyPage(path, filters)).map((item) => item[field]).sort();
  expect((await api.get('/book', filters)).totals.upcomingCents).toBe(reais * 100);
  expect((await api.get('/roll-forward', filters)).totals.closingCents).toBe(reais * 100);
  expect(await listed('/urs', 'contractId')).toEqual(contracts);
  expect(await listed('/journal', 'contractId')).toEqual(contracts);
  if (!filters.acquirer) expect(await listed('/contracts', 'id')).toEqual(contracts);
});

test.each([
  ...['123', '5666777', 'Padaria', 'Padarias', 'PADARIAS', 'Supermercado 24', 'Loja 1234', '05.666.777/0001', ''].map(
    (text) => ['merchant', text],
  ),
  ...['123', 'Nobody', '01027058'].map((text) => ['acquirer', text]),
])('the %s %j is refused', async (name, text) => {
  const paths = ['/book', '/urs', '/roll-forward', '/journal', '/restatements'];
  for (const path of name === 'merchant' ? [...paths, '/contracts'] : paths) {
    const answer = await world.request('GET', `${path}?${name}=${encodeURIComponent(text)}`);
    expect(answer.json(), path).toMatchObject({
      status: 400,
      detail: expect.stringContaining(`${name}: expected a CNPJ`),
    });
  }
});

test("a company's branches are one group, with the merchant's name", async () => {
  const groupsWith = (figure) => [
    { key: '05666777', name: 'Padaria', otherNames: ['Padaria Norte'], [figure]: 3700 },
    { key: '12ABC345', name: 'Supermercado 24', [figure]: 3300 },
    { key: 'ABCDEFGH', name: 'Loja', [figure]: 3000 },
  ];
  expect((await api.get('/book', { groupBy: 'company' })).groups).toMatchObject(groupsWith('upcomingCents'));
  expect((await api.get('/roll-forward', { groupBy: 'company' })).groups).toMatchObject(groupsWith('closingCents'));
});
