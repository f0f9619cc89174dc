import { type bookRoutes, NO_EXTRACT } from '../../domain/book/api.ts';
import { presentEntry } from '../../domain/book/row.ts';
import { TOO_LATE } from '../../domain/close/close.ts';
import { parseInstant } from '../../domain/values/instant.ts';
import type { Handlers } from '../api/handler.ts';
import { page, toCursor, wholeAnswer } from '../api/page.ts';
import { download, json, problem, redirect } from '../http/answers.ts';
import { DIRECT_BYTES } from '../webhooks/body-store.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { type ExtractJob, findExtract, isTooLate } from './extract.ts';
import { entriesAfter, restatementsAfter, rollForward } from './journal.ts';
import { matchesAfter } from './list.ts';
import { withPositions } from './present.ts';
import { questionOn, whatIsMissing } from './read.ts';
import { totalsOf } from './totals.ts';

async function ask({ closesQueue }: RouteDeps, extract: ExtractJob) {
  await closesQueue.send(extract, extract.extractId, extract.extractId);
  return json(202, { extractId: extract.extractId });
}

export const bookHandlers: Handlers<typeof bookRoutes> = {
  async 'GET /urs'(deps, { query, outOfTime }) {
    const question = questionOn(query.today, query, outOfTime);
    const { found, next } = await matchesAfter(deps, question, query);
    return page(withPositions(deps, found, question, query.withEntries), query.limit, next);
  },

  async 'GET /book'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const sums = await totalsOf(deps, questionOn(query.today, query, outOfTime), query.groupBy);
    const { amountUnit } = deps.readers;
    return wholeAnswer({ today: query.today, ...sums, ...missing, amountUnit });
  },

  async 'GET /journal'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { found, next } = await entriesAfter(deps, query, outOfTime);
    const items = found.map(({ value }) => presentEntry(...value));
    return json(200, { items, nextCursor: toCursor(next), ...missing });
  },

  'POST /extracts/urs': (deps, { id, query }) => ask(deps, { extractId: id, urs: query }),

  'POST /extracts/journal': (deps, { id, query }) => ask(deps, { extractId: id, journal: query }),

  async 'GET /extracts/{id}'({ bucket }, { params: { id } }) {
    const found = await findExtract(bucket, id);
    if (found?.isError)
      return json(200, { status: 'FAILED', error: Buffer.from(await bucket.get(found.key)).toString() });
    if (!found && isTooLate(id)) return json(200, { status: 'FAILED', error: TOO_LATE });
    return json(200, { status: found ? 'DONE' : 'PENDING', error: null });
  },

  async 'GET /extracts/{id}/file'({ bucket }, { params: { id } }) {
    const found = await findExtract(bucket, id);
    if (!found || found.isError) return problem(404, NO_EXTRACT);
    return found.bytes > DIRECT_BYTES ? redirect(await bucket.link(found.key)) : download(await bucket.get(found.key));
  },

  async 'GET /roll-forward'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const sums = await rollForward(deps, query, query.groupBy, outOfTime);
    return wholeAnswer({ ...sums, ...missing });
  },

  async 'GET /restatements'(deps, { query, outOfTime }) {
    const since = query.since && new Date(parseInstant(query.since) ?? 0).toISOString();
    const { items, next } = await restatementsAfter(deps, { ...query, since }, outOfTime);
    return json(200, { items, nextCursor: toCursor(next) });
  },
};
