import { useState } from 'preact/hooks';
import { typedCents } from '../../client/typed-amount.ts';
import type { BreakDetailView } from '../../domain/bank/api.ts';
import { spread } from '../../domain/bank/proposed-reports.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { useRole } from '../account/account.tsx';
import { asText, format, words } from '../language/index.ts';
import type { Action } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { FirstRows } from '../parts/table.tsx';
import { type Field, Fields, moneyOrNothing } from '../parts/values.tsx';
import { reportTicked } from './break-actions.tsx';
import { differenceOf, keyOfUr, type OfUr, urColumns } from './values.tsx';

// Where no proposal fits a break, the operator ticks the URs that make it tie.

function Tick({ row, isTicked, onToggle }: { row: OfUr; isTicked: boolean; onToggle(): void }) {
  return (
    <label>
      <input type="checkbox" aria-label={`UR ${asText(row.urId)}`} checked={isTicked} onChange={onToggle} />
    </label>
  );
}

/** The sums of what is ticked, which stay in view, and the button that reports it. */
function Running({ sums, ...button }: { sums: Field[]; action: Action; isDisabled: boolean }) {
  return (
    <footer class="running">
      <div aria-live="polite">
        <Fields fields={sums} />
      </div>
      <ActionButton {...button} />
    </footer>
  );
}

/** A row for each UR whose payments that day, less their reversals, are above 0. */
function paidUrs(payments: readonly OfUr[]): OfUr[] {
  return [...Map.groupBy(payments, keyOfUr).values()]
    .map((own) => ({ ...(own[0] as OfUr), cents: receivedIn(own) }))
    .filter(({ cents }) => cents > 0);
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
  const leftBadge = <span class={`badge ${leftCents === 0 ? 'good' : 'warn'}`}>{format.signedMoney(leftCents)}</span>;
  const left: Field = [words.byHand.left, leftBadge];

  const heading = hasMore ? words.byHand.paidAmount : words.byHand.notPaidAmount;
  const cell = (row: OfUr) => (
    <>
      <span class="tick">
        <Tick row={row} isTicked={isTicked(row)} onToggle={() => type(row, isTicked(row) ? undefined : '')} />
        {found.kind === 'CARD' && (
          <input
            inputMode="decimal"
            aria-label={`${heading}, UR ${asText(row.urId)}`}
            placeholder={isTicked(row) ? format.money(row.cents) : undefined}
            value={typed[keyOfUr(row)] ?? ''}
            onInput={({ currentTarget }) => type(row, currentTarget.value || undefined)}
          />
        )}
      </span>
      {faultOf(row) && <p class="error">{faultOf(row)}</p>}
    </>
  );
  const columns = [
    ...urColumns(hasMore ? 'lacksCents' : 'amountCents'),
    isOperator && ({ heading, look: 'words', cell } as const),
  ];

  return (
    <details open={found.proposals.length === 0}>
      <summary>{isOperator ? words.byHand[hasMore ? 'paid' : 'notPaid'] : words.byHand.mayBePaid}</summary>
      <FirstRows name={`by hand ${found.breakId}`} rows={rows} keyOf={keyOfUr} columns={columns} />
      {isOperator && (
        <Running
          sums={[[words.byHand.ticked, format.money(Math.abs(receivedIn(ticked)))], left]}
          action={reportTicked(found, ticked, [left], { name: words.verbs.report.name })}
          isDisabled={ticked.length === 0 || ticked.some(({ row }) => faultOf(row))}
        />
      )}
    </details>
  );
}

/** A merchant's credit, as the price of the URs that are ticked. */
export function BuyBack({ found }: { found: BreakDetailView }) {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const [typed, setTyped] = useState('');
  if (useRole() !== 'operator') return null;
  if (found.unpaid.length === 0) return <p class="muted">{words.buyBack.none}</p>;

  const priceCents = typed.trim() ? (typedCents(typed.trim()) ?? 0) : differenceOf(found);
  const rows = found.unpaid.filter((row) => keys.has(keyOfUr(row)));
  const lacking = rows.map(({ cents }) => cents);
  const shares = spread(priceCents, lacking);
  const ticked = rows.map((row, place) => ({ row, cents: shares[place] ?? 0 }));
  const gapCents = priceCents - receivedIn(rows);
  const gap = gapCents !== 0 && <span class="badge warn">{format.money(Math.abs(gapCents))}</span>;
  const { name, question, over, under } = words.buyBack;
  const sums: Field[] = [
    [words.fields.lacksCents, format.money(receivedIn(rows))],
    [words.buyBack.price, format.money(priceCents)],
    [gapCents > 0 ? over : under, rows.length > 0 && gap],
    [words.byHand.left, format.signedMoney(differenceOf(found) - priceCents)],
  ];
  const fault = (priceCents === 0 && words.byHand.whichAmount) || (shares.includes(0) && words.buyBack.tooLittle);
  const action = reportTicked(found, ticked, sums, { name, question });

  const toggle = (row: OfUr) => setKeys(keys.symmetricDifference(new Set([keyOfUr(row)])));
  const share = (row: OfUr) => (
    <span class="tick">
      <Tick row={row} isTicked={rows.includes(row)} onToggle={() => toggle(row)} />
      {moneyOrNothing(shares[rows.indexOf(row)] ?? null)}
    </span>
  );
  const columns = [...urColumns('lacksCents'), { heading: words.buyBack.share, look: 'words', cell: share } as const];
  return (
    <div class="stack">
      <p>{words.buyBack.how}</p>
      <label class="control narrow">
        {words.buyBack.otherPrice}
        <input inputMode="decimal" value={typed} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
      </label>
      {fault && <p class="error">{fault}</p>}
      <FirstRows name={`buy back ${found.breakId}`} rows={found.unpaid} keyOf={keyOfUr} columns={columns} />
      <Running sums={sums} action={action} isDisabled={rows.length === 0 || fault !== false} />
    </div>
  );
}
