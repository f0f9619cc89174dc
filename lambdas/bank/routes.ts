import { noSuch } from '../../domain/api/given.ts';
import { viewOf } from '../../domain/api/schemas.ts';
import { comparable } from '../../domain/bank/acquirers.ts';
import { type bankRoutes, NO_BREAK, UNEXPLAINED } from '../../domain/bank/api.ts';
import { dayOfBreakId, explains, isBreak } from '../../domain/bank/days.ts';
import { readStatementFile } from '../../domain/bank/files/read.ts';
import { dayOfLineId, fitsText } from '../../domain/bank/lines.ts';
import { assignmentSchema, type BankStatement } from '../../domain/bank/records.ts';
import { sumOf } from '../../domain/bank/statement-file.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import { allows } from '../../domain/values/lists.ts';
import type { Handlers } from '../api/handler.ts';
import { answerPaged, pageAfter, wholeAnswer } from '../api/page.ts';
import { STATEMENTS_PREFIX } from '../aws/layout.ts';
import { writeAll } from '../aws/table.ts';
import { whatIsMissing } from '../book/read.ts';
import { bodyOf, download, json, problem } from '../http/answers.ts';
import { keepUpload } from './given.ts';
import { readBreaks, readDays } from './reconcile.ts';
import { planStatement } from './upload.ts';
import { breakPresenter, detailsOf, fitting, MOST_IN_DETAIL } from './view.ts';

const dayOf = (breakId: string) => ({ from: dayOfBreakId(breakId), to: dayOfBreakId(breakId) });

export const bankHandlers: Handlers<typeof bankRoutes> = {
  async 'POST /statements'(deps, { query: { reason, dryRun, ...given }, id, actor, request }) {
    const upload = { ...given, statementId: id, bytes: bodyOf(request), ...decisionBy({ id, actor }, reason) };
    const file = await readStatementFile(upload.bytes, dayInSaoPaulo(Date.parse(upload.at)));
    const plan = (others: BankStatement[]) => planStatement(deps, upload, file, others);
    return keepUpload(deps.bank.statements, { id, dryRun, columns: file.columns ?? null }, plan);
  },

  'GET /statements': async ({ bank }, { query }) => answerPaged(await bank.statements.all(), 'statementId', query),

  'GET /statements/{id}/file': async ({ bank, bucket }, { params }) =>
    download(await bucket.get(STATEMENTS_PREFIX + (await bank.statements.get(params.id)).sha256)),

  'POST /statements/{id}/void': async ({ bank }, { params, body, ...by }) =>
    json(200, await bank.statements.takeBack(params.id, decisionBy(by, body.reason))),

  async 'GET /bank/lines'(deps, { query, outOfTime }) {
    const [from, to] = [query.cursor ? dayOfLineId(query.cursor) : query.from, query.to];
    const lines = from && to && from > to ? [] : (await readDays(deps, { from, to }, outOfTime)).lines;
    const ofKind = lines.filter(({ kind }) => allows(query.kind, kind));
    return answerPaged(ofKind, 'lineId', query);
  },

  async 'POST /bank/assignments'(deps, { query, body, outOfTime, ...by }) {
    const [day, fits] = [body.lineId && dayOfLineId(body.lineId), fitsText(body)];
    const all = day || query.dryRun ? (await readDays(deps, { from: day, to: day }, outOfTime)).lines : [];
    const lines = all.filter(
      (line) => line.lineId === body.lineId || fits(comparable(line.description), line.cents > 0),
    );
    if (day && lines.length === 0) return problem(404, noSuch('line'));
    const totals = { count: lines.length, creditCents: sumOf(lines, 1), debitCents: sumOf(lines, -1) };
    if (query.dryRun) return json(200, { lines: lines.slice(-MOST_IN_DETAIL), ...totals });

    const kind = body.kind ?? (body.acquirer ? 'CARD' : body.merchant ? 'MERCHANT' : 'ASIDE');
    const made = { assignmentId: by.id, description: lines[0]?.description, ...decisionBy(by, body.reason) };
    const assignment = viewOf(assignmentSchema, { ...body, kind, ...made });
    await deps.bank.assignments.add(assignment);
    return json(201, assignment);
  },

  'GET /bank/assignments': async ({ bank }, { query }) =>
    answerPaged(await bank.assignments.all(), 'assignmentId', query),

  'POST /bank/assignments/{id}/void': async ({ bank }, { params, body, ...by }) =>
    json(200, await bank.assignments.takeBack(params.id, decisionBy(by, body.reason))),

  async 'GET /bank/days'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { days, checkedThrough } = await readDays(deps, query, outOfTime);
    const shown = days.map(({ day, bankCents, bookCents, state }) => ({ day, bankCents, bookCents, state }));
    return json(200, { ...pageAfter(shown, ({ day }) => day, query), checkedThrough, ...missing });
  },

  async 'GET /bank/breaks'(deps, { query, outOfTime }) {
    const missing = await whatIsMissing(deps);
    const { breaks, parties, checkedThrough } = await readBreaks(deps, query, outOfTime);
    const limit = fitting(pageAfter(breaks, ({ breakId }) => breakId, query).items);
    const page = pageAfter(breaks, ({ breakId }) => breakId, { ...query, limit });
    const items = page.items.map(await breakPresenter(deps.positions, page.items, parties));
    return wholeAnswer({ ...page, items, checkedThrough, ...missing });
  },

  async 'GET /bank/breaks/{id}'(deps, { params: { id }, outOfTime }) {
    const { breaks, urs, parties } = await readBreaks(deps, dayOf(id), outOfTime);
    const found = breaks.find(({ breakId }) => breakId === id);
    if (!found) return problem(404, NO_BREAK);
    const present = await breakPresenter(deps.positions, [found], parties);
    return wholeAnswer({ ...present(found), ...detailsOf(found, urs) });
  },

  async 'POST /bank/breaks/{id}/explain'(deps, { params: { id }, body, outOfTime, ...by }) {
    const { days } = await readDays(deps, dayOf(id), outOfTime);
    const kind = days[0]?.rows.find((row) => row.breakId === id && isBreak(row))?.kind;
    if (!kind) return problem(404, NO_BREAK);
    const explanation = { explanationId: by.id, breakId: id, kind, ...decisionBy(by, body.reason), voided: null };
    await deps.bank.explanations.add(explanation);
    return json(201, explanation);
  },

  async 'POST /bank/breaks/{id}/reopen'({ bank: { explanations } }, { params: { id }, body, ...by }) {
    const all = (await explanations.all()).filter((one) => explains(one, id));
    const reopened = await writeAll(all, (one) =>
      explanations.takeBack(one.explanationId, decisionBy(by, body.reason)),
    );
    const last = reopened.at(-1);
    return last ? json(200, last) : problem(404, UNEXPLAINED);
  },
};
