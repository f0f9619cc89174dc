import { hash } from 'node:crypto';
import pMap from 'p-map';
import type { openingRoutes } from '../../domain/opening/api.ts';
import { readOpeningFile, summaryOf } from '../../domain/opening/file.ts';
import type { Revised } from '../../domain/positions/writes.ts';
import { type Opening, readOpening } from '../../domain/senders/opening.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import { type ActionDeps, draftOf, isBeforeBase, logAct, receiptOn } from '../actions/actions.ts';
import { type Changes, changesIn, type Preview, tryOut } from '../actions/preview.ts';
import { answerRefused, noSuchSender, presentEffect } from '../actions/view.ts';
import type { Handlers } from '../api/handler.ts';
import { writeAll } from '../aws/table.ts';
import { bodyOf, json } from '../http/answers.ts';
import { receive } from '../intake/receive.ts';
import { describeOpening } from '../webhooks/describe.ts';
import type { Act } from '../webhooks/trail.ts';

export const openingHandlers: Handlers<typeof openingRoutes> = {
  async 'POST /imports/book'(deps, { query, actor, request, outOfTime }) {
    if (!deps.enabledProviders.includes('veflow')) return noSuchSender('veflow');
    const file = await readOpeningFile(bodyOf(request), query.on);
    const act: Act = { action: 'IMPORT', actor, reason: query.reason };
    const receivedAt = request.requestContext.timeEpoch;
    const common = { provider: 'veflow', headers: {}, receivedAt, act, firstReceipt: receiptOn(query.on) };

    // Each contract's part is one import. Those that are there already are left as they are.
    const parts = await pMap(file.openings, (opening) => partOf(deps, opening), { concurrency: 16 });
    const webhookIds = parts.flatMap(({ stored }) => stored?.webhookId ?? []);
    const arrivals = parts.flatMap(({ stored, ...part }) =>
      stored ? [] : { ...common, ...part, description: describeOpening(part.opening) },
    );
    const isTooOld = (arrival: (typeof arrivals)[number]) =>
      isBeforeBase(deps, withRank(draftOf(deps, arrival), readOpening(arrival.opening)));
    if ((await pMap(arrivals, isTooOld, { concurrency: 16 })).includes(true)) return answerRefused({ kind: 'too-old' });

    if (query.dryRun) {
      const tryOne = (arrival: (typeof arrivals)[number]) =>
        tryOut(deps, draftOf(deps, arrival), arrival.body, { dryRun: true, outOfTime });
      const tried = await pMap(arrivals, tryOne, { concurrency: 8 });
      const failure = tried.find((one) => !Array.isArray(one)) as Exclude<Preview, Changes> | undefined;
      if (failure) return answerRefused(failure);
      const changes = await changesIn(deps, (tried as Revised[][]).flat());
      return json(200, { webhookIds, ...presentEffect(changes), ...summaryOf(file) });
    }
    const received = await writeAll(arrivals, async (arrival) => (await receive(deps, arrival)).webhookId);
    for (const webhookId of received) logAct(deps, 'opening imported', webhookId, act);
    return json(202, { webhookIds: [...webhookIds, ...received], ...summaryOf(file) });
  },
};

/** The same rows and day have the same event id. Once that record is void, they can be imported again under the next. */
async function partOf({ webhooks }: ActionDeps, opening: Opening) {
  const body = Buffer.from(JSON.stringify(opening));
  for (let number = 1; ; number++) {
    const eventId = `opening:${hash('sha256', body, 'base64url')}:${number}`;
    const stored = await webhooks.get({ externalProvider: 'veflow', externalEventId: eventId });
    if (!stored?.voided) return { opening, body, eventId, stored };
  }
}
