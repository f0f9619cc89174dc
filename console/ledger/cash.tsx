import type { RollForwardView } from '../../domain/book/api.ts';
import { boundsOf } from '../../domain/values/periods.ts';
import { type Bar, Bars } from '../book/bars.tsx';
import { daysOf, today } from '../book/periods.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Table } from '../parts/table.tsx';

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
  const mark = today().startsWith(month) ? { day: today(), label: words.book.today } : undefined;
  return (
    <section class="card">
      <h2>{words.month.cash}</h2>
      {days.length === 0 ? (
        <p class="muted">{words.month.noCash}</p>
      ) : (
        <>
          <Bars periods={daysOf(month)} bars={bars} today={mark} />
          <details>
            <summary>{words.book.asTable}</summary>
            <Table
              rows={days}
              keyOf={({ day }) => day}
              columns={[
                { heading: words.fields.day, cell: ({ day }) => format.day(day) },
                {
                  heading: words.fields.receivedCents,
                  kind: 'number',
                  cell: ({ day, cents }) => <a href={entriesOf(day)}>{format.money(cents)}</a>,
                },
              ]}
            />
          </details>
        </>
      )}
    </section>
  );
}
