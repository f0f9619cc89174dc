import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../../domain/api/schemas.ts';
import { words } from '../language/index.ts';
import { go, hrefWith, type Params } from '../navigation/location.ts';
import { Table, type TableColumn } from './table.tsx';

export const PAGE_SIZE = 25;

/** The API only goes forward, so the URL keeps the cursor of every page up to this one. */
const cursorsIn = ({ pages }: Params) => pages?.split('.') ?? [];

export const cursorIn = (query: Params): string | undefined => cursorsIn(query).at(-1);

const hrefOfPage = (cursors: readonly string[]) => hrefWith({ pages: cursors.join('.') || undefined });

interface PagerProps {
  readonly query: Params;
  readonly page: Page<unknown>;
  /** `page` is still the one before. */
  readonly isPrevious: boolean;
}

/** One page of a list, with the way to the others. `ifEmpty` stands for a list that has no rows at all. */
export function Paged({ ifEmpty, children, ...pager }: PagerProps & Record<'ifEmpty' | 'children', ComponentChildren>) {
  if (pager.page.items.length === 0 && !cursorIn(pager.query)) return ifEmpty;
  return (
    <section class="card">
      {children}
      <Pager {...pager} />
    </section>
  );
}

/** It goes at the foot of a section, whose top is where another page is read from. */
function Pager({ query, page: { items, nextCursor }, isPrevious }: PagerProps) {
  const cursors = cursorsIn(query);
  const previous = cursors.length > 0 ? hrefOfPage(cursors.slice(0, -1)) : undefined;
  const next = nextCursor === null ? undefined : hrefOfPage([...cursors, nextCursor]);
  // Its last row has been dealt with, so there is no such page any more.
  const isGone = items.length === 0 && !isPrevious;
  useEffect(() => void (isGone && previous && go(previous, 'replace')), [isGone, previous]);

  // A link that leads nowhere stays, since it may have the focus.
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

/** The first few of a list that is held whole, and a button for the rest. Back finds the list of this `name` as it was left. */
export function useFirstFew<T>(
  name: string,
  all: readonly T[],
  few: number,
): [shown: readonly T[], button: ComponentChildren] {
  const key = () => `${history.state} ${name}`;
  const [isOpen, setOpen] = useState(() => sessionStorage.getItem(key()) === 'true');
  // Sorting the list makes another step of Back, which has to remember too.
  useEffect(
    () => (isOpen ? sessionStorage.setItem(key(), 'true') : sessionStorage.removeItem(key())),
    [isOpen, location.hash],
  );
  const button = all.length > few && (
    <footer>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? words.common.showFewer : words.common.showAll(all.length)}
      </button>
    </footer>
  );
  return [isOpen ? all : all.slice(0, few), button];
}

interface FirstRowsProps<Row> {
  /** No other table of the page has it. */
  readonly name: string;
  readonly rows: readonly Row[];
  readonly few?: number;
  readonly columns: readonly (TableColumn<NoInfer<Row>> | false)[];
  keyOf(row: NoInfer<Row>, index: number): string | number;
}

/** A table of a list that is held whole, and may be long. */
export function FirstRows<Row>({ name, rows, few = 10, ...table }: FirstRowsProps<Row>) {
  const [shown, showAll] = useFirstFew(name, rows, few);
  return (
    <>
      <Table rows={shown} {...table} />
      {showAll}
    </>
  );
}
