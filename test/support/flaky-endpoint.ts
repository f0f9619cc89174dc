import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { buffer } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { ANSWER_WITHIN_MS } from '../../lambdas/forwarding/post.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { LOCAL_ENDPOINT } from '../../local/local-aws.ts';
import { listenOnLoopback } from '../../local/loopback.ts';

/**
 * An answer is `{ status, headers }`, or one of these:
 * hang   it never answers
 * reset  it drops the connection
 * lose   it takes the event, and then drops the connection
 */
export const ACCEPT = { status: 204 };

/** Misbehaves with these odds, in every way, as a seeded `random` decides. */
export const atRandom = (random, odds) => () => {
  if (!random.chance(odds)) return ACCEPT;
  const seconds = 1 + random.below(1800);
  return random.pick([
    'hang',
    'reset',
    'lose',
    { status: random.pick([400, 500, 503]) },
    { status: 429, headers: { 'retry-after': String(seconds) } },
    { status: 429, headers: { 'retry-after': new Date(Date.now() + seconds * 1000).toUTCString() } },
  ]);
};

export const signingSecretArn = (world) => outputAt(world.template.outputs, OUTPUTS.endpointSecret(LOCAL_ENDPOINT));

/**
 * An endpoint for `createWorld({ forwardTo: endpoint.url })`. Call `trust(world)` once there is a world, and set
 * `answer` to make it misbehave. It verifies every request with the library.
 */
export async function startFlakyEndpoint() {
  // In a world, time passes for a function only when it waits. So a hang has to wait on the caller's behalf.
  // Two callers may post one event at once, so each request is numbered.
  const callers = [];
  function noteCaller({ request }) {
    if (request.hasHeader('webhook-id')) request.setHeader('x-caller', callers.push(AsyncLocalStorage.snapshot()) - 1);
  }
  subscribe('http.client.request.created', noteCaller);

  function verified(body, headers) {
    try {
      return new Webhook(endpoint.secret).verify(body, headers);
    } catch (error) {
      endpoint.unverified.push(error.message);
      return undefined;
    }
  }

  const listener = await listenOnLoopback(0, async (request, response) => {
    const { 'x-caller': caller, ...headers } = request.headers;
    const body = await buffer(request);
    const event = verified(body, headers);
    if (!event) return void response.writeHead(401).end();
    const answer = endpoint.answer(event);
    endpoint.requests.push({ at: Date.now(), path: request.url, headers, text: String(body), event, answer });
    if (answer === 'lose' || answer.status < 300) endpoint.taken.push(event);

    if (answer === 'hang') callers[caller]?.(() => setTimeout(() => {}, ANSWER_WITHIN_MS).unref());
    else if (answer.status) response.writeHead(answer.status, answer.headers).end();
    else request.socket.destroy();
    return undefined;
  });

  const endpoint = {
    url: `${listener.url}/events`,
    secret: '',
    answer: (_event) => ACCEPT,
    /** Every request whose signature was right, with how it was answered. */
    requests: [],
    /** Why each of the others was refused. */
    unverified: [],
    /** The events that it took, in order, with any repeats. */
    taken: [],

    trust(world) {
      endpoint.secret = `whsec_${world.emulators.secrets.read(signingSecretArn(world))}`;
    },

    /** The ids that it took for each subject, in order. An event repeated straight away counts once. */
    idsBySubject: () =>
      new Map(
        [...idsBySubject(endpoint.taken)].map(([subject, ids]) => [
          subject,
          ids.filter((id, at) => id !== ids[at - 1]),
        ]),
      ),

    async stop() {
      unsubscribe('http.client.request.created', noteCaller);
      await listener.close();
    },
  };
  return endpoint;
}

export function idsBySubject(events) {
  const groups = Map.groupBy(events, ({ subject }) => subject);
  return new Map([...groups].map(([subject, own]) => [subject, own.map(({ id }) => id)]));
}
