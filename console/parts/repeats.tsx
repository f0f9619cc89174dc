import { useState } from 'preact/hooks';
import { shortDigest } from '../../client/operator-client.ts';
import type { WebhookView } from '../../domain/webhooks/api.ts';
import { useRole } from '../account/account.tsx';
import { ActionButton } from '../actions/buttons.tsx';
import { dismissRepeat, importRepeat } from '../actions/on-webhooks.tsx';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { NO_VALUE } from '../text/sent-values.ts';
import { Payload } from './payload.tsx';
import { Warning } from './states.tsx';
import { sentenceForAct } from './trail.tsx';
import { Fields, Sent, Time } from './values.tsx';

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
