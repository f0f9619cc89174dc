import { useState } from 'preact/hooks';
import { ifFound, shortDigest } from '../../client/operator-client.ts';
import { webhookAt } from '../../client/reads.ts';
import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody } from '../../domain/values/json.ts';
import { inert, inertJson } from '../../domain/values/shown.ts';
import type { RepeatView, WebhookSummaryView, WebhookView } from '../../domain/webhooks/api.ts';
import { useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { format, NO_VALUE, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { dismissRepeat, importRepeat } from '../operations/on-webhooks.tsx';
import { saveFile } from '../parts/download.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { Fields, Sent, Time } from '../parts/values.tsx';
import { sentenceForAct } from './trail.tsx';

// A webhook's own body, and the differing ones that came under its event id.

/** A browser takes seconds to lay out the megabytes of a large agenda. */
const SHOWN_CHARACTERS = 100_000;

interface Shown {
  readonly text: string;
  readonly notes: readonly (string | false)[];
  download?(): void;
}

/** The exact bytes, which only an operator may have. `name` is that of their file. */
function fromBytes(name: string, bytes: Uint8Array<ArrayBuffer>): Shown {
  const json = unlessInvalid(() => parseBody(bytes));
  const isJson = json !== undefined;
  return {
    text: isJson ? inertJson(json) : new TextDecoder().decode(bytes).split(/\r?\n/).map(inert).join('\n'),
    notes: [format.counted(bytes.length, 'byte'), !isJson && words.payload.notJson],
    download: () => saveFile(`${name}.${isJson ? 'json' : 'txt'}`, bytes),
  };
}

function Body({ id, load }: { id: string; load(): Promise<Shown> }) {
  return (
    <Loaded data={useData(['body', id], load)}>
      {({ text, notes, download }) => (
        <>
          <div class="apart">
            <span class="muted">
              {[...notes, text.length > SHOWN_CHARACTERS && words.payload.clipped].filter(Boolean).join(', ')}
            </span>
            {download && (
              <button type="button" onClick={download}>
                {words.payload.download}
              </button>
            )}
          </div>
          {text && <pre class="payload">{text.slice(0, SHOWN_CHARACTERS)}</pre>}
        </>
      )}
    </Loaded>
  );
}

/** A viewer may see only a body's JSON, which the API gives without any card token. */
export function OwnBody({ webhookId }: { webhookId: string }) {
  const role = useRole();
  async function load(): Promise<Shown> {
    if (role === 'operator')
      return fromBytes(webhookId, await api.bytes('/webhooks/{webhookId}/payload', { webhookId }));
    const { payload } = await api.get('/webhooks/{webhookId}', { webhookId });
    return {
      text: payload === null ? '' : inertJson(payload),
      notes: [payload === null && words.payload.operatorsOnly],
    };
  }
  return role && <Body id={`${webhookId} ${role}`} load={load} />;
}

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

function Repeat({ webhook, repeat }: { webhook: WebhookView; repeat: RepeatView }) {
  const { digest, bytes, externalEventType, receivedAt, imported, dismissal } = repeat;
  const [isShown, setShown] = useState(false);
  const { webhookId } = webhook;
  const name = `${webhookId}-${shortDigest(digest)}`;
  const load = async () =>
    fromBytes(name, await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest }));
  const [made] = useImports(imported ? [imported.webhookId] : []);
  const voiding = made?.trail.find(({ action }) => action === 'VOID');
  return (
    <section class="card">
      <header>
        <h2>
          {words.repeats.one} <code>{shortDigest(digest)}</code>
        </h2>
        <span class="muted">
          <Time instant={receivedAt} />
        </span>
        {useRole() === 'operator' && !isShown && (
          <button type="button" onClick={() => setShown(true)}>
            {words.common.show} ({format.counted(bytes, 'byte')})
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
      {isShown && <Body id={name} load={load} />}
    </section>
  );
}

/** The records that imports made of a webhook's repeats. Only they know whether they still count. */
export function useImports(ids: readonly string[]) {
  const load = () => Promise.all(ids.map((id) => ifFound(webhookAt(api, id))));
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
  const { mended, dismissMended, seeImport } = words.repeats;
  const text = webhook.dismissal ? mended : `${mended} ${dismissMended}`;
  return <Warning tone="good" text={text} to={href(`webhooks/${mending.webhookId}`)} link={seeImport} />;
}
