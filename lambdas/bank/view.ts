import type { BreakView } from '../../domain/bank/api.ts';
import { acquirerNames, type BookParties, type BookUr } from '../../domain/bank/book-ur.ts';
import type { BankRow } from '../../domain/bank/days.ts';
import type { Proposal } from '../../domain/bank/proposals.ts';
import { reportsFor } from '../../domain/bank/proposed-reports.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { isSame } from '../../domain/values/json.ts';
import type { PositionStore } from '../positions/position-store.ts';

export function presentBookUr(ur: BookUr) {
  const { contractId, urId, merchant, merchantName, acquirer, acquirerName, scheme, dueDay } = ur;
  return { contractId, urId, merchant, merchantName, acquirer, acquirerName, scheme, dueDay };
}

const LINES_IN_A_LIST = 10;

const addressOf = ({ contractId, urId }: BookUr) => ({ collection: 'contracts', id: contractId, urId }) as const;

/** The revision of each UR whose position is as the book has it. For a moment after a change, the book is behind. */
async function revisionsOf(positions: PositionStore, urs: readonly BookUr[]): Promise<Map<string, number>> {
  const byPath = new Map(urs.map((ur) => [pathOf(addressOf(ur)), ur]));
  const found = await positions.getMany([...byPath.values()].map(addressOf));
  const agreeing = found.filter(({ address, view }) => {
    const { figures, payments } = byPath.get(pathOf(address)) as BookUr;
    return (
      view.status === figures.status && view.amountCents === figures.amountCents && isSame(view.payments, payments)
    );
  });
  return new Map(agreeing.map(({ address, revision }) => [pathOf(address), revision]));
}

export async function presentBreaks(
  positions: PositionStore,
  breaks: readonly { row: BankRow; proposals: readonly Proposal[] }[],
  { urs, parties }: { urs: readonly BookUr[]; parties: BookParties },
): Promise<BreakView[]> {
  const named = breaks.flatMap(({ proposals }) => proposals.flatMap(({ members }) => members.map(({ ur }) => ur)));
  const revisions = await revisionsOf(positions, named);
  const nameOf = acquirerNames(urs);

  function present(proposal: Proposal, day: string): BreakView['proposals'] {
    const { kind, isClear, members } = proposal;
    const reports = reportsFor(proposal, day)?.map((report) => {
      const revision = revisions.get(pathOf({ collection: 'contracts', id: report.contractId, urId: report.urId }));
      return revision === undefined ? undefined : { ...report, revision };
    });
    if (!reports?.every((report) => report !== undefined)) return [];
    const payments = members.map(({ ur, cents, payment }) => ({
      ...presentBookUr(ur),
      cents,
      day: payment?.day ?? null,
    }));
    return [{ kind, isClear, reports, payments }];
  }

  return breaks.map(
    ({ row: { breakId, day, kind, acquirer, merchant, lines, bankCents, bookCents, explanation }, proposals }) => ({
      breakId,
      day,
      kind,
      acquirer,
      acquirerName: nameOf(acquirer),
      merchant,
      merchantName: parties.merchantName(merchant),
      lines: lines.slice(0, LINES_IN_A_LIST),
      bankCents,
      bookCents,
      explanation,
      proposals: proposals.flatMap((proposal) => present(proposal, day)),
    }),
  );
}
