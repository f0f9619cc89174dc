import pMap from 'p-map';
import { ApiError } from '../../client/operator-client.ts';
import { remembered } from '../../domain/values/lists.ts';
import { isAnswer, SignInExpired, statusOf, Unanswerable } from '../data/errors.ts';
import type { Action, Input, Receipt, Request } from './action.ts';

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
