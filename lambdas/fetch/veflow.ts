import { setTimeout as sleep } from 'node:timers/promises';
import { BadAnswer, readPage, type VeflowApi } from '../../domain/fetch/answer.ts';
import { TYPE_FIELD } from '../../domain/senders/veflow/provider.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type Json, type JsonObject, parseBody } from '../../domain/values/json.ts';
import { LAMBDA_PAYLOAD_BYTES, secondsAskedFor } from '../http/answers.ts';

const REQUEST_MS = 20_000;
const MOST_TRIES = 4;

/** For all of one contract's requests, with their retries. */
export const CONTRACT_MS = 420_000;

/** VeFlow's API, for one invocation. It is asked one page at a time. */
export function openVeflow({ contract, urs, headers }: VeflowApi, token: string) {
  const allHeaders = {
    accept: 'application/json',
    'user-agent': 'veflow-webhooks',
    ...headers,
    authorization: `Bearer ${token}`,
  };
  /** A Retry-After holds for every request, and a refused token ends all. */
  let notBefore = 0;
  let refusal: BadAnswer | undefined;

  /** What has been read of one answer counts against the limit of a body. */
  async function request(url: string, budget: { bytes: number }): Promise<Json | Passing> {
    const signal = AbortSignal.timeout(REQUEST_MS);
    const response = await fetch(url, { headers: allHeaders, redirect: 'manual', signal });
    const { status } = response;
    if (status !== 200) {
      // Its body is not read, since an error's page may quote the token.
      await response.body?.cancel();
      const seconds = secondsAskedFor(response.headers.get('retry-after') ?? '', Date.now());
      notBefore = Math.max(notBefore, Date.now() + 1000 * seconds);
      if (status === 401 || status === 403)
        refusal = new BadAnswer(`VeFlow refused the token with ${status}, so no more was asked`, 'BAD_TOKEN');
      if (status === 408 || status === 429 || status >= 500) return new Passing(`answered ${status}`);
      if (status === 404) throw new BadAnswer('VeFlow answered 404', 'NOT_FOUND');
      throw refusal ?? new BadAnswer(`VeFlow answered ${status}${status < 400 ? ', and no redirect is followed' : ''}`);
    }
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > budget.bytes) throw new BadAnswer(`the answer is over the limit of ${LAMBDA_PAYLOAD_BYTES} bytes`);
    }
    budget.bytes -= bytes;
    const body = Buffer.concat(chunks);
    if (body.includes(token)) throw new BadAnswer('the answer quotes the token, which must not be stored');
    return parseBody(body);
  }

  async function get(url: string, budget: { bytes: number; until: number }): Promise<Json> {
    for (let tries = 1; ; tries++) {
      const backoff = tries === 1 ? 0 : 1000 * 2 ** (tries - 2);
      let pause = Math.max(backoff, notBefore - Date.now());
      do {
        if (Date.now() + pause > budget.until)
          throw new BadAnswer(`the answer would not be whole within ${CONTRACT_MS / 60_000} minutes`, 'NO_ANSWER');
        if (pause > 0) await sleep(pause);
        // The other request may have been told to wait meanwhile.
        pause = notBefore - Date.now();
      } while (pause > 0);
      if (refusal) throw refusal;
      const answer = await request(url, budget).catch(passingIfNetwork);
      if (!(answer instanceof Passing)) return answer;
      if (tries === MOST_TRIES) throw new BadAnswer(`VeFlow ${answer.message}, ${tries} times`, 'NO_ANSWER');
    }
  }

  return {
    /** A contract as a type 2, and how many URs its pages say that it has. Throws `BadAnswer` or `InvalidPayload`. */
    async ask(contractId: string): Promise<{ body: Uint8Array; count?: number }> {
      if (/^\.\.?$/.test(contractId)) throw new BadAnswer('its id cannot be part of a URL');
      const budget = { bytes: LAMBDA_PAYLOAD_BYTES, until: Date.now() + CONTRACT_MS };
      const urlOf = (template: string, page = 1) =>
        template.replaceAll('{page}', String(page)).replaceAll('{id}', encodeURIComponent(contractId));
      const bodyOf = (fields: JsonObject) => Buffer.from(JSON.stringify({ [TYPE_FIELD]: 2, ...fields }));

      const contrato = await get(urlOf(contract), budget);
      if (!urs) return { body: bodyOf({ contrato }) };
      const titulos: Json[] = [];
      for (let number = 1, count: number | undefined; ; number++) {
        const page = readPage(await get(urlOf(urs, number), budget));
        count ??= page.count;
        if (page.count !== count)
          throw new BadAnswer(`its count of URs went from ${count} to ${page.count} between pages`);
        for (const ur of page.urs) titulos.push(ur);
        if (page.isLast || titulos.length >= count) return { body: bodyOf({ contrato, titulos }), count };
      }
    },
  };
}

export type Veflow = ReturnType<typeof openVeflow>;

/** A fault that is worth another try. */
class Passing extends Error {}

function passingIfNetwork(error: Error & { cause?: { code?: string } }): Passing {
  if (error instanceof BadAnswer || error instanceof InvalidPayload) throw error;
  // Only the code, since the message of a request that could not be made may quote a header.
  return new Passing(
    error.name === 'TimeoutError'
      ? `did not answer within ${REQUEST_MS / 1000} seconds`
      : `could not be reached (${error.cause?.code ?? error.name})`,
  );
}
