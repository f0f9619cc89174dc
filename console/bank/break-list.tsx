import { openOnes, withClearProposal } from '../../client/bank.ts';
import type { BreakView } from '../../domain/bank/api.ts';
import { breakColumns } from '../../domain/spreadsheets/bank-columns.ts';
import { boundsOf } from '../../domain/values/periods.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { DownloadList } from '../parts/download-list.tsx';
import { FirstRows } from '../parts/first-rows.tsx';
import { Sent } from '../parts/values.tsx';
import { MovedAway, ProposalSentence } from './break.tsx';
import { useRecount } from './data.ts';
import { confirm } from './reporting.tsx';
import { DayState, differenceOf, whoseBreak } from './values.tsx';

function Outlook(found: BreakView) {
  const { day, proposals, explanation } = found;
  if (explanation) {
    return (
      <>
        <DayState state="EXPLAINED" /> <Sent value={explanation.reason} />
      </>
    );
  }
  return (
    <>
      {proposals.length === 0 && <p class="muted">{words.bank.noProposal}</p>}
      {proposals.map((proposal, place) => (
        <ProposalSentence key={place} {...{ proposal, place, day }} />
      ))}
      <MovedAway found={found} />
    </>
  );
}

/** A month's breaks, the open ones first. */
export function BreakList({ month, breaks }: { month: string; breaks: readonly BreakView[] }) {
  useRecount(month, breaks);
  const [days, clear] = [boundsOf(month), withClearProposal(breaks)];
  if (breaks.length === 0) return null;
  return (
    <section class="card">
      <header>
        <h2>{words.bank.breaks}</h2>
        {clear.length > 0 && <ActionButton action={confirm(clear, words.bankVerbs.confirmClear(clear.length))} />}
        <DownloadList
          name={words.bank.breaks}
          columns={breakColumns(words, format)}
          filters={days}
          load={() => api.list('/bank/breaks', days)}
        />
      </header>
      <FirstRows
        name="breaks"
        few={25}
        rows={[...openOnes(breaks), ...breaks.filter(({ explanation }) => explanation)]}
        keyOf={({ breakId }) => breakId}
        columns={[
          {
            heading: words.fields.day,
            kind: 'title',
            cell: ({ day }) => <a href={href(`bank/${day}`)}>{format.day(day)}</a>,
          },
          { heading: words.fields.acquirer, kind: 'words', cell: whoseBreak },
          { heading: words.fields.bankCents, kind: 'number', cell: ({ bankCents }) => format.money(bankCents) },
          { heading: words.fields.bookCents, kind: 'number', cell: ({ bookCents }) => format.money(bookCents) },
          {
            heading: words.fields.differenceCents,
            kind: 'number',
            cell: (one) => <strong>{format.signedMoney(differenceOf(one))}</strong>,
          },
          { heading: words.fields.proposals, kind: 'text', cell: (one) => <Outlook {...one} /> },
        ]}
      />
    </section>
  );
}
