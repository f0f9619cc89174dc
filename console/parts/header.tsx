import type { Page } from '../../domain/api/schemas.ts';
import { BILLING_COLLECTIONS } from '../../domain/positions/address.ts';
import { Account } from '../account/account.tsx';
import { useDiscrepancyCount, useFailures } from '../data/lists.ts';
import { format, otherLanguage, switchLanguage, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';

export function Header({ path }: { path: string }) {
  const [first = ''] = path.split('/');
  const section = BILLING_COLLECTIONS.some((collection) => collection === first) ? 'payments' : first;
  const failed = useFailures();
  const open = useDiscrepancyCount();
  const links: [path: string, name: string, counted?: Page<unknown>][] = [
    ['book', words.book.title],
    ['urs', words.fields.urs],
    ['months', words.month.title],
    ['journal', words.journal.title],
    ['contracts', words.collections.contracts],
    ['agendas', words.collections.agendas],
    ['payments', words.collections.payments],
    ['discrepancies', words.discrepancies.title, open.value],
    ['webhooks', words.webhooks.title],
    ['failures', words.failures.title, failed.value],
  ];

  return (
    <header class="top">
      <a class="brand" href={href('book')}>
        veflow-webhooks
      </a>
      <SearchBox />
      <button type="button" lang={otherLanguage.locale} onClick={switchLanguage}>
        {otherLanguage.name}
      </button>
      <Account />
      <nav>
        {links.map(([to, name, counted]) => (
          <a key={to} href={href(to)} aria-current={to === section ? 'page' : undefined}>
            {name} {counted && <Count page={counted} />}
          </a>
        ))}
      </nav>
    </header>
  );
}

function Count({ page: { items, nextCursor } }: { page: Page<unknown> }) {
  if (items.length === 0) return null;
  return <span class="badge bad">{format.number(items.length) + (nextCursor ? '+' : '')}</span>;
}

function SearchBox() {
  function search(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    location.assign(href('search', { q: String(new FormData(form).get('q')).toWellFormed() }));
    form.reset();
  }
  const { title, placeholder } = words.search;
  return (
    <form onSubmit={search}>
      <input type="search" name="q" aria-label={title} placeholder={placeholder} required pattern=".*\S.*" />
    </form>
  );
}
