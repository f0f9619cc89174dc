import type { openingRoutes } from '../../domain/opening/api.ts';
import { readOpeningFile, summaryOf } from '../../domain/opening/file.ts';
import type { Handlers } from '../api/handler.ts';
import { bodyOf, json } from '../http/answers.ts';
import { operate } from '../operations/operate.ts';
import { askedIn, checkSender } from '../operations/routes.ts';
import { idsOf, presentEffect } from '../operations/view.ts';
import { planOpening } from './plan.ts';

export const openingHandlers: Handlers<typeof openingRoutes> = {
  async 'POST /imports/book'(deps, input) {
    checkSender(deps, 'veflow');
    const { on } = input.query;
    const file = await readOpeningFile(bodyOf(input.request), on);
    const asked = askedIn(input, 'OPENING');
    const plan = () => planOpening(deps, file.openings, asked);
    if (!asked.dryRun) return json(202, { ...idsOf(await operate(deps, asked, plan)), ...summaryOf(file) });
    const { storedIds, preview } = await plan();
    return json(200, { webhookIds: storedIds, ...presentEffect(await preview()), ...summaryOf(file) });
  },
};
