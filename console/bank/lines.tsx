import type { BankLineView } from '../../domain/bank/api.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { format, words } from '../language/index.ts';
import { FirstRows } from '../parts/first-rows.tsx';
import { Sent } from '../parts/values.tsx';
import { assign } from './decisions.tsx';
import { acquirerText } from './values.tsx';

function Description({ description, account, acquirer, counts }: BankLineView) {
  const notes = [account, acquirer && acquirerText(acquirer), !counts && words.bank.notCounted];
  return (
    <>
      <Sent value={description} />
      <div class="secondary">{notes.filter(Boolean).join(' · ')}</div>
    </>
  );
}

export function Lines({ name, lines }: { name: string; lines: readonly BankLineView[] }) {
  return (
    <FirstRows
      name={`lines ${name}`}
      rows={lines}
      keyOf={({ lineId }) => lineId}
      columns={[
        { heading: words.fields.description, kind: 'text', cell: (line) => <Description {...line} /> },
        {
          heading: words.fields.amountCents,
          kind: 'number',
          cell: ({ cents, counts }) => <span class={counts ? undefined : 'muted'}>{format.money(cents)}</span>,
        },
        { heading: words.actions.title, kind: 'buttons', cell: (line) => <ActionButton action={assign(line)} /> },
      ]}
    />
  );
}
