import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Page } from '../../domain/api/schemas.ts';
import { type Data, type DataOptions, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { go, hrefWith, type Params, pick } from '../navigation/location.ts';
import { type Filter, namesOf } from './filters.tsx';
import { Empty, Loaded, ReadAt } from './states.tsx';

const PAGE_SIZE = 25;

const hrefOfPage = (cursors: readonly string[]) => hrefWith({ pages: cursors.join('.') || undefined });

type List<Read> = Data<Read> & { readonly chosen: Params; readonly cursors: readonly string[] };

/** Loads the page of a list that the address asks for. `load` is given the filters that are set, and the cursor. */
export function useList<Read extends Page<unknown>>(
  name: unknown,
  query: Params,
  filters: readonly Filter[],
  load: (asked: Params, most: number) => Promise<Read>,
  options: DataOptions<Read>,
): List<Read> {
  const chosen = pick(query, namesOf(filters));
  // The API only goes forward, so the address keeps the cursor of every page up to this one.
  const cursors = query.pages?.split('.') ?? [];
  const asked = { ...chosen, cursor: cursors.at(-1) };
  return { ...useData([name, asked], () => load(asked, PAGE_SIZE), options), chosen, cursors };
}

interface PagedProps<Read> {
  readonly list: List<Read>;
  /** Shown if the list has no rows though no filter is set. A text is the title of an empty card. */
  readonly ifNone: string | VNode;
  readonly title?: string;
  /** What stands above the list, such as its totals. */
  above?(read: Read): ComponentChildren;
  children(read: Read): ComponentChildren;
}

/** One page of a list, with the way to the others. */
export function Paged<Read extends Page<unknown>>({ list, ifNone, title, above, children }: PagedProps<Read>) {
  const none = Object.keys(list.chosen).length > 0 ? words.common.nothingMatches : ifNone;
  function draw(read: Read) {
    if (read.items.length === 0 && list.cursors.length === 0)
      return typeof none === 'string' ? <Empty title={none} /> : none;
    return (
      <section class="card">
        {title && (
          <header>
            <h2>{title}</h2>
            <ReadAt data={list} />
          </header>
        )}
        {children(read)}
        <Pager {...list} {...read} />
      </section>
    );
  }
  return <Loaded data={list}>{(read) => [above?.(read), draw(read)]}</Loaded>;
}

/** Turning the page scrolls to the top of the section that this is in. */
function Pager({ cursors, items, nextCursor, isPrevious }: List<unknown> & Page<unknown>) {
  const previous = cursors.length > 0 ? hrefOfPage(cursors.slice(0, -1)) : undefined;
  const next = nextCursor === null ? undefined : hrefOfPage([...cursors, nextCursor]);
  // An action took the last row off this page, so go to the page before.
  const isGone = items.length === 0 && !isPrevious;
  useEffect(() => void (isGone && previous && go(previous, 'replace')), [isGone, previous]);

  // On the first and last page a link is disabled and not removed, since it may have the focus.
  function link(name: string, to: string | undefined) {
    function turn(event: MouseEvent) {
      if (!to || isPrevious) event.preventDefault();
      else (event.currentTarget as Element).closest('section')?.scrollIntoView();
    }
    return (
      <a class="button" href={to ?? location.hash} aria-disabled={!to} onClick={turn}>
        {name}
      </a>
    );
  }

  if (!previous && !next) return null;
  const before = cursors.length * PAGE_SIZE;
  return (
    <footer>
      <span class="muted">{!isPrevious && words.common.rows(before + 1, before + items.length, !next)}</span>
      {link(words.common.previous, previous)}
      {link(words.common.next, next)}
    </footer>
  );
}
