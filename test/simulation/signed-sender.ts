import assert from 'node:assert/strict';
import { Webhook } from 'standardwebhooks';
import { firstOfEach, judgeKey } from './judge.ts';

export const SENDERS = { bank: { auth: { type: 'standard-webhooks' }, subject: ['account'] } };
export const BANK_SECRET = `whsec_${btoa('a key that only the simulation has')}`;

/** The credits to one account, a second or two apart. Some are sent twice. */
export function signedHistory(random, account) {
  const start = random.below(60_000);
  const dispatches = Array.from({ length: 12 }, (_, index) => {
    const [key, now] = [`${account}-${index}`, new Date()];
    const body = JSON.stringify({ account, index });
    const headers = {
      authorization: null,
      'idempotency-key': null,
      'webhook-id': key,
      'webhook-timestamp': String(Math.floor(now / 1000)),
      'webhook-signature': new Webhook(BANK_SECRET).sign(key, now, body),
    };
    const dispatch = { provider: 'bank', key, body, headers, at: start + index * 1500 };
    return random.chance(0.2) ? [dispatch, { ...dispatch, at: dispatch.at + random.below(5000) }] : dispatch;
  }).flat();
  return { subject: `senders/bank/${account}`, dispatches };
}

/** Throws unless each webhook was announced once, and after every one that had been recorded before it was sent. */
export async function judgeSigned(world, endpoint, { subject, dispatches }, told) {
  const records = (await world.api.list('/webhooks', { resource: subject })).items;
  const bodies = new Map(dispatches.map(({ key, body }) => [key, JSON.parse(body)]));
  for (const key of bodies.keys()) judgeKey(key, told.get(key), records);

  const events = firstOfEach(await world.events(subject), subject);
  const keys = events.map(({ data }) => data.externalEventId);
  const recorded = records.map(({ externalEventId }) => externalEventId);
  assert.deepEqual(keys.toSorted(), recorded.sort(), 'a webhook was not announced exactly once');
  assert.deepEqual(
    events.map(({ data }) => data.payload),
    keys.map((key) => bodies.get(key)),
    'a payload was changed',
  );
  for (const [at, key] of keys.entries()) {
    const overtaken = keys.slice(at + 1).find((later) => told.get(later).recordedAt < told.get(key).firstTriedAt);
    assert.ok(!overtaken, `${key} was announced before ${overtaken}`);
  }

  const byId = (all) => all.toSorted((a, b) => a.id.localeCompare(b.id));
  assert.deepEqual(
    byId((await world.api.list('/events', { subject })).items),
    byId(events),
    'the history is not what was published',
  );
  assert.deepEqual(firstOfEach(endpoint.taken, subject), events, 'the endpoint did not get the events in order');
}
