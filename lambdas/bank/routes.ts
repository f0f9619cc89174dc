import { comparable } from '../../domain/bank/acquirers.ts';
import { type bankRoutes, NO_ASSIGNMENT, NO_BREAK, NO_STATEMENT, UNEXPLAINED } from '../../domain/bank/api.ts';
import { type BookUr, lackOf } from '../../domain/bank/book-ur.ts';
import { dayOfBreakId, explains, isBreak } from '../../domain/bank/days.ts';
import { dayOfLineId, fitsText } from '../../domain/bank/lines.ts';
import { type Proposal, payableIn } from '../../domain/bank/proposals.ts';
import { sumOf } from '../../domain/bank/statement-file.ts';
import { daysBetween } from '../../domain/values/calendar.ts';
import { type Decision, decisionBy } from '../../domain/values/decision.ts';
import { allows, chunksWithin, notVoid } from '../../domain/values/lists.ts';
import type { Handlers } from '../api/handler.ts';
import { answerPaged, pageAfter, wholeAnswer } from '../api/page.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { whatIsMissing } from '../book/read.ts';
import { bodyOf, download, json, problem } from '../http/answers.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { type Days, readBook, readBreaks, readDays, readLines } from './reconcile.ts';
import { statementFileKey } from './store.ts';
import { upload } from './upload.ts';
import { presentBookUr, presentBreaks } from './view.ts';

const statementWith = async ({ bank }: RouteDeps, id: string) =>
  (await bank.records()).statements.find(({ statementId }) => statementId === id);

async function takeBack<Given extends { voided: Decision | null }>(
  { bank }: RouteDeps,
  id: string,
  given: Given | undefined,
  decision: Decision,
  unknown: string,
) {
  if (!given) return problem(404, unknown);
  await bank.void(id, decision);
  return json(200, { ...given, voided: given.voided ?? decision });
}

/** These bound the size of an answer. */
const [MOST_IN_DETAIL, MOST_PROPOSED_URS] = [1000, 4000];

const dayOf = (breakId: string) => ({ from: dayOfBreakId(breakId), to: dayOfBreakId(breakId) });

/** How many of these breaks fit in one answer, given the URs that their proposals name. */
function fitting<Break extends { proposals: readonly Proposal[] }>(breaks: readonly Break[]): number {
  const sizeOf = ({ proposals }: Break) => proposals.reduce((sum, { members }) => sum + members.length, 0);
  const [first = []] = chunksWithin(breaks, Infinity, MOST_PROPOSED_URS, sizeOf);
  return Math.max(1, first.length);
}

async function linesWithin(deps: RouteDeps, days: Days, outOfTime: OutOfTime) {
  const [records, { parties }] = await Promise.all([deps.bank.records(), readBook(deps, days.from, outOfTime)]);
  return readLines(deps, records, days, parties);
}

export const bankHandlers: Handlers<typeof bankRoutes> = {
  async 'POST /statements'(deps, { query: { reason, ...query }, id, actor, request }) {
    const { statement, columns, isNew } = await upload(deps, {
      ...query,
      statementId: id,
      ...decisionBy({ id, actor }, reason),
      bytes: bodyOf(request),
    });
    return isNew ? json(201, { ...statement, columns }) : json(200, { ...statement, columns });
  },

  'GET /statements': async ({ bank }, { query }) =>
    answerPaged((await bank.records()).statements, 'statementId', query),

  async 'GET /statements/{id}/file'(deps, { params: { id } }) {
    const statement = await statementWith(deps, id);
    return statement ? download(await deps.bucket.get(statementFileKey(statement.sha256))) : problem(404, NO_STATEMENT);
  },

  'POST /statements/{id}/void': async (deps, { params: { id }, body, ...by }) =>
    takeBack(deps, id, await statementWith(deps, id), decisionBy(by, body.reason), NO_STATEMENT),

  async 'GET /bank/lines'(deps, { query, outOfTime }) {
    const from = query.cursor ? dayOfLineId(query.cursor) : query.from;
    const lines = from && query.to && from > query.to ? [] : await linesWithin(deps, { from, to: query.to }, outOfTime);
    return answerPaged(
      lines.filter(({ kind }) => allows(query.kind, kind)),
      'lineId',
      query,
    );
  },

  async 'POST /bank/assignments'(deps, { query, body, outOfTime, ...by }) {
    const { lineId = null, contains = null, side = null, acquirer = null, merchant = null } = body;
    const day = lineId === null ? undefined : dayOfLineId(lineId);
    const fits = fitsText({ contains, side });
    const all = day || query.dryRun ? await linesWithin(deps, { from: day, to: day }, outOfTime) : [];
    const lines = all.filter((line) => line.lineId === lineId || fits(comparable(line.description), line.cents > 0));
    if (day && lines.length === 0) return problem(404, 'There is no such line.');
    if (query.dryRun)
      return json(200, {
        lines: lines.slice(-MOST_IN_DETAIL),
        count: lines.length,
        creditCents: sumOf(lines, 1),
        debitCents: sumOf(lines, -1),
      });

    const kind = body.kind ?? (acquirer ? 'CARD' : merchant ? 'MERCHANT' : 'ASIDE');
    const description = lines[0]?.description ?? null;
    const assignment = {
      assignmentId: by.id,
      lineId,
      contains,
      side,
      description,
      kind,
      acquirer,
      merchant,
      ...decisionBy(by, body.reason),
    } as const;
    await deps.bank.addAssignment(assignment);
    return json(201, { ...assignment, voided: null });
  },

  'GET /bank/assignments': async ({ bank }, { query }) =>
    answerPaged((await bank.records()).assignments, 'assignmentId', query),

  async 'POST /bank/assignments/{id}/void'(deps, { params: { id }, body, ...by }) {
    const assignment = (await deps.bank.records()).assignments.find(({ assignmentId }) => assignmentId === id);
    return takeBack(deps, id, assignment, decisionBy(by, body.reason), NO_ASSIGNMENT);
  },

  async 'GET /bank/days'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { days, checkedThrough } = await readDays(deps, query, outOfTime);
    const shown = days.map(({ day, bankCents, bookCents, state }) => ({ day, bankCents, bookCents, state }));
    return json(200, { ...pageAfter(shown, ({ day }) => day, query), checkedThrough, ...missing });
  },

  async 'GET /bank/breaks'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { breaks, checkedThrough, ...book } = await readBreaks(deps, query, outOfTime);
    const limit = fitting(pageAfter(breaks, ({ row }) => row.breakId, query).items);
    const { items, nextCursor } = pageAfter(breaks, ({ row }) => row.breakId, { ...query, limit });
    return wholeAnswer({
      items: await presentBreaks(deps.positions, items, book),
      nextCursor,
      checkedThrough,
      ...missing,
    });
  },

  async 'GET /bank/breaks/{id}'(deps, { params: { id }, outOfTime }) {
    const { breaks, urs, parties } = await readBreaks(deps, dayOf(id), outOfTime);
    const found = breaks.find(({ row }) => row.breakId === id);
    const [shown] = found ? await presentBreaks(deps.positions, [found], { urs, parties }) : [];
    if (!found || !shown) return problem(404, NO_BREAK);

    const { day, lines, payments } = found.row;
    const distanceOf = ({ ur }: { ur: BookUr }) =>
      ur.dueDay ? Math.abs(daysBetween(day, ur.dueDay)) : Number.MAX_VALUE;
    const unpaid = payableIn(
      found.row,
      urs.filter((ur) => lackOf(ur) > 0),
    ).sort((a, b) => distanceOf(a) - distanceOf(b));
    return wholeAnswer({
      ...shown,
      lines: lines.slice(0, MOST_IN_DETAIL),
      payments: payments
        .slice(0, MOST_IN_DETAIL)
        .map(({ ur, cents, dayFrom }) => ({ ...presentBookUr(ur), cents, dayFrom })),
      unpaid: unpaid.slice(0, MOST_IN_DETAIL).map(({ ur, cents }) => ({ ...presentBookUr(ur), cents })),
      isWhole: [lines, payments, unpaid].every(({ length }) => length <= MOST_IN_DETAIL),
    });
  },

  async 'POST /bank/breaks/{id}/explain'(deps, { params: { id }, body, outOfTime, ...by }) {
    const { days } = await readDays(deps, dayOf(id), outOfTime);
    const kind = days[0]?.rows.find((row) => row.breakId === id && isBreak(row))?.kind;
    if (!kind) return problem(404, NO_BREAK);
    const explanation = { explanationId: by.id, breakId: id, kind, ...decisionBy(by, body.reason) };
    await deps.bank.addExplanation(explanation);
    return json(201, { ...explanation, voided: null });
  },

  async 'POST /bank/breaks/{id}/reopen'(deps, { params: { id }, body, ...by }) {
    const all = (await deps.bank.records()).explanations.filter((one) => explains(one, id));
    const [decision, last] = [decisionBy(by, body.reason), all.pop()];
    for (const { explanationId } of notVoid(all)) await deps.bank.void(explanationId, decision);
    return takeBack(deps, last?.explanationId ?? '', last, decision, UNEXPLAINED);
  },
};
