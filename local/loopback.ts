import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Answer, bodyOf, problem } from '../lambdas/http/answers.ts';

/** Serves on 127.0.0.1 only. Port 0 takes a free one. A handler that returns nothing has answered by itself. */
export async function listenOnLoopback(
  port: number,
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<Answer | undefined>,
) {
  const server = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    const answer = await handle(request, response).catch((error: Error) => problem(502, error.message));
    if (!answer) return;
    response.writeHead(answer.statusCode, answer.headers);
    response.end(bodyOf(answer));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Stop what is using it, or choose another.`)
      : error;
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Refuses a request that a page on another site made, directly or by pointing its own name at 127.0.0.1. */
export function refuseForeign({ headers, socket }: IncomingMessage): Answer | undefined {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const isOurs =
    hosts.includes(headers.host?.toLowerCase() ?? '') && [undefined, `http://${headers.host}`].includes(headers.origin);
  return isOurs
    ? undefined
    : problem(403, 'This route answers only requests made on this machine, to 127.0.0.1 or localhost.');
}
