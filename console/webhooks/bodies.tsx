import { useState } from 'preact/hooks';
import { ifFound, shortDigest } from '../../client/operator-client.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody } from '../../domain/values/json.ts';
import { inert, inertJson } from '../../domain/values/shown.ts';
import type { WebhookSummaryView, WebhookView } from '../../domain/webhooks/api.ts';
import { useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { dismissRepeat, importRepeat } from '../operations/on-webhooks.tsx';
import { saveFile } from '../parts/download.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { Fields, NO_VALUE, Sent, Time } from '../parts/values.tsx';
import { sentenceForAct } from './trail.tsx';

// A webhook's own body, and the differing ones that came under its event id.

/** A browser takes seconds to lay out the megabytes of a large agenda. */
const SHOWN_CHARACTERS = 100_000;

function Start({ text }: { text: string }) {
  return <pre class="payload">{text.slice(0, SHOWN_CHARACTERS)}</pre>;
}

function readable(bytes: Uint8Array<ArrayBuffer>) {
  const json = unlessInvalid(() => parseBody(bytes));
  const text =
    json === undefined ? new TextDecoder().decode(bytes).split(/\r?\n/).map(inert).join('\n') : inertJson(json);
  const { bytes: counted, notJson, clipped } = words.payload;
  const notes = [counted(bytes.length), json === undefined && notJson, text.length > SHOWN_CHARACTERS && clipped];
  return { bytes, text, note: notes.filter(Boolean).join(', '), extension: json === undefined ? 'txt' : 'json' };
}

/** The exact bytes, which only an operator may have. `name` tells this body from any other, and names its file. */
export function Payload({ name, load }: { name: string; load: () => Promise<Uint8Array<ArrayBuffer>> }) {
  return (
    <Loaded data={useData(['payload', name], async () => readable(await load()))}>
      {({ bytes, text, note, extension }) => (
        <>
          <div class="apart">
            <span class="muted">{note}</span>
            <button type="button" onClick={() => saveFile(`${name}.${extension}`, bytes)}>
              {words.payload.download}
            </button>
          </div>
          <Start text={text} />
        </>
      )}
    </Loaded>
  );
}

/** What a viewer may see of a body: its JSON, without a card token. */
export function ViewersPayload({ webhookId }: { webhookId: string }) {
  async function load() {
    const { payload } = await api.get('/webhooks/{webhookId}', { webhookId });
    return payload === null ? '' : inertJson(payload);
  }
  return (
    <Loaded data={useData(['payload for a viewer', webhookId], load)}>
      {(text) => (
        <>
          {text.length > SHOWN_CHARACTERS && <p class="muted">{words.payload.clipped}</p>}
          {text ? <Start text={text} /> : <p class="muted">{words.payload.operatorsOnly}</p>}
        </>
      )}
    </Loaded>
  );
}

type DifferingRepeat = NonNullable<WebhookView['differingRepeats']>[number];

/** The bodies that came under a record's event id and differ from the record's own. */
export function Repeats({ webhook }: { webhook: WebhookView }) {
  const { differingRepeats } = webhook;
  if (!differingRepeats) return <Warning tone="warn" text={words.repeats.unknown} />;
  const open = differingRepeats.filter(({ imported, dismissal }) => !imported && !dismissal).length;
  return (
    <>
      {open > 0 && <Warning tone="warn" text={words.repeats.open(open)} />}
      {differingRepeats.map((repeat) => (
        <Repeat key={repeat.digest} webhook={webhook} repeat={repeat} />
      ))}
    </>
  );
}

function Repeat({ webhook, repeat }: { webhook: WebhookView; repeat: DifferingRepeat }) {
  const { digest, bytes, externalEventType, receivedAt, imported, dismissal } = repeat;
  const [isShown, setShown] = useState(false);
  const short = shortDigest(digest);
  const [made] = useImports(imported ? [imported.webhookId] : []);
  const voiding = made?.trail.find(({ action }) => action === 'VOID');
  return (
    <section class="card">
      <header>
        <h2>
          {words.repeats.one} <code>{short}</code>
        </h2>
        <span class="muted">
          <Time instant={receivedAt} />
        </span>
        {useRole() === 'operator' && !isShown && (
          <button type="button" onClick={() => setShown(true)}>
            {words.common.show} ({words.payload.bytes(bytes)})
          </button>
        )}
        {!imported && <ActionButton action={importRepeat(webhook, digest)} />}
        {!imported && !dismissal && <ActionButton action={dismissRepeat(webhook, digest)} />}
      </header>
      {externalEventType !== webhook.externalEventType && (
        <Fields fields={[[words.webhooks.eventType, <Sent value={externalEventType ?? NO_VALUE} />]]} />
      )}
      {dismissal && <p>{sentenceForAct({ action: 'DISMISS', ...dismissal })}</p>}
      {imported && (
        <p>
          {sentenceForAct({ action: 'IMPORT', ...imported })}{' '}
          {voiding && <strong class="error">{sentenceForAct(voiding)} </strong>}
          <a href={href(`webhooks/${imported.webhookId}`)}>{words.repeats.seeImport}</a>
        </p>
      )}
      {isShown && (
        <Payload
          name={`${webhook.webhookId}-${short}`}
          load={() => api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId: webhook.webhookId, digest })}
        />
      )}
    </section>
  );
}

/** The records that imports made of a webhook's repeats. Only they know whether they still count. */
export function useImports(ids: readonly string[]) {
  const load = () =>
    Promise.all(ids.map((id) => ifFound(api.get('/webhooks/{webhookId}', { webhookId: id, payload: false }))));
  const { value = [], isPrevious } = useData(['imported repeats', ids], load, {
    isEnabled: ids.length > 0,
    everyMs: (found) => (found.some((one) => !one || one.status === 'RECEIVED') ? OFTEN_MS : SELDOM_MS),
  });
  return isPrevious ? [] : value.filter((one) => one !== undefined);
}

/** The ids of the imports that were made in place of a failed webhook. */
export const replacementsOf = ({ status, trail }: WebhookSummaryView): string[] =>
  status === 'FAILED' ? trail.flatMap(({ importedAs }) => importedAs ?? []) : [];

/** For a failed webhook, says so if one of its repeats was imported and counts in its place. */
export function Mended({ webhook }: { webhook: WebhookSummaryView }) {
  const mending = useImports(replacementsOf(webhook)).findLast(
    ({ status, voided }) => status === 'PROCESSED' && !voided,
  );
  if (!mending) return null;
  return (
    <p class="notice good">
      <span>
        {words.repeats.mended} {!webhook.dismissal && words.repeats.dismissMended}
      </span>
      <a href={href(`webhooks/${mending.webhookId}`)}>{words.repeats.seeImport}</a>
    </p>
  );
}
