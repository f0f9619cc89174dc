import { globalAgent } from 'node:http';
import { afterEach, expect, test, vi } from 'vitest';
import { parseEndpointUrl } from '../../../domain/values/endpoint-url.ts';
import { postEvent } from '../../../lambdas/forwarding/post.ts';
import { delaySeconds } from '../../../lambdas/forwarding/retries.ts';
import { listenOnLoopback } from '../../../local/loopback.ts';

const now = Date.parse('2027-03-15T12:00:00Z');

afterEach(() => vi.restoreAllMocks());

test.each([
  [1, undefined, 5],
  [4, undefined, 40],
  [9, undefined, 900],
  [2000, undefined, 900],
  [1, '120', 120],
  [4, '0', 40],
  [1, '86400', 42_600],
  [1, '9'.repeat(400), 42_600],
  [1, 'Mon, 15 Mar 2027 13:00:00 GMT', 3600],
  [1, 'Monday, 15-Mar-27 13:00:00 GMT', 3600],
  [1, 'Mon, 15 Mar 2027 11:00:00 GMT', 5],
  [1, '-2030', 5],
  [1, 'soon', 5],
])('after attempt %i with Retry-After %s, the wait is at most %i seconds', (count, retryAfter, seconds) => {
  vi.spyOn(Math, 'random').mockReturnValue(0);
  expect(delaySeconds({ count }, retryAfter, now)).toBe(seconds);
});

test('jitter takes up to half off the backoff, and nothing off what the endpoint asked for', () => {
  vi.spyOn(Math, 'random').mockReturnValue(0.999_999);
  expect([undefined, '800'].map((retryAfter) => delaySeconds({ count: 9 }, retryAfter, now))).toEqual([451, 800]);
});

test('an endpoint that drips its body has answered, and keeps no connection', async () => {
  const closed = Promise.withResolvers();
  const dripping = await listenOnLoopback(0, async (_, response) => {
    response.on('close', closed.resolve).writeHead(200).write('.');
  });
  const sockets = () =>
    Object.values(globalAgent.sockets)
      .flat()
      .filter((socket) => !socket.destroyed);
  expect(await postEvent(new URL(dripping.url), '{}', {})).toMatchObject({ status: 200 });
  expect(sockets()).toEqual([]);
  await closed.promise;
  await dripping.close();
});

test.each([
  ['https://erp.example.com/events', true, false],
  ['http://erp.example.com/events', false, false],
  ['http://127.0.0.1:4000/events', false, true],
  ['http://localhost:4000', false, true],
  ['http://[::1]:4000', false, true],
  ['http://127.0.0.1.example.com', false, false],
  ['ftp://127.0.0.1', false, false],
])('%s is allowed on AWS: %s, and locally: %s', (url, ...allowed) => {
  const allows = (isLocal) => {
    try {
      return parseEndpointUrl(url, isLocal) instanceof URL;
    } catch {
      return false;
    }
  };
  expect([allows(false), allows(true)]).toEqual(allowed);
});
