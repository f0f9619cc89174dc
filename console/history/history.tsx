import { useState } from 'preact/hooks';
import { ActionButton } from '../actions/buttons.tsx';
import { canBeVoided, voidWebhook } from '../actions/on-webhooks.tsx';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { useFirstFew } from '../parts/paging.tsx';
import { Loaded } from '../parts/states.tsx';
import { sentenceForAct } from '../parts/trail.tsx';
import { SubjectLink, Time } from '../parts/values.tsx';
import { type Entry, loadEntries } from './entries.ts';

const EVENTS_AT_A_TIME = 2000;
const FIRST_ENTRIES = 10;
const FIRST_CHANGES = 4;

/** `subject` is the path of a resource or a UR, and `version` changes when its history may have. */
export function History({ subject, version }: { subject: string; version: string }) {
  const [most, setMost] = useState(EVENTS_AT_A_TIME);
  const history = useData(['history', subject], () => loadEntries(subject, most), {
    everyMs: SELDOM_MS,
    version: `${most} ${version}`,
  });
  const [entries, showAll] = useFirstFew('history', history.value?.entries ?? [], FIRST_ENTRIES);

  return (
    <Loaded data={history}>
      {({ count, isPartial }) => (
        <section class="card">
          <h2>{words.history.title}</h2>
          {count === 0 && <p class="muted">{words.history.none}</p>}
          {isPartial && (
            <p class="notice warn">
              <span>{words.history.partial(count)}</span>
              <button type="button" disabled={count < most} onClick={() => setMost(2 * most)}>
                {words.history.more}
              </button>
            </p>
          )}
          <ol class="history">
            {entries.map((entry) => (
              <Item key={entry.changes[0]?.eventId} subject={subject} entry={entry} />
            ))}
          </ol>
          {showAll}
        </section>
      )}
    </Loaded>
  );
}

function Item({ subject, entry: { changes, webhook, act } }: { subject: string; entry: Entry }) {
  const ownFirst = changes.toSorted((a, b) => Number(b.subject === subject) - Number(a.subject === subject));
  const [shown, showAll] = useFirstFew(`changes ${changes[0]?.eventId}`, ownFirst, FIRST_CHANGES);
  const [first] = ownFirst;
  if (!first) return null;
  return (
    <li>
      <div>
        <Time instant={first.time} />
        <div class="secondary inline">
          <a href={href(`webhooks/${first.webhookId}`)}>{words.fields.webhookId}</a>
          {first.subject === subject && <a href={href(subject, { at: first.time })}>{words.history.asItWas}</a>}
        </div>
      </div>
      <div class="changes">
        {act && <strong>{sentenceForAct(act)}</strong>}
        {shown.map((change) => (
          <div key={change.eventId}>
            {change.subject !== subject && <SubjectLink path={change.subject} />}
            <ul>
              {change.sentences.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </div>
        ))}
        {showAll}
      </div>
      {webhook && canBeVoided(webhook) && <ActionButton action={voidWebhook(webhook)} />}
    </li>
  );
}
