import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBody, parseObjectBody, sameJson } from '../../../domain/values/json.ts';

const read = (text) => parseObjectBody(Buffer.from(text));
const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;

test('numbers keep their digits, and every key stays', () => {
  const text = '{"a":10.50,"b":12345678901234567890.12,"c":1E+400,"d":-0,"__proto__":{"x":1},"e":"\\ud800"}';
  expect(JSON.stringify(read(text))).toBe(text);
});

test('a byte order mark and 64 levels are ordinary', () => {
  expect(read('\uFEFF{"a":1}')).toEqual({ a: 1 });
  expect(JSON.stringify(read(nested(64)))).toBe(nested(64));
});

test.each([
  ['nothing', '', 'the body is empty'],
  ['a cut body', '{"segredo": "abc', 'the body is not valid JSON (line 1 column 17)'],
  ['a stray word', '{"segredo": abc}', 'the body is not valid JSON'],
  ['Latin-1', Buffer.from('{"a":"ção"}', 'latin1'), 'the body is not valid UTF-8'],
  ['a list', '[]', 'the body is not a JSON object'],
  ['a bare amount', '1.50', 'the body is not a JSON object'],
  ['two million values', `{"a":[${'{},'.repeat(2_000_000)}1]}`, 'the body has more than 750000 values'],
  ['65 levels', nested(65), 'the body is nested more than 64 levels deep'],
  ['500,000 levels', nested(500_000), 'the body is nested more than 64 levels deep'],
])('%s is refused without quoting the body', (_, body, message) => {
  expect(() => read(body)).toThrow(expect.objectContaining({ name: 'InvalidPayload', message }));
});

test.each([
  ['{"a":1,"b":[2]}', '{"b":[2],"a":1}', true],
  ['[10.50,0,100]', '[1.05e1,-0.00,1E2]', true],
  ['12345678901234567890.12', '12345678901234567890.13', false],
  ['0.1', '-0.1', false],
  ['10', '1', false],
  ['1', '"1"', false],
  ['[1,2]', '[2,1]', false],
  ['{"a":null}', '{}', false],
])('%s and %s are the same: %s', (a, b, same) => {
  expect([sameJson(a, b), sameJson(b, a)]).toEqual([same, same]);
});

test('any JSON comes back as it was sent', () => {
  const comesBack = (text) => JSON.stringify(parseBody(Buffer.from(text))) === text;
  fc.assert(fc.property(fc.json({ maxDepth: 5, stringUnit: 'binary' }), comesBack), { seed: 1 });
});

test('a value that a repeated key would hide still counts towards the limits', () => {
  expect(() => read(`{"x":${'['.repeat(3_000_000)}${']'.repeat(3_000_000)},"x":1}`)).toThrow('nested more than 64');
  expect(() => read(`{${'"x":1,'.repeat(800_000)}"x":1}`)).toThrow('more than 750000 values');
});

test('brackets and commas in text count for nothing', () => {
  const text = `\\"${'[,'.repeat(800_000)}\\`;
  expect(read(JSON.stringify({ text }))).toEqual({ text });
});
