import type { Gaps } from '../../domain/words/sentences.ts';
import { format, words } from '../language/index.ts';
import { href, narrowed } from '../navigation/location.ts';
import { Warning } from '../parts/states.tsx';
import type { Book } from './data.ts';
import { amountsShown, filtersOfFigure, type Presentation } from './figures.ts';
import { today } from './periods.ts';

/** What the figures lack, and the resource that they are about unless it is the whole book. */
export interface Unapplied extends Gaps {
  readonly resource?: string;
}

export function UnappliedWarnings({ unapplied: { webhooks, rebuilds, resource } }: { unapplied: Unapplied }) {
  const { failed, waiting } = webhooks;
  const provider = resource ? undefined : 'veflow';
  const failedFilters = { resource, provider, status: 'FAILED', dismissed: resource ? undefined : false };
  const waitingFilters = { resource, provider, status: 'RECEIVED' };
  const { gaps } = words;
  return (
    <>
      {failed > 0 && <Warning tone="bad" text={gaps.failed(failed)} to={href('webhooks', failedFilters)} />}
      {waiting > 0 && <Warning tone="busy" text={gaps.waiting(waiting)} to={href('webhooks', waitingFilters)} />}
      {rebuilds.failed > 0 && <Warning tone="bad" text={gaps.notRebuilt(rebuilds.failed)} />}
      {rebuilds.left > 0 && <Warning tone="busy" text={gaps.rebuilding(rebuilds.left)} />}
      {rebuilds.left === 0 && rebuilds.counting && <Warning tone="busy" text={gaps.counting} />}
    </>
  );
}

/** So that nobody takes another day's figures for today's. */
export function OtherDay({ day }: { day: string | undefined }) {
  if (!day || day === today()) return null;
  return (
    <p class="notice warn">
      <span>{(day < today() ? words.book.pastDay : words.book.futureDay)(format.day(day))}</span>
      <a href={narrowed({ today: undefined })}>{words.position.asItIs}</a>
    </p>
  );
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
