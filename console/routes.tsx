import { COLLECTIONS } from '../domain/positions/address.ts';
import { monthBefore } from '../domain/values/calendar.ts';
import { dateIn } from '../domain/values/instant.ts';
import { BankDayPage } from './bank/day-page.tsx';
import { BankPage } from './bank/page.tsx';
import { JournalPage } from './book/journal-page.tsx';
import { BookPage } from './book/page.tsx';
import { thisMonth } from './book/periods.ts';
import { UrsPage } from './book/ur-list.tsx';
import { ClosesPage, MonthPage } from './close/page.tsx';
import { DiscrepanciesPage, DiscrepancyPage } from './discrepancies/page.tsx';
import { words } from './language/index.ts';
import { addressOrNothing, href, type Place } from './navigation/location.ts';
import { OpeningPage } from './opening/page.tsx';
import { Empty } from './parts/states.tsx';
import { PositionsPage } from './positions/list-page.tsx';
import { PositionPage } from './positions/page.tsx';
import { SearchPage } from './search/page.tsx';
import { FailuresPage } from './webhooks/failures-page.tsx';
import { WebhooksPage } from './webhooks/list-page.tsx';
import { WebhookPage } from './webhooks/page.tsx';

const MONTH = /^2[01]\d\d-(0[1-9]|1[0-2])$/;

export function Page({ path, query }: Place) {
  if (path === 'book') return <BookPage query={query} />;
  if (path === 'bank') return <BankPage month={MONTH.exec(query.month ?? '')?.[0]} />;
  if (path === 'months') return <MonthPage month={monthBefore(thisMonth())} query={query} />;
  if (path === 'closes') return <ClosesPage />;
  if (path === 'opening') return <OpeningPage />;
  if (path === 'journal') return <JournalPage query={query} />;
  if (path === 'urs') return <UrsPage query={query} />;
  if (path === 'discrepancies') return <DiscrepanciesPage query={query} />;
  if (path === 'webhooks') return <WebhooksPage query={query} />;
  if (path === 'failures') return <FailuresPage />;
  if (path === 'search') return <SearchPage key={query.q} text={query.q ?? ''} />;

  const collection = COLLECTIONS.find((name) => name === path);
  if (collection) return <PositionsPage collection={collection} query={query} />;
  const month = /^months\/(.+)$/.exec(path)?.[1];
  if (month && MONTH.test(month)) return <MonthPage month={month} query={query} />;
  const day = /^bank\/(.+)$/.exec(path)?.[1];
  if (day && dateIn(day) === day) return <BankDayPage day={day} />;
  const webhookId = /^webhooks\/([\w-]+)$/.exec(path)?.[1];
  if (webhookId) return <WebhookPage webhookId={webhookId} />;
  const discrepancyId = /^discrepancies\/([A-Z][\w.~-]+)$/.exec(path)?.[1];
  if (discrepancyId) return <DiscrepancyPage id={discrepancyId} />;
  const address = addressOrNothing(path);
  if (address) return <PositionPage address={address} query={query} />;

  return (
    <Empty title={words.common.noSuchPage}>
      <a href={href('book')}>{words.book.title}</a>
    </Empty>
  );
}
