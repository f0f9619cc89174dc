import type { RollForwardView } from '../../domain/book/api.ts';
import { MOVEMENTS, type Movement } from '../../domain/book/vocabulary.ts';
import { noMovements, owedBy } from '../../domain/positions/rules/journal.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Table } from '../parts/table.tsx';
import { type Bar, Bars, percent } from './chart.tsx';
import { PART_OF } from './figures.ts';
import { daysOf, today } from './periods.ts';

type Figure = Movement | 'openingCents' | 'closingCents';

interface Props {
  readonly totals: RollForwardView['totals'];
  /** The list of the entries or the URs behind a figure. */
  hrefFor(figure: keyof RollForwardView['totals']): string;
}

/** From what was owed at the start to what was owed at the end. Each bar starts where the one above it ends. */
export function RollForward({ totals, hrefFor }: Props) {
  const balance = (name: Figure) => ({ name, start: 0, end: totals[name], text: format.money(totals[name]) });
  const steps = [balance('openingCents')];
  for (const name of MOVEMENTS) {
    const [start, change] = [steps.at(-1)?.end ?? 0, owedBy({ ...noMovements(), [name]: totals[name] })];
    steps.push({ name, start, end: start + change, text: format.signedMoney(change) });
  }
  steps.push(balance('closingCents'));
  const levels = steps.map(({ end }) => end);
  const low = Math.min(0, ...levels);
  const span = Math.max(1, ...levels) - low;

  const partOf = (part: (typeof PART_OF)[string]) =>
    part &&
    totals[part] !== 0 && (
      <a class="part muted" href={hrefFor(part)}>
        <span>{words.fields[part]}</span>
        <strong>{format.signedMoney(-totals[part])}</strong>
      </a>
    );

  return (
    <ol class="roll-forward">
      {steps.map(({ name, start, end, text }) => (
        <li key={name} class={name}>
          <a href={hrefFor(name)} class={start === end ? 'muted' : undefined}>
            <span>
              {words.fields[name]} <span class="secondary">{words.journal.meanings[name]}</span>
            </span>
            <strong>{text}</strong>
            <span class="track">
              {start !== end && (
                <span
                  style={{
                    left: percent((Math.min(start, end) - low) / span),
                    width: percent(Math.abs(end - start) / span),
                  }}
                />
              )}
            </span>
          </a>
          {partOf(PART_OF[name])}
        </li>
      ))}
    </ol>
  );
}

const entriesOf = (day: string) => href('journal', { ...boundsOf(day), movement: 'receivedCents' });

/** A day on which more was taken back than was paid has another colour. */
const barOf = (day: string, cents: number): Bar => ({
  href: entriesOf(day),
  parts: [{ name: cents < 0 ? 'takenBack' : 'receivedCents', label: words.fields.receivedCents, cents }],
});

/** What came in on each day of a month, to lay beside the bank statement. `groups` are by day. */
export function Cash({ month, groups }: { month: string; groups: RollForwardView['groups'] }) {
  const days = groups.flatMap(({ key, receivedCents }) =>
    key === null || receivedCents === 0 ? [] : { day: key, cents: receivedCents },
  );
  const bars = new Map(days.map(({ day, cents }) => [day, barOf(day, cents)]));
  const linked = ({ day, cents }: (typeof days)[number]) => <a href={entriesOf(day)}>{format.money(cents)}</a>;
  const mark = today().startsWith(month) ? { day: today(), label: words.book.today } : undefined;
  return (
    <section class="card">
      <h2>{words.month.cash}</h2>
      {days.length === 0 ? (
        <p class="muted">{words.month.noCash}</p>
      ) : (
        <>
          <p class="muted">
            {words.closes.cashHolds(format.money(groups.reduce((sum, group) => sum + group.boughtBackCents, 0)))}
          </p>
          <Bars periods={daysOf(month)} bars={bars} today={mark} />
          <details>
            <summary>{words.book.asTable}</summary>
            <Table rows={days} columns={['day', { field: 'receivedCents', cell: linked }]} />
          </details>
        </>
      )}
    </section>
  );
}
