import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dateIn } from '../../domain/values/instant.ts';
import { words } from '../language/index.ts';

interface Props {
  readonly label: string;
  /** Added to the class of the box around the label and the field. */
  readonly look?: string;
  /** Put in the field when it changes. */
  readonly value?: string;
  readonly max?: string;
  /** Is given only a whole date, or nothing once the field is empty. */
  onDay(day: string | undefined): void;
  onLeave?(): void;
}

/**
 * A date field reports every keystroke of its year: 0002, 0020, 0202, 2027. So 27 is taken for 2027 only on Enter or
 * on leaving the field. Until the date is whole, the field says that it does not count.
 */
export function DayInput({ label, look = '', value = '', max = '9999-12-31', onDay, onLeave }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [isUnfinished, setUnfinished] = useState(false);
  const drawnAt = location.hash;

  function check(field: HTMLInputElement): boolean {
    const isWhole = !field.validity.badInput && (field.value === '' || dateIn(field.value) !== undefined);
    field.setCustomValidity(isWhole ? '' : words.periods.finishIt);
    setUnfinished(!isWhole);
    return isWhole;
  }

  const report = (field: HTMLInputElement) => check(field) && onDay(field.value || undefined);

  function finish(field: HTMLInputElement) {
    // The browser also fires a blur when Back removes the field, which must not filter the next page.
    if (location.hash !== drawnAt) return;
    if (field.value.startsWith('00')) field.value = `20${field.value.slice(2)}`;
    if (field.validity.customError) report(field);
    else check(field);
  }

  useLayoutEffect(() => {
    if (!input.current || input.current.value === value) return;
    input.current.value = value;
    check(input.current);
  }, [value]);

  // A link may bring an instant, which a date field could not show.
  const type = value === '' || dateIn(value) === value ? ({ type: 'date' } as const) : ({ type: 'text' } as const);
  return (
    <div class={`control ${look}`}>
      <label for={id}>{label}</label>
      <input
        {...type}
        id={id}
        ref={input}
        max={max}
        aria-invalid={isUnfinished}
        onChange={({ currentTarget }) => report(currentTarget)}
        onKeyUp={({ key, currentTarget }) =>
          (key === 'Enter' || currentTarget.value === '' ? finish : check)(currentTarget)
        }
        onBlur={({ currentTarget }) => [finish(currentTarget), onLeave?.()]}
      />
      {isUnfinished && <span class="error unfinished">{words.periods.unfinished}</span>}
    </div>
  );
}

/** For a button that would otherwise act without a date that is half typed. It points the reader to that field. */
export const areDaysWhole = (): boolean =>
  document.querySelector<HTMLInputElement>('main [aria-invalid=true]')?.reportValidity() ?? true;
