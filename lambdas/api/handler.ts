import type { Today } from '../../domain/api/parameters.ts';
import type { Parsed, Route, Routes } from '../../domain/api/route.ts';
import type { Actor } from '../../domain/webhooks/webhook.ts';
import type { ActionDeps } from '../actions/actions.ts';
import type { Bucket } from '../aws/bucket.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Queue } from '../aws/queue.ts';
import type { BankStore } from '../bank/store.ts';
import type { CatchUpProgress } from '../catch-up/survey.ts';
import type { DigestSettings } from '../digest/digest.ts';
import type { DiscrepancyDeps } from '../discrepancies/list.ts';
import type { JobStore } from '../folding/job-store.ts';
import type { HistoryStore } from '../history/history-store.ts';
import type { Answer } from '../http/answers.ts';
import type { Groups, OperatorRequest } from './caller.ts';

/** All that any route may use. Each takes what it needs by name. */
export interface RouteDeps extends ActionDeps, DiscrepancyDeps, CatchUpProgress {
  readonly bucket: Bucket;
  readonly bank: BankStore;
  readonly closesQueue: Queue;
  readonly history: HistoryStore;
  readonly jobs: JobStore;
  readonly digest: DigestSettings;
  readonly enabledProviders: readonly string[];
  /** Set when people can sign in to the console. */
  readonly groups: Groups | undefined;
  isRecovering(): Promise<boolean>;
}

/** Any of the answers that a route declares. Every route may also refuse a parameter. */
type AnswerIn<Declared extends Route['answers']> =
  | { [Status in keyof Declared & number]: Answer<Status, Parsed<Declared[Status]>> }[keyof Declared & number]
  | Answer<400, never>;

/** What a request holds, once the route's schemas have checked it. */
interface Checked<Params, Query, Body> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly actor: Actor;
  readonly outOfTime: OutOfTime;
  readonly request: OperatorRequest;
}

export type Input<Of extends Route> = Checked<Parsed<Of['params']>, Parsed<Of['query']>, Parsed<Of['body']>>;

export type Handler<Of> = Of extends Route
  ? (deps: RouteDeps, input: Input<Of>) => Promise<AnswerIn<Of['answers']>>
  : never;

/** One for each route of a feature. The compiler holds each to its route's schemas. */
export type Handlers<Feature extends (today: Today) => Routes> = {
  readonly [Key in keyof ReturnType<Feature>]: Handler<ReturnType<Feature>[Key]>;
};
