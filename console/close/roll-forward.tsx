import type { RollForwardView } from '../../domain/book/api.ts';
import { MOVEMENTS, type Movement } from '../../domain/book/vocabulary.ts';
import { noMovements, owedBy } from '../../domain/positions/rules/journal.ts';
import { PART_OF } from '../../domain/positions/statuses.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { type Bar, Bars, percent } from '../book/chart.tsx';
import { daysOf, today } from '../book/periods.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Table } from '../parts/table.tsx';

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

  const placeOf = (start: number, end: number) => ({
    left: percent((Math.min(start, end) - low) / span),
    width: percent(Math.abs(end - start) / span),
  });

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
            <span class="track">{start !== end && <span style={placeOf(start, end)} />}</span>
          </a>
          {partOf(PART_OF[name])}
        </li>
      ))}
    </ol>
  );
}

const entriesOf = ({ day }: { day: string }) => href('journal', { ...boundsOf(day), movement: 'receivedCents' });

/** A day on which more was taken back than was paid has another colour. */
const barOf = (day: string, cents: number): Bar => ({
  href: entriesOf({ day }),
  parts: [{ name: cents < 0 ? 'takenBack' : 'receivedCents', label: words.fields.receivedCents, cents }],
});

/** What came in on each day of a month, to lay beside the bank statement. `groups` are by day. */
export function Cash({ month, groups, totals }: { month: string } & RollForwardView) {
  const days = groups.flatMap(({ key, receivedCents }) => (key && receivedCents ? { day: key, receivedCents } : []));
  const bars = new Map(days.map(({ day, receivedCents }) => [day, barOf(day, receivedCents)]));
  const mark = today().startsWith(month) ? { day: today(), label: words.book.today } : undefined;
  const about = days.length === 0 ? words.month.noCash : words.closes.cashHolds(format.money(totals.boughtBackCents));
  return (
    <section class="card">
      <h2>{words.month.cash}</h2>
      <p class="muted">{about}</p>
      {days.length > 0 && (
        <Bars periods={daysOf(month)} bars={bars} today={mark}>
          <Table rows={days} columns={['day', { field: 'receivedCents', href: entriesOf }]} />
        </Bars>
      )}
    </section>
  );
}
