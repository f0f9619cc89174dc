import { standing } from '../../domain/bank/records.ts';
import { bankDayColumns, bankLineColumns } from '../../domain/spreadsheets/bank-columns.ts';
import { boundsOf, monthBefore } from '../../domain/values/periods.ts';
import { useRole } from '../account/caller.ts';
import { BreakList } from '../bank/break-list.tsx';
import { Calendar } from '../bank/calendar.tsx';
import { pauseAfter, useOpenBreaks, useStatements } from '../bank/data.ts';
import { Assignments, Statements } from '../bank/given.tsx';
import { Upload } from '../bank/upload.tsx';
import { bankMonth } from '../bank/values.tsx';
import { thisMonth } from '../book/periods.ts';
import { UnappliedWarnings } from '../book/totals.tsx';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { DownloadList } from '../parts/download-list.tsx';
import { MonthLinks } from '../parts/month-links.tsx';
import { Loaded } from '../parts/states.tsx';

/** With no `month`, it shows the last that a statement reaches. */
export function BankPage({ month }: { month: string | undefined }) {
  const statements = useStatements();
  const lastDay = standing(statements.value ?? [])
    .flatMap(({ to }) => to ?? [])
    .sort()
    .at(-1);
  const shown = month ?? lastDay?.slice(0, 7) ?? monthBefore(thisMonth());
  return (
    <>
      <header>
        <h1>{words.bank.title}</h1>
        <MonthLinks month={shown} hrefOf={bankMonth} />
      </header>
      {useRole() === 'operator' && <Upload />}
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
  const load = () => Promise.all([api.list('/bank/days', range), api.list('/bank/breaks', range)]);
  const data = useData(['bank', month], load, { everyMs: ([days]) => pauseAfter(days) });
  return (
    <Loaded data={data}>
      {([days, breaks]) => (
        <>
          <UnappliedWarnings unapplied={days} />
          <section class="card">
            <header>
              <h2 class="month">{format.longMonth(month)}</h2>
              {month < thisMonth() && <a href={href(`months/${month}`)}>{words.bank.toClose}</a>}
              <DownloadList
                name={words.fields.lines}
                label={words.bank.downloadLines}
                columns={bankLineColumns(words)}
                filters={range}
                load={async () => ({ items: await api.all('/bank/lines', range) })}
              />
              <DownloadList
                name={words.bank.days}
                label={words.bank.downloadDays}
                columns={bankDayColumns(words)}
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
