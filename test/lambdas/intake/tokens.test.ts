import { beforeEach, expect, test } from 'vitest';
import { NEW_TOKEN_DELAY_MS } from '../../../domain/senders/tokens.ts';
import { failing, useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { boundary } = world;
const store = (tokens) => world.emulators.secrets.store(world.secretOf('veflow'), JSON.stringify(tokens));
const statusWith = async (token) =>
  (await world.post({}, { headers: { authorization: token && `Bearer ${token}` } })).status;
const reads = () => boundary.calls.filter(({ service }) => service === 'secretsmanager').length;

beforeEach(async () => {
  store({ current: 'old' });
  await world.deploy();
});

test('both tokens are valid a second after a rotation, and use of the old one is counted', async () => {
  expect(await statusWith('old')).toBe(200);
  store({ current: 'new', previous: 'old' });
  boundary.now += NEW_TOKEN_DELAY_MS;
  expect([await statusWith('new'), await statusWith('old'), await statusWith('other')]).toEqual([200, 200, 401]);
  expect([world.metric('PreviousTokenUses'), world.metric('Unauthorized')]).toEqual([[1], [1]]);
});

test('a retired token stops working within a minute', async () => {
  store({ current: 'new', previous: 'old' });
  expect(await statusWith('old')).toBe(200);
  store({ current: 'new' });
  boundary.now += 59_000;
  expect(await statusWith('old')).toBe(401);
});

test('a wrong token never waits, and costs at most one read a second', async () => {
  await statusWith('old');
  const refuse = () => world.post({}, { headers: { authorization: 'Bearer wrong' } });
  for (const expectedReads of [1, 2]) {
    for (let count = 0; count < 20; count++) expect(await refuse()).toMatchObject({ status: 401, elapsed: 0 });
    expect(reads()).toBe(expectedReads);
    boundary.now += 1000;
  }
});

test('a missing token costs no read, and stores nothing', async () => {
  expect(await statusWith(null)).toBe(401);
  expect(boundary.calls).toEqual([]);
});

test.each(['error', 'hang'])(
  'on %s from Secrets Manager the last good value serves, and nothing gets 401',
  async (fault) => {
    await statusWith('old');
    boundary.fault = failing({ service: 'secretsmanager' }, fault);
    boundary.now += 3_600_000;
    expect([await statusWith('old'), await statusWith('other')]).toEqual([200, 503]);
    await world.deploy();
    expect(await statusWith('old')).toBe(503);
  },
);

test.each(['bare-secret-token', '{"current":""}'])(
  'a secret of %s gives 503, and stays out of the log',
  async (text) => {
    world.emulators.secrets.store(world.secretOf('veflow'), text);
    expect((await world.request('POST', '/webhook/veflow', { headers: { authorization: 'Bearer x' } })).status).toBe(
      503,
    );
    expect(JSON.stringify(boundary.logs)).toContain('the secret is not of the form');
    expect(JSON.stringify(boundary.logs)).not.toContain('bare-secre');
  },
);
