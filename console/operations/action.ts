import pMap from 'p-map';
import type { ComponentChildren } from 'preact';
import { ApiError } from '../../client/operator-client.ts';
import type { Patience } from '../../client/wait.ts';
import type { ChangesView } from '../../domain/operations/api.ts';
import type { Sentence } from '../../domain/values/language.ts';
import { remembered } from '../../domain/values/lists.ts';
import { isAnswer, SignInExpired, statusOf, Unanswerable } from '../data/errors.ts';

/** What the operator has filled in, by the name of each field. */
export type Input = Readonly<Record<string, string | undefined>> & { readonly reason: string };

/** Sets values that no named field of the form holds. */
export type Change = (values: Readonly<Record<string, string>>) => void;

/** How a request ended. The API may take a request that later fails, or changes nothing. */
export interface Ending {
  /** `overtaken`: someone or something else got there first, so it was not done. */
  readonly state: 'done' | 'unchanged' | 'failed' | 'overtaken';
  /** Why nothing changed, or what happened meanwhile. */
  readonly why?: string;
  /** What it leaves for the operator to do. */
  readonly next?: Action;
}

/** A request that the API took. Most only queue work. */
export interface Receipt {
  /** The operations that it started. A decision, such as a dismissal, starts none. */
  readonly operationIds?: readonly string[];
  /** The page that shows the result. */
  readonly path?: string;
  /** Asked once its operations have ended, where their status does not say it all. */
  ending?(patience: Patience): Promise<Ending | undefined>;
}

/** What has happened to a request's target since the page showed it, if anything has. */
export type Meanwhile = () => Promise<string | undefined>;

export interface Request {
  readonly meanwhile?: Meanwhile;
  /** `key` is the Idempotency-Key, which is the same for as long as the input is. */
  send(input: Input, key: string): Promise<Receipt>;
}

/** The number is how many things it is done to. */
interface Wording {
  readonly name: string;
  readonly explanation: string;
  readonly question: Sentence<number>;
  readonly done: Sentence<number>;
  readonly failed?: Sentence<number>;
}

/** Something that an operator is asked to confirm. */
export interface Action {
  readonly wording: Wording;
  /** Names what it acts on. */
  readonly target: ComponentChildren;
  /** The same in a few words, for the result. */
  readonly about?: ComponentChildren;
  readonly requests: readonly Request[];
  readonly needsReason: boolean;
  readonly warnings?: readonly (string | false)[];
  /** Any fields besides the reason. */
  fields?(input: Input, change: Change): ComponentChildren;
  /** It cannot be confirmed while this is false. */
  isReady?(input: Input): boolean;
  /** For one that can move money. */
  readonly dryRun?: {
    run(input: Input): Promise<ChangesView>;
    /** Says why it would change nothing, where there is more to say than that. */
    readonly ifNothing?: string;
    /** If true, it cannot be confirmed while it would change nothing. */
    readonly needsChange?: boolean;
  };
}

/** Sends an action's requests, each until the API has taken it. */
export function senderOf({ requests }: Action) {
  const receipts = new Map<Request, Receipt>();
  const keyFor = remembered(() => crypto.randomUUID());
  const keyOf = (request: Request, input: Input) => keyFor(JSON.stringify([requests.indexOf(request), input]));
  /** The keys of requests that got no answer, and so may have gone through. */
  const unanswered = new Set<string>();
  const unsent = () => requests.filter((request) => !receipts.has(request));

  async function send({ meanwhile, send }: Request, input: Input, key: string): Promise<Receipt> {
    // After a lost answer, what has happened meanwhile may be this very request.
    const news = !unanswered.has(key) && (await meanwhile?.());
    if (news) return overtaken(news);
    try {
      return await send(input, key);
    } catch (error) {
      if (isLost(error)) unanswered.add(key);
      if (isAnswer(error as Error)) unanswered.delete(key);
      // Someone may have got in between the look and the request.
      const lateNews = [404, 409].includes(statusOf(error) ?? 0) && (await meanwhile?.());
      if (lateNews) return overtaken(lateNews);
      throw error;
    }
  }

  return {
    receipts,
    mayHaveArrived: (input: Input) => unsent().some((request) => unanswered.has(keyOf(request, input))),
    async sendUnsent(input: Input, onProgress: (sent: number) => void) {
      const keep = async (request: Request) =>
        onProgress(receipts.set(request, await send(request, input, keyOf(request, input))).size);
      await pMap(unsent(), keep, { concurrency: 4, stopOnError: false });
    },
  };
}

const overtaken = (why: string): Receipt => ({ ending: async () => ({ state: 'overtaken', why }) });

const isLost = (error: unknown) =>
  error instanceof ApiError ? error.status >= 500 : !(error instanceof Unanswerable || error instanceof SignInExpired);
