import * as z from 'zod';
import type { Actor } from '../../domain/webhooks/webhook.ts';
import type { ActionDeps } from '../actions/actions.ts';
import type { Bucket } from '../aws/bucket.ts';
import type { Queue } from '../aws/queue.ts';
import type { OutOfTime } from '../aws/time-limit.ts';
import type { BankStore } from '../bank/bank-store.ts';
import type { DiscrepancyDeps } from '../book/discrepancies.ts';
import type { CatchUpProgress } from '../catch-up/progress.ts';
import type { DigestSettings } from '../digest/digest.ts';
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

/** By status: the schema of a JSON answer, or a description of any other. */
type Answers = Readonly<Record<number, z.ZodType | string>>;

/** Any of the answers that a route declares. Every route may also refuse a parameter. */
type AnswerIn<Declared extends Answers> =
  | { [Status in keyof Declared & number]: Answer<Status, ValueOf<Declared[Status]>> }[keyof Declared & number]
  | Answer<400, never>;

type ValueOf<Declared> = Declared extends z.ZodType ? z.output<Declared> : never;

/** One operator route. The router and the OpenAPI document are made from these, and roles.ts says who may call each. */
export interface Route<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  Answered extends Answer = Answer,
> {
  readonly method: 'GET' | 'POST';
  readonly path: `/${string}`;
  readonly summary: string;
  readonly params?: Params;
  readonly query?: Query;
  /** `bytes` leaves the body to the route. */
  readonly body?: Body | 'bytes';
  /** Whether its answer would be wrong while an upgrade or a recovery is under way. */
  readonly needsAllPositions?: true;
  readonly answers: Answers;
  handle(
    deps: RouteDeps,
    input: {
      params: z.output<Params>;
      query: z.output<Query>;
      body: z.output<Body>;
      actor: Actor;
      outOfTime: OutOfTime;
      request: OperatorRequest;
    },
  ): Promise<Answered>;
}

/** Gives `handle` the types of the route's own schemas, and has the compiler hold its answers to them. */
export function route<
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Declared extends Answers,
>(definition: Route<Params, Query, Body, NoInfer<AnswerIn<Declared>>> & { readonly answers: Declared }): Route {
  return definition;
}

export const NO_PARAMETERS = z.strictObject({});
