import { hash } from 'node:crypto';
import { v7 } from 'uuid';
import type { Fund } from '../../domain/close/close.ts';
import { monthReading, type OpenUr, owedIn } from '../../domain/close/month-reading.ts';
import { contractAt } from '../../domain/positions/address.ts';
import { closeWarnings } from '../../domain/spreadsheets/close-summary.ts';
import { closeWorkbook } from '../../domain/spreadsheets/close-workbook.ts';
import { latestStock } from '../../domain/stock/stock.ts';
import { dayInSaoPaulo, monthBefore, overdueThrough } from '../../domain/values/calendar.ts';
import { notVoid } from '../../domain/values/lists.ts';
import { WORDS } from '../../domain/words/words.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { FORMAT } from '../aws/layout.ts';
import { pack } from '../aws/packing.ts';
import { type BankDeps, daysBeside } from '../bank/reconcile.ts';
import { forEachRow, whatIsMissing } from '../book/read.ts';
import { type DiscrepancyDeps, listDiscrepancies } from '../discrepancies/list.ts';
import type { StockStore } from '../stock/store.ts';
import { causeOf, type Telemetry } from '../telemetry/telemetry.ts';
import { type ChangesDeps, comparisonFor } from './changes.ts';
import { type Close, figuresKey, keptByMonth, workbookKey } from './store.ts';

interface CloserDeps extends ChangesDeps, BankDeps, DiscrepancyDeps {
  readonly telemetry: Telemetry;
  readonly stocks: StockStore;
  readonly service: string;
  readonly fund: Fund | undefined;
}

const DRAFT_LIFE_MS = 3_600_000;

/** Takes a close to DONE or FAILED. Its files are written first, so a close that is DONE is whole. */
export async function makeClose(deps: CloserDeps, closeId: string, outOfTime: OutOfTime): Promise<void> {
  const { closes, bucket, telemetry } = deps;
  const close = await closes.get(closeId);
  if (close?.status !== 'PENDING') return;
  try {
    const readAt = new Date().toISOString();
    const content = await readMonth(deps, close, readAt, outOfTime);
    const workbook = await (await closeWorkbook(content)).bytes();

    const files = { ...close, filesId: v7() };
    await bucket.put(workbookKey(files), workbook);
    if (!close.isDraft) await bucket.put(figuresKey(files), pack({ format: FORMAT, text: content.figures.keptText }));
    const { openingCents, closingCents, receivedCents } = content.figures.totals;
    const warningsIn = { pt: closeWarnings(content, WORDS.pt), en: closeWarnings(content, WORDS.en) };
    const warned = { warnings: warningsIn[close.language], warningsIn };
    const made = { readAt, sha256: hash('sha256', workbook), bytes: workbook.length, ...warned };
    // A close that began late may have been shown as FAILED meanwhile.
    if ((await closes.get(closeId))?.status !== 'PENDING') return;
    await closes.save({ ...files, status: 'DONE', openingCents, closingCents, receivedCents, ...made });
    telemetry.info('month closed', { closeId, month: close.month, isDraft: close.isDraft });
  } catch (error) {
    telemetry.error('a close failed', { closeId, cause: causeOf(error) });
    await closes.save({ ...close, status: 'FAILED', error: causeOf(error) });
  }
}

export async function deleteOldDrafts({ closes, bucket }: CloserDeps): Promise<void> {
  for (const draft of await closes.drafts()) {
    if (Date.now() < Date.parse(draft.at) + DRAFT_LIFE_MS) return;
    await bucket.delete(workbookKey(draft));
    await closes.deleteDraft(draft.closeId);
  }
}

async function readMonth(deps: CloserDeps, { month, language }: Close, madeAt: string, outOfTime: OutOfTime) {
  const gaps = await whatIsMissing(deps);
  const kept = keptByMonth(await deps.closes.kept());
  const previous = kept.get(monthBefore(month));
  const [reading, comparison] = [monthReading(month), previous && (await comparisonFor(deps, previous))];
  const stocks = notVoid(await deps.stocks.all());
  const stock = latestStock(stocks.filter(({ day }) => day.startsWith(month)));
  const besideStock = stock && (await deps.stocks.comparisonWith(stock));
  // It reads the whole table and no index, since what is kept must have all that was applied before it.
  await forEachRow(deps.book, {}, outOfTime, (contractId, row) => {
    reading.add(contractId, row);
    comparison?.offer(contractId, row);
    besideStock?.offer(row);
  });
  const figures = reading.result();

  const { lines, days } = await daysBeside(deps.bank, figures, figures.paid, figures.parties);
  const question = { month, lastOverdue: overdueThrough(dayInSaoPaulo(Date.now())) };
  return {
    figures,
    language,
    bridge: previous && comparison && { close: previous, changes: comparison.found() },
    replaces: kept.get(month),
    debits: lines.filter(({ cents, counts }) => cents < 0 && !counts),
    bankDays: days,
    discrepancies: await Array.fromAsync(listDiscrepancies(deps, question, 1000), ({ discrepancy }) => discrepancy),
    registeringCents: await owedWhileRegistering(deps, figures.open),
    stock: stock && besideStock && { ...stock, ...besideStock.result() },
    usesStocks: stocks.length > 0,
    gaps,
    fund: deps.fund,
    stack: deps.service,
    madeAt,
  };
}

async function owedWhileRegistering({ positions }: CloserDeps, open: readonly OpenUr[]): Promise<number> {
  const ids = new Set(open.map(({ contractId }) => contractId));
  const contracts = await positions.getMany(Array.from(ids, contractAt));
  const registering = new Set(contracts.flatMap((one) => (one.view.status === 'REGISTERING' ? one.address.id : [])));
  return owedIn(open.filter(({ contractId }) => registering.has(contractId))).owedCents;
}
