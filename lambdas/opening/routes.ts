import type { openingRoutes } from '../../domain/opening/api.ts';
import { readOpeningFile, summaryOf } from '../../domain/opening/file.ts';
import { receiptOn } from '../actions/actions.ts';
import { submitOpening } from '../actions/opening.ts';
import { answerRefused, noSuchSender, presentEffect } from '../actions/view.ts';
import type { Handlers } from '../api/handler.ts';
import { bodyOf, json } from '../http/answers.ts';

export const openingHandlers: Handlers<typeof openingRoutes> = {
  async 'POST /imports/book'(deps, { query, actor, request, outOfTime }) {
    if (!deps.enabledProviders.includes('veflow')) return noSuchSender('veflow');
    const file = await readOpeningFile(bodyOf(request), query.on);
    const result = await submitOpening(deps, file.openings, {
      act: { action: 'IMPORT', actor, reason: query.reason },
      receivedAt: request.requestContext.timeEpoch,
      firstReceipt: receiptOn(query.on),
      dryRun: query.dryRun,
      outOfTime,
    });
    if (result.kind === 'opened') return json(202, { webhookIds: result.webhookIds, ...summaryOf(file) });
    return result.kind === 'changes'
      ? json(200, { webhookIds: result.webhookIds, ...presentEffect(result), ...summaryOf(file) })
      : answerRefused(result);
  },
};
