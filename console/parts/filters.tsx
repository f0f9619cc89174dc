import type { ComponentChildren } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { monthBefore, periodAfter } from '../../domain/values/calendar.ts';
import { type Names, wordFor } from '../../domain/values/language.ts';
import { thisMonth, today, usualPeriods } from '../book/periods.ts';
import { format, words } from '../language/index.ts';
import { go, narrowed, type Params } from '../navigation/location.ts';
import { cleanId } from '../search/pasted-id.ts';
import { DayInput } from './day-input.tsx';
import { Options } from './values.tsx';

/** `name` names the parameter, both in the API and in the page's address. */
export type Filter = { readonly name: string; readonly label: string } & (
  | { readonly kind: 'choice'; readonly choices: Names; readonly unset?: string }
  | {
      readonly kind: 'text';
      readonly example?: string;
      /** Passes the text to the page as typed. Otherwise it is cleaned like a pasted id. */
      readonly isAsTyped?: boolean;
      suggest?(): Promise<Names>;
    }
  | { readonly kind: 'date' }
);

export const namesOf = (filters: readonly Filter[]): string[] => filters.map(({ name }) => name);

/** A phone folds the filters away if there are more than this. */
const FEW_FILTERS = 2;

/** The field that is being typed in, if a link or a button is being pressed. */
function fieldLeftBy({ target }: MouseEvent): HTMLElement | undefined {
  const field = document.activeElement;
  const isPress = target instanceof Element && target.closest('a, button, summary');
  return isPress && field instanceof HTMLInputElement && field.closest('.filters') ? field : undefined;
}

/** Applies a typed filter on the next click, not on its mousedown. New rows could otherwise move the button away mid-click. */
function applyBeforeClicks() {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  addEventListener('mousedown', (event) => fieldLeftBy(event) && event.preventDefault(), options);
  addEventListener('click', (event) => fieldLeftBy(event)?.blur(), options);
  return () => stop.abort();
}

interface FiltersProps {
  readonly filters: readonly Filter[];
  readonly query: Params;
  /** Buttons for what the filters choose. Below the results, they would move as those arrive. */
  readonly children?: ComponentChildren;
}

export function Filters({ filters, query, children }: FiltersProps) {
  useEffect(applyBeforeClicks, []);
  const [isFolded, setFolded] = useState(filters.length > FEW_FILTERS);
  const names = namesOf(filters);
  const cleared = Object.fromEntries(names.map((name) => [name, undefined]));
  const { from, to } = query;
  return (
    <search class={isFolded ? 'card filters folded' : 'card filters'}>
      {filters.length > FEW_FILTERS && (
        <button type="button" class="fold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          {isFolded ? words.common.showFilters : words.common.hideFilters}
        </button>
      )}
      {filters.map((filter) => (
        <Control key={filter.name} filter={filter} value={query[filter.name] ?? ''} />
      ))}
      {names.includes('from') && (
        <span class="inline periods">
          {Object.entries(usualPeriods(today())).map(([name, period]) => (
            <a key={name} href={narrowed(period)} aria-current={period.from === from && period.to === to}>
              {words.periods[name as keyof ReturnType<typeof usualPeriods>]}
            </a>
          ))}
        </span>
      )}
      {/* The hidden link keeps its room, or the page would move under a tap that sets the first filter. */}
      <a class={names.some((name) => query[name]) ? 'clear' : 'clear unseen'} href={narrowed(cleared)}>
        {words.common.clear}
      </a>
      {children && <span class="inline">{children}</span>}
      {from && to && from > to && <p class="error">{words.periods.backwards}</p>}
    </search>
  );
}

interface ControlProps<Kind extends Filter['kind'] = Filter['kind']> {
  readonly filter: Filter & { readonly kind: Kind };
  readonly value: string;
}

export function Control({ filter, value }: ControlProps) {
  const id = useId();
  if (filter.kind === 'date') return <Day filter={filter} value={value} />;
  return (
    <div class={value ? 'control' : 'control unset'}>
      <label for={id}>{filter.label}</label>
      {filter.kind === 'choice' ? <Choice {...{ filter, value, id }} /> : <Text {...{ filter, value, id }} />}
    </div>
  );
}

function Choice({ filter, value, id }: ControlProps<'choice'> & { id: string }) {
  const { name, choices, unset = words.common.any } = filter;
  const choose = (choice: string) => go(narrowed({ [name]: choice || undefined }));
  return (
    <select id={id} value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      <option value="">{unset}</option>
      {/* A link may bring a value that is not among the choices, and no filter may act unseen. */}
      <Options names={value ? { ...choices, [value]: wordFor(choices, value) } : choices} />
    </select>
  );
}

/** Resets the field only when the address changes, so Back undoes what is being typed and new data does not. */
function useInput(value: string) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current.value !== value) input.current.value = value;
  }, [value, location.hash]);
  return input;
}

function Text({ filter: { name, example, isAsTyped, suggest }, value, id }: ControlProps<'text'> & { id: string }) {
  const [suggestions, setSuggestions] = useState<Names>({});
  // Suggestions may take a read of the whole book, so they are loaded on focus. The field works without them.
  const offer = () => Object.keys(suggestions).length === 0 && suggest?.().then(setSuggestions, () => {});
  const drawnAt = location.hash;

  function change(typed: string) {
    // The browser also fires a change when Back removes the field, which must not filter the next page.
    if (location.hash !== drawnAt) return;
    go(narrowed({ [name]: (isAsTyped ? typed.trim() : cleanId(typed)) || undefined }));
  }

  return (
    <>
      <input
        id={id}
        ref={useInput(value)}
        list={`${id}-suggestions`}
        placeholder={example}
        onFocus={offer}
        onChange={({ currentTarget }) => change(currentTarget.value)}
      />
      <datalist id={`${id}-suggestions`}>
        {Object.entries(suggestions).map(([suggestion, label]) => (
          <option key={suggestion} value={suggestion} label={label} />
        ))}
      </datalist>
    </>
  );
}

/** Typing a date can pass through several whole dates. They make one entry in the browser's history. */
function Day({ filter: { name, label }, value }: ControlProps<'date'>) {
  const lastSet = useRef<string | undefined>(undefined);
  function change(day: string | undefined) {
    go(narrowed({ [name]: day }), lastSet.current === location.hash ? 'replace' : 'assign');
    lastSet.current = location.hash;
  }
  const endEdit = () => (lastSet.current = undefined);
  return <DayInput label={label} look={value ? '' : 'unset'} value={value} onDay={change} onLeave={endEdit} />;
}

export function MonthLinks({ month, hrefOf }: { month: string; hrefOf(month: string): string }) {
  const links = [
    [`‹ ${format.month(monthBefore(month))}`, monthBefore(month)] as const,
    ...(month < thisMonth() ? [[`${format.month(periodAfter(month))} ›`, periodAfter(month)] as const] : []),
    [words.periods.lastMonth, monthBefore(thisMonth())] as const,
    [words.periods.thisMonth, thisMonth()] as const,
  ];
  return (
    <span class="inline">
      {links.map(([name, to]) => (
        <a key={name} class="button" href={hrefOf(to)}>
          {name}
        </a>
      ))}
    </span>
  );
}
