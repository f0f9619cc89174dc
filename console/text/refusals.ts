import type { RefusalView } from '../../domain/actions/api.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { format, words } from '../language/index.ts';
import { errorOf } from './causes.ts';
import { asText } from './sent-values.ts';

/** Why an action is refused, in the reader's language. */
export function refusalText(refusal: RefusalView): string {
  const { refusals } = words;
  switch (refusal.code) {
    case 'TOO_OLD':
    case 'NOT_UPGRADED':
      return refusals[refusal.code];
    case 'NO_CHANGE':
      return words.actions.nothing.overtaken;
    case 'PROFILE_CHANGED':
      return refusals.wouldFail(words.failureCauses.PROFILE_CHANGED);
    case 'INVALID_PAYLOAD':
      return refusals.wouldFail(asText(errorOf({ failureKind: refusal.code, fault: refusal.fault })));
    case 'TOO_MANY_CHANGES':
      return refusals.tooMany(refusal.count);
    default: {
      const cause = refusals.ofReport[refusal.code](refusal.day ? format.day(refusal.day) : '');
      return `UR ${asText(addressAt(refusal.subject).urId)}: ${cause}`;
    }
  }
}
