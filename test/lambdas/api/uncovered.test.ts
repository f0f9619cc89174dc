import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { agendaListed } from '../../support/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;

const at = (time) => Object.assign(world.boundary, { now: Date.parse(`${time}-03:00`) });
const open = async (contract) => (await api.list('/discrepancies', { contract })).items;
const gaps = async (contract) => (await open(contract)).map(({ kind, amountCents }) => [kind, amountCents]);
const told = (contract, fields) => world.deliver(ursReconciled(contract, [{ guid: 'a', ...fields }]));

/** A contract whose one UR is owed R$ 80.000. */
async function signed(fields = { valorConstituido: 100_000 }) {
  const contract = id();
  const urs = [ur('a', { dataLiquidacao: '2099-03-16', valorGarantido: 80_000, ...fields })];
  await world.deliver(contractUpdated(contract, LIFE[2], urs, { cedente: { cnpj: '11222333000181', nome: 'Loja' } }));
  return contract;
}

test('a fall is in every morning e-mail until the UR is covered again, and cannot be accepted', async () => {
  at('2031-03-10T12:00');
  const contract = await signed();
  at('2031-03-11T12:00');
  const { webhookId } = await told(contract, { valorConstituido: 5000 });
  const [found] = await open(contract);
  expect(found).toMatchObject({
    kind: 'UNCOVERED',
    amountCents: 7_500_000,
    statedCents: 500_000,
    statedOn: '2031-03-11',
    webhookId,
  });
  expect((await api.get('/book', { contract })).totals.upcomingCents).toBe(8_000_000);
  await expect(api.post('/discrepancies/{id}/accept', { id: found.id, body: { reason: 'Agreed' } })).rejects.toThrow(
    'Only a STEP_BACK',
  );

  at('2031-03-14T08:00');
  const { subject, text } = await api.get('/digest', { language: 'en' });
  expect(subject).toBe('The book on 14/03/2031: needs attention');
  expect(text.replace(/\s+/g, ' ')).toContain(
    `Owed above the constituted value, in all: R$ 75.000,00 R$ 75.000,00 contracts/${contract}/urs/a "Loja"`,
  );
  expect((await api.get('/digest', { day: '2031-03-11', language: 'en' })).text).not.toContain('constituted');

  await told(contract, { valorConstituido: 80_000 });
  expect(await open(contract)).toEqual([]);
  expect((await api.get('/digest', { language: 'en' })).subject).toBe('The book on 14/03/2031');
});

test('a first value that is low is no fall, and nor is a rise from it', async () => {
  const contract = await signed({ valorConstituido: 5000 });
  expect(await open(contract)).toEqual([]);
  await told(contract, { valorConstituido: 6000 });
  expect(await open(contract)).toEqual([]);
});

test('further falls are one discrepancy, and a dismissal holds through them', async () => {
  const contract = await signed();
  await told(contract, { valorConstituido: 5000 });
  const [first] = await open(contract);
  await told(contract, { valorConstituido: 4000 });
  expect(await open(contract)).toMatchObject([{ id: first.id, webhookId: first.webhookId, amountCents: 7_600_000 }]);

  await api.post('/discrepancies/{id}/dismiss', { id: first.id, body: { reason: 'The merchant will top it up' } });
  await world.drain();
  await told(contract, { valorConstituido: 3000 });
  expect(await open(contract)).toEqual([]);

  await told(contract, { valorConstituido: 100_000 });
  await told(contract, { valorConstituido: 70_000 });
  expect(await gaps(contract)).toEqual([['UNCOVERED', 1_000_000]]);
});

test('a payment narrows the gap, and settling closes it', async () => {
  const contract = await signed();
  await told(contract, { valorConstituido: 5000 });
  await told(contract, { status: 'Liquidada parcialmente', valorLiquidado: 30_000 });
  expect(await gaps(contract)).toEqual([['UNCOVERED', 4_500_000]]);
  await told(contract, { status: 'Liquidada', valorLiquidado: 80_000 });
  expect(await open(contract)).toEqual([]);
});

test('the profile says where the constituted and the free value are', async () => {
  await world.useProfile({ urConstituted: ['saldo.total'], urFree: ['saldo.livre'] });
  const contract = await signed({ valorConstituido: 100_000, saldo: { total: 100_000, livre: 20_000 } });
  await told(contract, { valorConstituido: 1 });
  expect(await open(contract)).toEqual([]);
  expect((await api.list('/urs', { contract })).items).toMatchObject([
    { constitutedCents: 10_000_000, freeCents: 2_000_000 },
  ]);
  await told(contract, { saldo: { total: 5000, livre: 0 } });
  expect(await gaps(contract)).toEqual([['UNCOVERED', 7_500_000]]);

  const offer = ur('a', {
    dataLiquidacao: '2099-03-16',
    valorGarantido: 2,
    valorLivre: 1,
    saldo: { total: 9, livre: 7 },
  });
  await world.deliver(agendaListed('offer', [offer]));
  const totalOf = async (amountField) =>
    (await api.get('/book', { agenda: 'offer', amountField })).totals.upcomingCents;
  const fields = ['constitutedCents', 'freeCents', 'amountCents', 'valorLivre'];
  expect(await Promise.all(fields.map(totalOf))).toEqual([900, 700, 200, 100]);
});
