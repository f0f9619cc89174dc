import { useState } from 'preact/hooks';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { canBeVoided, voidWebhook } from '../actions/on-webhooks.tsx';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { useFirstFew } from '../parts/paging.tsx';
import { Loaded } from '../parts/states.tsx';
import { Sent, SubjectLink, Time } from '../parts/values.tsx';
import { errorOf } from '../webhooks/causes.ts';
import { sentenceForAct } from '../webhooks/trail.tsx';
import { Changes } from './changes.tsx';
import { type Entry, loadEntries } from './entries.ts';

const EVENTS_AT_A_TIME = 2000;
const FIRST_ENTRIES = 10;

/** `version` changes when the history may have. */
export function History({ address, version }: { address: Address; version: string }) {
  const subject = pathOf(address);
  const [most, setMost] = useState(EVENTS_AT_A_TIME);
  const history = useData(['history', subject], () => loadEntries(address, most), {
    everyMs: SELDOM_MS,
    version: `${most} ${version}`,
  });
  const [entries, showAll] = useFirstFew('history', history.value?.entries ?? [], FIRST_ENTRIES);

  return (
    <Loaded data={history}>
      {({ count, isPartial }) => (
        <section class="card">
          <h2>{words.history.title}</h2>
          {entries.length === 0 && <p class="muted">{words.history.none}</p>}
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
              <Item key={entry.key} subject={subject} entry={entry} />
            ))}
          </ol>
          {showAll}
        </section>
      )}
    </Loaded>
  );
}

function Item({ subject, entry }: { subject: string; entry: Entry }) {
  const { time, webhookId, webhook, act, dismissed, revisions } = entry;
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
      {webhook && canBeVoided(webhook) && <ActionButton action={voidWebhook(webhook)} />}
    </li>
  );
}
