import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { addDays } from '../../../domain/values/calendar.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { enterInBook } from '../../../lambdas/book/enter.ts';
import { bookStore } from '../../../lambdas/book/store.ts';
import { totalsOf } from '../../../lambdas/book/totals.ts';
import { positionStore } from '../../../lambdas/positions/position-store.ts';
import { DAY, inMemory } from '../../domain/positions/memory.ts';
import { extracted } from '../../support/closes.ts';
import { seeded } from '../../support/random.ts';
import { agendaListed } from '../../support/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { api } = world;

/** A Wednesday, after an ordinary Tuesday. */
const today = '2027-03-17';
const DATES = ['2027-02-26', '2027-03-16', '2027-03-17', '2027-03-31', '2027-04-01', '2028-01-03'];
const [ACQUIRERS, SCHEMES] = [
  ['11111111000111', '22222222000122'],
  ['MCC', 'VCC'],
];
const LABELS = {
  UNSETTLED: 'Não liquidada',
  PARTIALLY_SETTLED: 'Liquidada parcialmente',
  CANCELLED: 'Cancelada',
  SETTLED: 'Liquidada',
};

// Each UR is made up with its standing and its sums, and only then reported.
const random = seeded(1);
const truth = [];
for (const [contractId, size] of Object.entries({ big: 330, 'c/1': 20, small: 5, void: 12 })) {
  const urs = Array.from({ length: size }, (_, index) => {
    const status = random.pick([null, null, ...Object.keys(LABELS)]);
    const dueDate = random.chance(0.05) ? null : random.pick(DATES);
    const amountCents = 100 + random.below(100_000);
    const receivedCents =
      { PARTIALLY_SETTLED: random.below(amountCents), SETTLED: amountCents + 5 - random.below(10) }[status] ?? 0;
    const removed = index > 0 && random.chance(0.15);
    const isReleased = removed || status === 'CANCELLED' || contractId === 'void';
    const standing =
      status === 'SETTLED' ? status : isReleased ? 'RELEASED' : dueDate && dueDate < today ? 'OVERDUE' : 'UPCOMING';
    const [acquirer, scheme] = [random.pick(ACQUIRERS), random.pick(SCHEMES)];
    return {
      id: `u${index}`,
      contractId,
      status,
      dueDate,
      amountCents,
      receivedCents,
      removed,
      standing,
      acquirer,
      scheme,
    };
  });
  const blockOf = ({ id, dueDate, amountCents, acquirer, scheme }) =>
    ur(id, {
      dataLiquidacao: dueDate,
      valorGarantido: amountCents / 100,
      credenciadora: { cnpj: acquirer },
      arranjo: { sigla: scheme },
    });
  const reports = urs.flatMap(({ id, status, receivedCents }) =>
    status ? { guid: id, status: LABELS[status], valorLiquidado: receivedCents / 100 } : [],
  );
  // All start in one month, so that most have to move.
  await world.deliver(
    contractUpdated(
      contractId,
      LIFE[1],
      urs.map(({ id, dueDate }) => ur(id, { dataLiquidacao: dueDate && '2027-03-01' })),
    ),
  );
  await world.deliver(contractUpdated(contractId, LIFE[2], urs.map(blockOf)));
  await world.deliver(ursReconciled(contractId, reports));
  await world.deliver(contractUpdated(contractId, LIFE[2], urs.filter(({ removed }) => !removed).map(blockOf)));
  if (contractId === 'void') await world.deliver(contractUpdated(contractId, 'Cancelado'));
  truth.push(...urs);
}
await world.deliver(agendaListed('offer', [ur('a', { valorLivre: 0.1 }), ur('b', { valorLivre: 0.2 })]));

test('an extract has what the pages have, in their order', async () => {
  for (const query of [{ withEntries: true }, { contract: 'c/1', today }, { standing: 'OVERDUE', today }]) {
    const listed = await world.api.all('/urs', query);
    const ofTheBook = listed.map(({ data, revision, updatedAt, webhookId, freeCents, ...row }) => row);
    expect(listed.some(({ constitutedCents }) => constitutedCents > 0)).toBe(true);
    expect(await extracted(world, '/urs', query)).toEqual(ofTheBook);
  }
  for (const query of [{ agenda: 'offer' }, { contract: 'c/1' }]) {
    expect(await extracted(world, '/urs', { ...query, withPositions: true })).toEqual(
      await world.api.all('/urs', query),
    );
  }
  expect(await extracted(world, '/journal', {})).toEqual(await world.api.all('/journal'));
});

const filters = fc
  .record(
    {
      from: fc.constantFrom(...DATES.slice(0, 3)),
      to: fc.constantFrom(...DATES.slice(2)),
      standing: fc.constantFrom('SETTLED', 'RELEASED', 'OVERDUE', 'UPCOMING'),
      status: fc.constantFrom(...Object.keys(LABELS)),
      acquirer: fc.constantFrom(...ACQUIRERS),
      scheme: fc.constantFrom(...SCHEMES),
      contract: fc.constantFrom('big', 'c/1', 'void', 'none'),
      urId: fc.constant('u3'),
    },
    { requiredKeys: [] },
  )
  .chain((all) =>
    fc.subarray(Object.entries(all), { maxLength: Math.min(3, Object.keys(all).length) }).map(Object.fromEntries),
  );

const matching = ({ from, to, contract, urId, ...equal }) =>
  truth.filter(
    (one) =>
      (!(from ?? to) || (one.dueDate && one.dueDate >= (from ?? '') && one.dueDate <= (to ?? '9'))) &&
      Object.entries({ ...equal, contractId: contract, id: urId }).every(
        ([name, value]) => value === undefined || one[name] === value,
      ),
  );

function totalsIn(urs) {
  const sum = (some, centsOf) => some.reduce((all, one) => all + centsOf(one), 0);
  const owed = (standing) =>
    sum(
      urs.filter((one) => one.standing === standing),
      (one) => Math.max(0, one.amountCents - one.receivedCents),
    );
  const held = urs.filter(({ standing }) => standing !== 'RELEASED');
  return {
    urs: held.length,
    receivedCents: sum(urs, (one) => one.receivedCents),
    upcomingCents: owed('UPCOMING'),
    overdueCents: owed('OVERDUE'),
    shortCents: owed('SETTLED'),
    unreadable: held.filter(({ dueDate }) => !dueDate).length,
  };
}

test('any filters and any grouping give the true totals', async () => {
  const keys = {
    day: (one) => one.dueDate,
    month: (one) => one.dueDate?.slice(0, 7) ?? null,
    acquirer: (one) => one.acquirer,
    scheme: (one) => one.scheme,
    contract: (one) => one.contractId,
  };
  const property = fc.asyncProperty(filters, fc.constantFrom(...Object.keys(keys)), async (query, groupBy) => {
    const groups = [...Map.groupBy(matching(query), keys[groupBy])].sort(([a], [b]) =>
      (a ?? '~') < (b ?? '~') ? -1 : 1,
    );
    const book = await api.get('/book', { ...query, groupBy, today });
    expect([book.totals, book.groups]).toEqual([
      totalsIn(matching(query)),
      groups.map(([key, urs]) => ({ key, name: null, ...totalsIn(urs) })),
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('what is owed is the URs that are upcoming or overdue, and lack something', async () => {
  const owed = truth.filter(
    (one) => ['UPCOMING', 'OVERDUE'].includes(one.standing) && one.amountCents > one.receivedCents,
  );
  expect((await api.get('/book', { countsIn: 'owedCents', today })).totals).toEqual(totalsIn(owed));
});

test('any filters, order and page size list exactly the matching URs, in that order', async () => {
  const sorting = fc.constantFrom(
    ['dueDate', false],
    ['dueDate', false],
    ['dueDate', true],
    ['amountCents', true],
    ['status', false],
  );
  const property = fc.asyncProperty(
    filters,
    sorting,
    fc.integer({ min: 20, max: 150 }),
    async (query, [sort, descending], limit) => {
      const order = (a, b) => (a === b ? 0 : a < b ? -1 : 1);
      const expected = matching(query).sort(
        (a, b) =>
          (a[sort] === null) - (b[sort] === null) ||
          order(a[sort], b[sort]) * (descending ? -1 : 1) ||
          order(a.contractId, b.contractId) ||
          order(a.id, b.id),
      );
      expect(await world.everyPage('/urs', { ...query, sort, descending, limit, today })).toMatchObject(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the URs behind a total are those that add to it', async () => {
  const short = truth.filter((one) => one.standing === 'SETTLED' && one.receivedCents < one.amountCents);
  expect((await api.list('/urs', { countsIn: 'shortCents', today })).items).toHaveLength(short.length);
});

test('all overdue URs are missed, since all that was said of them came before their day, and they page', async () => {
  const missed = truth.filter(({ standing }) => standing === 'OVERDUE');
  const found = await world.everyPage('/discrepancies', { kind: 'MISSED', today, limit: 4 });
  expect(found.map(({ amountCents }) => amountCents).sort()).toEqual(
    missed.map(({ amountCents, receivedCents }) => amountCents - receivedCents).sort(),
  );
});

test('a CNPJ can have its punctuation, and an agenda is summed only when it is asked for', async () => {
  expect((await api.get('/book', { acquirer: '11.111.111/0001-11', today })).totals).toEqual(
    totalsIn(matching({ acquirer: ACQUIRERS[0] })),
  );
  expect((await api.get('/book', { agenda: 'offer', amountField: 'valorLivre', today })).totals).toMatchObject({
    urs: 2,
    upcomingCents: 30,
  });
});

test("the book says how many of VeFlow's webhooks it lacks", async () => {
  await world.deliver('{');
  await world.deliver('{', { provider: 'billing_interface' });
  await api.post('/webhooks/{webhookId}/dismiss', {
    webhookId: (await world.deliver('{')).webhookId,
    body: { reason: 'a test' },
  });
  for (const contract of ['x', 'y']) await world.send(contractUpdated(contract, LIFE[0]));
  expect((await api.get('/book')).webhooks).toEqual({ waiting: 2, failed: 1 });
  await world.drain();
});

test('totals that cannot be whole are an error, and an impossible amount is in none', async () => {
  const book = bookStore(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS));
  await expect(totalsOf({ book }, { filters: {}, today, lastOverdue: today, outOfTime: () => true })).rejects.toThrow(
    'fewer due dates',
  );
  await world.deliver(
    contractUpdated(
      'huge',
      LIFE[1],
      ['a', 'b'].map((guid) => ur(guid, { valorGarantido: 9e13 })),
    ),
  );
  expect((await api.get('/book', { contract: 'huge' })).totals).toMatchObject({ upcomingCents: 0, unreadable: 2 });
});

test('a full chunk of URs whose values change every day for a year fits, and each day can be read', async () => {
  const table = openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS);
  const random = seeded('a year');
  const amounts = Array.from({ length: 365 }, () => 1 + random.below(9_000_000));
  const memory = inMemory();
  memory.applyAll(
    amounts.map((cents, day) => [
      day * DAY,
      contractUpdated('daily', LIFE[2], [ur('a', { valorGarantido: cents / 100 })]),
    ]),
  );
  const one = memory.position('a');
  await positionStore(table).prepare(one)();
  const hundred = Array.from({ length: 100 }, (_, index) => ({
    ...one,
    address: { ...one.address, urId: `u${index}` },
  }));
  await enterInBook({ book: bookStore(table), readers: createReaders() }, hundred);

  const { groups } = (await world.request('GET', '/roll-forward?contract=daily&groupBy=day')).json();
  expect(groups.map(({ key, closingCents }) => [key, closingCents])).toEqual(
    amounts.map((cents, day) => [addDays('2027-03-01', day), 100 * cents]),
  );
});
