import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalCnpj, canonicalId, fromSegment, toSegment } from '../../../domain/values/ids.ts';

test('any id survives a route, in characters that no gateway changes', () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (id) => {
    expect(toSegment(id)).toMatch(/^~?[\w-]+$/);
    expect(fromSegment(toSegment(id))).toBe(id);
  });
  fc.assert(property, { seed: 1, examples: [['\uFEFFa'], ['~YQ'], ['..']] });
});

test('only a GUID loses its case', () => {
  expect(canonicalId('7C1F4E52-9B3A-4D68-A0E7-2F5B8C9D1A34')).toBe('7c1f4e52-9b3a-4d68-a0e7-2f5b8c9d1a34');
  expect(canonicalId('Pay_ABC')).toBe('Pay_ABC');
  expect(toSegment('a/b')).toBe('~YS9i');
});

test.each([
  ['01.234.567/0001-95', '01234567000195'],
  [' 1234567000195 ', '01234567000195'],
  ['1234567000195.0', '01234567000195'],
  ['12ＡＢＣ34501ＤＥ35', '12ABC34501DE35'],
  ['191', '00000000000191'],
  ['12.abc.345/01de-35', '12ABC34501DE35'],
  ['1,23457E+12', undefined],
  ['../-', undefined],
])('the CNPJ %j is %s', (text, cnpj) => {
  expect(canonicalCnpj(text)).toBe(cnpj);
});
