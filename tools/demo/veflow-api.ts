import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** What a request is for. One with no `page` is for the contract itself. */
export interface Asked {
  readonly id: string;
  readonly page?: number;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

/** A made-up VeFlow API on loopback. Its proof and paging are VeFlow's, and its paths are invented. */
export async function serveVeflowApi({ token = 'made-up-api-token', pageSize = 20, port = 0 } = {}) {
  const server = createServer(async (request, response) => {
    const [, id = '', page] = /^\/contratos\/([^/?]+)(?:\/titulos\?pagina=(\d+))?$/.exec(request.url ?? '') ?? [];
    const asked = { id: decodeURIComponent(id), page: page ? Number(page) : undefined, request, response };
    await api.meddle(asked);
    if (response.headersSent || response.destroyed) return;

    const contract = api.contracts.get(asked.id);
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (!contract) return response.writeHead(404).end();
    const body = asked.page ? pageOf(contract.titulos, asked.page, pageSize) : contract.contrato;
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/contratos/{id}`;

  const api = {
    token,
    /** The stack's `veflowApi`. */
    setting: { contract: url, urs: `${url}/titulos?pagina={page}` },
    /** By id. Each is read anew for every request. */
    contracts: new Map<string, { readonly contrato: object; readonly titulos: readonly object[] }>(),
    /** Is awaited before each answer. If it has begun or destroyed the response, that is left to it. */
    meddle: (_asked: Asked): unknown => undefined,
    stop(): void {
      server.close().closeAllConnections();
    },
  };
  return api;
}

function pageOf(all: readonly object[], page: number, size: number) {
  const registros = all.slice((page - 1) * size, page * size);
  const paginaTotal = Math.ceil(all.length / size);
  const paginacao = {
    paginaAtual: page,
    paginaTotal,
    paginaQuantidadeRegistro: size,
    quantidadeRegistros: all.length,
    temPaginaAnterior: page > 1,
    temProximaPagina: page < paginaTotal,
  };
  return { registros, paginacao, mensagem: null };
}
