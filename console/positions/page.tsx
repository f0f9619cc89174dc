import type { ComponentChildren } from 'preact';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import type { Page } from '../../domain/api/schemas.ts';
import { type Address, ownsUrs, pathOf, resourceOf } from '../../domain/positions/address.ts';
import type { UrView } from '../../domain/positions/api.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { AskVeflow } from '../activity/actions.tsx';
import { today as thisDay } from '../book/periods.ts';
import { OtherDay } from '../book/totals.tsx';
import { UrList } from '../book/ur-list.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { DiscrepancyTable, listDiscrepancies } from '../discrepancies/table.tsx';
import { History } from '../history/history.tsx';
import { format, words } from '../language/index.ts';
import { href, type Params } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { report } from '../operations/on-urs.tsx';
import { Empty, Loaded, Warning } from '../parts/states.tsx';
import { Fields, Id, nounOf, Party } from '../parts/values.tsx';
import { effectOf, WebhookTable } from '../webhooks/table.tsx';
import { learnAmountUnit, PositionSummary, type Shown } from './summary.tsx';

const SHOWN_WEBHOOKS = 10;
const SHOWN_DISCREPANCIES = 5;

/** A contract, an agenda, a UR or a billing resource. */
export function PositionPage({ address, query }: { address: Address; query: Params }) {
  return query.at ? <AsItWas address={address} at={query.at} /> : <AsItIs address={address} query={query} />;
}

function Heading({ address, children }: { address: Address; children?: ComponentChildren }) {
  return (
    <header>
      <h1>
        {nounOf(address)} <Id id={address.urId ?? address.id} />
      </h1>
      {children}
    </header>
  );
}

function AsItWas({ address, at }: { address: Address; at: string }) {
  const position = useData(['position', address, at], () => learnAmountUnit().then(() => positionAt(api, address, at)));
  const notice = words.position.asItWas(at.endsWith('Z') && Date.parse(at) ? format.time(at) : at);
  return (
    <>
      <Heading address={address} />
      <Warning tone="warn" text={notice} to={href(pathOf(address))} link={words.position.asItIs} />
      <Loaded data={position}>{(then) => <PositionSummary address={address} position={then} />}</Loaded>
    </>
  );
}

async function load(address: Address, today: string | undefined) {
  const { collection, id, urId } = address;
  await learnAmountUnit();
  // The notifications are read first, so that the position is never older than they are.
  const notifications = await api.list('/webhooks', { resource: pathOf(resourceOf(address)) }, SHOWN_WEBHOOKS);
  const isUrOfBook = collection === 'contracts' && urId !== undefined;
  const [ur] = isUrOfBook ? (await api.list('/urs', { contract: id, urId, today })).items : [];
  const position: Shown | undefined = ur ?? (await ifFound(positionAt(api, address)));
  const states = notifications.items.map(({ webhookId, status, updatedAt }) => [webhookId, status, updatedAt]);
  return { notifications, position, ur, today, version: String([position?.revision, ...states]) };
}

function Summary({ address, position, ur, today }: { address: Address; position?: Shown; ur?: Shown; today?: string }) {
  if (!position) return <Empty title={words.position.notHeld} />;
  if (!today) return <PositionSummary address={address} position={position} />;
  // The book has no past for a contract's own fields. The list of its URs says which day is shown.
  if (address.urId === undefined) {
    const { merchant, merchantName } = position;
    return merchant && <Fields fields={[[words.fields.merchant, <Party cnpj={merchant} name={merchantName} />]]} />;
  }
  return (
    <>
      <OtherDay day={today} />
      {ur ? <PositionSummary address={address} position={ur} isOfOtherDay /> : <Empty title={words.position.notThen} />}
    </>
  );
}

/** With `today` in its address, a contract or its UR is as the book has it at the end of that day. */
function AsItIs({ address, query }: { address: Address; query: Params }) {
  const isUr = address.urId !== undefined;
  const isInBook = address.collection === 'contracts';
  const today = isInBook && query.today !== thisDay() ? query.today : undefined;
  const data = useData(['position', address, { today }], () => load(address, today), { everyMs: OFTEN_MS });
  const { position, today: shownDay } = data.value ?? {};
  return (
    <>
      <Heading address={address}>
        {position && isInBook && (
          <a href={href('journal', { contract: address.id, urId: address.urId, to: today })}>{words.reports.entries}</a>
        )}
        {isInBook && !today && <AskVeflow address={address} />}
        {position && isInBook && isUr && !shownDay && <ActionButton action={report(address, position as UrView)} />}
      </Heading>
      <Loaded data={data}>
        {({ notifications, version, ...shown }) => (
          <>
            <Summary address={address} {...shown} />
            {position && !today && address.collection !== 'agendas' && (
              <Discrepancies address={address} version={version} />
            )}
            {position && !isUr && ownsUrs(address.collection) && (
              <UrList owner={address} query={query} version={version} />
            )}
            {position && (!isUr || isInBook) && <History address={address} version={version} />}
            {!isUr && notifications.items.length > 0 && <Notifications path={pathOf(address)} page={notifications} />}
          </>
        )}
      </Loaded>
    </>
  );
}

/** The open ones, and then the dismissed. A contract shows the first few, with those of its URs. */
function Discrepancies({ address, version }: { address: Address; version: string }) {
  const isContract = address.collection === 'contracts' && address.urId === undefined;
  const filters = isContract ? { contract: address.id } : { subject: pathOf(address) };
  const most = isContract ? SHOWN_DISCREPANCIES : undefined;
  const load = () =>
    Promise.all([listDiscrepancies(filters, most), api.list('/discrepancies', { ...filters, dismissed: true }, most)]);
  const [open, dismissed] = useData(['discrepancies of', address], load, { everyMs: SELDOM_MS, version }).value ?? [];
  const shown = [...(open?.items ?? []), ...(dismissed?.items ?? [])].slice(0, most);
  if (shown.length === 0) return null;
  return (
    <section class="card passing">
      <header>
        <h2>{words.discrepancies.title}</h2>
        {open?.nextCursor && <a href={href('discrepancies', filters)}>{words.discrepancies.seeAll}</a>}
        {isContract && dismissed?.items[0] && (
          <a href={href('discrepancies', { ...filters, dismissed: true })}>{words.common.seeDismissed}</a>
        )}
      </header>
      <DiscrepancyTable discrepancies={shown} />
    </section>
  );
}

function Notifications({ path, page }: { path: string; page: Page<WebhookSummaryView> }) {
  const { notifications, allNotifications, staleNotifications } = words.position;
  return (
    <section class="card">
      <header>
        <h2>{notifications}</h2>
        {page.nextCursor && <a href={href('webhooks', { resource: path, outcome: 'STALE' })}>{staleNotifications}</a>}
        {page.nextCursor && <a href={href('webhooks', { resource: path })}>{allNotifications}</a>}
      </header>
      <WebhookTable webhooks={page.items} columns={[{ field: 'effect', look: 'text', value: effectOf }]} />
    </section>
  );
}
