import type { BreakDetailView, BreakView, ProposalView } from '../../domain/bank/api.ts';
import { proposalText } from '../../domain/words/proposals.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Decided } from '../parts/decision.tsx';
import { FirstRows } from '../parts/paging.tsx';
import { Warning } from '../parts/states.tsx';
import { Fields, Sent } from '../parts/values.tsx';
import { Lines } from './assignments.tsx';
import { confirm, explain, reopen } from './break-actions.tsx';
import { ByHand } from './by-hand.tsx';
import { useOpenBreaks } from './data.ts';
import { DayState, sumFields, urColumns, whoseBreak } from './values.tsx';

const COLUMNS = urColumns();

export function ProposalSentence({ proposal, place, day }: { proposal: ProposalView; place: number; day: string }) {
  return (
    <p>
      {place > 0 && <em>{words.proposalParts.or} </em>}
      <Sent value={proposalText(proposal, day, words, format)} />{' '}
      {proposal.isClear && <span class="badge good">{words.fields.isClear}</span>}
    </p>
  );
}

/** A proposal to move payments belongs to the day that would gain them. This leads there from the day that has too much. */
export function MovedAway({ found: { day, acquirer } }: { found: BreakView }) {
  const isFromHere = (paid: ProposalView['payments'][number]) =>
    paid.day === day && (acquirer === null || paid.acquirer === acquirer);
  const gaining = (useOpenBreaks().value?.items ?? []).filter(
    (other) => other.day !== day && other.proposals.some(({ payments }) => payments.some(isFromHere)),
  );
  return gaining.map((other) => (
    <p key={other.breakId}>
      <a href={href(`bank/${other.day}`)}>{words.bank.movedBy(format.day(other.day))}</a>
    </p>
  ));
}

function Payments({ found: { breakId, payments } }: { found: BreakDetailView }) {
  return (
    <FirstRows
      name={`payments ${breakId}`}
      rows={payments}
      keyOf={(_, index) => index}
      columns={[
        COLUMNS.ur,
        COLUMNS.merchant,
        {
          ...COLUMNS.amount,
          cell: ({ cents, dayFrom }) => (
            <>
              {format.money(cents)}
              <div class="secondary">{words.history.dayFrom[dayFrom]}</div>
            </>
          ),
        },
      ]}
    />
  );
}

/** The bank's lines beside the book's payments, and the ways to make them tie. */
export function Break({ found }: { found: BreakDetailView }) {
  const { breakId, day, lines, payments, proposals, explanation } = found;
  const none = <p class="muted">{words.bank.none}</p>;
  return (
    <section class="card">
      <header>
        <h2>
          {whoseBreak(found)} <DayState state={explanation ? 'EXPLAINED' : 'BREAK'} />
        </h2>
        <ActionButton action={explanation ? reopen(found) : explain(found)} />
      </header>
      <Fields
        fields={[...sumFields(found), [words.fields.explanation, explanation && <Decided decision={explanation} />]]}
      />
      {!found.isWhole && <Warning tone="warn" text={words.bank.cutShort} />}
      <div class="halves">
        <div class="stack">
          <h3>{words.bank.lines}</h3>
          {lines.length > 0 ? <Lines name={breakId} lines={lines} /> : none}
        </div>
        <div class="stack">
          <h3>{words.bank.payments}</h3>
          {payments.length > 0 ? <Payments found={found} /> : none}
        </div>
      </div>
      {!explanation && <h3>{proposals.length > 0 ? words.fields.proposals : words.bank.noProposal}</h3>}
      {!explanation && <MovedAway found={found} />}
      {proposals.map((proposal, place) => (
        <div key={place} class="proposal stack">
          <div class="apart">
            <ProposalSentence {...{ proposal, place, day }} />
            <ActionButton action={confirm([{ ...found, proposals: [proposal] }])} />
          </div>
          <details open={proposals.length > 1}>
            <summary>{words.bank.itsUrs}</summary>
            <FirstRows
              name={`proposal ${breakId} ${place}`}
              rows={proposal.payments}
              keyOf={(_, index) => index}
              columns={Object.values(COLUMNS)}
            />
          </details>
        </div>
      ))}
      {!explanation && <ByHand found={found} />}
    </section>
  );
}
