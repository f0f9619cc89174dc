import { useState } from 'preact/hooks';
import type { Page } from '../../domain/api/schemas.ts';
import { COLLECTIONS, type Collection } from '../../domain/positions/address.ts';
import { Account, useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { type Data, refreshAll, SELDOM_MS, useData } from '../data/use-data.ts';
import { format, otherLanguage, switchLanguage, words } from '../language/index.ts';
import { MENU, ROUTES, type Route, routeOf } from '../routes.tsx';
import { senderNames } from '../search/find.ts';
import { href } from './location.ts';

/** The stack's senders, and those of its collections that hold anything. */
async function loadPresent(): Promise<string[]> {
  const ifHeld = async (name: Collection) => ((await api.list(`/${name}`, {}, 1)).items.length > 0 ? [name] : []);
  return (await Promise.all([senderNames(), ...COLLECTIONS.map(ifHeld)])).flat();
}

/** On a phone all but its first line is folded away, and the button has the sum of the counts. */
export function Header({ path }: { path: string }) {
  const [isOpen, setOpen] = useState(false);
  const waiting = new Map(ROUTES.map(({ path, useWaiting }) => [path, useWaiting ? [useWaiting()] : []]));
  const isOperator = useRole() === 'operator';
  const { value: present = ['veflow'], error } = useData(['present'], loadPresent, { everyMs: 10 * SELDOM_MS });
  const current = routeOf(path)?.under ?? routeOf(path)?.path;
  const isOfUse = ({ path, needs }: Route) =>
    !needs || error || path === current || needs.some((one) => present.includes(one));
  const isOffered = (route: Route) => route.menu && (isOperator || !route.isForOperators) && isOfUse(route);
  const groups = MENU.map(({ job, routes }) => ({ job, links: routes.filter(isOffered) })).filter(
    ({ links }) => links.length > 0,
  );
  const close = () => setOpen(false);

  return (
    <header class="top">
      <a class="brand" href={href('book')} onClick={close}>
        veflow-webhooks
      </a>
      <button type="button" class="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {words.menu.title} <Count lists={[...waiting.values()].flat()} />
      </button>
      <SearchBox onSearch={close} />
      <button type="button" lang={otherLanguage.locale} onClick={switchLanguage}>
        {otherLanguage.name}
      </button>
      <Account />
      <nav>
        {groups.map(({ job, links }) => (
          <div key={job}>
            <small>{job}</small>
            {links.map(({ path: to, menu }) => (
              <a key={to} href={href(to)} aria-current={to === current ? 'page' : undefined} onClick={close}>
                {menu} <Count lists={waiting.get(to) ?? []} />
              </a>
            ))}
          </div>
        ))}
      </nav>
    </header>
  );
}

/** How many things wait for someone. There may be more than were read, or a list may be unreadable. */
function Count({ lists }: { lists: readonly Data<Page<unknown>>[] }) {
  const count = lists.reduce((sum, { value }) => sum + (value?.items.length ?? 0), 0);
  const isAtLeast = lists.some(({ value, error }) => (value ? value.nextCursor : error));
  if (count > 0) return <span class="badge bad">{format.number(count) + (isAtLeast ? '+' : '')}</span>;
  return isAtLeast ? (
    <span class="badge warn" title={words.menu.notCounted}>
      ?
    </span>
  ) : null;
}

function SearchBox({ onSearch }: { onSearch(): void }) {
  function search(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const before = location.hash;
    location.assign(href('search', { q: String(new FormData(form).get('q')).toWellFormed() }));
    // The same search again leaves the address as it is, and must still look again.
    if (location.hash === before) void refreshAll();
    form.reset();
    onSearch();
  }
  const { title, placeholder } = words.search;
  return (
    <form onSubmit={search}>
      <input type="search" name="q" aria-label={title} placeholder={placeholder} required pattern=".*\S.*" />
    </form>
  );
}
