import type { z } from 'zod';
import type { Parsed } from '../domain/api/route.ts';
import type { Api } from '../domain/api/routes.ts';
import type { Page } from '../domain/api/schemas.ts';
import type { ChangesView, RefusalView, RefusedReportView } from '../domain/operations/api.ts';
import { COLLECTIONS } from '../domain/positions/address.ts';
import { DISCREPANCY_KINDS } from '../domain/positions/statuses.ts';
import type { TableFault } from '../domain/tables/refusal.ts';
import { toSegment } from '../domain/values/ids.ts';
import { parseJson } from '../domain/values/json.ts';
import type { WebhookSummaryView } from '../domain/webhooks/api.ts';

// The operator API, for the command line and for the console. It runs in a browser too.

export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface ApiRequest {
  readonly method: 'GET' | 'POST';
  /** With its query. */
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array<ArrayBuffer>;
}

export type Transport = (request: ApiRequest) => Promise<Response>;

/** In webhooks. */
export interface PreviewProgress {
  readonly done: number;
  readonly total: number;
}

export class ApiError extends Error {
  readonly status: number;
  /** For a file that cannot be read whole. */
  readonly faults: readonly TableFault[];
  /** For a preview that takes more than one request. */
  readonly progress?: PreviewProgress;
  /** For an action that is refused. */
  readonly refusal?: RefusalView;
  readonly refused: readonly RefusedReportView[];

  constructor(
    status: number,
    message: string,
    { faults = [], progress, refusal, refused = [] }: Partial<ApiError> = {},
  ) {
    super(message);
    this.status = status;
    this.faults = faults;
    this.progress = progress;
    this.refusal = refusal;
    this.refused = refused;
  }
}

/** The response if it is a success. Otherwise throws what the API, or the gateway before it, had to say. */
export async function succeeded(response: Response): Promise<Response> {
  if (response.ok) return response;
  const { detail, message, ...fields }: Partial<ApiError> & { detail?: string } = await response
    .json()
    .catch(() => ({}));
  throw new ApiError(response.status, detail ?? `${response.status} ${message ?? response.statusText}`, fields);
}

/** A request that is throttled, or meets an outage, is worth making again. */
export const isPassing = (error: unknown): error is ApiError => error instanceof ApiError && error.status >= 429;

/** Asks for a preview until it is finished. It starts over when its contract changes, which may happen a few times. */
export async function untilTried<T>(ask: () => Promise<T>, onProgress?: (progress: PreviewProgress) => void) {
  for (let [last, setbacks] = [-1, 0]; ; ) {
    try {
      return await ask();
    } catch (error) {
      const progress = error instanceof ApiError && error.progress;
      if (!progress || (progress.done <= last && ++setbacks > MOST_SETBACKS)) throw error;
      last = progress.done;
      onProgress?.(progress);
    }
  }
}

/** Where the changes are too many to list, `changes` is empty and `unlisted` counts them. */
export type Previewed = ChangesView & { readonly unlisted?: number };

/** For a dry run that is refused as too long. Its effect on each day is still something to agree to. */
export function orEffect(error: unknown): Previewed {
  const refusal = error instanceof ApiError ? error.refusal : undefined;
  if (refusal?.code !== 'TOO_MANY_CHANGES') throw error;
  return { ...refusal.effect, changes: [], unlisted: refusal.count };
}

/** For `pMap` over requests to the API. */
export const REQUESTS_AT_ONCE = { concurrency: 8 };

const MOST_SETBACKS = 5;
const MOST_TRIES = 3;

/** Undefined in place of a 404. */
export function ifFound<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) =>
    error instanceof ApiError && error.status === 404 ? undefined : Promise.reject(error),
  );
}

/** A record's state in one word. */
export function stateOf({ status, outcome, wasApplied, dismissal, voided }: WebhookSummaryView): string {
  if (voided && status === 'PROCESSED') return 'VOIDED';
  if (wasApplied && status === 'PROCESSED') return 'APPLIED';
  return dismissal ? 'DISMISSED' : (outcome ?? status);
}

export const isDiscrepancyId = (text: string) => DISCREPANCY_KINDS.some((kind) => text.trim().startsWith(`${kind}.`));

/** Enough of a differing repeat's digest for a person to name it by. */
export const shortDigest = (digest: string): string => digest.slice(0, 12);

export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}

type PathOf<Method extends string, Key = keyof Api> = Key extends `${Method} ${infer Path}` ? Path : never;
type RouteAt<Method extends string, Path extends string> = Api[`${Method} ${Path}` & keyof Api];
type Part<Of, Name extends string> =
  Of extends Record<Name, infer Schema extends z.ZodType> ? z.input<Schema> : unknown;
type Answer<Of, Status extends number> = Of extends { answers: Record<Status, infer Schema> } ? Parsed<Schema> : never;

/** A route's path parameters and its query, as one object. */
type Parameters<Of> = Part<Of, 'params'> & { readonly [Name in keyof Part<Of, 'query'>]: Query[string] };
type Frozen<Value> = Value extends object ? { readonly [Name in keyof Value]: Frozen<Value[Name]> } : Value;
type Body<Of> = Of extends { body: 'bytes' }
  ? { readonly body: Uint8Array<ArrayBuffer> }
  : Of extends { body: z.ZodType }
    ? { readonly body: Frozen<Part<Of, 'body'>> }
    : unknown;
/** The argument may be left out where nothing in it is needed. */
type Optional<Given> = object extends Given ? [given?: Given] : [given: Given];

export type GetPath = PathOf<'GET'>;
export type PostPath = PathOf<'POST'>;
export type Got<Path extends GetPath> = Answer<RouteAt<'GET', Path>, 200>;
export type ListPath = {
  [Path in GetPath]: [Got<Path>] extends [never] ? never : Got<Path> extends Page<unknown> ? Path : never;
}[GetPath];
export type Listed<Path extends ListPath> = Got<Path> extends Page<infer Item> ? Item : never;
export type Asked<Path extends GetPath> = Parameters<RouteAt<'GET', Path>>;
/** `key` is the Idempotency-Key. */
export type Posted<Path extends PostPath> = Parameters<RouteAt<'POST', Path>> &
  Body<RouteAt<'POST', Path>> & { readonly key?: string };
type Made<Of> = [Answer<Of, 201> | Answer<Of, 202>] extends [never]
  ? Answer<Of, 200>
  : Answer<Of, 201> | Answer<Of, 202>;

/** Puts parameters in their places in a path, and the rest in its query. */
function urlOf(template: string, given: Query): string {
  const hasSendersIds = COLLECTIONS.some((collection) => template.startsWith(`/${collection}/`));
  const write = hasSendersIds ? toSegment : encodeURIComponent;
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => write(String(given[name])));
  return withQuery(path, Object.fromEntries(Object.entries(given).filter(([name]) => !template.includes(`{${name}}`))));
}

/** Takes only types from the API's routes, so a page that uses it loads no schema. */
export function operatorClient(transport: Transport) {
  async function send(method: ApiRequest['method'], template: string, given: unknown = {}): Promise<Response> {
    const { body, key, ...parameters } = given as { body?: object; key?: string };
    const isFile = ArrayBuffer.isView(body);
    const bytes = isFile ? (body as ApiRequest['body']) : body && new TextEncoder().encode(JSON.stringify(body));
    const headers = {
      ...(key && { 'idempotency-key': key }),
      ...(isFile && { 'content-type': 'application/octet-stream' }),
    };
    return succeeded(await transport({ method, path: urlOf(template, parameters), headers, body: bytes }));
  }

  /** Numbers keep the digits that they were sent with. */
  const jsonOf = async <Value>(response: Promise<Response>) => parseJson(await (await response).text()) as Value;

  /** Follows the cursors, from the given one if there is one, until `most` items have come or there are no more. */
  async function* pages<Path extends ListPath>(path: Path, given?: Asked<Path>, most = Infinity) {
    let cursor: Query[string] | null = (given as Query | undefined)?.cursor;
    for (let count = 0; cursor !== null && count < most; ) {
      const limit = Math.min(1000, most - count);
      const page: Got<Path> & Page<Listed<Path>> = await jsonOf(send('GET', path, { ...given, limit, cursor }));
      yield page;
      [count, cursor] = [count + page.items.length, page.nextCursor];
    }
  }

  /** Every item of a list, which is never held whole. */
  async function* each<Path extends ListPath>(path: Path, given?: Asked<Path>): AsyncGenerator<Listed<Path>> {
    for await (const { items } of pages(path, given)) yield* items as Listed<Path>[];
  }

  return {
    pages,
    each,

    get: <Path extends GetPath>(path: Path, ...[given]: Optional<Asked<Path>>) =>
      jsonOf<Got<Path>>(send('GET', path, given)),

    bytes: async <Path extends GetPath>(path: Path, given: Asked<Path>) =>
      new Uint8Array(await (await send('GET', path, given)).arrayBuffer()),

    /** A list's first page, with the items of all its pages or the first `most` of them. */
    async list<Path extends ListPath>(path: Path, given?: Asked<Path>, most?: number): Promise<Got<Path>> {
      const all: Page<unknown>[] = await Array.fromAsync(pages(path, given, most));
      return {
        ...all[0],
        items: all.flatMap(({ items }) => items),
        nextCursor: all.at(-1)?.nextCursor ?? null,
      } as Got<Path>;
    },

    all: <Path extends ListPath>(path: Path, given?: Asked<Path>) => Array.fromAsync(each(path, given)),

    /** After a lost answer it sends the same request again, which its key makes safe. */
    async post<Path extends PostPath>(path: Path, given: Posted<Path>) {
      const keyed = { ...given, key: given.key ?? crypto.randomUUID() };
      for (let tries = 1; ; tries++) {
        try {
          return await jsonOf<Made<RouteAt<'POST', Path>>>(send('POST', path, keyed));
        } catch (error) {
          if (tries === MOST_TRIES || (error instanceof ApiError && !isPassing(error))) throw error;
          await new Promise((resolve) => setTimeout(resolve, 250 * tries));
        }
      }
    },

    /** Stores nothing, and gives what the same `post` would change. */
    dryRun: <Path extends PostPath>(path: Path, given: Posted<Path>) =>
      jsonOf<Answer<RouteAt<'POST', Path>, 200>>(send('POST', path, { ...given, dryRun: true })),
  };
}

export type OperatorClient = ReturnType<typeof operatorClient>;
