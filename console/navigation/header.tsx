import { useState } from 'preact/hooks';
import type { Page } from '../../domain/api/schemas.ts';
import { BILLING_COLLECTIONS } from '../../domain/positions/address.ts';
import { Account, useRole } from '../account/account.tsx';
import { useOpenBreaks } from '../bank/data.ts';
import type { Data } from '../data/use-data.ts';
import { useDiscrepancyCount } from '../discrepancies/table.tsx';
import { format, otherLanguage, switchLanguage, words } from '../language/index.ts';
import { useFailures } from '../webhooks/failure-hint.tsx';
import { href } from './location.ts';

/** How many things wait for someone. `isAtLeast` if there are more than were read, or they could not be read. */
interface Waiting {
  readonly count: number;
  readonly isAtLeast: boolean;
}

function waitingIn({ value, error }: Data<Page<unknown>>): Waiting {
  return { count: value?.items.length ?? 0, isAtLeast: Boolean(value ? value.nextCursor : error) };
}

function sectionOf(path: string): string {
  const [first = ''] = path.split('/');
  if (first === 'closes') return 'months';
  return BILLING_COLLECTIONS.some((collection) => collection === first) ? 'payments' : first;
}

/** On a phone all but its first line is folded away, and the button has the sum of the counts. */
export function Header({ path }: { path: string }) {
  const [isOpen, setOpen] = useState(false);
  const counts: Record<string, Waiting> = {
    bank: waitingIn(useOpenBreaks()),
    discrepancies: waitingIn(useDiscrepancyCount()),
    failures: waitingIn(useFailures()),
  };
  const links = {
    book: words.book.title,
    urs: words.fields.urs,
    bank: words.bank.title,
    months: words.month.title,
    journal: words.journal.title,
    contracts: words.collections.contracts,
    agendas: words.collections.agendas,
    payments: words.collections.payments,
    discrepancies: words.discrepancies.title,
    webhooks: words.webhooks.title,
    failures: words.failures.title,
    ...(useRole() === 'operator' && { opening: words.opening.title }),
  };
  const close = () => setOpen(false);

  return (
    <header class="top">
      <a class="brand" href={href('book')} onClick={close}>
        veflow-webhooks
      </a>
      <button type="button" class="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {words.menu.title} <Count all={Object.values(counts)} />
      </button>
      <SearchBox onSearch={close} />
      <button type="button" lang={otherLanguage.locale} onClick={switchLanguage}>
        {otherLanguage.name}
      </button>
      <Account />
      <nav>
        {Object.entries(links).map(([to, name]) => (
          <a key={to} href={href(to)} aria-current={to === sectionOf(path) ? 'page' : undefined} onClick={close}>
            {name} {counts[to] && <Count all={[counts[to]]} />}
          </a>
        ))}
      </nav>
    </header>
  );
}

function Count({ all }: { all: readonly Waiting[] }) {
  const count = all.reduce((sum, one) => sum + one.count, 0);
  const isAtLeast = all.some((one) => one.isAtLeast);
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
    location.assign(href('search', { q: String(new FormData(form).get('q')).toWellFormed() }));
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
