import type { MiddlewareObj } from '@middy/core';
import type { ConflictCode, ProblemView } from '../../domain/operations/api.ts';

// An `import` of node:http would load undici too, which adds a third to the load time of the ingress.
const { STATUS_CODES } = process.getBuiltinModule('node:http');

export interface Answer<Status extends number = number, Value = unknown> {
  readonly statusCode: Status;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  readonly isBase64Encoded?: boolean;
  /** Never set. It tells the compiler what a JSON body holds. */
  readonly value?: Value;
}

/** Senders' text is in these answers, so no browser may take one for a page, and no cache may keep it. */
const INERT = { 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' };

export function json<Status extends number, Value>(statusCode: Status, value: Value): Answer<Status, Value> {
  const headers = { ...INERT, 'content-type': 'application/json; charset=utf-8' };
  return { statusCode, headers, body: JSON.stringify(value) };
}

/** An error as RFC 9457 describes it, with any more fields for a program to read. */
export function problem<Status extends number>(status: Status, detail: string, fields?: object): Answer<Status, never> {
  const body = JSON.stringify({ title: STATUS_CODES[status], status, detail, ...fields });
  return { statusCode: status, headers: { ...INERT, 'content-type': 'application/problem+json' }, body };
}

export function download(bytes: Uint8Array): Answer<200, never> {
  const headers = { ...INERT, 'content-type': 'application/octet-stream' };
  return { statusCode: 200, headers, body: Buffer.from(bytes).toString('base64'), isBase64Encoded: true };
}

export function redirect(location: string): Answer<307, never> {
  return { statusCode: 307, headers: { ...INERT, location }, body: '' };
}

/** Lambda's limit on a whole event, and on a whole response. */
export const LAMBDA_PAYLOAD_BYTES = 6_291_456;

export function fitsLambda(payload: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(payload)) <= LAMBDA_PAYLOAD_BYTES;
}

/** The bytes of a request or an answer, which the gateway encodes alike. */
export function bodyOf({ body = '', isBase64Encoded }: Partial<Pick<Answer, 'body' | 'isBase64Encoded'>>): Buffer {
  return Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
}

/** Whatever went wrong, the caller should try again. The cause is for the log alone. */
export function unavailableOnError<Request>(): MiddlewareObj<Request, Answer> {
  return {
    onError(invocation) {
      const { awsRequestId } = invocation.context;
      invocation.response = problem(503, `This could not be done just now. Try again. Request ${awsRequestId}.`);
    },
  };
}

/** What a Retry-After header asks for. */
export function secondsAskedFor(retryAfter: string, now: number): number {
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter);
  // Every form of HTTP date starts with the day's name, and `Date.parse` would find a date in almost any text.
  const at = /^[a-z]{3}/i.test(retryAfter) ? Date.parse(retryAfter) : Number.NaN;
  return Number.isNaN(at) ? 0 : Math.ceil((at - now) / 1000);
}

/** A request that cannot be done as it is. The router answers with it, and nothing has been stored. */
export class Refusal extends Error {
  readonly status: 400 | 404 | 409 | 422;
  readonly fields: Omit<ProblemView, 'title' | 'status' | 'detail'>;

  constructor(status: Refusal['status'], detail: string, fields: Refusal['fields'] = {}) {
    super(detail);
    this.status = status;
    this.fields = fields;
  }
}

/** The same, for a request that clashes with how things stand. Programs go by the `code`. */
export const conflict = (code: ConflictCode, detail: string) => new Refusal(409, detail, { refusal: { code } });
