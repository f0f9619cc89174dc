import { hash } from 'node:crypto';
import pMap from 'p-map';
import { contractAt, pathOf } from '../../domain/positions/address.ts';
import { OPENING_ACTION, type Opening } from '../../domain/senders/opening.ts';
import type { WebhookSummary } from '../../domain/webhooks/webhook.ts';
import { Refusal } from '../http/answers.ts';
import { checkAfterBase } from '../operations/acts.ts';
import { importOf, receiptOn } from '../operations/imports.ts';
import { type Asked, actOf, type OperationDeps } from '../operations/operate.ts';
import { AT_ONCE, changesIn, tryOut } from '../operations/preview.ts';
import { wasMadeBy } from '../operations/progress.ts';
import { describeOpening } from '../webhooks/describe.ts';

const EVENT_ID_PREFIX = 'opening:';

/** Takes each contract's part of an opening as an import. Those that are there already are left as they are. */
export async function planOpening(deps: OperationDeps, openings: readonly Opening[], asked: Asked) {
  async function partOf(opening: Opening, sequence: number) {
    const { stored, eventId } = await openingOf(deps, opening.contractId);
    const body = Buffer.from(JSON.stringify(opening));

    const brought = {
      provider: 'veflow',
      body,
      sequence,
      eventId,
      act: actOf(asked, 'IMPORT'),
      description: describeOpening(opening),
      firstReceipt: receiptOn(opening.on),
    };
    const trial = importOf(deps, brought, asked);
    if (stored && stored.bodyDigest !== trial.webhook.bodyDigest) throw refusalOfOther(stored);
    if (!stored) await checkAfterBase(deps, trial.webhook, body);
    const isAnothers = stored && !wasMadeBy(stored, asked.operationId);
    return { ...trial, stored, step: isAnothers ? { ...trial.step, write: async () => {} } : trial.step };
  }

  const parts = await pMap(openings, partOf, AT_ONCE);
  const fresh = parts.filter(({ stored }) => !stored);
  return {
    steps: parts.map(({ step }) => step),
    storedIds: parts.flatMap(({ stored }) => stored?.webhookId ?? []),
    preview: async () => changesIn(deps, (await pMap(fresh, (trial) => tryOut(deps, trial, asked), AT_ONCE)).flat()),
  };
}

/**
 * A contract's opening that is not void, and its event id or the next one's. The ids are numbered, so of two openings
 * that come at once only one is recorded. Those of format 4 are named by their rows, and the index finds them.
 */
async function openingOf({ webhooks, index }: OperationDeps, contractId: string) {
  const entries = await index.about(pathOf(contractAt(contractId)));
  const indexed = await webhooks.summaries(entries.filter((one) => one.externalEventId.startsWith(EVENT_ID_PREFIX)));
  const found = indexed.find(({ actionType, voided }) => actionType === OPENING_ACTION && !voided);
  if (found) return { stored: found, eventId: found.externalEventId };
  for (let number = 1; ; number++) {
    const eventId = `${EVENT_ID_PREFIX}${hash('sha256', contractId, 'base64url')}:${number}`;
    const stored = await webhooks.get({ externalProvider: 'veflow', externalEventId: eventId });
    if (!stored?.voided) return { stored, eventId };
  }
}

function refusalOfOther({ resource: subject = '', webhookId, trail }: WebhookSummary): Refusal {
  const operationId = trail?.[0]?.operationId;
  const remedy = operationId ? `Undo operation ${operationId}` : `Void webhook ${webhookId}`;
  return new Refusal(409, `${subject} has a different opening. ${remedy} first.`, {
    refusal: { code: 'OTHER_OPENING', subject, webhookId, operationId },
  });
}
