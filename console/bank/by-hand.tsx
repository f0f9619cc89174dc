import pMap from 'p-map';
import { useState } from 'preact/hooks';
import { REQUESTS_AT_ONCE } from '../../client/operator-client.ts';
import { urAt } from '../../client/reads.ts';
import type { SeenReport } from '../../client/reports/send.ts';
import { typedCents } from '../../client/typed-amount.ts';
import type { BreakDetailView, BreakView } from '../../domain/bank/api.ts';
import { changeOn } from '../../domain/bank/proposed-reports.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import type { Action } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { FirstRows, type TableColumn } from '../parts/table.tsx';
import { asText, type Field, Fields } from '../parts/values.tsx';
import { breakFields, refuse, reporting } from './break-actions.tsx';
import { addressOf, BankSays, differenceOf, keyOfUr, type OfUr, urColumns } from './values.tsx';

/** A row for each UR whose payments that day, less their reversals, are above 0. */
function paidUrs(payments: readonly OfUr[]): OfUr[] {
  const rows = [...Map.groupBy(payments, keyOfUr).values()].map((own) => ({
    ...(own[0] as OfUr),
    cents: receivedIn(own),
  }));
  return rows.filter(({ cents }) => cents > 0);
}

/** Where the bank has more, the URs that it may have paid. Where it has less, the payments that may not have come. */
export function ByHand({ found }: { found: BreakDetailView }) {
  const isOperator = useRole() === 'operator';
  // What was typed for each UR that is ticked. An empty text means the row's whole amount.
  const [typed, setTyped] = useState<Readonly<Record<string, string | undefined>>>({});
  const type = (row: OfUr, text: string | undefined) => setTyped({ ...typed, [keyOfUr(row)]: text });

  const hasMore = differenceOf(found) > 0;
  const rows = hasMore ? found.unpaid : paidUrs(found.payments);
  if (rows.length === 0 || (!isOperator && !hasMore)) return null;

  const isTicked = (row: OfUr) => typed[keyOfUr(row)] !== undefined;
  function centsOf(row: OfUr): number {
    const text = typed[keyOfUr(row)]?.trim();
    return text ? (typedCents(text) ?? 0) : row.cents;
  }
  function faultOf(row: OfUr): string | undefined {
    if (centsOf(row) === 0) return words.byHand.whichAmount;
    return !hasMore && centsOf(row) > row.cents ? words.byHand.tooMuch : undefined;
  }

  const ticked = rows.filter(isTicked).map((row) => ({ row, cents: hasMore ? centsOf(row) : -centsOf(row) }));
  const leftCents = differenceOf(found) - receivedIn(ticked);
  const left: Field = [
    words.byHand.left,
    <span class={`badge ${leftCents === 0 ? 'good' : 'warn'}`}>{format.signedMoney(leftCents)}</span>,
  ];

  const amountHeading = hasMore ? words.byHand.paidAmount : words.byHand.notPaidAmount;
  const choice: TableColumn<OfUr> = {
    heading: amountHeading,
    look: 'words',
    cell: (row) => (
      <>
        <span class="tick">
          <label>
            <input
              type="checkbox"
              aria-label={`UR ${asText(row.urId)}`}
              checked={isTicked(row)}
              onChange={() => type(row, isTicked(row) ? undefined : '')}
            />
          </label>
          {found.kind === 'CARD' && (
            <input
              inputMode="decimal"
              aria-label={`${amountHeading}, UR ${asText(row.urId)}`}
              placeholder={isTicked(row) ? format.money(row.cents) : undefined}
              value={typed[keyOfUr(row)] ?? ''}
              onInput={({ currentTarget }) => type(row, currentTarget.value || undefined)}
            />
          )}
        </span>
        {faultOf(row) && <p class="error">{faultOf(row)}</p>}
      </>
    ),
  };

  const title = isOperator ? words.byHand[hasMore ? 'paid' : 'notPaid'] : words.byHand.mayBePaid;
  return (
    <details class="by-hand" open={found.proposals.length === 0}>
      <summary>{title}</summary>
      <FirstRows
        name={`by hand ${found.breakId}`}
        rows={rows}
        keyOf={keyOfUr}
        columns={[...urColumns(hasMore ? 'lacksCents' : 'amountCents'), isOperator && choice]}
      />
      {isOperator && (
        <footer class="running">
          <div aria-live="polite">
            <Fields fields={[[words.byHand.ticked, format.money(Math.abs(receivedIn(ticked)))], left]} />
          </div>
          <ActionButton
            action={reportTicked(words.verbs.report.name, found, ticked, [left])}
            isDisabled={ticked.length === 0 || ticked.some(({ row }) => faultOf(row))}
          />
        </footer>
      )}
    </details>
  );
}

/** A row of a break's URs, and what its UR is to gain on that day. Below 0, it loses. */
interface Ticked {
  readonly row: OfUr;
  readonly cents: number;
}

/** A break lists its URs without their revisions. So each is read, and must still have the sum that its row showed. */
async function reportOn({ day, kind, breakId }: BreakView, { row, cents }: Ticked): Promise<SeenReport> {
  const ur = await urAt(api, addressOf(row));
  const lacks =
    ur.status === 'SETTLED' || ur.status === 'CANCELLED' ? 0 : (ur.amountCents ?? 0) - receivedIn(ur.payments);
  const paidThatDay = receivedIn(ur.payments.filter((payment) => payment.day === day));
  if (row.cents !== (cents > 0 ? lacks : paidThatDay)) refuse([row]);
  const { contractId, urId } = row;

  const content =
    kind === 'MERCHANT' && cents > 0
      ? ({ status: 'SETTLED', payer: 'MERCHANT', receivedCents: receivedIn(ur.payments) + cents, on: day } as const)
      : changeOn(day, cents, { figures: ur, payments: ur.payments });
  return { contractId, urId, revision: ur.revision, breakId, ...content };
}

export function reportTicked(
  name: string,
  found: BreakView,
  ticked: readonly Ticked[],
  sums: readonly Field[],
): Action {
  let reports: SeenReport[] | undefined;
  async function readOnce() {
    reports ??= await pMap(ticked, (one) => reportOn(found, one), REQUESTS_AT_ONCE);
    return reports;
  }
  const target = (
    <>
      <Fields fields={[...breakFields(found), ...sums]} />
      <BankSays found={found} />
    </>
  );
  return reporting(name, target, [found], readOnce);
}
