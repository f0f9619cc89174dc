import { ApiError } from '../../client/operator-client.ts';
import { faultText } from '../../domain/words/fault-text.ts';
import { words } from '../language/index.ts';
import { refusalText } from '../text/refusals.ts';

/** A question that the page itself will not ask. Its message is in the reader's language. */
export class Unanswerable extends Error {}

export class SignInExpired extends Error {}

export const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : undefined);

/** The question is at fault, so asking it again would only cost. */
export const isFinal = (error: Error): boolean =>
  error instanceof Unanswerable || [400, 403, 409, 422].includes(statusOf(error) ?? 0);

/** The server works, and this is its answer. A 404 can pass, as an index catches up. */
export const isAnswer = (error: Error): boolean => isFinal(error) || statusOf(error) === 404;

/** A sentence in the reader's language. The API's own are English, so this goes by its fields or its status. */
export function explain(error: Error): string {
  if (!(error instanceof ApiError)) return error.message;
  const {
    status,
    refusal,
    progress,
    faults: [fault],
  } = error;
  if (refusal) return refusalText(refusal);
  if (progress) return words.refusals.unfinished;
  if (fault) return faultText(fault, words);
  const sentences: Partial<Record<number, string>> = words.trouble.byStatus;
  return sentences[status] ?? words.trouble.failed(status, error.message);
}
