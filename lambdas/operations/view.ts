import { viewOf } from '../../domain/api/schemas.ts';
import { type OperationProgressView, operationSchema } from '../../domain/operations/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { owedOn } from '../../domain/positions/rules/journal.ts';
import { NO_FIGURES } from '../../domain/positions/view.ts';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { fitsLambda, json, Refusal } from '../http/answers.ts';
import { presentPosition } from '../positions/position-store.ts';
import { presentWebhook } from '../webhooks/view.ts';
import { isVoidable } from './acts.ts';
import type { Operated } from './operate.ts';
import type { Changes } from './preview.ts';
import { type FollowedPart, isWritten, progressOf, wasMadeBy } from './progress.ts';
import type { Operation } from './store.ts';

export function presentProgress(operation: Operation, parts: readonly FollowedPart[]): OperationProgressView {
  const records = parts.flatMap(({ webhook }) => (isWritten(operation, webhook) ? webhook : []));
  return {
    ...viewOf(operationSchema, operation),
    ...progressOf(operation, parts),
    ...idsOf({ operationId: operation.operationId, records }),
    subjects: parts.map(({ subject }) => subject),
    undoable: records.filter(
      (webhook) => wasMadeBy(webhook, operation.operationId) && isVoidable(webhook) && !webhook.voided,
    ).length,
  };
}

export const idsOf = ({ operationId, records }: Omit<Operated, 'isRepeat'>) => ({
  operationId,
  webhookIds: records.map(({ webhookId }) => webhookId),
});

export const reopenedOne = ({ operationId, records }: Operated) => ({
  ...presentWebhook(records[0] as WebhookSummary),
  operationId,
});

export function acknowledged({ operationId, records, isRepeat }: Operated) {
  const webhook = records[0] as WebhookSummary;
  return { operationId, webhookId: webhook.webhookId, duplicate: isRepeat || !wasMadeBy(webhook, operationId) };
}

export function presentEffect({ days, changes: _, ...rest }: Changes) {
  return { days: days.map(([day, movements]) => ({ day, ...movements })), ...rest };
}

/** Only a contract's UR is in the book. */
function effectOnBook(before: Position | undefined, after: Position) {
  const figuresOf = (position?: Position) => ({
    ...NO_FIGURES,
    ...(position?.address.collection === 'contracts' && position.view),
  });
  const [was, is] = [figuresOf(before), figuresOf(after)];
  return {
    receivedCents: (is.receivedCents ?? 0) - (was.receivedCents ?? 0),
    owedCents: (owedOn(is) ?? 0) - (owedOn(was) ?? 0),
  };
}

export function answerChanges(result: Changes) {
  const answerWith = (show: typeof presentPosition) =>
    json(200, {
      changes: result.changes.map(([before, after]) => ({
        subject: pathOf(after.address),
        before: before ? show(before) : null,
        after: show(after),
        ...effectOnBook(before, after),
      })),
      ...presentEffect(result),
    });
  const withoutData = (position: Position) => ({ ...presentPosition(position), data: null });
  const fitting = [presentPosition, withoutData].values().map(answerWith).find(fitsLambda);
  if (fitting) return fitting;
  const count = result.changes.length;
  const refusal = { code: 'TOO_MANY_CHANGES', count, effect: presentEffect(result) } as const;
  throw new Refusal(422, `It would change ${count} positions, too many to show.`, { refusal });
}
