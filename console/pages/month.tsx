import { addDays } from '../../domain/values/calendar.ts';
import { boundsOf, monthBefore, periodAfter } from '../../domain/values/periods.ts';
import { Download } from '../book/download.tsx';
import { thisMonth, today } from '../book/periods.ts';
import { UnappliedWarnings } from '../book/totals.tsx';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { Cash } from '../ledger/cash.tsx';
import { RollForward } from '../ledger/roll-forward.tsx';
import { href } from '../navigation/location.ts';
import { Loaded, ReadAt } from '../parts/states.tsx';

const bookOn = (day: string) => href('book', { today: day < today() ? day : undefined });

/** One month of the whole book, as its close has it. `month` is `YYYY-MM`. */
export function MonthPage({ month }: { month: string }) {
  const days = boundsOf(month);
  const data = useData(['month', month], () => api.rollForward({ ...days, groupBy: 'day' }), { everyMs: SELDOM_MS });
  const links = [
    [`‹ ${format.month(monthBefore(month))}`, monthBefore(month)],
    ...(month < thisMonth() ? [[`${format.month(periodAfter(month))} ›`, periodAfter(month)]] : []),
    [words.periods.lastMonth, monthBefore(thisMonth())],
    [words.periods.thisMonth, thisMonth()],
  ];

  function hrefFor(figure: string) {
    if (figure === 'openingCents') return bookOn(addDays(days.from, -1));
    return figure === 'closingCents' ? bookOn(days.to) : href('journal', { ...days, movement: figure });
  }

  return (
    <>
      <header>
        <h1>{format.longMonth(month)}</h1>
        <span class="inline">
          {links.map(([name, to]) => (
            <a key={name} class="button" href={href(`months/${to}`)}>
              {name}
            </a>
          ))}
        </span>
      </header>
      <Loaded data={data}>
        {(rolled) => (
          <>
            <UnappliedWarnings unapplied={rolled} />
            <section class="card">
              <header>
                <h2>{words.reports.rollForward}</h2>
                <ReadAt data={data} />
                <a href={href('journal', days)}>{words.month.allEntries}</a>
                {month < thisMonth() && (
                  <Download label={words.month.download} make={(files) => files.closeFile(month)} />
                )}
              </header>
              <RollForward totals={rolled.totals} hrefFor={hrefFor} />
              {month >= thisMonth() && <p class="muted">{words.month.notOver}</p>}
            </section>
            <Cash month={month} groups={rolled.groups} />
          </>
        )}
      </Loaded>
    </>
  );
}
