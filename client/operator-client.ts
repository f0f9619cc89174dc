import type {
  AssignmentView,
  BankDaysView,
  BankLineView,
  BreakDetailView,
  BreaksView,
  ExplanationView,
  StatementView,
  UploadedStatementView,
} from '../domain/api/bank-schemas.ts';
import type { CloseChangesView, CloseView, OpeningPreviewView, OpeningView } from '../domain/api/close-schemas.ts';
import type {
  Acknowledgement,
  BookUrView,
  BookView,
  ChangeEvent,
  ChangesView,
  DigestView,
  DiscrepancyDismissalView,
  DiscrepancyView,
  EntryView,
  Page,
  PositionView,
  RebuildView,
  RefusalView,
  RollForwardView,
  SenderView,
  UrView,
  WebhookSummaryView,
  WebhookView,
} from '../domain/api/schemas.ts';
import { type Address, type Collection, pathOf, type Resource } from '../domain/positions/address.ts';
import { DISCREPANCY_KINDS } from '../domain/positions/statuses.ts';
import type { TableFault } from '../domain/tables/refusal.ts';
import { parseJson } from '../domain/values/json.ts';
import type { Language } from '../domain/values/language.ts';
import { compareNullsLast } from '../domain/values/sorted.ts';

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

export interface ImportDetails {
  /** The day on which it counts as received. */
  readonly on?: string;
  readonly reason?: string;
}

/** What an operator learnt about a UR. */
interface Learnt {
  readonly status: string;
  readonly receivedCents?: number;
  readonly on?: string;
  /** In place of those two. They replace all that the UR has. */
  readonly payments?: readonly { readonly day: string; readonly cents: number }[];
}

export interface Report extends Learnt {
  readonly revision?: number;
  readonly reason: string;
}

/** One of many that are sent together. */
export interface UrReport extends Learnt {
  readonly contractId: string;
  readonly urId: string;
}

export type SeenReport = UrReport & { readonly revision: number };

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

  constructor(status: number, message: string, { faults = [], progress, refusal }: Partial<ApiError> = {}) {
    super(message);
    this.status = status;
    this.faults = faults;
    this.progress = progress;
    this.refusal = refusal;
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

const MOST_SETBACKS = 5;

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

const webhookPath = (webhookId: string) => `/webhooks/${encodeURIComponent(webhookId)}`;
const repeatPath = (webhookId: string, digest: string) =>
  `${webhookPath(webhookId)}/repeats/${encodeURIComponent(digest)}`;
const closePath = (id: string) => `/closes/${encodeURIComponent(id)}`;
const breakPath = (id: string) => `/bank/breaks/${encodeURIComponent(id)}`;
const discrepancyPath = (id: string) => `/discrepancies/${encodeURIComponent(id)}`;

const bodyOf = (fields: object) => new TextEncoder().encode(JSON.stringify(fields));

type Mend<Answer> = (path: string, body: Uint8Array<ArrayBuffer>, query?: Query, key?: string) => Promise<Answer>;

/** The actions that take an id and a reason, and queue a record again. */
export type Requeuing = 'accept' | 'acceptDiscrepancy' | 'void';

/** The actions that move money. Some queue a record again, and the others add one or many. */
const mendings = <Queued, Added, Many>(queue: Mend<Queued>, add: Mend<Added>, addMany: Mend<Many>) => ({
  accept: (webhookId: string, reason: string) => queue(`${webhookPath(webhookId)}/accept`, bodyOf({ reason })),
  acceptDiscrepancy: (id: string, reason: string) => queue(`${discrepancyPath(id)}/accept`, bodyOf({ reason })),
  void: (webhookId: string, reason: string) => queue(`${webhookPath(webhookId)}/void`, bodyOf({ reason })),
  report: (ur: Address, report: Report, key?: string) => add(`/${pathOf(ur)}/report`, bodyOf(report), {}, key),
  reports: (reports: readonly SeenReport[], reason: string) => addMany('/reports', bodyOf({ reason, reports })),
  import: (provider: string, body: Uint8Array<ArrayBuffer>, key: string, details: ImportDetails = {}) =>
    add(`/imports/${provider}`, body, { ...details }, key),
  importRepeat: (webhookId: string, digest: string, reason?: string) =>
    add(`${repeatPath(webhookId, digest)}/import`, bodyOf({ reason })),
});

const ORDERS = { '/urs': ['dueDate', 'contractId', 'id'], '/journal': ['day', 'contractId', 'urId'] };

const byFields = (names: readonly string[]) => (a: unknown, b: unknown) => {
  const valueIn = (row: unknown, name: string) => (row as Record<string, string | null>)[name] ?? null;
  return names.reduce((verdict, name) => verdict || compareNullsLast(valueIn(a, name), valueIn(b, name)), 0);
};

export function operatorClient(transport: Transport) {
  /** Numbers keep the digits that they were sent with. */
  const call = async <T>(request: ApiRequest) =>
    parseJson(await (await succeeded(await transport(request))).text()) as T;
  const get = <T>(path: string, query: Query = {}) => call<T>({ method: 'GET', path: withQuery(path, query) });
  const post = <T>(path: string, body?: Uint8Array<ArrayBuffer>, query: Query = {}, key?: string) =>
    call<T>({ method: 'POST', path: withQuery(path, query), body, headers: key ? { 'idempotency-key': key } : {} });
  const act = <T>(path: string, reason?: string) => post<T>(path, bodyOf({ reason }));
  const tryOut: Mend<ChangesView> = (path, body, query, key) => post(path, body, { ...query, dryRun: true }, key);
  const bytesAt = async (path: string): Promise<Uint8Array<ArrayBuffer>> =>
    new Uint8Array(await (await succeeded(await transport({ method: 'GET', path }))).arrayBuffer());

  /** Follows the cursors, from the query's if it has one, until `most` items have come or there are no more. */
  async function* pages<T>(path: string, query: Query, most = Infinity): AsyncGenerator<Page<T>> {
    let cursor: Query[string] | null = query.cursor;
    for (let count = 0; cursor !== null && count < most; ) {
      const page: Page<T> = await get(path, { ...query, limit: Math.min(1000, most - count), cursor });
      yield page;
      [count, cursor] = [count + page.items.length, page.nextCursor];
    }
  }

  /** Every item of a list, which is never held whole. `onPage` is told how many each page had. */
  async function* each<T>(path: string, query: Query = {}, onPage?: (count: number) => void): AsyncGenerator<T> {
    for await (const { items } of pages<T>(path, query)) {
      yield* items;
      onPage?.(items.length);
    }
  }

  /** The same as `pages`. In order, each page of these lists reads much of the book, so a whole one is sorted here. */
  async function* ofBook<T>(
    path: keyof typeof ORDERS,
    query: Query,
    most = Infinity,
    onPage?: (count: number) => void,
  ) {
    if (most !== Infinity) return yield* pages<T>(path, query, most);
    const items = await Array.fromAsync(each<T>(path, { ...query, sort: 'none' }, onPage));
    yield { items: items.sort(byFields(ORDERS[path])), nextCursor: null };
  }

  async function collect<T>(path: string, query: Query, most?: number): Promise<Page<T>> {
    const all = await Array.fromAsync(pages<T>(path, query, most));
    return { items: all.flatMap(({ items }) => items), nextCursor: all.at(-1)?.nextCursor ?? null };
  }

  /** A list whose pages say more than their items, as its first page with the items of all. */
  async function whole<List extends Page<unknown>>(path: string, query: Query): Promise<List> {
    const all = await Array.fromAsync(pages(path, query));
    return { ...(all[0] as List), items: all.flatMap(({ items }) => items), nextCursor: null };
  }

  return {
    pages,
    each,
    ofBook,

    senders: async () => (await get<Page<SenderView>>('/senders')).items,

    search: (filters: Query, most?: number) => collect<WebhookSummaryView>('/webhooks', filters, most),
    webhook: (webhookId: string, query?: { payload: boolean }) => get<WebhookView>(webhookPath(webhookId), query),

    /** The record as it now is, read by its key and so without its payload or any index lag. */
    async refresh({
      externalProvider: provider,
      externalEventId,
    }: WebhookSummaryView): Promise<WebhookSummaryView | undefined> {
      return (await get<Page<WebhookSummaryView>>('/webhooks', { provider, externalEventId })).items[0];
    },

    payload: (webhookId: string) => bytesAt(`${webhookPath(webhookId)}/payload`),
    repeat: (webhookId: string, digest: string) => bytesAt(repeatPath(webhookId, digest)),

    replay: (webhookId: string, reason?: string) => act<WebhookSummaryView>(`${webhookPath(webhookId)}/replay`, reason),
    dismiss: (webhookId: string, reason: string) =>
      act<WebhookSummaryView>(`${webhookPath(webhookId)}/dismiss`, reason),

    dismissRepeat: (webhookId: string, digest: string, reason: string) =>
      act<WebhookSummaryView>(`${repeatPath(webhookId, digest)}/dismiss`, reason),

    ...mendings<WebhookSummaryView, Acknowledgement, { webhookIds: string[] }>(post, post, post),
    /** Each stores nothing, and gives what it would change. */
    dryRun: mendings(tryOut, tryOut, tryOut),

    positions: (collection: Collection, filters: Query = {}, most?: number) =>
      collect<PositionView>(`/${collection}`, filters, most),
    position: <T extends PositionView = PositionView>(address: Address, at?: string) =>
      get<T>(`/${pathOf(address)}`, { at }),
    urs: async (owner: Resource, includeRemoved: boolean) =>
      (await collect<UrView>(`/${pathOf(owner)}/urs`, { includeRemoved })).items,

    rebuild: (owner: Resource, keep?: boolean) =>
      post<{ resource: string }>(`/${pathOf(owner)}/rebuild`, undefined, { keep }),
    rebuildStatus: (owner: Resource) => get<RebuildView>(`/${pathOf(owner)}/rebuild`),

    events: (filters: Query, most?: number) => collect<ChangeEvent>('/events', filters, most),

    book: (filters: Query = {}) => get<BookView>('/book', filters),
    /** What the book lacks. It says so whatever the filters, and a day with no URs costs it least. */
    gaps: () => get<Omit<BookView, 'totals' | 'groups'>>('/book', { from: '1900-01-01', to: '1900-01-01' }),
    rollForward: (filters: Query = {}) => get<RollForwardView>('/roll-forward', filters),
    journal: (filters: Query = {}, most?: number) => collect<EntryView>('/journal', filters, most),
    digest: (query: Query = {}) => get<DigestView>('/digest', query),
    bookUrs: (filters: Query = {}, most?: number) => collect<BookUrView>('/urs', filters, most),

    bank: {
      upload: (file: Uint8Array<ArrayBuffer>, details: Query = {}) =>
        post<UploadedStatementView>('/statements', file, details),
      statements: () => Array.fromAsync(each<StatementView>('/statements')),
      file: (id: string) => bytesAt(`/statements/${encodeURIComponent(id)}/file`),
      voidStatement: (id: string, reason: string) =>
        act<StatementView>(`/statements/${encodeURIComponent(id)}/void`, reason),
      lines: (days: Query = {}) => Array.fromAsync(each<BankLineView>('/bank/lines', days)),
      assign: (what: { lineId: string } | { contains: string }, acquirer: string | null, reason: string) =>
        post<AssignmentView>('/bank/assignments', bodyOf({ ...what, acquirer, reason })),
      assignments: () => Array.fromAsync(each<AssignmentView>('/bank/assignments')),
      voidAssignment: (id: string, reason: string) =>
        act<AssignmentView>(`/bank/assignments/${encodeURIComponent(id)}/void`, reason),
      days: (days: Query = {}) => whole<BankDaysView>('/bank/days', days),
      breaks: (days: Query = {}) => whole<BreaksView>('/bank/breaks', days),
      break: (id: string) => get<BreakDetailView>(breakPath(id)),
      explain: (id: string, reason: string) => act<ExplanationView>(`${breakPath(id)}/explain`, reason),
      reopen: (id: string, reason: string) => act<ExplanationView>(`${breakPath(id)}/reopen`, reason),
    },

    closes: {
      /** Has a month's workbook made. With `keep`, it is kept as a close. */
      ask: (month: string, language: Language, keep?: { reason?: string }) =>
        post<{ closeId: string }>(keep ? '/closes' : '/drafts', bodyOf({ month, language, ...keep })),
      list: () => Array.fromAsync(each<CloseView>('/closes')),
      get: (id: string) => get<CloseView>(closePath(id)),
      workbook: (id: string) => bytesAt(`${closePath(id)}/workbook`),
      changes: (id: string, query?: Query) => get<CloseChangesView>(`${closePath(id)}/changes`, query),
      allChanges: (id: string) => whole<CloseChangesView>(`${closePath(id)}/changes`, {}),
    },

    importBook: (file: Uint8Array<ArrayBuffer>, on: string, reason: string) =>
      post<OpeningView>('/imports/book', file, { on, reason }),
    previewBook: (file: Uint8Array<ArrayBuffer>, on: string) =>
      post<OpeningPreviewView>('/imports/book', file, { on, reason: 'A preview', dryRun: true }),

    discrepancies: (filters: Query = {}, most?: number) => collect<DiscrepancyView>('/discrepancies', filters, most),
    discrepancy: (id: string) => get<DiscrepancyView>(discrepancyPath(id)),
    dismissDiscrepancy: (id: string, reason: string) =>
      act<DiscrepancyDismissalView>(`${discrepancyPath(id)}/dismiss`, reason),
    dismissalsOf: async (id: string) =>
      (await get<Page<DiscrepancyDismissalView>>(`${discrepancyPath(id)}/dismissals`)).items,
  };
}

export type OperatorClient = ReturnType<typeof operatorClient>;
