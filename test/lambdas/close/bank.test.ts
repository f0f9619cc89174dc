import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { closed, sumOf } from '../../support/closes.ts';
import { useWorld } from '../../support/use-world.ts';

// One made-up November. The tests follow one book, so their order matters.
const world = await useWorld();
const { api } = world;
const reason = 'Checked with the bank';
const CIELO = { cnpj: '01027058000191', nome: 'Cielo' };
const cedente = { cnpj: '11222333000181', nome: 'Padaria' };

const statement = (from, to, ...lines) =>
  api.post('/statements', { from, to, body: bytesOf(['Data;Histórico;Valor', ...lines].join('\n')) });
async function report(urId, body) {
  await api.post('/contracts/{id}/urs/{urId}/report', { id: 'a', urId, body: { ...body, reason } });
  await world.drain();
}
const factsOf = ({ rowsOf }) => Object.fromEntries(rowsOf('Summary').map(([label, ...values]) => [label, values]));

test('a close tells of explained breaks, debits, gaps, buy-backs and write-offs', async () => {
  const urs = Object.entries({ paid: 700, bought: 300, lost: 40, late: 9 }).map(([guid, valorGarantido]) =>
    ur(guid, { dataLiquidacao: '2026-11-09', valorGarantido, credenciadora: CIELO }),
  );
  await api.post('/imports/{provider}', {
    provider: 'veflow',
    on: '2026-10-05',
    body: bytesOf(contractUpdated('a', LIFE[2], urs, { cedente })),
    key: 'a',
  });
  await world.deliver(ursReconciled('a', [{ guid: 'paid', status: 'Liquidada', dataPagamento: '2026-11-09' }]));
  await report('bought', { status: 'SETTLED', on: '2026-11-10', payer: 'MERCHANT' });
  await report('lost', { status: 'CANCELLED', on: '2026-11-12', writtenOff: true });
  await api.post('/imports/book', {
    on: '2026-11-04',
    reason,
    body: bytesOf('Contrato;UR;Vencimento;Valor (R$);Recebido (R$)\nold;u;04/11/2026;50,00;15,00'),
  });
  await world.drain();
  await statement(
    '2026-11-01',
    '2026-11-25',
    '05/11/2026;TARIFA;-1,50',
    '06/11/2026;PIX ENVIADO 11.222.333/0001-81;-400,00',
    '09/11/2026;CIELO VENDAS;650,00',
    '09/11/2026;CIELO ESTORNO;-20,00',
    '10/11/2026;TED 11.222.333/0001-81;300,00',
    '11/11/2026;PIX RECEBIDO;70,00',
  );
  await statement('2026-11-27', '2026-11-30', '27/11/2026;APLICACAO CDB;-500,00');
  for (const { breakId } of await api.all('/bank/breaks', { from: '2026-11-01' }))
    await api.post('/bank/breaks/{id}/explain', { id: breakId, body: { reason } });

  const close = await closed(world, '2026-11', { keep: {} });

  expect(factsOf(close)).toMatchObject({
    'Explained breaks in which the bank has less': [1, -70],
    'Explained breaks in which the bank has more': [1, 70],
    'Debits to merchants': [1, -400],
    'Other debits': [2, -501.5],
  });
  expect(close.summary).toMatchObject({
    'Days with a break': 0,
    'Days with no statement': 1,
    'Received (R$)': -1015,
    'Of which from acquirers, as in Cash (R$)': 700,
    'Of which bought back (R$)': 300,
    'Of which stated by an opening file (R$)': 15,
    'Released (R$)': -40,
    'Of which written off (R$)': 40,
    Close: null,
  });
  expect(sumOf(close.table('Cash'), 'Received (R$)')).toBe(700);
  expect(close.warnings).toContain('Days that no statement covers: 1.');
  expect(
    close
      .table('Bank')
      .map((row) => [
        row.Day.getUTCDate(),
        row.Kind,
        row["Merchant's name"],
        row['Bank (R$)'],
        row['Difference (R$)'],
        row.State,
      ]),
  ).toEqual([
    [9, 'Cards', null, 630, -70, 'Explained'],
    [10, 'Merchant', 'Padaria', 300, 0, 'Tied'],
    [11, 'Unknown', null, 70, 70, 'Explained'],
    [26, null, null, null, null, 'Unchecked'],
  ]);
  expect(
    close
      .rowsOf('Debits')
      .slice(1)
      .map((row) => row.slice(1, 5)),
  ).toEqual([
    ['Merchant', '11222333', 'Padaria', -400],
    ['Unknown', null, null, -1.5],
    ['Set aside', null, null, -500],
  ]);
});

test('a month that is kept again says which close it replaces, and by how much it differs', async () => {
  const [first] = await api.all('/closes');
  await report('late', { status: 'SETTLED', on: '2026-11-13' });

  expect((await closed(world, '2026-11', { keep: {} })).summary).toMatchObject({
    Close: first.closeId,
    By: first.byName,
    'Opening: this one less that one (R$)': 0,
    'Received: this one less that one (R$)': 9,
    'Closing: this one less that one (R$)': -9,
  });
});
