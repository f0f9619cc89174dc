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
 * A base for a new profile. Its webhooks are gone, so its URs and statuses stay as they were read, and only the dates
 * and amounts are taken anew from each UR's data.
 */
export function withTermsReadAnew(resource: Resource, { through, snapshots }: Base, readers: Readers): Base {
  const statement = emptyStatement(resource, webhookIdIn(through));
  const states = foldFrom(snapshots).states();

  function readAnew(ur: UrState): UrState {
    const { paidOn: _, amountCents, receivedCents, ...others } = readers.termsIn(ur.data.text);
    // The data can hold a filler zero, or a partial payment that a settlement has since overtaken.
    const hasSum = ur.terms.known.receivedCents !== undefined && !ur.terms.isReceivedReported;
    const anew = { ...others, ...(amountCents && { amountCents }), ...(hasSum && receivedCents && { receivedCents }) };
    const terms = { ...withValues(ur.terms, anew), claimedCents: undefined };
    return nextUr({ ...ur, terms }, { statement, isCurrentList: false, contract: ur.contract });
  }

  const urs = new Map(states.urs.entries().map(([id, ur]) => [id, readAnew(ur)]));
  return { through, snapshots: snapshotsAt(through, { ...states, urs }) };
}
