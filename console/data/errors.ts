import { ApiError } from '../../client/operator-client.ts';
import type { RefusalView } from '../../domain/operations/api.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { faultText } from '../../domain/tables/refusal.ts';
import { worded } from '../../domain/values/language.ts';
import { asText, format, words } from '../language/index.ts';
import { errorOf } from '../webhooks/causes.ts';

/** A request that the console refuses to send, such as one with an unreadable amount. Its message is in the reader's language. */
export class Unanswerable extends Error {}

/** A field that is still to be filled in, which is no mistake. */
export class Unfilled extends Unanswerable {}

export class SignInExpired extends Error {}

export const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : undefined);

/** The request itself is at fault, so it is not tried again. */
export const isFinal = (error: Error): boolean =>
  error instanceof Unanswerable || [400, 403, 409, 422].includes(statusOf(error) ?? 0);

/** The server works, and this is its answer. A 404 can pass, as an index catches up. */
export const isAnswer = (error: Error): boolean => isFinal(error) || statusOf(error) === 404;

/** A sentence in the reader's language. The API's own are English, so this goes by its fields or its status. */
export function explain(error: Error): string {
  if (!(error instanceof ApiError)) return error.message;
  const { status, refusal, progress, faults } = error;
  if (refusal) return refusalText(refusal);
  if (progress) return words.refusals.unfinished;
  if (faults[0]) return faultText(faults[0], words);
  const sentences: Partial<Record<number, string>> = words.trouble.byStatus;
  return sentences[status] ?? words.trouble.failed(status, error.message);
}

/** Why an action is refused, in the reader's language. */
function refusalText(refusal: RefusalView): string {
  const { refusals } = words;
  switch (refusal.code) {
    case 'TOO_OLD':
    case 'NOT_UPGRADED':
    case 'VOIDED':
    case 'BREAK_GONE':
      return refusals[refusal.code];
    case 'LATER_REPORT':
    case 'OTHER_OPENING': {
      const { id, urId = id } = addressAt(refusal.subject);
      return refusals[refusal.code](asText(urId));
    }
    case 'NO_CHANGE':
      return words.actions.noNews;
    case 'PROFILE_CHANGED':
      return refusals.wouldFail(words.failureCauses.PROFILE_CHANGED);
    case 'INVALID_PAYLOAD':
      return refusals.wouldFail(asText(errorOf({ failureKind: refusal.code, fault: refusal.fault })));
    case 'TOO_MANY_CHANGES':
      return refusals.tooMany(refusal.count);
    default: {
      const cause = worded(refusals.ofReport[refusal.code], refusal.day ? format.day(refusal.day) : '');
      return `UR ${asText(addressAt(refusal.subject).urId)}: ${cause}`;
    }
  }
}
