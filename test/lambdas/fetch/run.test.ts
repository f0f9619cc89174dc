import { randomUUID as id } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { operationStore } from '../../../lambdas/operations/store.ts';
import { serveVeflowApi } from '../../../tools/demo/veflow-api.ts';
import { useWorld } from '../../support/use-world.ts';
import { FETCHING, MINUTE } from '../../support/world.ts';

// The world starts on Thursday 31 December 2026, at 10:00 in São Paulo.
const world = await useWorld(FETCHING);
const { api, boundary } = world;
const operations = operationStore(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS));
const veflow = await serveVeflowApi({ pageSize: 2 });
afterAll(veflow.stop);

/** The requests that VeFlow has had, and what a test does to each. */
let [asked, meddle] = [[], undefined];
beforeEach(() => {
  [asked, meddle] = [[], undefined];
});
veflow.meddle = (one) => asked.push({ ...one, at: boundary.now }) && meddle?.(one);
const timesAsked = (contract) => asked.filter((one) => one.id === contract && !one.page).length;

const listOf = (contract, ...statuses) =>
  contractUpdated(
    contract,
    LIFE[2],
    statuses.map((status, index) => ur(`u${index}`, { status, valorGarantido: 100 })),
  );

/** A contract with a UR of R$ 100, which is open in the book and has this status at VeFlow. */
async function held(status = 'Liquidada', contract = id()) {
  await world.deliver(listOf(contract, 'Em aberto'));
  veflow.contracts.set(contract, listOf(contract, status));
  return contract;
}
const heldMany = (count) => Array.fromAsync({ length: count }, () => held());
const progressOf = (operationId) => api.get('/operations/{id}', { id: operationId });
const receivedOn = async (contract) => (await api.get('/book', { contract })).totals.receivedCents;
const recordsOf = async (contract) => (await api.list('/webhooks', { resource: `contracts/${contract}` })).items;

async function fetched(contracts, more) {
  const { operationId } = await api.post('/fetches', { body: { contracts, ...more } });
  await world.drain();
  return progressOf(operationId);
}

test('with no token a fetch is a 409 that says how to give one', async () => {
  const answer = await world.request('POST', '/fetches', { body: {} });
  expect([answer.status, answer.json().detail]).toEqual([409, expect.stringContaining('token set veflow_api')]);
  expect((await api.list('/operations')).items).toEqual([]);
});

describe('with a token', () => {
  beforeEach(() => world.useVeflow(veflow.setting, veflow.token));

  test('the schedule asks at 21:00 on a banking day, once however often it fires, and not on a holiday or a weekend', async () => {
    const contract = await held();
    async function askedBy(time) {
      boundary.now = Date.parse(`${time}-03:00`) - MINUTE;
      await world.pass(MINUTE);
      return timesAsked(contract);
    }
    await askedBy('2026-12-31T21:00');
    asked = [];
    for (const day of ['01', '02', '03']) expect(await askedBy(`2027-01-${day}T21:00`), day).toBe(0);
    expect(await askedBy('2027-01-04T20:59')).toBe(0);
    expect(await askedBy('2027-01-04T21:00')).toBe(1);
    for (const minutes of [0, 10, 300]) {
      boundary.now += minutes * MINUTE;
      await world.run('fetcher', {});
      await world.drain();
    }
    expect([timesAsked(contract), await receivedOn(contract)]).toEqual([1, 10_000]);
    expect((await api.list('/operations', { from: '2027-01-01' })).items).toMatchObject([
      { kind: 'FETCH', byName: 'schedule' },
    ]);
  });

  test('a fetch of the whole book takes what is owed, is in doubt, or changed in the last seven days', async () => {
    const [owed, finished, doubted, recent] = [id(), id(), id(), id()];
    await world.deliver(listOf(owed, 'Liquidada', 'Em aberto'));
    for (const contract of [finished, doubted]) await world.deliver(listOf(contract, 'Liquidada'));
    boundary.now += 120 * MINUTE;
    await world.deliver({ ...listOf(doubted, 'Liquidada'), contrato: { identificador: doubted, status: LIFE[0] } });
    boundary.now += 2 * 1440 * MINUTE;
    await world.deliver(listOf(recent, 'Liquidada'));
    boundary.now += 6 * 1440 * MINUTE;
    expect((await fetched()).subjects).toEqual([owed, doubted, recent].sort().map((one) => `contracts/${one}`));
    // So that the schedule, which is now overdue, has fired before the next test.
    world.paused.add('fetcher');
    await world.runSchedules();
  });

  test.each(['kill', 'kill-after', 'lose'])(
    'after a %s at any write, it goes on and records each answer once',
    async (fault) => {
      const isWrite = (call) => call.function === 'fetcher' && /^(Put|Update|Send)/.test(call.operation);
      for (let victim = 1; victim <= 6; victim++) {
        const [changed, same] = [await held(), await held('Em aberto')];
        let seen = 0;
        boundary.fault = (call) => (isWrite(call) && ++seen === victim ? fault : undefined);
        const { operationId } = await fetched([changed, same]);
        const ended = (await operations.partsOf({ operationId, total: 2 })).filter(({ ending }) => ending);
        const recorded = (await recordsOf(changed)).length === 2;
        asked = [];
        await world.pass(17 * MINUTE, 17 * MINUTE);

        expect(seen).toBeGreaterThanOrEqual(victim);
        expect(await progressOf(operationId), `write ${victim}`).toMatchObject({ status: 'DONE', done: 2 });
        expect([await receivedOn(changed), (await recordsOf(changed)).length, (await recordsOf(same)).length]).toEqual([
          10_000, 2, 1,
        ]);
        if (recorded) expect(timesAsked(changed)).toBe(0);
        if (ended.length > 0) expect(timesAsked(same)).toBe(0);
        for (const contract of [changed, same])
          expect(await operations.checkedAt(contract), `write ${victim}`).toBeDefined();
      }
    },
  );

  test('when its time runs out it goes on in another invocation, and asks nobody twice', async () => {
    const contracts = await heldMany(5);
    boundary.latencyMs = (call) => (call.function === 'fetcher' && call.operation === 'PutItem' ? 80_000 : 0);
    expect(await fetched(contracts)).toMatchObject({ status: 'DONE', done: 5 });
    expect(contracts.map(timesAsked)).toEqual([1, 1, 1, 1, 1]);
    expect(
      boundary.calls
        .filter(({ operation }) => operation === 'GetSecretValue')
        .filter((call) => call.function === 'fetcher').length,
    ).toBeGreaterThan(1);
  });

  test.each([1, 2, 3])(
    'a request that died at its write %i is sent again with its key, and makes one fetch',
    async (victim) => {
      const [contract, key] = [await held(), id()];
      const send = () => api.post('/fetches', { body: { contracts: [contract] }, key });
      let seen = 0;
      boundary.fault = ({ operation }) =>
        /^(Put|Send)/.test(operation) && ++seen === victim ? 'kill-after' : undefined;
      await world.request('POST', '/fetches', { body: { contracts: [contract] }, headers: { 'idempotency-key': key } });
      const first = await send();
      await world.drain();
      boundary.now += 6 * MINUTE;
      expect(await send()).toEqual(first);
      await world.drain();
      expect([timesAsked(contract), (await progressOf(first.operationId)).status]).toEqual([1, 'DONE']);
    },
  );

  test('what an earlier try left of a longer list of contracts is no part of a fetch', async () => {
    const operation = { operationId: id(), total: 200 };
    const parts = Array.from({ length: 201 }, (_, index) => ({ subject: `contracts/${index}` }));
    await operations.begin({ ...operation, total: 201 }, parts);
    expect(await operations.partsOf(operation)).toHaveLength(200);
  });

  test("one contract's failure stops no other, and leaves it as it was", async () => {
    const [down, stalled, garbled, swapped, good] = await heldMany(5);
    veflow.contracts.set(swapped, veflow.contracts.get(good));
    boundary.stalls = (url) => url.includes(stalled);
    meddle = ({ id, response }) =>
      (id === down && response.writeHead(503).end()) || (id === garbled && response.writeHead(200).end('<html>'));
    const { status, done, failures } = await fetched([down, stalled, garbled, swapped, 'unknown', good]);
    expect([status, done, await receivedOn(good)]).toEqual(['FAILED', 1, 10_000]);
    expect(failures.map(({ message }) => message)).toEqual(
      ['503, 4 times', 'within 20 seconds', 'JSON', 'another contract', '404'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect(failures.map(({ code, fault }) => fault?.kind ?? code)).toEqual([
      'NO_ANSWER',
      'NO_ANSWER',
      'NOT_JSON',
      'UNUSABLE',
      'NOT_FOUND',
    ]);
    for (const contract of [down, stalled, garbled, swapped])
      expect([await receivedOn(contract), await operations.checkedAt(contract)]).toEqual([0, undefined]);
  });

  test('a contract that kills each invocation is given up, and the later ones are asked', async () => {
    const contracts = await heldMany(3);
    boundary.fault = (call) =>
      call.function === 'fetcher' &&
      JSON.stringify(call.input).includes(`contracts/${contracts[0]}`) &&
      call.operation !== 'PutItem'
        ? 'kill'
        : undefined;
    const { operationId } = await fetched(contracts);
    await world.pass(34 * MINUTE, 17 * MINUTE);
    expect((await progressOf(operationId)).failures[0]).toEqual({
      subject: `contracts/${contracts[0]}`,
      code: 'NO_ANSWER',
      message: expect.stringContaining('kept dying'),
    });
    expect(await receivedOn(contracts[2])).toBe(10_000);
  });

  test('a Retry-After is waited out, and one that is too long fails the contract with no more asked', async () => {
    for (const [seconds, status, requests] of [
      [300, 'DONE', 3],
      [3600, 'FAILED', 1],
    ]) {
      const contract = await held();
      asked = [];
      meddle = ({ response }) => asked.length === 1 && response.writeHead(429, { 'retry-after': seconds }).end();
      expect([(await fetched([contract])).status, asked.length]).toEqual([status, requests]);
      for (const { at } of asked.slice(1)) expect(at - asked[0].at).toBeGreaterThanOrEqual(seconds * 1000);
    }
  });

  test('after the token is refused, no more is asked', async () => {
    world.useVeflow(veflow.setting, 'an-expired-token');
    const { failures } = await fetched(['a', 'b', 'c', 'd', 'e']);
    expect(failures.map(({ message }) => message)).toEqual(Array(5).fill(expect.stringContaining('refused the token')));
    expect(asked.length).toBeLessThanOrEqual(2);
  });

  test('an answer of too many bytes fails before it is all read', async () => {
    let megabytes = 0;
    meddle = async ({ response }) => {
      const closed = once(response.writeHead(200), 'close');
      for (; megabytes < 100 && !response.destroyed; megabytes++) {
        response.write(Buffer.alloc(1e6, ' '));
        await Promise.race([once(response, 'drain'), closed]);
      }
      response.end();
    };
    expect((await fetched(['huge'])).failures[0].message).toContain('over the limit');
    expect(megabytes).toBeLessThan(50);
  });

  test('an answer of too many URs fails at its first page', async () => {
    veflow.contracts.set('long', listOf('long', ...Array(100_000).fill('Em aberto')));
    expect((await fetched(['long'])).failures[0].message).toContain('100000 URs, over the limit');
    expect(asked.map(({ page }) => page)).toEqual([undefined, 1]);
  });

  test('no redirect is followed', async () => {
    const location = veflow.setting.contract.replace('{id}', 'elsewhere');
    meddle = ({ response }) => response.writeHead(307, { location }).end();
    expect((await fetched(['moved'])).failures[0].message).toContain('no redirect');
    expect(asked.map(({ id }) => id)).toEqual(['moved']);
  });

  test('at most two requests are open', async () => {
    const contracts = [id(), id(), id(), id()];
    for (const contract of contracts) veflow.contracts.set(contract, listOf(contract, ...Array(5).fill('Em aberto')));
    let [open, most] = [0, 0];
    meddle = async () => {
      most = Math.max(most, ++open);
      await sleep(20);
      open--;
    };
    expect([(await fetched(contracts, { checkOnly: true })).done, asked.length, most]).toEqual([4, 16, 2]);
  });

  test('numbers stay as they were written', async () => {
    const contract = await held();
    const numbers = '"valorGarantido":100.10,"a":12345678901234567890.10,"b":1E2';
    const registros = `[{"guid":"u0","status":"Liquidada",${numbers}}]`;
    meddle = ({ page, response }) =>
      page && response.writeHead(200).end(`{"registros":${registros},"paginacao":{"quantidadeRegistros":1}}`);
    const { webhookIds } = await fetched([contract]);
    expect(String((await world.request('GET', `/webhooks/${webhookIds[0]}`)).bytes)).toContain(numbers);
    expect(await receivedOn(contract)).toBe(10_010);
  });

  test('checkOnly asks and reads, and records nothing', async () => {
    const contract = await held();
    expect(await fetched([contract, 'unknown'], { checkOnly: true })).toMatchObject({
      done: 1,
      failures: [{ subject: 'contracts/unknown' }],
      webhookIds: [],
    });
    expect([timesAsked(contract), (await recordsOf(contract)).length, await operations.checkedAt(contract)]).toEqual([
      1,
      1,
      undefined,
    ]);
  });

  test('an undo takes back what a fetch recorded, and a later fetch records it anew', async () => {
    const [changed, same] = [await held(), await held('Em aberto')];
    const { operationId, undoable } = await fetched([changed, same, 'unknown']);
    expect([undoable, await receivedOn(changed)]).toEqual([1, 10_000]);
    await api.post('/operations/{id}/undo', { id: operationId, body: { reason: 'The paths were wrong' } });
    await world.drain();
    expect(await receivedOn(changed)).toBe(0);
    await fetched([changed]);
    expect(await receivedOn(changed)).toBe(10_000);
  });
});
