import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';

/**
 * Hands the SDK's request straight to dynalite, with as much of Node's request and response as dynalite uses.
 * Most of the calls that tests make are to DynamoDB, and a socket would be a quarter of the cost of each.
 */
export async function askDynalite(server, { method, path, headers, body }) {
  // Timers and other calls get their turn, as they would while a request travels.
  await setImmediate();
  return new Promise((resolve) => {
    const request = Object.assign(new EventEmitter(), { method, url: path, headers });
    const answered = {};
    server.emit('request', request, {
      statusCode: 200,
      setHeader(name, value) {
        answered[name.toLowerCase()] = String(value);
      },
      end(text = '') {
        resolve({ statusCode: this.statusCode, headers: answered, body: Buffer.from(text) });
      },
    });
    request.emit('data', typeof body === 'string' ? Buffer.from(body) : Buffer.copyBytesFrom(body));
    request.emit('end');
  });
}
