import pMap from 'p-map';
import { useState } from 'preact/hooks';
import { changeOf } from '../../client/changes.ts';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import type { ChangeEvent, HistoryEntryView } from '../../domain/history/api.ts';
import { type Address, addressAt, pathOf } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { canBeVoided, voidWebhook } from '../operations/on-webhooks.tsx';
import { Loaded } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { List, Sent, SubjectLink, Time } from '../parts/values.tsx';
import { errorOf } from '../webhooks/causes.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';
import { sentencesFor } from './sentences.ts';

const EVENTS_IN_A_PAGE = 1000;
const PAGES_AT_FIRST = 2;
const FIRST_ENTRIES = 10;
const FIRST_CHANGES = 4;
/** Looking up a revision takes a request. For more than these, loading more of the history costs less. */
const MOST_LOOKED_UP = 200;

async function load(subject: string, pages: number) {
  const entries: HistoryEntryView[] = [];
  let cursor: string | null | undefined;
  for (let page = 0; page < pages && cursor !== null; page++) {
    const { items, nextCursor } = await api.get('/events/history', { subject, limit: EVENTS_IN_A_PAGE, cursor });
    const [last, first] = [entries.at(-1), items[0]];
    // A long entry goes on in the next page.
    if (last && last.webhookId === first?.webhookId && last.time === first.time)
      last.events.unshift(...(items.shift()?.events ?? []));
    entries.push(...items);
    cursor = nextCursor;
  }
  const events = entries.flatMap((entry) => entry.events);
  const revisions = new Map(events.map(({ subject, data }) => [`${subject} ${data.revision}`, data]));
  /** The revision before an event's, if that is among those that were loaded. */
  const previousOf = ({ subject, data }: ChangeEvent) => revisions.get(`${subject} ${data.revision - 1}`);
  return { entries, previousOf, count: events.length, isPartial: cursor !== null, pages };
}

/** `version` changes when the history may have. */
export function History({ address, version }: { address: Address; version: string }) {
  const subject = pathOf(address);
  const [most, setMost] = useState(PAGES_AT_FIRST);
  const history = useData(['history', subject], () => load(subject, most), {
    everyMs: SELDOM_MS,
    version: `${most} ${version}`,
  });
  const [entries, showAll] = useFirstFew('history', history.value?.entries ?? [], FIRST_ENTRIES);

  return (
    <Loaded data={history}>
      {({ previousOf, count, isPartial, pages }) => (
        <section class="card">
          <h2>{words.history.title}</h2>
          {entries.length === 0 && <p class="muted">{words.history.none}</p>}
          {isPartial && (
            <p class="notice warn">
              <span>{words.history.partial(count)}</span>
              <button type="button" disabled={pages < most} onClick={() => setMost(2 * most)}>
                {words.history.more}
              </button>
            </p>
          )}
          <ol class="history">
            {entries.map((entry) => (
              <Item
                key={[entry.time, entry.webhookId, entry.dismissed?.id].join()}
                {...{ subject, entry, previousOf }}
              />
            ))}
          </ol>
          {showAll}
        </section>
      )}
    </Loaded>
  );
}

interface ItemProps {
  /** The path of the page's own position. */
  readonly subject: string;
  readonly entry: HistoryEntryView;
  previousOf(event: ChangeEvent): ChangeEvent['data'] | undefined;
}

function Item({ subject, entry, previousOf }: ItemProps) {
  const { time, webhookId, webhook, act, dismissed, events } = entry;
  // Beside a later act, such as an acceptance, Void would seem to undo just that.
  const isArrival = !act || act.action === 'IMPORT' || act.action === 'REPORT';
  const about = events.length === 0 && (dismissed?.subject ?? act?.subject);
  return (
    <li>
      <div>
        <Time instant={time} />
        <div class="secondary inline">
          {webhookId && <a href={href(`webhooks/${webhookId}`)}>{words.fields.webhookId}</a>}
          {dismissed && <a href={href(`discrepancies/${dismissed.id}`)}>{words.discrepancies.one}</a>}
          {events.some((event) => event.subject === subject) && (
            <a href={href(subject, { at: time })}>{words.history.asItWas}</a>
          )}
        </div>
      </div>
      <div class="changes">
        {act && <strong>{sentenceForAct(act)}</strong>}
        {webhook?.voided && act?.action !== 'VOID' && <p class="error">{words.position.effects.VOIDED}</p>}
        {about && about !== subject && <SubjectLink path={about} />}
        {dismissed && <p>{`${words.discrepancies.one}: ${words.discrepancyKinds[dismissed.kind]}`}</p>}
        {act?.action === 'DISMISS' && webhook && <Sent value={errorOf(webhook)} />}
        <Changes {...{ subject, entry, previousOf }} />
      </div>
      {webhook && isArrival && canBeVoided(webhook) && <ActionButton action={voidWebhook(webhook)} />}
    </li>
  );
}

async function revisionBefore({ id, subject, time, data }: ChangeEvent) {
  const found = await ifFound(positionAt(api, addressAt(subject), new Date(Date.parse(time) - 1).toISOString()));
  return [id, found?.revision === data.revision - 1 ? found : undefined] as const;
}

function Changes({ subject, entry: { events }, previousOf }: ItemProps) {
  const ownFirst = events.toSorted((a, b) => Number(b.subject === subject) - Number(a.subject === subject));
  const [shown, showAll] = useFirstFew(`changes ${events[0]?.id}`, ownFirst, FIRST_CHANGES);

  // In a large contract, a UR's event before is often thousands of events back.
  const lacking = shown.filter((event) => event.data.revision > 1 && !previousOf(event)).slice(0, MOST_LOOKED_UP);
  const lookUp = async () => new Map(await pMap(lacking, revisionBefore, { concurrency: 4 }));
  const found = useData(['revisions before', lacking.map(({ id }) => id)], lookUp, { isEnabled: lacking.length > 0 });

  function sentencesOf(event: ChangeEvent): string[] {
    if (lacking.includes(event) && !found.value?.has(event.id)) return [words.common.loading];
    const before = previousOf(event) ?? found.value?.get(event.id);
    // An agenda's URs have no events, so its own says what became of them.
    const ofUrs = 'urs' in event.data && event.data.urs ? [words.history.urs(event.data.urs)] : [];
    return [...sentencesFor({ ...changeOf(event, before), before, after: event.data }), ...ofUrs];
  }

  const changes = shown.map((event) => (
    <div key={event.id}>
      {event.subject !== subject && <SubjectLink path={event.subject} />}
      <List items={sentencesOf(event)} />
    </div>
  ));
  return [changes, showAll];
}
