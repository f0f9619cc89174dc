// The edge of a function that runs in this process: its AWS calls, its clock, its timers and its log.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Readable } from 'node:stream';
import timers from 'node:timers/promises';
import { __Client as Client } from '@aws-sdk/client-dynamodb';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { describeCall, serviceOf } from './aws-call.ts';
import { takeOver } from './takeover.ts';
import { answer, askDynalite, askFauxqs } from './without-socket.ts';

/**
 * error, throttle, hang, kill  the call has no effect
 * lose, hang-after, kill-after it takes effect, and the function never learns that
 * refuse-one                   SNS takes all of a batch but its last entry
 * lag                          an index answers as it did the time before
 */
export const FAULTS = ['error', 'throttle', 'hang', 'kill', 'lose', 'hang-after', 'kill-after', 'refuse-one', 'lag'];

/**
 * Each is asked about every AWS call: for its fault, for a promise that it must wait for, and for how long it takes.
 * `stalls` is asked about the URL of every other request: whether it gets no answer until it times out.
 */
export const FAIR_WEATHER = { fault: () => undefined, hold: () => undefined, latencyMs: () => 0, stalls: () => false };

/** Fixed, since the book reads a day that is past otherwise than one that is to come. */
const START = Date.parse('2026-12-31T13:00:00Z');

const UNSIGNED = ['DynamoDB', 'SQS', 'SNS'];
const UNREAD = [
  'httpAuthSchemeMiddleware',
  'httpSigningMiddleware',
  'getUserAgentMiddleware',
  'recursionDetectionMiddleware',
  'loggerMiddleware',
];

const current = new AsyncLocalStorage();

/** Takes over the process's clock and the SDK's HTTP handler. Time then passes only when it is told to. */
export function installBoundary(emulators) {
  const boundary = { now: START, calls: [], logs: [], ...FAIR_WEATHER, invoke };

  // Not a Proxy, which would slow every use of a date.
  takeOver(globalThis, 'Date', (RealDate) => {
    function BoundaryDate(...args) {
      return Reflect.construct(
        RealDate,
        args.length > 0 ? args : [boundary.now],
        new.target === BoundaryDate ? RealDate : new.target,
      );
    }
    const { prototype, parse, UTC } = RealDate;
    return Object.assign(BoundaryDate, { prototype, parse, UTC, now: () => boundary.now });
  });

  // Nothing here reads a signature, a user agent, a trace id or the SDK's log, which are much of the cost of a call.
  const unsigned = new WeakSet();
  takeOver(
    Client.prototype,
    'send',
    (send) =>
      function (...given) {
        if (UNSIGNED.includes(this.config.serviceId) && !unsigned.has(this)) {
          for (const name of UNREAD) this.middlewareStack.remove(name);
          unsigned.add(this);
        }
        return send.apply(this, given);
      },
  );

  // A wait costs an invocation its own time, and nobody any real time.
  takeOver(globalThis, 'setTimeout', (realSetTimeout) => (callback, ms = 0, ...rest) => {
    const invocation = current.getStore();
    if (!invocation) return realSetTimeout(callback, ms, ...rest);
    const until = invocation.elapsed + ms;
    return realSetTimeout(() => {
      waitUntil(invocation, until);
      callback(...rest);
    }, 0);
  });

  /** A long wait moves the clock too. What the invocation does meanwhile is not held up by it. */
  async function pause(invocation, ms) {
    const [now, elapsed] = [boundary.now + ms, invocation.elapsed + ms];
    await timers.setImmediate();
    if (!invocation.killed) boundary.now = Math.max(boundary.now, now);
    waitUntil(invocation, elapsed, []);
  }

  takeOver(
    timers,
    'setTimeout',
    (realSleep) =>
      (ms, ...rest) =>
        current.getStore() ? pause(current.getStore(), ms) : realSleep(ms, ...rest),
  );

  takeOver(globalThis, 'fetch', (realFetch) => async (url, init) => {
    const invocation = current.getStore();
    if (!invocation) return realFetch(url, init);
    if (invocation.killed) throw new Error('the request was abandoned');
    // Outside the invocation, so that the HTTP client's own timers are real.
    if (!boundary.stalls(String(url))) return current.exit(() => realFetch(url, init));
    await pause(invocation, deadlines.get(init.signal).at - invocation.elapsed);
    throw new DOMException('the request timed out', 'TimeoutError');
  });

  const deadlines = new WeakMap();
  takeOver(AbortSignal, 'timeout', (realTimeout) => (ms) => {
    const invocation = current.getStore();
    if (!invocation) return realTimeout.call(AbortSignal, ms);
    const deadline = { at: invocation.elapsed + ms, controller: new AbortController() };
    deadlines.set(deadline.controller.signal, deadline);
    invocation.deadlines.push(deadline);
    return deadline.controller.signal;
  });

  function waitUntil(invocation, elapsed, watched = invocation.deadlines) {
    invocation.elapsed = Math.max(invocation.elapsed, elapsed);
    if (invocation.elapsed >= invocation.timeoutMs) invocation.killed = true;
    for (const { at, controller } of watched) if (at <= invocation.elapsed) controller.abort();
  }

  for (const stream of [process.stdout, process.stderr]) {
    takeOver(stream, 'write', (write) => (text, ...rest) => {
      const invocation = current.getStore();
      if (!invocation) return write.call(stream, text, ...rest);
      if (!invocation.killed) boundary.logs.push({ source: invocation.name, text: String(text) });
      return true;
    });
  }

  // One call at a time, so that a fault is decided, recorded and carried out before the next call.
  let turn = Promise.resolve();
  const indexAnswers = new Map();
  const port = Number(new URL(emulators.endpoint).port);
  takeOver(
    NodeHttpHandler.prototype,
    'handle',
    (handle) =>
      async function (request, options) {
        // A poller of an earlier file's runtime may still be retrying, and its queues have the same names.
        if (request.port !== port) return handle.call(this, request, options);
        const invocation = current.getStore();
        const service = serviceOf(request);
        const send = (sent = request) =>
          current.exit(() => {
            if (service === 'dynamodb') return askDynalite(emulators.dynalite, sent);
            return service === 'sqs' || service === 'sns'
              ? askFauxqs(emulators.fauxqs, sent)
              : forward(handle, this, sent);
          });
        if (!invocation) return send().then(respondTo(request));
        const call = { function: invocation.name, ...describeCall(request) };
        await current.exit(() => boundary.hold(call));
        const answer = turn.then(() => cross(invocation, call, request, deadlines.get(options.abortSignal), send));
        turn = answer.catch(() => {});
        return answer.then(respondTo(request));
      },
  );

  async function cross(invocation, call, request, deadline, send) {
    const stopped = () => Object.assign(new Error('the call was abandoned'), { name: 'AbortError' });
    if (invocation.killed || deadline.controller.signal.aborted) throw stopped();
    boundary.now += 1;
    waitUntil(invocation, invocation.elapsed + boundary.latencyMs(call), []);
    const fault = boundary.fault(call);
    boundary.calls.push(Object.assign(call, { fault }));

    if (fault === 'error' || fault === 'throttle') return refusal(call.service, fault);
    if (fault === 'refuse-one' && call.service === 'sns') return refuseLastEntry(call, request, send);
    const query = call.input?.IndexName && JSON.stringify(call.input);
    if (fault === 'lag' && query) return indexAnswers.get(query) ?? answer(200, '{"Items":[]}');

    const result = fault === 'hang' || fault === 'kill' ? undefined : await send();
    call.status = result?.statusCode;
    if (call.status === 200 && /Query|BatchGet|Scan/.test(call.operation))
      call.itemsRead = String(result.body).split('"pk":').length - 1;
    if (query && result) indexAnswers.set(query, result);
    if (fault === 'lose') throw Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' });
    if (fault?.startsWith('hang')) waitUntil(invocation, deadline.at, [deadline]);
    else if (fault?.startsWith('kill')) invocation.killed = true;
    else return result;
    throw stopped();
  }

  /** Runs a handler as Lambda would. A killed one runs on, but nothing that it does or says counts any more. */
  async function invoke({ name, timeoutSeconds }, handler, event) {
    const invocation = { name, timeoutMs: timeoutSeconds * 1000, elapsed: 0, killed: false, deadlines: [] };
    const context = {
      awsRequestId: name,
      getRemainingTimeInMillis: () => Math.max(10_000, invocation.timeoutMs) - invocation.elapsed,
    };
    const outcome = await current
      .run(invocation, () => handler(event, context))
      .then(
        (result) => ({ result }),
        (error) => ({ error }),
      );
    const { elapsed, killed } = invocation;
    // Lambda freezes what a handler leaves running.
    invocation.killed = true;
    return { elapsed, ...(killed ? { error: new Error(`${name} was killed`) } : outcome) };
  }

  return boundary;
}

/** The SDK takes plain bytes for any body but an S3 object's, and reads them faster than a stream. */
const respondTo =
  ({ headers }) =>
  ({ body, ...response }) => ({
    response: { ...response, body: headers['x-amz-target'] ? body : Readable.from([body], { objectMode: false }) },
  });

async function forward(handle, handler, request) {
  const { response } = await handle.call(handler, request, {});
  // Without the real date, the SDK does not take compressed time for a skewed clock.
  const { date: _, ...headers } = response.headers;
  return answer(response.statusCode, Buffer.concat(await response.body.toArray()), headers);
}

function refusal(service, fault) {
  const [status, code] =
    fault === 'error' ? [500, 'InternalFailure'] : service === 's3' ? [503, 'SlowDown'] : [400, 'ThrottlingException'];
  const xml = `<Error><Code>${code}</Code><Message>injected</Message></Error>`;
  if (service === 's3') return answer(status, xml);
  return answer(
    status,
    service === 'sns' ? `<ErrorResponse>${xml}</ErrorResponse>` : JSON.stringify({ __type: code, message: 'injected' }),
  );
}

async function refuseLastEntry({ input }, request, send) {
  const count = Object.keys(input).filter((key) => /member\.\d+\.Id$/.test(key)).length;
  const last = `PublishBatchRequestEntries.member.${count}.`;
  const body = String(new URLSearchParams(Object.entries(input).filter(([key]) => !key.startsWith(last))));
  const rest =
    count > 1 &&
    (await send({ ...request, body, headers: { ...request.headers, 'content-length': String(body.length) } }));
  const successful = /<Successful>.*<\/Successful>/s.exec(String(rest?.body))?.[0] ?? '';
  const failed = `<Failed><member><Id>${input[`${last}Id`]}</Id><Code>InternalError</Code><SenderFault>false</SenderFault></member></Failed>`;
  return answer(
    200,
    `<PublishBatchResponse><PublishBatchResult>${successful}${failed}</PublishBatchResult></PublishBatchResponse>`,
  );
}
