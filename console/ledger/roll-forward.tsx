import type { RollForwardView } from '../../domain/book/api.ts';
import { MOVEMENTS, type Movement } from '../../domain/book/vocabulary.ts';
import { noMovements, owedBy } from '../../domain/positions/rules/journal.ts';
import { percent } from '../book/bars.tsx';
import { format, words } from '../language/index.ts';

type Figure = Movement | 'openingCents' | 'closingCents';

interface Props {
  readonly totals: RollForwardView['totals'];
  /** The list of the entries or the URs behind a figure. */
  hrefFor(figure: Figure): string;
}

/** From what was owed at the start to what was owed at the end. Each bar starts where the one above it ends. */
export function RollForward({ totals, hrefFor }: Props) {
  const balance = (name: Figure) => ({ name, start: 0, end: totals[name], text: format.money(totals[name]) });
  const steps = [balance('openingCents')];
  for (const name of MOVEMENTS) {
    const [start, change] = [steps.at(-1)?.end ?? 0, owedBy({ ...noMovements(), [name]: totals[name] })];
    steps.push({ name, start, end: start + change, text: format.signedMoney(change) });
  }
  steps.push(balance('closingCents'));
  const levels = steps.map(({ end }) => end);
  const low = Math.min(0, ...levels);
  const span = Math.max(1, ...levels) - low;

  return (
    <ol class="roll-forward">
      {steps.map(({ name, start, end, text }) => (
        <li key={name} class={name}>
          <a href={hrefFor(name)} class={start === end ? 'muted' : undefined}>
            <span>
              {words.fields[name]} <span class="secondary">{words.journal.meanings[name]}</span>
            </span>
            <strong>{text}</strong>
            <span class="track">
              {start !== end && (
                <span
                  style={{
                    left: percent((Math.min(start, end) - low) / span),
                    width: percent(Math.abs(end - start) / span),
                  }}
                />
              )}
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
