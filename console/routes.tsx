import type { ComponentChildren } from 'preact';
import type { Page } from '../domain/api/schemas.ts';
import { BILLING_COLLECTIONS, type Collection, ownsUrs } from '../domain/positions/address.ts';
import { monthBefore } from '../domain/values/calendar.ts';
import { dateIn } from '../domain/values/instant.ts';
import { ActivityPage, OperationPage } from './activity/page.tsx';
import { useOpenBreaks } from './bank/data.ts';
import { BankDayPage } from './bank/day-page.tsx';
import { BankPage } from './bank/page.tsx';
import { JournalPage } from './book/journal-page.tsx';
import { BookPage } from './book/page.tsx';
import { thisMonth } from './book/periods.ts';
import { UrsPage } from './book/ur-list.tsx';
import { ClosesPage, MonthPage } from './close/page.tsx';
import type { Data } from './data/use-data.ts';
import { DiscrepanciesPage, DiscrepancyPage } from './discrepancies/page.tsx';
import { useDiscrepancyCount } from './discrepancies/table.tsx';
import { asText, words } from './language/index.ts';
import { addressOrNothing, href, narrowed, type Params, type Place } from './navigation/location.ts';
import { OpeningPage } from './opening/page.tsx';
import { Empty } from './parts/states.tsx';
import { PositionsPage } from './positions/list-page.tsx';
import { PositionPage } from './positions/page.tsx';
import { SearchPage } from './search/page.tsx';
import { StockPage } from './stock/page.tsx';
import { FailuresPage, WebhooksPage } from './webhooks/list-pages.tsx';
import { WebhookPage } from './webhooks/page.tsx';
import { useFailures } from './webhooks/table.tsx';

const MONTH = /^2[01]\d\d-(0[1-9]|1[0-2])$/;

export interface Route {
  readonly path: string;
  /** Its name in the menu, if it is there. */
  readonly menu?: string;
  /** The menu has it only if the stack has one of these senders, or something in one of these collections. */
  readonly needs?: readonly string[];
  /** A hook for the list of what waits for someone there, which the menu counts. */
  readonly useWaiting?: () => Data<Page<unknown>>;
  readonly isForOperators?: boolean;
  /** The entry of the menu that it belongs under, if it has none of its own. */
  readonly under?: string;
  page(query: Params): ComponentChildren;
  /** The page of `path/id`, unless there can be no such id. */
  pageOf?(id: string, query: Params): ComponentChildren;
}

const positions = (collection: Collection): Route => ({
  path: collection,
  ...(ownsUrs(collection) || collection === 'payments'
    ? { menu: words.collections[collection] }
    : { under: 'payments' }),
  needs: ownsUrs(collection) ? [collection] : BILLING_COLLECTIONS,
  page: (query) => <PositionsPage collection={collection} query={query} />,
});

const ofBook = (route: Route): Route => ({ ...route, needs: ['veflow', 'contracts'] });

const FINANCE: readonly Route[] = [
  { path: 'book', menu: words.book.title, page: (query) => <BookPage query={query} /> },
  { path: 'urs', menu: words.fields.urs, page: (query) => <UrsPage query={query} /> },
  {
    path: 'bank',
    menu: words.bank.title,
    useWaiting: useOpenBreaks,
    page: ({ month = '' }) => <BankPage month={MONTH.exec(month)?.[0]} />,
    pageOf: (day) => dateIn(day) === day && <BankDayPage day={day} />,
  },
  { path: 'stocks', menu: words.stock.title, page: () => <StockPage />, pageOf: (id) => <StockPage id={id} /> },
  {
    path: 'months',
    menu: words.month.title,
    page: (query) => <MonthPage month={monthBefore(thisMonth())} query={query} />,
    pageOf: (month, query) => MONTH.test(month) && <MonthPage month={month} query={query} />,
  },
  { path: 'closes', under: 'months', page: () => <ClosesPage /> },
  { path: 'journal', menu: words.journal.title, page: (query) => <JournalPage query={query} /> },
];

const FOLLOW_UP: readonly Route[] = [
  ofBook(positions('contracts')),
  {
    path: 'discrepancies',
    menu: words.discrepancies.title,
    useWaiting: useDiscrepancyCount,
    page: (query) => <DiscrepanciesPage query={query} />,
    pageOf: (id) => /^[A-Z][\w.~-]+$/.test(id) && <DiscrepancyPage id={id} />,
  },
  {
    path: 'activity',
    menu: words.activity.title,
    page: (query) => <ActivityPage query={query} />,
    pageOf: (id) => /^[\w-]+$/.test(id) && <OperationPage id={id} />,
  },
];

const INTEGRATION: readonly Route[] = [
  ofBook({
    path: 'opening',
    menu: words.opening.title,
    isForOperators: true,
    page: (query) => <OpeningPage query={query} />,
  }),
  {
    path: 'webhooks',
    menu: words.webhooks.title,
    page: (query) => <WebhooksPage query={query} />,
    pageOf: (id) => /^[\w-]+$/.test(id) && <WebhookPage webhookId={id} />,
  },
  { path: 'failures', menu: words.failures.title, useWaiting: useFailures, page: () => <FailuresPage /> },
  positions('agendas'),
  ...BILLING_COLLECTIONS.map(positions),
];

/** The pages by job, in the order of the menu. */
export const MENU = [
  { job: words.menu.finance, routes: FINANCE.map(ofBook) },
  { job: words.menu.followUp, routes: FOLLOW_UP },
  { job: words.menu.integration, routes: INTEGRATION },
];

export const ROUTES: readonly Route[] = [
  ...MENU.flatMap(({ routes }) => routes),
  { path: 'search', page: ({ q }) => <SearchPage key={q} text={q ?? ''} /> },
];

export const routeOf = (path: string) => ROUTES.find((route) => route.path === path.split('/')[0]);

/** A page that went on without such a date would show other days' figures. */
const unreadableDateIn = (query: Params) =>
  ['from', 'to', 'today', 'at', 'month'].find(
    (name) => query[name] && !dateIn(name === 'month' ? `${query[name]}-01` : query[name]),
  );

export function PageAt({ path, query }: Place) {
  const unreadable = unreadableDateIn(query);
  if (unreadable)
    return (
      <Empty title={words.periods.notADate(asText(query[unreadable]))}>
        <a href={narrowed({ [unreadable]: undefined })}>{words.periods.without}</a>
      </Empty>
    );

  const [route, address] = [routeOf(path), addressOrNothing(path)];
  if (route?.path === path) return route.page(query);
  if (address) return <PositionPage address={address} query={query} />;
  return (
    route?.pageOf?.(path.slice(route.path.length + 1), query) || (
      <Empty title={words.common.noSuchPage}>
        <a href={href('book')}>{words.book.title}</a>
      </Empty>
    )
  );
}
