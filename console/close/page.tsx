import pMap from 'p-map';
import type { CloseView } from '../../domain/close/api.ts';
import { CLOSE_COLUMNS, listedClose } from '../../domain/close/columns.ts';
import { addDays, boundsOf, monthBefore } from '../../domain/values/calendar.ts';
import { thisMonth, today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { DownloadList } from '../parts/download.tsx';
import { MonthLinks } from '../parts/filters.tsx';
import { Empty, Loaded, ReadAt, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { Changes, CloseTable, useCloses } from './kept.tsx';
import { Readiness } from './readiness.tsx';
import { Cash, RollForward } from './roll-forward.tsx';

const bookOn = (day: string) => href('book', { today: day < today() ? day : undefined });

/** One month of the whole book, as its close has it. `month` is `YYYY-MM`. */
export function MonthPage({ month, query }: { month: string; query: Params }) {
  const days = boundsOf(month);
  const load = () => api.get('/roll-forward', { ...days, groupBy: 'day' });
  const data = useData(['month', month], load, { everyMs: SELDOM_MS });
  const isOver = month < thisMonth();

  function hrefFor(figure: string) {
    if (figure === 'openingCents') return bookOn(addDays(days.from, -1));
    return figure === 'closingCents' ? bookOn(days.to) : href('journal', { ...days, movement: figure });
  }

  return (
    <>
      <header>
        <h1>{format.longMonth(month)}</h1>
        <a href={href('closes')}>{words.closes.all}</a>
        <MonthLinks month={month} hrefOf={(other) => href(`months/${other}`)} />
      </header>
      {isOver && <Closing month={month} closeId={query.close} />}
      <Loaded data={data}>
        {(rolled) => (
          <>
            {!isOver && <UnappliedWarnings unapplied={rolled} />}
            <section class="card">
              <header>
                <h2>{words.reports.rollForward}</h2>
                <ReadAt data={data} />
                <a href={href('journal', days)}>{words.month.allEntries}</a>
              </header>
              {!data.isPrevious && <SinceLastClose month={monthBefore(month)} opening={rolled.totals.openingCents} />}
              <RollForward totals={rolled.totals} hrefFor={hrefFor} />
              {!isOver && <p class="muted">{words.month.notOver}</p>}
            </section>
            <Cash month={month} {...rolled} />
          </>
        )}
      </Loaded>
    </>
  );
}

/** Says so if the next month does not open with what `month` was kept at. */
function SinceLastClose({ month, opening }: { month: string; opening: number }) {
  const close = useCloses().value?.find((one) => one.month === month && one.status === 'DONE');
  const kept = close?.closingCents ?? opening;
  if (kept === opening) return null;
  const change = format.signedMoney(opening - kept);
  const text = words.closes.opensOtherwise(format.longMonth(month), format.money(kept), change);
  return <Warning tone="warn" text={text} to={href(`months/${month}`)} />;
}

/** The changes are those since the close with this id, or else since the month's latest. */
function Closing({ month, closeId }: { month: string; closeId: string | undefined }) {
  const all = useCloses().value;
  const own = all?.filter((close) => close.month === month) ?? [];
  const kept = own.filter(({ status }) => status === 'DONE');
  const compared = kept.find((close) => close.closeId === closeId) ?? kept[0];
  return (
    <>
      <Readiness month={month} wasKept={all && kept.length > 0} />
      {own.length > 0 && <CloseTable title={words.closes.title} closes={own} />}
      {compared && <Changes key={compared.closeId} close={compared} />}
    </>
  );
}

async function compared(close: CloseView) {
  if (close.status !== 'DONE') return listedClose(close, undefined);
  return listedClose(close, await api.get('/closes/{id}/changes', { id: close.closeId, limit: 1 }));
}

export function ClosesPage() {
  const { title, none } = words.closes;
  const load = async () => ({ items: await pMap((await api.all('/closes')).reverse(), compared, { concurrency: 2 }) });
  return (
    <>
      <header>
        <h1>{title}</h1>
        <DownloadList name={title} columns={CLOSE_COLUMNS} load={load} />
      </header>
      <Loaded data={useCloses()}>
        {(closes) => (closes.length === 0 ? <Empty title={none} /> : <CloseTable closes={closes} />)}
      </Loaded>
    </>
  );
}
