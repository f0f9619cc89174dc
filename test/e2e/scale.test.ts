import { randomUUID as id } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { startLocal } from '../support/local-runtime.ts';

const local = await startLocal();
afterAll(local.stop);

test("a contract of 10,000 URs is stored whole in one attempt, within the consumer's memory and timeout", async () => {
  const contract = { collection: 'contracts', id: id() };
  const urs = Array.from({ length: 10_000 }, (_, index) => ur(id(), { valorLivre: index / 100 }));
  expect((await local.deliver(contractUpdated(contract.id, LIFE[1], urs))).outcome).toBe('APPLIED');
  const held = await local.api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true });
  expect(held.map(({ data }) => data)).toEqual(urs.toSorted((a, b) => (a.guid < b.guid ? -1 : 1)));
  expect(local.logs.join()).not.toContain('attempt failed');
  expect(local.functions.consumer.peakMemoryMb()).toBeLessThan(SIZES.consumer.memoryMb / 2);
});
