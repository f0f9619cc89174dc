import { ApiError, type Got, type Query } from '../../client/operator-client.ts';
import { stockBody } from '../../client/stock.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { DIFFERENCE_COLUMNS, STOCK_COLUMNS } from '../../domain/stock/columns.ts';
import { latestStock, STOCK_VALUES } from '../../domain/stock/stock.ts';
import { reais } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { forEachId, type Reasoned, Subcommand } from '../command.ts';
import { day, each, simpleId } from '../input/typed.ts';
import { printColumns } from '../output/lists.ts';
import { columnLines, readBodyFile, refuse } from '../output/preview.ts';
import { CODES, print, printJson, warn } from '../output/print.ts';

const stockId = simpleId("a stock's id, as `stock list` shows it");

function tieText({ day, nominalCents, bookCents, differences }: Got<'/stocks/{id}'>): string {
  const sums = `At the end of ${day}, the custodian has R$ ${reais(nominalCents)} and the book R$ ${reais(bookCents)}.`;
  return `${sums} ${differences === 0 ? 'They tie.' : `They have ${en.counted(differences, 'difference')}.`}`;
}

const upload = () =>
  new Subcommand('upload', "take in the custodian's stock of a day, and say whether it ties; it moves no money")
    .argument('<file>', 'a CSV or an xlsx, or - for standard input')
    .option('--on <date>', 'its day, if the file has no reference date', day)
    .takesReason()
    .option('--dry-run', 'only say what was read')
    .takesJson()
    .onStack(async ({ api }, file: string, { json, ...details }: Query) => {
      const stock = await stockBody(await readBodyFile(file))
        .then((body) => api.post('/stocks', { ...details, body }))
        .catch((error) =>
          error instanceof ApiError && error.faults.length > 0 ? refuse(file, error.faults) : Promise.reject(error),
        );
      if (json) return printJson(stock);
      printColumns(pick(STOCK_COLUMNS, [...(details.dryRun ? [] : ['stockId']), 'day', 'rows', ...STOCK_VALUES]), [
        stock,
      ]);
      for (const line of columnLines(stock.columns)) print(line);
      if (details.dryRun) return print('Nothing was stored.');
      const compared = await api.get('/stocks/{id}', { id: stock.stockId });
      print(tieText(compared));
      warn(warningsOf(compared, CODES));
    });

const list = () =>
  new Subcommand('list', 'list the stocks, oldest first, with who gave each').lists(() => ({
    name: 'stocks',
    from: '/stocks',
    columns: STOCK_COLUMNS,
  }));

const differences = (): Subcommand => {
  const command = new Subcommand(
    'differences',
    'list where the book and a stock differ, by merchant, acquirer and due day',
  );
  return command.argument('[stock]', 'by default, that of the latest day', stockId).lists(async (_, api) => {
    const id: string | undefined = command.processedArgs[0] ?? latestStock(await api.all('/stocks'))?.stockId;
    if (!id) throw new Error('There is no stock yet. Give one to `stock upload`.');
    const [stock, answer] = await Promise.all([
      api.get('/stocks/{id}', { id }),
      api.list('/stocks/{id}/differences', { id }),
    ]);
    return {
      from: () => [answer],
      filters: { stock: id },
      columns: DIFFERENCE_COLUMNS,
      warnings: warningsOf(answer, CODES),
      ending: tieText(stock),
    };
  });
};

const voidStock = () =>
  new Subcommand('void', 'take stocks back')
    .argument('<stock...>', 'as `stock list` shows it', each(stockId))
    .needsReason()
    .takesJson()
    .onStack(({ api }, ids: string[], options: Reasoned) =>
      forEachId(ids, options, async (id, body) => [await api.post('/stocks/{id}/void', { id, body }), `Voided ${id}.`]),
    );

export const stock = () =>
  new Subcommand('stock', "lay the custodian's stock beside the book").hasGroups({
    'Commands:': [upload, list, differences, voidStock],
  });
