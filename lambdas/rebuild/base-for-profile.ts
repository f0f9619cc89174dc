import type { Resource } from '../../domain/positions/address.ts';
import { webhookIdIn } from '../../domain/positions/rules/statement.ts';
import type { UrState } from '../../domain/positions/rules/ur.ts';
import { nextUr } from '../../domain/positions/rules/ur.ts';
import { withValues } from '../../domain/positions/rules/ur-terms.ts';
import { foldFrom, snapshotsAt } from '../../domain/positions/snapshots.ts';
import type { Readers } from '../../domain/senders/readers.ts';
import { emptyStatement } from '../../domain/webhooks/statement.ts';
import type { Base } from '../positions/base-store.ts';

/**
 * A base for a new profile. Its webhooks are gone, so its URs and statuses stay as they were read, and only the terms
 * are taken anew from each UR's data. `hasChanged` says whether any of some entries of the profile has.
 */
export function withTermsReadAnew(
  resource: Resource,
  { through, snapshots }: Base,
  readers: Readers,
  hasChanged: (...entries: string[]) => boolean,
): Base {
  const statement = emptyStatement(resource, webhookIdIn(through));
  const states = foldFrom(snapshots).states();

  // The data can hold sums that did not count, such as a later list's. So one is taken only if it was misread.
  const isAmountMisread = hasChanged('urAmount', 'amountUnit');
  const isSumMisread = hasChanged('urReceived', 'amountUnit');

  function readAnew(ur: UrState): UrState {
    const { paidOn: _, amountCents, receivedCents, ...others } = readers.termsIn(ur.data.text);
    // Even then it may be a filler zero, or a partial payment that a settlement has since overtaken.
    const hasSum = ur.terms.known.receivedCents !== undefined && !ur.terms.isReceivedReported;
    const anew = {
      ...others,
      ...(isAmountMisread && amountCents && { amountCents }),
      ...(isSumMisread && hasSum && receivedCents && { receivedCents }),
    };
    const terms = { ...withValues(ur.terms, anew), claimedCents: isSumMisread ? undefined : ur.terms.claimedCents };
    return nextUr({ ...ur, terms }, { statement, isCurrentList: false, contract: ur.contract });
  }

  const urs = new Map(states.urs.entries().map(([id, ur]) => [id, readAnew(ur)]));
  return { through, snapshots: snapshotsAt(through, { ...states, urs }) };
}
