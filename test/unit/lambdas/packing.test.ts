import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../../lambdas/aws/packing.ts';

test('what format 2 packed can still be read', () => {
  expect(unpack(Buffer.from('AXi7W3OGHsMSg/C8gB55tbUAasIPsg==', 'base64'))).toEqual({
    state: { status: 'SETTLED', removed: false },
  });
});

test('so can what format 3 packed', () => {
  expect(unpack(Buffer.from('A3i7KKgrt6vGF0JoHq0FAFhvD0w=', 'base64'))).toEqual({
    view: { status: 'SETTLED', removed: false },
  });
});

test('a large block that is there twice is stored once', () => {
  const data = randomBytes(150_000).toString('base64');
  const packed = pack([data, data]);
  expect([unpack(packed), packed.length < 160_000]).toEqual([[data, data], true]);
});
