import { NO_STOCK, type StockView, type stockRoutes } from '../../domain/stock/api.ts';
import { stockComparison } from '../../domain/stock/differences.ts';
import { readStockFile } from '../../domain/stock/file.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { decisionBy } from '../../domain/values/decision.ts';
import { notVoid } from '../../domain/values/lists.ts';
import type { Handlers } from '../api/handler.ts';
import { answerPaged, pageAfter } from '../api/page.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { forEachRow, whatIsMissing } from '../book/read.ts';
import { bodyOf, download, json } from '../http/answers.ts';
import { Refusal } from '../http/refusal.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { stockFileKey } from './store.ts';

async function stockWith({ stocks }: RouteDeps, id: string): Promise<StockView> {
  const stock = (await stocks.all()).find(({ stockId }) => stockId === id);
  if (!stock) throw new Refusal(404, NO_STOCK);
  return stock;
}

/** Differences are worked out when they are read, so they follow each correction of the book. */
async function compared(deps: RouteDeps, stock: StockView, outOfTime: OutOfTime) {
  const missing = await whatIsMissing(deps);
  const comparison = stockComparison(stock.day, await deps.stocks.sumsOf(stock));
  await forEachRow(deps.book, { liveSince: stock.day }, outOfTime, (_, row) => comparison.offer(row));
  const { bookCents, differences } = comparison.result();
  return { differences, totals: { bookCents, differences: differences.length, ...missing } };
}

export const stockHandlers: Handlers<typeof stockRoutes> = {
  async 'POST /stocks'({ stocks }, { query, request, ...by }) {
    const bytes = bodyOf(request);
    const file = await readStockFile(bytes, query.on, dayInSaoPaulo(Date.now()));
    const { day, rows, totals, sha256, columns } = file;
    const same = (await stocks.all()).filter((one) => one.sha256 === sha256 && one.day === day);
    // A retry under a key gets its own stock, even if that has been taken back.
    const known = same.find(({ stockId }) => stockId === by.id) ?? notVoid(same)[0];
    const stock = known ?? {
      stockId: by.id,
      day,
      rows,
      ...totals,
      sha256,
      ...decisionBy(by, query.reason),
      voided: null,
    };
    if (query.dryRun || stock.stockId !== by.id) return json(200, { ...stock, columns });
    if (!known) await stocks.add(stock, bytes, file);
    return json(201, { ...stock, columns });
  },

  'GET /stocks': async ({ stocks }, { query }) => answerPaged(await stocks.all(), 'stockId', query),

  async 'GET /stocks/{id}'(deps, { params, outOfTime }) {
    const stock = await stockWith(deps, params.id);
    return json(200, { ...stock, ...(await compared(deps, stock, outOfTime)).totals });
  },

  async 'GET /stocks/{id}/differences'(deps, { params, query, outOfTime }) {
    const { differences, totals } = await compared(deps, await stockWith(deps, params.id), outOfTime);
    return json(200, { ...pageAfter(differences, ({ differenceId }) => differenceId, query), ...totals });
  },

  'GET /stocks/{id}/file': async (deps, { params }) =>
    download(await deps.bucket.get(stockFileKey(await stockWith(deps, params.id)))),

  async 'POST /stocks/{id}/void'(deps, { params, body, ...by }) {
    const [stock, decision] = [await stockWith(deps, params.id), decisionBy(by, body.reason)];
    await deps.stocks.void(stock.stockId, decision);
    return json(200, { ...stock, voided: stock.voided ?? decision });
  },
};
