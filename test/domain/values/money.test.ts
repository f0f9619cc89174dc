import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../../domain/values/json.ts';
import { centsOf, urCentsOf } from '../../../domain/values/money.ts';

test.each([
  ['1.15', 115],
  ['1.005', 101],
  ['1.00499999999999999999', 100],
  ['-1.005', -101],
  ['-0.001', 0],
  ['0.005', 1],
  ['5e-4', 0],
  ['1.2E+3', 120_000],
  ['" 12.30 "', 1230],
  ['"1.234,50"', 123_450],
  ['"1234,5"', 123_450],
  ['"1,234"', undefined],
  ['"1.500"', undefined],
  ['1.500', 150],
  ['"0.500"', 50],
  ['"1234.500"', 123_450],
  ['"1,234.50"', undefined],
  ['"n/d"', undefined],
  ['90071992547409.91', 9_007_199_254_740_991],
  ['90071992547409.93', undefined],
  ['1e999', undefined],
  ['true', undefined],
])('%s is %s cents', (json, cents) => {
  expect(centsOf(parseJson(json))).toBe(cents);
});

test.each([
  ['0', 'reais', 0],
  ['-300', 'reais', undefined],
  ['10000000000.00', 'reais', 1e12],
  ['10000000000.01', 'reais', undefined],
  ['25075', 'cents', 25_075],
  ['"25075"', 'cents', 25_075],
  ['25075.0', 'cents', 25_075],
  ['2.5075e4', 'cents', 25_075],
  ['250.75', 'cents', undefined],
  ['5e-2', 'cents', undefined],
  ['"25.000"', 'cents', undefined],
  ['1000000000001', 'cents', undefined],
])("a UR's amount of %s in %s is %s cents", (json, unit, cents) => {
  expect(urCentsOf(parseJson(json), unit)).toBe(cents);
});

test('any whole number of cents comes back from its decimal form', () => {
  const decimal = (cents) => String(cents).padStart(3, '0').replace(/\d\d$/, '.$&');
  fc.assert(
    fc.property(fc.maxSafeNat(), (cents) => centsOf(parseJson(decimal(cents))) === cents),
    { seed: 1 },
  );
});
