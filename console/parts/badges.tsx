import { stateOf } from '../../client/operator-client.ts';
import { type Names, wordFor } from '../../domain/values/language.ts';
import { inert } from '../../domain/values/shown.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { words } from '../language/index.ts';

const TONES = {
  good: ['APPLIED', 'SETTLED', 'RECEIVED', 'CONFIRMED', 'DONE', 'PAID', 'APPROVED'],
  bad: ['FAILED', 'UNSETTLED', 'OVERDUE', 'REJECTED', 'MISSED', 'DROPPED'],
  warn: [
    'STALE',
    'PARTIALLY_SETTLED',
    'REFUNDED',
    'STEP_BACK',
    'UNREADABLE',
    'UNLISTED',
    'INCONSISTENT',
    'POSTPONED',
    'UNKNOWN_CONTRACT',
    'UNCOVERED',
  ],
  busy: ['UPCOMING', 'OPEN', 'PENDING', 'REGISTERING', 'AWAITING_SETTLEMENT', 'SETTLING'],
};

const toneOf = (state: string) => Object.entries(TONES).find(([, states]) => states.includes(state))?.[0] ?? '';

export function Badge({ state, names, tone = toneOf(state) }: { state: string; names: Names; tone?: string }) {
  return <span class={`badge ${tone}`}>{inert(wordFor(names, state))}</span>;
}

export function WebhookState({ webhook }: { webhook: WebhookSummaryView }) {
  const state = stateOf(webhook);
  const isReplaced = webhook.status === 'FAILED' && webhook.trail.some(({ importedAs }) => importedAs);
  return (
    <>
      {/* A payment that is RECEIVED is paid, but a webhook is still waiting. */}
      <Badge state={state} names={words.webhookStates} tone={state === 'RECEIVED' ? 'busy' : undefined} />{' '}
      {isReplaced && <span class="badge">{words.trailActions.IMPORT_REPEAT}</span>}{' '}
      {webhook.unreviewedRepeat && <span class="badge warn">{words.repeats.mark}</span>}
    </>
  );
}
