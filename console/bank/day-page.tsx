import pMap from 'p-map';
import { ifFound } from '../../client/operator-client.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { UnappliedWarnings } from '../book/totals.tsx';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Empty, Loaded, Warning } from '../parts/states.tsx';
import { Fields } from '../parts/values.tsx';
import { Lines } from './assignments.tsx';
import { Break } from './break.tsx';
import { pauseAfter, useRecount } from './data.ts';
import { bankMonth, DayState, sumFields } from './values.tsx';

async function loadDay(day: string) {
  const range = boundsOf(day);
  const [days, { items }, lines] = await Promise.all([
    api.list('/bank/days', range),
    api.list('/bank/breaks', range),
    api.all('/bank/lines', range),
  ]);
  const details = await pMap(items, ({ breakId }) => ifFound(api.get('/bank/breaks/{id}', { id: breakId })), {
    concurrency: 4,
  });
  return { day, days, lines, breaks: details.filter((found) => found !== undefined) };
}

/** A break's id changes with its difference, so a break has no page but its day's. */
export function BankDayPage({ day }: { day: string }) {
  const data = useData(['bank', day], () => loadDay(day), { everyMs: ({ days }) => pauseAfter(days) });
  return (
    <>
      <header>
        <h1>
          {words.bank.title}, {format.day(day)}
        </h1>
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
          <Fields fields={[[words.fields.dayState, <DayState state={sums.state} />], ...sumFields(sums)]} />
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
