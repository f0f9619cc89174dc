import { openOnes, withClearProposal } from '../../client/bank.ts';
import type { BankDayView, BreakView } from '../../domain/bank/api.ts';
import { BANK_DAY_COLUMNS, BREAK_COLUMNS, LINE_COLUMNS } from '../../domain/bank/columns.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { boundsOf, monthBefore } from '../../domain/values/calendar.ts';
import { notVoid } from '../../domain/values/lists.ts';
import { useRole } from '../account/account.tsx';
import { daysOf, thisMonth } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { DownloadList } from '../parts/download.tsx';
import { MonthLinks } from '../parts/filters.tsx';
import { Loaded, UnappliedWarnings } from '../parts/states.tsx';
import { FirstRows, type TableColumn } from '../parts/table.tsx';
import { Sent } from '../parts/values.tsx';
import { ASSIGNMENTS, UnknownCredits } from './assignments.tsx';
import { confirm } from './break-actions.tsx';
import { pauseAfter, useOpenBreaks, useRecount } from './data.ts';
import { MovedAway, ProposalSentence, withoutProposal } from './day-page.tsx';
import { GivenTable, useGiven } from './decisions.tsx';
import { lastMonthOf, STATEMENTS, StatementUpload } from './statements.tsx';
import { BankSays, bankMonth, DayState, differenceOf, hrefOfDay, SUMS, TONES, WHOSE } from './values.tsx';

/** With no `month`, the page shows the last month that a statement reaches. */
export function BankPage({ month }: { month: string | undefined }) {
  const statements = useGiven(STATEMENTS);
  const shown = month ?? lastMonthOf(notVoid(statements.value ?? [])) ?? monthBefore(thisMonth());
  return (
    <>
      <header>
        <h1>{words.bank.title}</h1>
        <MonthLinks month={shown} hrefOf={bankMonth} />
      </header>
      {useRole() === 'operator' && <StatementUpload />}
      <Loaded data={statements}>
        {() => [<BreaksElsewhere month={shown} />, <Month key={shown} month={shown} />]}
      </Loaded>
      <GivenTable kind={STATEMENTS} />
      <GivenTable kind={ASSIGNMENTS} />
    </>
  );
}

function BreaksElsewhere({ month }: { month: string }) {
  const byMonth = Map.groupBy(useOpenBreaks().value?.items ?? [], ({ day }) => day.slice(0, 7));
  byMonth.delete(month);
  if (byMonth.size === 0) return null;
  return (
    <p class="notice bad">
      <span>{words.bank.elsewhere}</span>
      {[...byMonth].map(([other, { length }]) => (
        <a key={other} href={bankMonth(other)}>
          {format.month(other)} ({format.number(length)})
        </a>
      ))}
    </p>
  );
}

function Month({ month }: { month: string }) {
  const range = boundsOf(month);
  const load = () =>
    Promise.all([
      api.list('/bank/days', range),
      api.list('/bank/breaks', range),
      api.all('/bank/lines', { ...range, kind: 'UNKNOWN' }),
    ]);
  const data = useData(['bank', month], load, { everyMs: ([days]) => pauseAfter(days) });
  return (
    <Loaded data={data}>
      {([days, breaks, unknown]) => (
        <>
          <UnappliedWarnings unapplied={days} />
          <UnknownCredits lines={unknown} breaks={breaks.items} />
          <Calendar month={month} {...days} />
          <BreakList month={month} breaks={breaks.items} />
        </>
      )}
    </Loaded>
  );
}

/** Each state has a mark, for readers who cannot tell its colour. */
const MARKS = { TIED: '✓', BREAK: '≠', EXPLAINED: '≈', UNCHECKED: '?' };

const weekday = new Intl.DateTimeFormat(format.locale, { weekday: 'short', timeZone: 'UTC' });

/** January 2023 began on a Sunday, as a Brazilian calendar's weeks do. */
const WEEKDAYS = daysOf('2023-01')
  .slice(0, 7)
  .map((day) => weekday.format(new Date(day)));

function CalendarDay({ one }: { one: BankDayView }) {
  const { day, state, bookCents } = one;
  const hasDifference = state === 'BREAK' || state === 'EXPLAINED';
  const sum = hasDifference ? format.signedMoney(differenceOf(one)) : format.money(bookCents);
  const label = `${format.day(day)}: ${words.dayStates[state]}, ${sum}`;
  return (
    <a class={TONES[state]} href={hrefOfDay(one)} aria-label={label}>
      <span>{Number(day.slice(8))}</span>
      <strong>{MARKS[state]}</strong>
      <span class="sum">{sum}</span>
    </a>
  );
}

type BankDays = { items: BankDayView[]; checkedThrough: string | null };

/** `items` are the days of the month that have lines or payments. */
function Calendar({ month, items: days, checkedThrough }: { month: string } & BankDays) {
  const { bank, fields } = words;
  const range = boundsOf(month);
  const lineList = { name: fields.lines, filters: range, load: () => api.list('/bank/lines', range) };
  const dayList = { name: bank.days, filters: range, load: () => api.list('/bank/days', range) };
  const byDay = new Map(days.map((one) => [one.day, one]));
  const byState = Map.groupBy(days, ({ state }) => state);
  return (
    <section class="card">
      <header>
        <h2 class="month">{format.longMonth(month)}</h2>
        {month < thisMonth() && <a href={href(`months/${month}`)}>{bank.toClose}</a>}
        <DownloadList label={bank.downloadLines} columns={LINE_COLUMNS} {...lineList} />
        <DownloadList label={bank.downloadDays} columns={BANK_DAY_COLUMNS} {...dayList} />
      </header>
      <p class="inline">
        {DAY_STATES.map((state) => (
          <span key={state} class={`badge ${byState.has(state) ? TONES[state] : ''}`}>
            {MARKS[state]} {words.dayStates[state]}: {byState.get(state)?.length ?? 0}
          </span>
        ))}
      </p>
      <ol class="calendar">
        {WEEKDAYS.map((name) => (
          <li key={name} class="weekday" aria-hidden="true">
            {name}
          </li>
        ))}
        {daysOf(month).map((day) => {
          const one = byDay.get(day);
          return (
            <li key={day} style={{ gridColumn: String(new Date(day).getUTCDay() + 1) }}>
              {one ? <CalendarDay one={one} /> : <span aria-hidden="true">{Number(day.slice(8))}</span>}
            </li>
          );
        })}
      </ol>
      <p class="muted">{checkedThrough ? bank.checkedThrough(format.day(checkedThrough)) : bank.noneChecked}</p>
    </section>
  );
}

/** A break's explanation, or else what could be done about it. */
function Outlook({ found }: { found: BreakView }) {
  const { day, proposals, explanation } = found;
  if (explanation) return [<DayState state="EXPLAINED" />, ' ', <Sent value={explanation.reason} />];
  return (
    <>
      {proposals.map((proposal, place) => (
        <ProposalSentence key={place} {...{ proposal, place, day }} />
      ))}
      {proposals.length > 0 ? <BankSays found={found} /> : <a href={hrefOfDay(found)}>{withoutProposal(found)}</a>}
      <MovedAway found={found} />
    </>
  );
}

const COLUMNS: TableColumn<BreakView>[] = [
  { field: 'day', look: 'title', href: hrefOfDay },
  WHOSE,
  ...SUMS,
  { field: 'proposals', look: 'text', cell: (found) => <Outlook found={found} /> },
];

function BreakList({ month, breaks }: { month: string; breaks: readonly BreakView[] }) {
  useRecount(month, breaks);
  if (breaks.length === 0) return null;
  const [days, clear] = [boundsOf(month), withClearProposal(breaks)];
  const openFirst = [...openOnes(breaks), ...breaks.filter(({ explanation }) => explanation)];
  const load = () => api.list('/bank/breaks', days);
  return (
    <section class="card">
      <header>
        <h2>{words.bank.breaks}</h2>
        {clear.length > 0 && <ActionButton action={confirm(clear, words.bankVerbs.confirmClear(clear.length))} />}
        <DownloadList name={words.bank.breaks} columns={BREAK_COLUMNS} filters={days} load={load} />
      </header>
      <FirstRows name="breaks" few={25} rows={openFirst} keyOf={({ breakId }) => breakId} columns={COLUMNS} />
    </section>
  );
}
