import { randomUUID as id } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { bookUrOf } from '../../../domain/bank/book-ur.ts';
import { bookRowOf } from '../../../domain/book/row.ts';
import { entriesOf } from '../../../domain/positions/rules/journal.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { overdueThrough } from '../../../domain/values/calendar.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { positionStore } from '../../../lambdas/positions/position-store.ts';
import { bytesOf } from '../../support/bytes.ts';
import { ACQUIRERS, datedLife, dayAfter, FIGURES, ursOf } from '../../support/dated-life.ts';
import { bankOfUrs, trueLines } from '../../support/plain-bank.ts';
import { runs, seeded } from '../../support/random.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

// A report passes over finished chunks, or takes their sums. Here each is held against a sum over every stored UR,
// which reads no chunk, no summary and no index.

const [FIRST_DAY, TODAY] = ['2031-01-06', '2031-12-15'];
const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);
const unpaidOn = (step) => Math.max(0, (step.amountCents ?? 0) - (step.receivedCents ?? 0));
const isExpected = (step) => step.status !== 'SETTLED' && !step.released;

async function storedLines(world) {
  const store = positionStore(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS));
  const lines = [];
  for (const { id } of await world.everyPage('/contracts', {})) {
    const { urs } = await store.withAllUrs({ collection: 'contracts', id });
    lines.push(...[...urs.values()].map((one) => ({ steps: [], ...bookRowOf(one), contractId: id })));
  }
  return lines.filter(({ steps }) => steps.length > 0);
}

async function expectPlainSums(world, random, statement) {
  const { api } = world;
  const lines = await storedLines(world);
  const [from, to] = [0, 1].map(() => dayAfter(FIRST_DAY, random.below(344))).sort();
  const standingOn = (day) =>
    lines.flatMap((line) => ({ ...line, ...line.steps.findLast((step) => step.day <= day) })).filter(({ day }) => day);
  const owedOn = (day) => sum(standingOn(day).filter(isExpected).map(unpaidOn));
  const entries = lines
    .flatMap((line) => entriesOf(line.steps).map((entry) => ({ ...entry, line })))
    .filter(({ step }) => from <= step.day && step.day <= to);

  expect((await api.get('/roll-forward', { from, to })).totals).toEqual({
    openingCents: owedOn(dayAfter(from, -1)),
    ...Object.fromEntries(FIGURES.map((name) => [name, sum(entries.map((entry) => entry[name]))])),
    boughtBackCents: 0,
    writtenOffCents: 0,
    closingCents: owedOn(to),
  });

  const journal = entries.map(
    ({ step, line, receivedCents }) => `${step.day} ${line.contractId} ${line.id} ${receivedCents}`,
  );
  for (const sort of ['day', 'none']) {
    const listed = await world.everyPage('/journal', { from, to, sort, limit: 25 });
    expect(listed.map((one) => `${one.day} ${one.contractId} ${one.urId} ${one.receivedCents}`).sort()).toEqual(
      journal.sort(),
    );
  }

  for (const today of [TODAY, to]) {
    const totalsOf = (urs) => ({
      urs: urs.filter(({ released }) => !released).length,
      receivedCents: sum(urs.map(({ receivedCents }) => receivedCents ?? 0)),
      shortCents: sum(urs.filter(({ status }) => status === 'SETTLED').map(unpaidOn)),
    });
    const byMonth = Object.groupBy(standingOn(today), ({ dueDate }) => dueDate?.slice(0, 7) ?? null);
    const { totals, groups } = await api.get('/book', { today, groupBy: 'month' });
    expect(totals.upcomingCents + totals.overdueCents).toBe(owedOn(today));
    expect(groups).toMatchObject(
      Object.keys(byMonth)
        .sort()
        .map((key) => totalsOf(byMonth[key])),
    );
    expect((await api.get('/book', { today })).totals).toEqual(totals);

    const overdue = standingOn(today).filter(
      (one) => isExpected(one) && one.dueDate && one.dueDate <= overdueThrough(today),
    );
    expect((await api.get('/book', { today, standing: 'OVERDUE' })).totals.overdueCents).toBe(
      sum(overdue.map(unpaidOn)),
    );
  }

  const nameOf = ({ dueDate, contractId, id }) => `${dueDate ?? 'none'} ${contractId} ${id}`;
  for (const due of [{}, { from, to }]) {
    const wanted = standingOn(TODAY).filter(({ dueDate }) => !due.from || (from <= dueDate && dueDate <= to));
    const list = async (sort) => (await world.everyPage('/urs', { ...due, sort, limit: 12 })).map(nameOf);
    expect(await list('dueDate')).toEqual(wanted.map(nameOf).sort());
    expect((await list('none')).sort()).toEqual(wanted.map(nameOf).sort());
  }

  const restated = lines
    .flatMap(({ pastChanges = [] }) => pastChanges)
    .flatMap(({ at, restated = [] }) => (at >= TODAY ? restated : []));
  expect(await world.everyPage('/restatements', { since: TODAY })).toHaveLength(restated.length);

  const { breaks } = bankOfUrs(
    lines.map((line) => bookUrOf(line.contractId, line)),
    [statement],
  );
  const told = ({ breakId, proposals }) => [breakId, proposals.map(({ kind, isClear }) => [kind, isClear])];
  expect((await api.list('/bank/breaks', { from, to })).items.map(told)).toEqual(
    breaks.filter(({ day }) => from <= day && day <= to).map(told),
  );
}

test.each(runs(2))(
  'every report is the plain sum, after late news in finished months, voids and faults: %i',
  async (seed) => {
    const [world, random] = [await createWorld(), seeded(`plain ${seed}`)];
    onTestFinished(world.stop);
    const { api, boundary } = world;
    const lives = Array.from({ length: 6 }, (_, number) =>
      datedLife(random, `c${number}`, { firstDay: dayAfter(FIRST_DAY, 45 * number), days: 22, listOdds: 0.05 }),
    );
    const webhookIds = [];
    for (const { contractId, notifications, urs, lastDay } of lives) {
      for (const { at, body } of notifications) {
        boundary.now = at;
        webhookIds.push((await world.send(body)).webhookId);
      }
      // Most lives are then paid off, so that their chunks are finished.
      const paid = urs.map(({ id }) => ({ guid: id, status: 'Liquidada', dataPagamento: lastDay }));
      if (contractId !== 'c1') await world.send(ursReconciled(contractId, paid));
      await world.drain();
    }
    boundary.now = Date.parse(`${TODAY}T12:00:00-03:00`);

    const payments = ursOf(lives).flatMap(({ events, acquirer, scheme }) =>
      events.flatMap(({ day, moved }) =>
        moved.receivedCents ? { day, cents: moved.receivedCents, acquirer, scheme } : [],
      ),
    );
    const statement = { from: FIRST_DAY, to: dayAfter(TODAY, -1), lines: trueLines(payments) };
    const rows = statement.lines.map(
      ({ day, description, cents }) => `${day};${description};${(cents / 100).toFixed(2)}`,
    );
    await api.post('/statements', {
      from: statement.from,
      to: statement.to,
      body: bytesOf(['Data;Histórico;Valor', ...rows].join('\n')),
    });
    await expectPlainSums(world, random, statement);

    const day = () => dayAfter(FIRST_DAY, random.below(340));
    const addressOf = ({ contractId, id }) => ({ collection: 'contracts', id: contractId, urId: id });
    const tell = (fields, { contractId, id } = random.pick(ursOf(lives))) =>
      world.send(ursReconciled(contractId, [{ guid: id, ...fields }]));
    const report = (said) =>
      api.post('/contracts/{id}/urs/{urId}/report', {
        id: addressOf(random.pick(ursOf(lives))).id,
        urId: addressOf(random.pick(ursOf(lives))).urId,
        body: { ...said, reason: 'The bank says so' },
      });
    const disturbances = [
      () => tell({ status: 'Liquidada', dataPagamento: day() }),
      () => tell({ dataLiquidacao: day() }),
      () => tell({ valorGarantido: 1 + random.below(900), credenciadora: { cnpj: random.pick(ACQUIRERS) } }),
      () => report({ status: 'SETTLED', on: day() }),
      () => report({ status: 'UNSETTLED', payments: [] }),
      () =>
        api.post('/webhooks/{webhookId}/void', { webhookId: random.pick(webhookIds), body: { reason: 'A mistake' } }),
      () =>
        api.post('/imports/{provider}', {
          provider: 'veflow',
          on: day(),
          body: bytesOf(contractUpdated(id(), LIFE[2], [ur('a', { dataLiquidacao: random.pick([day(), null]) })])),
          key: id(),
        }),
    ];

    for (let round = 0; round < 4; round++) {
      for (const disturb of disturbances) {
        await disturb().catch((error) => expect([404, 409, 422], error.message).toContain(error.status));
      }
      const isWrite = (call) => call.function === 'consumer' && call.operation === 'PutItem';
      boundary.fault = (call) =>
        isWrite(call) && random.chance(0.15) ? random.pick(['kill', 'kill-after', 'lose']) : undefined;
      await world.drain();
      boundary.fault = () => undefined;
      while ((await world.queuedMessages()) > 0) await world.pass(20 * MINUTE, 20 * MINUTE);

      for (let times = 0; times < 2; times++) await expectPlainSums(world, random, statement);
    }
  },
);
