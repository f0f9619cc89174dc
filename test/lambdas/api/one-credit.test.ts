import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { bytesOf } from '../../support/bytes.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;

/** Two URs of 500 and one credit of 500. It gives a request for each of the two proposals. */
async function twoProposals(day) {
  const fields = { dataLiquidacao: day, valorGarantido: 500, credenciadora: { cnpj: '01027058000191' } };
  const body = bytesOf(contractUpdated(day, LIFE[2], [ur('a', fields), ur('b', fields)]));
  await api.post('/imports/{provider}', { provider: 'veflow', on: '2026-03-02', body, key: day });
  await world.drain();
  await api.post('/statements', { body: bytesOf(`Data;Histórico;Valor\n${day};CIELO;500,00`) });
  const [{ breakId, proposals }] = (await api.list('/bank/breaks', { from: day, to: day })).items;
  const own = proposals.filter(({ reports }) => reports[0].contractId === day);
  expect(own).toHaveLength(2);
  return own.map(({ reports }) => ({ reason: 'On the statement', breakIds: [breakId], reports }));
}

const confirm = (body) => api.post('/reports', { body });

async function receivedBy(contract) {
  await world.drain();
  return (await api.get('/book', { contract })).totals.receivedCents;
}

test('of two proposals that are confirmed minutes apart one counts, and its repeat is done until it is voided', async () => {
  const [first, second] = await twoProposals('2026-11-10');
  const { webhookIds } = await confirm(first);
  await world.drain();

  await expect(confirm(second)).rejects.toMatchObject({ status: 409, refusal: { code: 'BREAK_GONE' } });
  expect(await confirm(first)).toMatchObject({ webhookIds });
  expect(await receivedBy('2026-11-10')).toBe(50_000);

  await api.post('/webhooks/{id}/void', { id: webhookIds[0], body: { reason: 'The other UR' } });
  await world.drain();
  await expect(confirm(first)).rejects.toMatchObject({ status: 409 });
  await confirm(second);
  expect(await receivedBy('2026-11-10')).toBe(50_000);
});

test('of two that are confirmed at once, one counts', async () => {
  const answers = await Promise.allSettled((await twoProposals('2026-09-15')).map(confirm));
  expect(answers.flatMap(({ reason }) => reason?.status ?? [])).toEqual([409]);
  expect(await receivedBy('2026-09-15')).toBe(50_000);
});
