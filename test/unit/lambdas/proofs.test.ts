import { createHmac } from 'node:crypto';
import Stripe from 'stripe';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { givenSecret } from '../../../cli/stack/sender.ts';
import { proofIn } from '../../../lambdas/intake/proofs.ts';

afterEach(() => vi.useRealTimers());
const at = (seconds) => vi.setSystemTime(seconds * 1000);
const proves = async (auth, headers, body, secret) =>
  (await proofIn(auth, headers, Buffer.from(body)))?.(secret) ?? false;

describe("the Standard Webhooks specification's vector", () => {
  const [secret, body, sentAt] = ['whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw', '{"test": 2432232314}', 1_614_265_330];
  const headersOf = (prefix) => ({
    [`${prefix}-id`]: 'msg_p5jXN8AQM9LWM0D4loKWxJek',
    [`${prefix}-timestamp`]: String(sentAt),
    [`${prefix}-signature`]: 'v1,AAAA v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=',
  });
  test.each([
    ['as published', true, {}],
    ["under Svix's names", true, { headers: headersOf('svix') }],
    ['five minutes later', true, { offset: 300 }],
    ['later still', false, { offset: 301 }],
    ['too early', false, { offset: -301 }],
    ['with another body', false, { body: body.replace(' ', '') }],
    ['with an unsigned id beside the signed one', false, { headers: { ...headersOf('svix'), 'webhook-id': 'new' } }],
    ['under a secret that is no key', false, { secret: '!' }],
  ])('%s: %s', async (_, expected, change) => {
    const sent = { headers: headersOf('webhook'), body, secret, offset: 0, ...change };
    at(sentAt + sent.offset);
    expect(await proves({ type: 'standard-webhooks' }, sent.headers, sent.body, sent.secret)).toBe(expected);
  });
});

describe('an HMAC', () => {
  const GITHUB = '757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17';
  test.each([
    [`sha256=${GITHUB}`, true],
    [`sha256=${GITHUB.toUpperCase()}`, true],
    [`sha256=${GITHUB.slice(0, -2)}`, false],
    [`sha512=${GITHUB}`, false],
    ['sha256=', false],
    [undefined, false],
  ])("of GitHub's vector, as %s: %s", async (value, expected) => {
    const auth = { type: 'hmac', header: 'x-sig', prefix: 'sha256=' };
    expect(await proves(auth, { 'x-sig': value }, 'Hello, World!', "It's a Secret to Everybody")).toBe(expected);
  });

  // The second test case of RFC 2202 and of RFC 4231.
  test.each([
    ['sha1', 'effcdf6ae5eb2fa2d27416d5f184df9c259a7c79'],
    [
      'sha512',
      '164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea2505549758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737',
    ],
  ])('by %s, in base64', async (algorithm, hex) => {
    const headers = { 'x-sig': Buffer.from(hex, 'hex').toString('base64') };
    const auth = { type: 'hmac', header: 'x-sig', algorithm, encoding: 'base64' };
    expect(await proves(auth, headers, 'what do ya want for nothing?', 'Jefe')).toBe(true);
  });
});

describe("a header made by Stripe's library", () => {
  const [secret, payload, timestamp] = ['whsec_test', '{ "name": "Conceição" }', 1_800_000_000];
  const header = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
  test.each([
    ['as it is', true, {}],
    ['after the signature of an old secret', true, { header: header.replace('v1=', 'v1=00,v1=') }],
    ['over five minutes old', false, { offset: 301 }],
    ['from the future', false, { offset: -301 }],
    ['with a newer time', false, { header: header.replace(timestamp, timestamp + 1) }],
    ['under the test scheme', false, { header: header.replace('v1=', 'v0=') }],
    ['under another secret', false, { secret: 'whsec_other' }],
  ])('%s: %s', async (_, expected, change) => {
    const sent = { header, secret, offset: 0, ...change };
    at(timestamp + sent.offset);
    expect(await proves({ type: 'stripe' }, { 'stripe-signature': sent.header }, payload, sent.secret)).toBe(expected);
  });
});

test.each([
  ['Basic dGVzdDoxMjPCow==', true],
  ['basic  dGVzdDoxMjPCow==', true],
  ['Bearer dGVzdDoxMjPCow==', false],
  ['Basic dGVzdDoxMjM=', false],
])("RFC 7617's example, as %s: %s", async (authorization, expected) => {
  expect(await proves({ type: 'basic' }, { authorization }, '', 'test:123£')).toBe(expected);
});

test.each([
  ['hmac', '', 'one line'],
  ['hmac', 'one\ntwo', 'one line'],
  ['basic', 'password', 'user:password'],
  ['stripe', 'sk_test_key', 'whsec_'],
  ['standard-webhooks', 'whsec_not base64', 'base64'],
  ['standard-webhooks', 'whsec_abcde', 'base64'],
  ['token', 'senha€', 'ASCII'],
])('for %s, a secret of %j is refused', (type, text, message) => {
  expect(() => givenSecret({ type }, Buffer.from(text))).toThrow(message);
});

test('a secret from a file loses its byte-order mark and its line ending', () => {
  expect(givenSecret({ type: 'hmac' }, Buffer.from('\ufeffa secret\r\n'))).toBe('a secret');
});

test.each([16, 23, 24, 32])(
  'a Standard Webhooks key of %i bytes is accepted and verifies, padded or not',
  async (length) => {
    const key = Buffer.alloc(length, 0xfb);
    const signature = createHmac('sha256', key).update('m.1800000000.{}').digest('base64');
    const headers = { 'webhook-id': 'm', 'webhook-timestamp': '1800000000', 'webhook-signature': `v1,${signature}` };
    const auth = { type: 'standard-webhooks' };
    at(1_800_000_000);

    for (const base64 of [key.toString('base64'), key.toString('base64').replaceAll('=', '')]) {
      for (const typed of [base64, `whsec_${base64}`])
        expect(await proves(auth, headers, '{}', givenSecret(auth, Buffer.from(typed))), typed).toBe(true);
    }
  },
);
