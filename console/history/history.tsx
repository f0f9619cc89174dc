import { useState } from 'preact/hooks';
import type { HistoryEntryView } from '../../domain/history/api.ts';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { canBeVoided, voidWebhook } from '../operations/on-webhooks.tsx';
import { Loaded } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { Sent, SubjectLink, Time } from '../parts/values.tsx';
import { errorOf } from '../webhooks/causes.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';
import { Changes, type Revision } from './changes.tsx';

const EVENTS_IN_A_PAGE = 1000;
const PAGES_AT_FIRST = 2;
const FIRST_ENTRIES = 10;

async function load(subject: string, pages: number) {
  const entries: HistoryEntryView[] = [];
  let cursor: string | null | undefined;
  for (let page = 0; page < pages && cursor !== null; page++) {
    const { items, nextCursor } = await api.get('/events/history', { subject, limit: EVENTS_IN_A_PAGE, cursor });
    const [last, first] = [entries.at(-1), items[0]];
    if (last && last.webhookId === first?.webhookId && last.time === first.time)
      last.events.unshift(...(items.shift()?.events ?? []));
    entries.push(...items);
    cursor = nextCursor;
  }
  const events = entries.flatMap((entry) => entry.events);
  const known = new Map(events.map(({ subject, data }) => [`${subject} ${data.revision}`, data]));
  const revisionsOf = ({ events }: HistoryEntryView) =>
    events.map((event) => ({ event, previous: known.get(`${event.subject} ${event.data.revision - 1}`) }));
  return {
    entries: entries.map((entry) => ({ ...entry, revisions: revisionsOf(entry) })),
    count: events.length,
    isPartial: cursor !== null,
    pages,
  };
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
      {({ count, isPartial, pages }) => (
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
              <Item key={[entry.time, entry.webhookId, entry.dismissed?.id].join()} subject={subject} entry={entry} />
            ))}
          </ol>
          {showAll}
        </section>
      )}
    </Loaded>
  );
}

function Item({ subject, entry }: { subject: string; entry: HistoryEntryView & { revisions: Revision[] } }) {
  const { time, webhookId, webhook, act, dismissed, revisions } = entry;
  // Beside a later act, such as an acceptance, Void would seem to undo just that.
  const isArrival = !act || act.action === 'IMPORT' || act.action === 'REPORT';
  const about = revisions.length === 0 && (dismissed?.subject ?? act?.subject);
  return (
    <li>
      <div>
        <Time instant={time} />
        <div class="secondary inline">
          {webhookId && <a href={href(`webhooks/${webhookId}`)}>{words.fields.webhookId}</a>}
          {dismissed && <a href={href(`discrepancies/${dismissed.id}`)}>{words.discrepancies.one}</a>}
          {revisions.some(({ event }) => event.subject === subject) && (
            <a href={href(subject, { at: time })}>{words.history.asItWas}</a>
          )}
        </div>
      </div>
      <div class="changes">
        {act && <strong>{sentenceForAct(act)}</strong>}
        {webhook?.voided && act?.action !== 'VOID' && <p class="error">{words.position.effects.VOIDED}</p>}
        {about && about !== subject && <SubjectLink path={about} />}
        {dismissed && (
          <p>
            {words.discrepancies.one}: {words.discrepancyKinds[dismissed.kind]}
          </p>
        )}
        {act?.action === 'DISMISS' && webhook && <Sent value={errorOf(webhook)} />}
        <Changes subject={subject} revisions={revisions} />
      </div>
      {webhook && isArrival && canBeVoided(webhook) && <ActionButton action={voidWebhook(webhook)} />}
    </li>
  );
}
