import { useState } from 'preact/hooks';
import { typedCents } from '../../client/typed-amount.ts';
import type { BreakDetailView } from '../../domain/bank/api.ts';
import { spread } from '../../domain/bank/proposed-reports.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { useRole } from '../account/account.tsx';
import { format, words } from '../language/index.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { FirstRows } from '../parts/table.tsx';
import { asText, type Field, Fields, moneyOrNothing } from '../parts/values.tsx';
import { reportTicked } from './by-hand.tsx';
import { differenceOf, keyOfUr, type OfUr, urColumns } from './values.tsx';

/** A merchant's credit, as the price of the URs that are ticked. */
export function BuyBack({ found }: { found: BreakDetailView }) {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const [typed, setTyped] = useState('');
  if (useRole() !== 'operator') return null;
  if (found.unpaid.length === 0) return <p class="muted">{words.buyBack.none}</p>;

  const priceCents = typed.trim() ? (typedCents(typed.trim()) ?? 0) : differenceOf(found);
  const rows = found.unpaid.filter((row) => keys.has(keyOfUr(row)));
  const shares = spread(
    priceCents,
    rows.map(({ cents }) => cents),
  );
  const ticked = rows.map((row, place) => ({ row, cents: shares[place] ?? 0 }));
  const gapCents = priceCents - receivedIn(rows);
  const sums: Field[] = [
    [words.fields.lacksCents, format.money(receivedIn(rows))],
    [words.buyBack.price, format.money(priceCents)],
    [
      words.buyBack[gapCents > 0 ? 'over' : 'under'],
      rows.length > 0 && gapCents !== 0 && <span class="badge warn">{format.money(Math.abs(gapCents))}</span>,
    ],
    [words.byHand.left, format.signedMoney(differenceOf(found) - priceCents)],
  ];
  const fault = (priceCents === 0 && words.byHand.whichAmount) || (shares.includes(0) && words.buyBack.tooLittle);
  const action = reportTicked(words.buyBack.name, found, ticked, sums);

  const share = (row: OfUr) => (
    <span class="tick">
      <label>
        <input
          type="checkbox"
          aria-label={`UR ${asText(row.urId)}`}
          checked={rows.includes(row)}
          onChange={() => setKeys(keys.symmetricDifference(new Set([keyOfUr(row)])))}
        />
      </label>
      {moneyOrNothing(shares[rows.indexOf(row)] ?? null)}
    </span>
  );
  return (
    <div class="stack">
      <p>{words.buyBack.how}</p>
      <label class="control narrow">
        {words.buyBack.otherPrice}
        <input inputMode="decimal" value={typed} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
      </label>
      {fault && <p class="error">{fault}</p>}
      <FirstRows
        name={`buy back ${found.breakId}`}
        rows={found.unpaid}
        keyOf={keyOfUr}
        columns={[...urColumns('lacksCents'), { heading: words.buyBack.share, look: 'words', cell: share }]}
      />
      <footer class="running">
        <div aria-live="polite">
          <Fields fields={sums} />
        </div>
        <ActionButton
          action={{ ...action, wording: { ...action.wording, question: words.buyBack.question } }}
          isDisabled={rows.length === 0 || fault !== false}
        />
      </footer>
    </div>
  );
}
