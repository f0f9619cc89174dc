import type { Command } from 'commander';
import { ApiError, isPassing } from '../../client/operator-client.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { Subcommand } from '../command.ts';
import { connectFor } from '../input/options.ts';
import { day } from '../input/typed.ts';
import { linesOfColumns } from '../output/lists.ts';
import { columnLines, type MendOptions, takeFile } from '../output/preview.ts';
import { CODES, remark } from '../output/print.ts';
import { followAll } from '../output/records.ts';
import { commandForTarget } from '../stack/target.ts';

interface Options extends MendOptions {
  readonly on: string;
  readonly reason: string;
}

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
    .action(async (file: string, options: Options, command: Command) => {
      const { on, reason } = options;
      // The spreadsheet libraries would slow the start of every other command.
      const { readOpeningFile } = await import('../../domain/opening/file.ts');
      await takeFile(file, options, async (body) => {
        // It is read here too, since an answer has room for only so many bad rows.
        await readOpeningFile(body, on);
        const { api, name } = await connectFor(command);
        const preview = await api.dryRun('/imports/book', { on, reason, body });
        async function keep() {
          const { operationId, webhookIds } = await api.post('/imports/book', { on, reason, body }).catch((cause) => {
            if (cause instanceof ApiError && !isPassing(cause)) throw cause;
            throw new Error('A part of it may be stored, and it is safe to run this again', { cause });
          });
          const { records } = await followAll(api, [operationId], webhookIds, options);
          const undo = `${commandForTarget(command.optsWithGlobals())} undo ${operationId} --reason WHY`;
          if (webhookIds.length > preview.webhookIds.length) remark(`To take back what this added: ${undo}`);
          return { operationId, webhookIds, records };
        }
        const question = `Import this as the book at the end of ${on}, on ${name}?`;
        return { question, preview, intro: totalsLines(preview), keep };
      });
    });
