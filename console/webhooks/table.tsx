import type { ComponentChildren } from 'preact';
import { stateOf } from '../../client/operator-client.ts';
import { wordFor } from '../../domain/values/language.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { words } from '../language/index.ts';
import { Table, type TableColumn, type TableProps } from '../parts/table.tsx';
import { Badge, NO_VALUE, Sent, SubjectLink, statusName, WebhookTime } from '../parts/values.tsx';
import { replacementsOf, useImports } from './bodies.tsx';
import { errorOf } from './causes.ts';

interface Props {
  readonly webhooks: readonly WebhookSummaryView[];
  /** The columns that follow those of every such table. */
  readonly columns: readonly TableColumn<WebhookSummaryView>[];
}

/** VeFlow's event types are numbers, but a billing event's name says more than its action does. */
function actionOf({ externalProvider: provider, externalEventType: type, actionType }: WebhookSummaryView) {
  const name = provider === 'veflow' || !type ? wordFor(words.actionTypes, actionType) : type;
  return (
    <>
      <Sent value={name} /> <div class="secondary">{provider}</div>
    </>
  );
}

/** What a webhook did to its position, or why it did nothing. */
export function effectOf(webhook: WebhookSummaryView): string {
  if (webhook.voided) return words.position.effects.VOIDED;
  if (!webhook.outcome) return errorOf(webhook);
  if (!webhook.wasApplied) return words.position.effects[webhook.outcome];
  return words.position.effects[webhook.resource?.startsWith('senders/') ? 'ANNOUNCED' : 'APPLIED'];
}

export function statedStatusOf({ resource, statedStatus }: WebhookSummaryView) {
  return <Sent value={resource && statedStatus ? statusName(resource, statedStatus) : NO_VALUE} />;
}

export function WebhookTable({ webhooks, columns }: Props) {
  const usual: TableProps<WebhookSummaryView>['columns'] = [
    { field: 'receivedAt', cell: ({ webhookId, createdAt }) => <WebhookTime id={webhookId} instant={createdAt} /> },
    { field: 'webhookState', look: 'words', cell: (webhook) => <WebhookState webhook={webhook} /> },
    { field: 'actionType', look: 'id', cell: actionOf },
    webhooks.some((webhook) => webhook.statedStatus) && { field: 'statedStatus', look: 'words', cell: statedStatusOf },
    { field: 'receivedCount', kind: 'count' },
  ];
  return <Table rows={webhooks} keyOf={({ webhookId }) => webhookId} columns={[...usual, ...columns]} />;
}

/** The column of what a webhook is about, with a note below. */
export const aboutColumn = (
  note: (webhook: WebhookSummaryView) => ComponentChildren,
  ifNothing = '',
): TableColumn<WebhookSummaryView> => ({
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
