import type { Query } from '../../client/operator-client.ts';
import type { BookView } from '../../domain/api/schemas.ts';
import { format, words } from '../language/index.ts';
import { href, narrowed } from '../location.ts';
import { Warning } from '../parts/states.tsx';
import { amountsShown, type Presentation, type Totals } from './figures.ts';
import { today } from './periods.ts';

/** Notifications that the totals lack, and the filters that list them among the webhooks. */
export interface Unapplied extends Readonly<BookView['webhooks']> {
  readonly rebuilds: BookView['rebuilds'];
  readonly failedFilters: Query;
  readonly waitingFilters: Query;
}

export const unappliedIn = ({ webhooks, rebuilds }: Pick<BookView, 'webhooks' | 'rebuilds'>): Unapplied => ({
  ...webhooks,
  rebuilds,
  failedFilters: { provider: 'veflow', status: 'FAILED', dismissed: false },
  waitingFilters: { provider: 'veflow', status: 'RECEIVED' },
});

export function UnappliedWarnings({ unapplied }: { unapplied: Unapplied }) {
  const { failed, waiting, rebuilds, failedFilters, waitingFilters } = unapplied;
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

export function TotalsRow({
  totals,
  unapplied,
  presentation,
}: {
  totals: Totals;
  unapplied: Unapplied;
  presentation: Presentation;
}) {
  const { names, meanings, hrefFor } = presentation;
  return (
    <section class="figures">
      <UnappliedWarnings unapplied={unapplied} />
      {totals.unreadable > 0 && (
        <Warning tone="warn" text={words.book.unreadable(totals.unreadable)} to={hrefFor({ countsIn: 'unreadable' })} />
      )}
      <div class="totals">
        {[...amountsShown(presentation, totals), 'urs' as const].map((name) => (
          <a key={name} class={`card ${name}`} href={hrefFor({ countsIn: name })}>
            <span class="name">{names[name]}</span>
            <strong>{name === 'urs' ? format.number(totals.urs) : format.money(totals[name])}</strong>
            <span class="secondary">{meanings[name]}</span>
          </a>
        ))}
      </div>
    </section>
  );
}
