import { format, words } from '../language/index.ts';
import { narrowed } from '../navigation/location.ts';
import { type Unapplied, UnappliedWarnings, Warning } from '../parts/states.tsx';
import type { Book } from './data.ts';
import { amountsShown, filtersOfFigure, type Presentation } from './figures.ts';
import { today } from './periods.ts';

/** A notice, so that nobody takes another day's figures for today's. */
export function OtherDay({ day }: { day: string | undefined }) {
  if (!day || day === today()) return null;
  const text = (day < today() ? words.book.pastDay : words.book.futureDay)(format.day(day));
  return <Warning tone="warn" text={text} to={narrowed({ today: undefined })} link={words.position.asItIs} />;
}

export function TotalsRow({ book, presentation }: { book: Book & Unapplied; presentation: Presentation }) {
  const { totals, filters } = book;
  const { names, meanings, hrefFor } = presentation;
  return (
    <section class="figures">
      <UnappliedWarnings unapplied={book} />
      {totals.unreadable > 0 && (
        <Warning tone="warn" text={words.book.unreadable(totals.unreadable)} to={hrefFor({ countsIn: 'unreadable' })} />
      )}
      <div class="totals">
        {[...amountsShown(presentation, totals), 'urs' as const].map((name) => (
          <a key={name} class={`card ${name}`} href={hrefFor(filtersOfFigure(name, filters))}>
            <span class="name">{names[name]}</span>
            <strong>{name === 'urs' ? format.number(totals.urs) : format.money(totals[name])}</strong>
            <span class="secondary">{meanings[name]}</span>
          </a>
        ))}
      </div>
    </section>
  );
}
