import { expect, test } from 'vitest';
import { parseInstant } from '../../../domain/values/instant.ts';

test.each([
  ['2024-06-12 16:45:03', 'start', '2024-06-12T19:45:03.000Z'],
  ['2024-06-12T16:45:03.1234567Z', 'start', '2024-06-12T16:45:03.123Z'],
  ['2024-06-12T16:45-03:00', 'end', '2024-06-12T19:45:00.000Z'],
  ['2024-06-12T16:45:03+0530', 'start', '2024-06-12T11:15:03.000Z'],
  ['2024-06-12', 'start', '2024-06-12T03:00:00.000Z'],
  ['2024-12-31', 'end', '2025-01-01T02:59:59.999Z'],
  ['2018-01-15 12:00:00', 'start', '2018-01-15T14:00:00.000Z'],
])('%s at its %s is %s', (text, edge, expected) => {
  expect(new Date(parseInstant(text, edge)).toISOString()).toBe(expected);
});

test.each([
  '12/06/2024',
  '2024-02-30',
  '2024-13-01',
  '2024-06-12 24:00:00',
  '2024-06-12 10:61',
  '2024-06-12T10:00+99:00',
  '1718221503',
  'soon',
])('%s is no date', (text) => {
  expect(parseInstant(text)).toBeUndefined();
});
