import { randomUUID as id } from 'node:crypto';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld();
const { boundary } = world;
const consumerCalls = () => boundary.calls.filter((call) => call.function === 'consumer');

test("a contract of 4,000 URs publishes in batches within SNS's limits, and the second time writes no UR", async () => {
  const contract = id();
  const body = contractUpdated(
    contract,
    LIFE[1],
    Array.from({ length: 4000 }, (_, index) => ur(id(), index < 10 && { nota: 'x'.repeat(100_000) })),
  );
  const batches = () =>
    consumerCalls()
      .filter(({ service }) => service === 'sns')
      .map(({ input }) =>
        Object.entries(input).flatMap(([name, value]) => (name.endsWith('.Message') ? Buffer.byteLength(value) : [])),
      );

  await world.deliver(body);
  expect(batches().flat()).toHaveLength(4001);
  expect(batches().length).toBeLessThan(420);
  expect(batches().filter((sizes) => sizes.length > 10 || sizes.reduce((a, b) => a + b) > 262_144)).toEqual([]);
  boundary.calls.length = 0;
  expect((await world.deliver(body)).outcome).toBe('UNCHANGED');
  expect(batches()).toEqual([]);
  const puts = consumerCalls().filter(({ operation }) => operation === 'PutItem');
  expect(puts.map(({ input }) => input.Item.sk.S)).toEqual(['log', 'position', 'log']);
});
