// Hands the SDK's requests straight to the emulators. A socket would be a third of the cost of each call.
import { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { partOfDynalite } from './dynalite.ts';

export const answer = (statusCode, body, headers = {}) => ({ statusCode, headers, body: Buffer.from(body) });

export const textOf = ({ body }) => (typeof body === 'string' ? body : new TextDecoder().decode(body));

const { checkTypes, checkValidations, toLowerFirst } = partOfDynalite('validations');
const operations = new Map();

/** What dynalite's server does once it has read a request: every check, and then the action. */
export async function askDynalite(store, request) {
  // Timers and other calls get their turn, as they would while a request travels.
  await setImmediate();
  const name = toLowerFirst(request.headers['x-amz-target'].split('.')[1]);
  if (!operations.has(name))
    operations.set(name, {
      ...partOfDynalite(`validations/${name}`),
      act: promisify(partOfDynalite(`actions/${name}`)),
    });
  const { types, custom, act } = operations.get(name);
  try {
    const input = checkTypes(JSON.parse(textOf(request)), types);
    checkValidations(input, types, custom, store);
    return answer(200, JSON.stringify((await act(store, input)) ?? {}));
  } catch (error) {
    if (!error.statusCode) throw error;
    return answer(error.statusCode, JSON.stringify(error.body));
  }
}

/** For SQS and SNS, with as much of Node's request and response as fauxqs's server uses. */
export async function askFauxqs(server, request) {
  await setImmediate();
  const { method, path: url, headers } = request;
  const { promise, resolve } = Promise.withResolvers();
  let answered = {};
  server.routing(
    Object.assign(Readable.from([Buffer.from(textOf(request))], { objectMode: false }), { method, url, headers }),
    Object.assign(new EventEmitter(), {
      statusCode: 200,
      getHeader() {},
      hasHeader: () => false,
      writeHead(_, given) {
        answered = given;
      },
      end(text) {
        resolve(answer(this.statusCode, text ?? '', answered));
      },
    }),
  );
  return promise;
}
