import type { BankDayView } from '../../domain/bank/api.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { daysOf } from '../book/periods.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { differenceOf, TONES } from './values.tsx';

/** So that no state is told by its colour alone. */
const MARKS = { TIED: '✓', BREAK: '≠', EXPLAINED: '≈', UNCHECKED: '?' };

const weekday = new Intl.DateTimeFormat(format.locale, { weekday: 'short', timeZone: 'UTC' });

/** January 2023 began on a Sunday, as a Brazilian calendar's weeks do. */
const WEEKDAYS = daysOf('2023-01')
  .slice(0, 7)
  .map((day) => weekday.format(new Date(day)));

function Day({ one }: { one: BankDayView }) {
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
export function Calendar({ month, days }: { month: string; days: readonly BankDayView[] }) {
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
              {one ? <Day one={one} /> : <span aria-hidden="true">{Number(day.slice(8))}</span>}
            </li>
          );
        })}
      </ol>
    </>
  );
}
