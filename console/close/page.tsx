import pMap from 'p-map';
import { type Patience, waitFor } from '../../client/wait.ts';
import type { CloseView } from '../../domain/close/api.ts';
import { CLOSE_COLUMNS, listedClose } from '../../domain/close/columns.ts';
import { latestStock } from '../../domain/stock/stock.ts';
import { addDays, boundsOf, monthBefore } from '../../domain/values/calendar.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { notVoid } from '../../domain/values/lists.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { pauseAfter } from '../bank/data.ts';
import { bankMonth } from '../bank/values.tsx';
import { thisMonth, today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { DiscrepancyTable } from '../discrepancies/table.tsx';
import { format, language, otherLanguage, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import type { Action, Ending, Input, Receipt } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Download, DownloadList } from '../parts/download.tsx';
import { MonthLinks } from '../parts/filters.tsx';
import { Empty, Loaded, ReadAt, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { Fields } from '../parts/values.tsx';
import { tieText } from '../stock/page.tsx';
import { Changes, CloseTable, closeClient, useCloses } from './kept.tsx';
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
  const change = format.money(Math.abs(opening - kept));
  const text = words.closes.opensOtherwise(format.longMonth(month), format.money(kept), change, opening < kept);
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

const FEW = 10;

async function loadStock(month: string) {
  const stocks = notVoid(await api.all('/stocks'));
  if (stocks.length === 0) return undefined;
  const latest = latestStock(stocks.filter(({ day }) => day.startsWith(month)));
  if (!latest) return { tone: 'warn', text: words.workbook.noStock, to: href('stocks') };
  const { stockId, day, differences } = await api.get('/stocks/{id}', { id: latest.stockId });
  const text = `${words.stock.of(format.day(day))}. ${tieText(differences)}`;
  return { tone: differences === 0 ? 'good' : 'warn', text, to: href(`stocks/${stockId}`) };
}

/** What the workbook would warn of, in its words. */
async function loadDoubts(month: string) {
  const [days, { items: discrepancies }, stock] = await Promise.all([
    api.list('/bank/days', boundsOf(month)),
    api.list('/discrepancies', { month }),
    loadStock(month),
  ]);
  const { inDoubt, breaks, unchecked } = words.workbook;
  const { BREAK, UNCHECKED } = Object.groupBy(days.items, ({ state }) => state);
  const notices = [
    BREAK && { tone: 'warn', text: breaks(BREAK.length), to: bankMonth(month) },
    UNCHECKED && { tone: 'warn', text: unchecked(UNCHECKED.length), to: bankMonth(month) },
    stock,
    discrepancies[0] && { tone: 'warn', text: inDoubt(discrepancies.length) },
  ].filter((notice) => notice !== undefined);
  const warnings = [...warningsOf(days, words), ...notices.flatMap(({ tone, text }) => (tone === 'warn' ? text : []))];
  return { gaps: days, discrepancies, notices, warnings };
}

/** Whether a month that is over is ready to close. It may be closed even if it is not. */
export function Readiness({ month, wasKept }: { month: string; wasKept: boolean | undefined }) {
  const data = useData(['doubts', month], () => loadDoubts(month), { everyMs: ({ gaps }) => pauseAfter(gaps) });
  const { discrepancies = [], warnings = [] } = data.value ?? {};
  const [shown, showAll] = useFirstFew('discrepancies', discrepancies, FEW);
  const [tone, verdict] = warnings.length > 0 ? ['warn', words.closes.notReady] : ['good', words.closes.ready];
  const draft = async () => (await closeClient()).closeMonth(api, month, language);
  const action = keep(month, [...warnings, wasKept === true && words.closes.keptBefore]);
  return (
    <section class="card">
      <header>
        <h2>
          {words.fields.closeId} {wasKept && <span class="badge good">{words.closeStatuses.DONE}</span>}
          {data.value && wasKept === false && <span class={`badge ${tone}`}>{verdict}</span>}
        </h2>
        <Download label={words.closes.draft} make={draft} />
        {(data.value || data.error) && <ActionButton action={action} />}
      </header>
      <Loaded data={data}>
        {({ gaps, notices }) => (
          <>
            {warnings.length === 0 && <p class="muted">{words.closes.allWell}</p>}
            <UnappliedWarnings unapplied={gaps} />
            {notices.map((notice) => (
              <Warning key={notice.text} {...notice} />
            ))}
            {shown.length > 0 && (
              <details>
                <summary>{words.closes.theDiscrepancies}</summary>
                <DiscrepancyTable discrepancies={shown} />
                {showAll}
              </details>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function LanguageField() {
  return (
    <label class="control">
      {words.closes.language}
      <select name="language">
        <option value={language}>{words.common.language}</option>
        <option value={LANGUAGES.find((one) => one !== language)}>{otherLanguage.name}</option>
      </select>
    </label>
  );
}

function keep(month: string, warnings: Action['warnings']): Action {
  async function send({ reason, language: chosen }: Input, key: string): Promise<Receipt> {
    const body = { month, language: chosen === 'en' ? 'en' : 'pt', reason: reason || undefined } as const;
    const { closeId } = await api.post('/closes', { body, key });
    const look = () => api.get('/closes/{id}', { id: closeId });
    async function ending(patience: Patience): Promise<Ending> {
      const close = await waitFor(look, ({ status }) => (status === 'PENDING' ? 0 : 'ended'), patience);
      return { state: close?.status === 'DONE' ? 'done' : 'failed' };
    }
    return { ending };
  }

  return {
    wording: words.closes.keep,
    target: <Fields fields={[[words.fields.month, format.longMonth(month)]]} />,
    about: format.longMonth(month),
    needsReason: false,
    warnings,
    fields: () => <LanguageField />,
    requests: [{ send }],
  };
}
