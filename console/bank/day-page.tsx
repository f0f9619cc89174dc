import pMap from 'p-map';
import { ifFound } from '../../client/operator-client.ts';
import type { BreakDetailView, BreakView, ProposalView } from '../../domain/bank/api.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { proposalText } from '../../domain/words/sentences.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Empty, Loaded, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { FirstRows, fieldsOf, type TableColumn } from '../parts/table.tsx';
import { Fields, Sent } from '../parts/values.tsx';
import { Decided } from '../webhooks/trail.tsx';
import { Lines } from './assignments.tsx';
import { confirm, explain, reopen } from './break-actions.tsx';
import { BuyBack, ByHand } from './by-hand.tsx';
import { pauseAfter, useOpenBreaks, useRecount } from './data.ts';
import { bankMonth, DayState, differenceOf, hrefOfDay, SUMS, urColumns, whoseText } from './values.tsx';

async function loadDay(day: string) {
  const range = boundsOf(day);
  const [days, { items }, lines] = await Promise.all([
    api.list('/bank/days', range),
    api.list('/bank/breaks', range),
    api.all('/bank/lines', range),
  ]);
  const detailOf = ({ breakId }: BreakView) => ifFound(api.get('/bank/breaks/{id}', { id: breakId }));
  const details = await pMap(items, detailOf, { concurrency: 4 });
  return { day, days, lines, breaks: details.filter((found) => found !== undefined) };
}

/** A break's id changes with its difference, so a break has no page but its day's. */
export function BankDayPage({ day }: { day: string }) {
  const data = useData(['bank', day], () => loadDay(day), { everyMs: ({ days }) => pauseAfter(days) });
  return (
    <>
      <header>
        <h1>{`${words.bank.title}, ${format.day(day)}`}</h1>
        <a class="button" href={bankMonth(day.slice(0, 7))}>
          ‹ {format.longMonth(day)}
        </a>
      </header>
      <Loaded data={data}>{(value) => <Day {...value} />}</Loaded>
    </>
  );
}

function Day({ day, days, lines, breaks }: Awaited<ReturnType<typeof loadDay>>) {
  useRecount(day, breaks);
  const [sums] = days.items;
  if (!sums) return <Empty title={words.bank.quietDay} />;
  const inBreaks = new Set(breaks.flatMap((found) => found.lines.map(({ lineId }) => lineId)));
  const others = lines.filter(({ lineId }) => !inBreaks.has(lineId));
  return (
    <>
      <UnappliedWarnings unapplied={days} />
      {sums.state === 'UNCHECKED' && <Warning tone="warn" text={words.bank.unchecked} />}
      <section class="card">
        <div class="apart">
          <Fields fields={[[words.fields.dayState, <DayState state={sums.state} />], ...fieldsOf(sums, SUMS)]} />
          <a href={href('journal', { ...boundsOf(day), movement: 'receivedCents' })}>{words.bank.payments}</a>
        </div>
      </section>
      {breaks.map((found) => (
        <Break key={found.breakId} found={found} />
      ))}
      {others.length > 0 && (
        <section class="card">
          <h2>{inBreaks.size > 0 ? words.bank.otherLines : words.bank.lines}</h2>
          <Lines name={day} lines={others} />
        </section>
      )}
    </>
  );
}

const isBuyBack = (found: BreakView) => found.kind === 'MERCHANT' && differenceOf(found) > 0;

/** What to do about a break that has no proposal. */
export function withoutProposal(found: BreakView): string {
  if (found.kind === 'UNKNOWN') return words.bank.sayWhose;
  return isBuyBack(found) ? words.buyBack.mayBe : words.bank.noProposal;
}

export function ProposalSentence({ proposal, place, day }: { proposal: ProposalView; place: number; day: string }) {
  return (
    <p>
      {place > 0 && <em>{words.proposalParts.or} </em>}
      <Sent value={proposalText(proposal, day, words)} />{' '}
      {proposal.isClear && <span class="badge good">{words.fields.isClear}</span>}
    </p>
  );
}

/** A proposal to move payments belongs to the day that would gain them. This leads there from the day that has too much. */
export function MovedAway({ found: { day, kind, acquirer } }: { found: BreakView }) {
  const isFromHere = (paid: ProposalView['payments'][number]) =>
    kind === 'CARD' && paid.day === day && (acquirer === null || paid.acquirer === acquirer);
  const gaining = (useOpenBreaks().value?.items ?? []).filter(
    (other) => other.day !== day && other.proposals.some(({ payments }) => payments.some(isFromHere)),
  );
  return gaining.map((other) => (
    <p key={other.breakId}>
      <a href={hrefOfDay(other)}>{words.bank.movedBy(format.day(other.day))}</a>
    </p>
  ));
}

const PAYMENT_COLUMNS: TableColumn<BreakDetailView['payments'][number]>[] = [
  'urId',
  'merchant',
  { field: 'amountCents', key: 'cents', note: ({ dayFrom }) => words.history.dayFrom[dayFrom] },
];

/** The bank's lines beside the book's payments, and the ways to make them tie. */
function Break({ found }: { found: BreakDetailView }) {
  const { breakId, day, kind, lines, payments, proposals, explanation } = found;
  const why = explanation && <Decided decision={explanation} />;
  const none = <p class="muted">{words.bank.none}</p>;
  return (
    <section class="card">
      <header>
        <h2>
          {whoseText(found)} <DayState state={explanation ? 'EXPLAINED' : 'BREAK'} />
        </h2>
        <ActionButton action={explanation ? reopen(found) : explain(found)} />
      </header>
      <Fields fields={[...fieldsOf(found, SUMS), [words.fields.explanation, why]]} />
      {!found.isWhole && <Warning tone="warn" text={words.bank.cutShort} />}
      <div class="halves">
        <div class="stack">
          <h3>{words.bank.lines}</h3>
          {lines.length > 0 ? <Lines name={breakId} lines={lines} /> : none}
        </div>
        {kind !== 'UNKNOWN' && (
          <div class="stack">
            <h3>{words.bank.payments}</h3>
            {payments.length > 0 ? (
              <FirstRows name={`payments ${breakId}`} rows={payments} columns={PAYMENT_COLUMNS} />
            ) : (
              none
            )}
          </div>
        )}
      </div>
      {!explanation && <h3>{proposals.length > 0 ? words.fields.proposals : withoutProposal(found)}</h3>}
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
              columns={urColumns('amountCents')}
            />
          </details>
        </div>
      ))}
      {!explanation && (isBuyBack(found) ? <BuyBack found={found} /> : <ByHand found={found} />)}
    </section>
  );
}
