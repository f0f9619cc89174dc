import { stockBody } from '../../client/bank.ts';
import type { Got, Query } from '../../client/operator-client.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { DIFFERENCE_COLUMNS, STOCK_COLUMNS } from '../../domain/stock/columns.ts';
import { latestStock, STOCK_VALUES } from '../../domain/stock/stock.ts';
import { money } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { eachId, Subcommand } from '../command.ts';
import { day, each, simpleId } from '../input/typed.ts';
import { printColumns } from '../output/lists.ts';
import { columnLines, takeFile } from '../output/preview.ts';
import { CODES, print, warn } from '../output/print.ts';

const stockId = simpleId("a stock's id, as `stock list` shows it");

function tieText({ day, nominalCents, bookCents, differences }: Got<'/stocks/{id}'>): string {
  const sums = `At the end of ${day}, the custodian has ${money(nominalCents)} and the book ${money(bookCents)}.`;
  return `${sums} ${differences === 0 ? 'They tie.' : `They have ${en.counted(differences, 'difference')}.`}`;
}

const upload = () =>
  new Subcommand('upload', "take in the custodian's stock of a day, and say whether it ties; it moves no money")
    .argument('<file>', 'a CSV or an xlsx, or - for standard input')
    .option('--on <date>', 'its day, if the file has no reference date', day)
    .takesReason()
    .option('--dry-run', 'only say what was read')
    .answers(async ({ api }, file: string, { json, ...details }: Query) => {
      const known = await api.all('/stocks');
      const stock = await takeFile(file, async (bytes) =>
        api.post('/stocks', { ...details, body: await stockBody(bytes) }),
      );
      const duplicate = known.some(({ stockId }) => stockId === stock.stockId);
      printColumns(pick(STOCK_COLUMNS, ['day', 'rows', ...STOCK_VALUES]), [stock]);
      for (const line of columnLines(stock.columns)) print(line);
      if (duplicate) print(`It was uploaded before, as stock ${stock.stockId}.`);
      else print(details.dryRun ? 'Nothing was stored.' : `Stored as stock ${stock.stockId}.`);
      if (json || details.dryRun) return { ...stock, duplicate };
      const compared = await api.get('/stocks/{id}', { id: stock.stockId });
      print(tieText(compared));
      return warn(warningsOf(compared, CODES));
    });

const list = () =>
  new Subcommand('list', 'list the stocks, oldest first, with who gave each').lists(() => ({
    name: 'stocks',
    from: '/stocks',
    columns: STOCK_COLUMNS,
  }));

const differences = () =>
  new Subcommand('differences', 'list where the book and a stock differ, by merchant, acquirer and due day')
    .argument('[stock]', 'by default, that of the latest day', stockId)
    .lists(async (_, api, given) => {
      const id = given ?? latestStock(await api.all('/stocks'))?.stockId;
      if (!id) throw new Error('There is no stock yet. Give one to `stock upload`.');
      const answer = await api.list('/stocks/{id}/differences', { id });
      const [warnings, ending] = [warningsOf(answer, CODES), tieText(await api.get('/stocks/{id}', { id }))];
      return { from: () => [answer], filters: { stock: id }, columns: DIFFERENCE_COLUMNS, warnings, ending };
    });

const voidStock = () =>
  new Subcommand('void', 'take stocks back')
    .argument('<stock...>', 'as `stock list` shows it', each(stockId))
    .needsReason()
    .answers(eachId(({ api }, given) => api.post('/stocks/{id}/void', given), 'Voided'));

export const stock = () =>
  new Subcommand('stock', "lay the custodian's stock beside the book").has([upload, list, differences, voidStock]);
