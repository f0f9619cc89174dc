import type { stockRoutes } from '../../domain/stock/api.ts';
import { readStockFile } from '../../domain/stock/file.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import type { Handlers } from '../api/handler.ts';
import { answerPaged, pageAfter } from '../api/page.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { keepUpload } from '../bank/given.ts';
import { forEachRow, whatIsMissing } from '../book/read.ts';
import { bodyOf, download, json } from '../http/answers.ts';
import type { RouteDeps } from '../wiring/stores.ts';

async function compared(deps: RouteDeps, id: string, outOfTime: OutOfTime) {
  const stock = await deps.stocks.get(id);
  const [missing, comparison] = await Promise.all([whatIsMissing(deps), deps.stocks.comparisonWith(stock)]);
  await forEachRow(deps.book, { liveSince: stock.day }, outOfTime, (_, row) => comparison.offer(row));
  const { bookCents, differences } = comparison.result();
  return { stock, differences, totals: { bookCents, differences: differences.length, ...missing } };
}

export const stockHandlers: Handlers<typeof stockRoutes> = {
  async 'POST /stocks'({ stocks }, { query: { on, reason, dryRun }, request, id, actor }) {
    const bytes = bodyOf(request);
    const { day, rows, totals, sha256, columns, ...sums } = await readStockFile(bytes, on, dayInSaoPaulo(Date.now()));
    const record = { stockId: id, day, rows, ...totals, sha256, ...decisionBy({ id, actor }, reason), voided: null };
    return keepUpload(stocks, { id, dryRun, columns }, async (others) => {
      const known = others.find((one) => one.sha256 === sha256 && one.day === day);
      return known ? { record: known } : { record, writeContent: () => stocks.addFile(id, bytes, sums) };
    });
  },

  'GET /stocks': async ({ stocks }, { query }) => answerPaged(await stocks.all(), 'stockId', query),

  'GET /stocks/{id}/file': async ({ stocks }, { params }) => download(await stocks.fileOf(await stocks.get(params.id))),

  'POST /stocks/{id}/void': async ({ stocks }, { params, body, ...by }) =>
    json(200, await stocks.takeBack(params.id, decisionBy(by, body.reason))),

  async 'GET /stocks/{id}'(deps, { params, outOfTime }) {
    const { stock, totals } = await compared(deps, params.id, outOfTime);
    return json(200, { ...stock, ...totals });
  },

  async 'GET /stocks/{id}/differences'(deps, { params, query, outOfTime }) {
    const { differences, totals } = await compared(deps, params.id, outOfTime);
    return json(200, { ...pageAfter(differences, ({ differenceId }) => differenceId, query), ...totals });
  },
};
