import type { BreakView, ProposalView } from '../../domain/bank/api.ts';
import type { BookParties, BookUr } from '../../domain/bank/book-ur.ts';
import type { BankRow } from '../../domain/bank/days.ts';
import { type Candidate, type Proposal, payableIn } from '../../domain/bank/proposals.ts';
import { reportsFor } from '../../domain/bank/proposed-reports.ts';
import { addressOfUr, pathOf } from '../../domain/positions/address.ts';
import { partiesIn } from '../../domain/positions/view.ts';
import { daysBetween } from '../../domain/values/calendar.ts';
import { isSame } from '../../domain/values/json.ts';
import { chunksWithin } from '../../domain/values/lists.ts';
import type { PositionStore } from '../positions/position-store.ts';

type Break = BankRow & { readonly proposals: readonly Proposal[] };

/** These bound the size of an answer. */
const [LINES_IN_A_LIST, MOST_PROPOSED_URS] = [10, 4000];
export const MOST_IN_DETAIL = 1000;

const proposedIn = ({ proposals }: Break) => proposals.flatMap(({ members }) => members.map(({ ur }) => ur));

/** How many of these breaks fit in one answer, given the URs that their proposals name. */
export function fitting(breaks: readonly Break[]): number {
  const [first = []] = chunksWithin(breaks, Infinity, MOST_PROPOSED_URS, (one) => proposedIn(one).length);
  return Math.max(1, first.length);
}

function presentUr({ ur, cents }: Candidate) {
  return { contractId: ur.contractId, urId: ur.urId, ...partiesIn(ur), dueDay: ur.dueDay, cents };
}

/** The revision of each UR whose position is as the book has it. For a moment after a change, the book is behind. */
async function revisionsOf(positions: PositionStore, urs: readonly BookUr[]): Promise<Map<string, number>> {
  const byPath = new Map(urs.map((ur) => [pathOf(addressOfUr(ur)), ur]));
  const found = await positions.getMany([...byPath.values()].map(addressOfUr));
  const agreeing = found.filter(({ address, view: { status, amountCents, payments } }) => {
    const ur = byPath.get(pathOf(address));
    return status === ur?.figures.status && amountCents === ur.figures.amountCents && isSame(payments, ur.payments);
  });
  return new Map(agreeing.map(({ address, revision }) => [pathOf(address), revision]));
}

/** Reads what it takes to show these breaks. A proposal is left out if one of its reports would be refused. */
export async function breakPresenter(positions: PositionStore, breaks: readonly Break[], parties: BookParties) {
  const revisions = await revisionsOf(positions, breaks.flatMap(proposedIn));

  function presentProposal({ kind, isClear, members }: Proposal, day: string): ProposalView | [] {
    const reports = reportsFor({ kind, members }, day)?.map((report) => {
      const revision = revisions.get(pathOf(addressOfUr(report)));
      return revision === undefined ? undefined : { ...report, revision };
    });
    if (!reports?.every((report) => report !== undefined)) return [];
    const payments = members.map((member) => ({ ...presentUr(member), day: member.payment?.day ?? null }));
    return { kind, isClear, reports, payments };
  }

  return ({ lines, payments: _, proposals, ...row }: Break): BreakView => ({
    ...row,
    acquirerName: parties.acquirerName(row.acquirer),
    merchantName: parties.merchantName(row.merchant),
    lines: lines.slice(0, LINES_IN_A_LIST),
    proposals: proposals.flatMap((proposal) => presentProposal(proposal, row.day)),
  });
}

/** What a break shows only when it is read alone. */
export function detailsOf(row: BankRow, urs: readonly BookUr[]) {
  const distanceOf = ({ ur }: Candidate) => (ur.dueDay ? Math.abs(daysBetween(row.day, ur.dueDay)) : Number.MAX_VALUE);
  const unpaid = payableIn(row, urs).sort((a, b) => distanceOf(a) - distanceOf(b));
  return {
    lines: row.lines.slice(0, MOST_IN_DETAIL),
    payments: row.payments.slice(0, MOST_IN_DETAIL).map((one) => ({ ...presentUr(one), dayFrom: one.dayFrom })),
    unpaid: unpaid.slice(0, MOST_IN_DETAIL).map(presentUr),
    isWhole: [row.lines, row.payments, unpaid].every(({ length }) => length <= MOST_IN_DETAIL),
  };
}
