import type { ComponentChildren } from 'preact';
import { stateOf } from '../../client/operator-client.ts';
import { wordFor } from '../../domain/values/language.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Table, type TableColumn } from '../parts/table.tsx';
import { Badge, SubjectLink, statusName } from '../parts/values.tsx';
import { replacementsOf, useImports } from './bodies.tsx';
import { errorOf } from './causes.ts';

/** What a webhook did to its position, or why it did nothing. */
export function effectOf(webhook: WebhookSummaryView): string {
  if (webhook.voided) return words.position.effects.VOIDED;
  if (!webhook.outcome) return errorOf(webhook);
  if (!webhook.wasApplied) return words.position.effects[webhook.outcome];
  return words.position.effects[webhook.resource?.startsWith('senders/') ? 'ANNOUNCED' : 'APPLIED'];
}

export const statedStatusOf = ({ resource, statedStatus }: WebhookSummaryView) =>
  resource && statedStatus && statusName(resource, statedStatus);

/** VeFlow's event types are numbers, but a billing event's name says more than its action does. */
const actionOf = ({ externalProvider: provider, externalEventType: type, actionType }: WebhookSummaryView) =>
  provider === 'veflow' || !type ? wordFor(words.actionTypes, actionType) : type;

type Column = TableColumn<WebhookSummaryView>;

/** `columns` follow those that every such table has. */
export function WebhookTable({ webhooks, columns }: { webhooks: readonly WebhookSummaryView[]; columns: Column[] }) {
  const usual: (Column | false)[] = [
    { field: 'receivedAt', key: 'createdAt', href: ({ webhookId }) => href(`webhooks/${webhookId}`) },
    { field: 'webhookState', look: 'words', cell: (webhook) => <WebhookState webhook={webhook} /> },
    { field: 'actionType', look: 'id', value: actionOf, note: (webhook) => webhook.externalProvider },
    webhooks.some(statedStatusOf) && { field: 'statedStatus', look: 'words', value: statedStatusOf },
    { field: 'receivedCount', kind: 'count' },
  ];
  return <Table rows={webhooks} keyOf={({ webhookId }) => webhookId} columns={[...usual, ...columns]} />;
}

/** The column of what a webhook is about, with a note below. */
export const aboutColumn = (note: (row: WebhookSummaryView) => ComponentChildren, ifNothing = ''): Column & object => ({
  heading: words.common.about,
  look: 'text',
  cell: (webhook) => [webhook.resource ? <SubjectLink path={webhook.resource} /> : ifNothing, note(webhook)],
});

export function WebhookState({ webhook }: { webhook: WebhookSummaryView }) {
  const state = stateOf(webhook);
  const imports = useImports(replacementsOf(webhook));
  const importState = imports.every(({ voided }) => voided) ? words.repeats.voided : words.trailActions.IMPORT_REPEAT;
  return (
    <>
      {/* A payment that is RECEIVED is paid, but a webhook is still waiting. */}
      <Badge state={state} names={words.webhookStates} tone={state === 'RECEIVED' ? 'busy' : undefined} />{' '}
      {imports.length > 0 && <span class="badge">{importState}</span>}{' '}
      {webhook.unreviewedRepeat && <span class="badge warn">{words.repeats.mark}</span>}
    </>
  );
}

/** Points to the failed notifications of a contract, one of which may hold what a UR lacks. */
export function FailureHint({ resource }: { resource: string }) {
  const failed = useFailures().value?.items.filter((webhook) => webhook.resource === resource) ?? [];
  const [newest] = failed;
  if (!newest) return null;
  const to = failed[1] ? href('webhooks', { resource, status: 'FAILED' }) : href(`webhooks/${newest.webhookId}`);
  return (
    <p class="error">
      {words.position.failedNews(failed.length, format.time(newest.createdAt))}{' '}
      <a href={to}>{words.position.seeFailure}</a>
    </p>
  );
}

export const MOST_LOADED = 1000;

/** The failed webhooks that nobody has dismissed, newest first. */
export function useFailures(everyMs = 3 * OFTEN_MS) {
  return useData(['failures'], () => api.list('/webhooks', { status: 'FAILED', dismissed: false }, MOST_LOADED), {
    everyMs: ({ items }) => everyMs * Math.max(1, Math.ceil(items.length / 100)),
  });
}
