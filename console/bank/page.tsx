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
import { FirstRows } from '../parts/table.tsx';
import { Sent } from '../parts/values.tsx';
import { Assignments, UnknownCredits } from './assignments.tsx';
import { confirm } from './break-actions.tsx';
import { pauseAfter, useOpenBreaks, useRecount, useStatements } from './data.ts';
import { MovedAway, ProposalSentence, withoutProposal } from './day-page.tsx';
import { lastMonthOf, Statements, StatementUpload } from './statements.tsx';
import { BankSays, bankMonth, DayState, differenceOf, SUMS, TONES, WHOSE } from './values.tsx';

/** With no `month`, it shows the last that a statement reaches. */
export function BankPage({ month }: { month: string | undefined }) {
  const statements = useStatements();
  const shown = month ?? lastMonthOf(notVoid(statements.value ?? [])) ?? monthBefore(thisMonth());
  return (
    <>
      <header>
        <h1>{words.bank.title}</h1>
        <MonthLinks month={shown} hrefOf={bankMonth} />
      </header>
      {useRole() === 'operator' && <StatementUpload />}
      <Loaded data={statements}>
        {(all) => (
          <>
            <BreaksElsewhere month={shown} />
            <Month key={shown} month={shown} />
            <Statements statements={all} />
            <Assignments />
          </>
        )}
      </Loaded>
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
          <section class="card">
            <header>
              <h2 class="month">{format.longMonth(month)}</h2>
              {month < thisMonth() && <a href={href(`months/${month}`)}>{words.bank.toClose}</a>}
              <DownloadList
                name={words.fields.lines}
                label={words.bank.downloadLines}
                columns={LINE_COLUMNS}
                filters={range}
                load={async () => ({ items: await api.all('/bank/lines', range) })}
              />
              <DownloadList
                name={words.bank.days}
                label={words.bank.downloadDays}
                columns={BANK_DAY_COLUMNS}
                filters={range}
                load={() => api.list('/bank/days', range)}
              />
            </header>
            <Calendar month={month} days={days.items} />
            <p class="muted">
              {days.checkedThrough
                ? words.bank.checkedThrough(format.day(days.checkedThrough))
                : words.bank.noneChecked}
            </p>
          </section>
          <BreakList month={month} breaks={breaks.items} />
        </>
      )}
    </Loaded>
  );
}

/** So that no state is told by its colour alone. */
const MARKS = { TIED: '✓', BREAK: '≠', EXPLAINED: '≈', UNCHECKED: '?' };

const weekday = new Intl.DateTimeFormat(format.locale, { weekday: 'short', timeZone: 'UTC' });

/** January 2023 began on a Sunday, as a Brazilian calendar's weeks do. */
const WEEKDAYS = daysOf('2023-01')
  .slice(0, 7)
  .map((day) => weekday.format(new Date(day)));

function CalendarDay({ one }: { one: BankDayView }) {
  const { day, state, bookCents } = one;
  const sum =
    state === 'TIED' || state === 'UNCHECKED' ? format.money(bookCents) : format.signedMoney(differenceOf(one));
  return (
    <a
      class={TONES[state]}
      href={href(`bank/${day}`)}
      aria-label={`${format.day(day)}: ${words.dayStates[state]}, ${sum}`}
    >
      <span>{Number(day.slice(8))}</span>
      <strong>{MARKS[state]}</strong>
      <span class="sum">{sum}</span>
    </a>
  );
}

/** `days` are those of the month that have lines or payments. */
function Calendar({ month, days }: { month: string; days: readonly BankDayView[] }) {
  const byDay = new Map(days.map((one) => [one.day, one]));
  const byState = Map.groupBy(days, ({ state }) => state);
  return (
    <>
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
    </>
  );
}

function Outlook(found: BreakView) {
  const { day, proposals, explanation } = found;
  if (explanation) {
    return (
      <>
        <DayState state="EXPLAINED" /> <Sent value={explanation.reason} />
      </>
    );
  }
  return (
    <>
      {proposals.length === 0 && <a href={href(`bank/${day}`)}>{withoutProposal(found)}</a>}
      {proposals.map((proposal, place) => (
        <ProposalSentence key={place} {...{ proposal, place, day }} />
      ))}
      {proposals.length > 0 && <BankSays found={found} />}
      <MovedAway found={found} />
    </>
  );
}

/** A month's breaks, the open ones first. */
function BreakList({ month, breaks }: { month: string; breaks: readonly BreakView[] }) {
  useRecount(month, breaks);
  const [days, clear] = [boundsOf(month), withClearProposal(breaks)];
  if (breaks.length === 0) return null;
  return (
    <section class="card">
      <header>
        <h2>{words.bank.breaks}</h2>
        {clear.length > 0 && <ActionButton action={confirm(clear, words.bankVerbs.confirmClear(clear.length))} />}
        <DownloadList
          name={words.bank.breaks}
          columns={BREAK_COLUMNS}
          filters={days}
          load={() => api.list('/bank/breaks', days)}
        />
      </header>
      <FirstRows
        name="breaks"
        few={25}
        rows={[...openOnes(breaks), ...breaks.filter(({ explanation }) => explanation)]}
        keyOf={({ breakId }) => breakId}
        columns={[
          { field: 'day', look: 'title', cell: ({ day }) => <a href={href(`bank/${day}`)}>{format.day(day)}</a> },
          WHOSE,
          ...SUMS,
          { field: 'proposals', look: 'text', cell: (one) => <Outlook {...one} /> },
        ]}
      />
    </section>
  );
}
