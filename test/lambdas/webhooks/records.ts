import { withQuery } from '../../../client/operator-client.ts';
import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';
import { seeded } from '../../support/random.ts';
import { paymentEvent } from '../../support/samples.ts';

/** Stores 150 webhooks of every kind and state. `records` has the newest first. */
export async function storeRecords(world) {
  const { boundary, api } = world;
  const random = seeded(1);
  const records = [];
  for (let count = 0; count < 150; count++) {
    const contract = random.pick(['c1', 'c/2']);
    const body = random.pick([
      contractUpdated(contract, LIFE[1]),
      contractUpdated(contract, 'Desconhecido'),
      ursReconciled(contract, []),
      paymentEvent('p', 'PAYMENT_RECEIVED', 'RECEIVED'),
    ]);
    if (count === 135) world.paused.add('consumer');
    boundary.now += random.below(3_600_000);
    const record = await world.deliver(body, { provider: body.event ? 'billing_interface' : 'veflow' });
    records.unshift(
      record.status === 'FAILED' && random.chance(0.3)
        ? await api.post('/webhooks/{webhookId}/dismiss', { webhookId: record.webhookId, body: { reason: 'a test' } })
        : record,
    );
  }

  async function pages(query) {
    const all = [];
    while (all.at(-1)?.nextCursor !== null) {
      const cursor = all.at(-1)?.nextCursor;
      all.push((await world.request('GET', withQuery('/webhooks', { ...query, cursor }))).json());
    }
    return all;
  }

  return { records, pages };
}
