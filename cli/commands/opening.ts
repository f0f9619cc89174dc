import { ApiError, isPassing } from '../../client/operator-client.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { Subcommand } from '../command.ts';
import type { Reasoned } from '../input/options.ts';
import { day } from '../input/typed.ts';
import { linesOfColumns } from '../output/lists.ts';
import { columnLines, isApproved, takeFile } from '../output/preview.ts';
import { CODES, remark } from '../output/print.ts';
import { followAll } from '../output/records.ts';

const MERCHANT_TABLE = columnsOf<OpeningPreviewView['merchants'][number]>(
  { field: 'merchant', value: (one) => one.merchant ?? '(none)' },
  { key: 'merchantName', heading: 'Name' },
  'urs',
  'owedCents',
);

function totalsLines(preview: OpeningPreviewView): string[] {
  const { merchants, urs, owedCents, contracts, passedOver, webhookIds, columns } = preview;
  const doubts = ['withoutAcquirer', 'withoutMerchant', 'overpaid'] as const;
  return [
    ...linesOfColumns(MERCHANT_TABLE, [...merchants, { merchant: 'Total', merchantName: null, urs, owedCents }]),
    `Contracts: ${contracts}. Imported already: ${webhookIds.length}. Rows passed over as settled or released: ${passedOver}.`,
    doubts.map((doubt) => `${CODES.openingDoubts[doubt]}: ${preview[doubt]}.`).join(' '),
    ...columnLines(columns),
  ];
}

export const importBook = () =>
  new Subcommand('import-book', "start from a fund's existing book: the URs that were open at the end of a day")
    .asksFirst()
    .argument('<file>', 'a CSV or xlsx with the columns Contract, UR, Due date and Amount')
    .requiredOption('--on <date>', 'the day at whose end the file was true', day)
    .takesReason("The fund's existing book")
    .answers(async ({ api, name, command }, file: string, options: Reasoned & { on: string }) => {
      const { on, reason } = options;
      // The spreadsheet libraries would slow the start of every other command.
      const { readOpeningFile } = await import('../../domain/opening/file.ts');
      // The file is read here too, since the API's answer has room for only so many bad rows.
      const body = await takeFile(file, (bytes) => readOpeningFile(bytes, on).then(() => bytes));
      const preview = await api.dryRun('/imports/book', { on, reason, body });
      const question = `Import this as the book at the end of ${on}, on ${name}?`;
      if (!(await isApproved(question, preview, options, totalsLines(preview)))) return preview;

      const { operationId, webhookIds } = await api.post('/imports/book', { on, reason, body }).catch((cause) => {
        if (cause instanceof ApiError && !isPassing(cause)) throw cause;
        throw new Error('A part of it may be stored, and it is safe to run this again', { cause });
      });
      const { records } = await followAll(api, [operationId], webhookIds, options);
      if (webhookIds.length > preview.webhookIds.length)
        remark(`To take back what this added: ${command} undo ${operationId} --reason WHY`);
      return { ...preview, operationId, webhookIds, records };
    });
