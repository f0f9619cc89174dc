import type { Command } from 'commander';
import { sendVoids, tryVoids } from '../../client/opening.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { en } from '../../domain/words/formats.ts';
import { Subcommand } from '../command.ts';
import { connectFor } from '../input/options.ts';
import { day } from '../input/typed.ts';
import { linesOfColumns } from '../output/lists.ts';
import { columnLines, type MendOptions, takeFile } from '../output/preview.ts';
import { CODES, remark } from '../output/print.ts';
import { followAll } from '../output/records.ts';
import { type Connection, commandForTarget, shellWord } from '../stack/target.ts';

interface Options extends MendOptions {
  readonly on: string;
  readonly reason: string;
  readonly void?: true;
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

function takingIn({ api, name }: Connection, body: Buffer<ArrayBuffer>, preview: OpeningPreviewView, options: Options) {
  const { on, reason } = options;
  async function keep() {
    const { webhookIds } = await api.post('/imports/book', { on, reason, body }).catch((cause) => {
      throw new Error('A part of it may be stored, and it is safe to run this again', { cause });
    });
    return { webhookIds, records: await followAll(api, webhookIds, options) };
  }
  return {
    question: `Import this as the book at the end of ${on}, on ${name}?`,
    preview,
    intro: totalsLines(preview),
    keep,
  };
}

async function takingBack({ api, name }: Connection, { webhookIds, contracts }: OpeningPreviewView, options: Options) {
  const { on, reason } = options;
  if (webhookIds.length === 0)
    throw new Error(`Nothing of this file stands as imported for ${on}. See \`list --action-type OPEN_BOOK\`.`);
  const preview = { webhookIds, ...(await tryVoids(api, webhookIds, reason)) };
  const intro = [`Of the file's ${en.counted(contracts, 'contract')}, this takes back ${webhookIds.length}.`];
  async function keep() {
    await sendVoids(api, webhookIds, reason).catch((cause) => {
      throw new Error('A part of it may be void. Run this again for the rest', { cause });
    });
    return { records: await followAll(api, webhookIds, options) };
  }
  return { question: `Take this back on ${name}?`, preview, intro, keep };
}

export const importBook = () =>
  new Subcommand('import-book', "start from a fund's existing book: the URs that were open at the end of a day")
    .asksFirst(900)
    .argument('<file>', 'a CSV or xlsx with the columns Contract, UR, Due date and Amount')
    .requiredOption('--on <date>', 'the day at whose end the file was true', day)
    .takesReason("The fund's existing book")
    .option('--void', 'take back all that the same file and day imported')
    .action(async (file: string, options: Options, command: Command) => {
      if (options.void && command.getOptionValueSource('reason') === 'default')
        throw new Error('--void needs --reason.');
      // The spreadsheet libraries would slow the start of every other command.
      const { readOpeningFile } = await import('../../domain/opening/file.ts');
      await takeFile(file, options, async (body) => {
        // It is read here too, since an answer has room for only so many bad rows.
        await readOpeningFile(body, options.on);
        const stack = await connectFor(command);
        const preview = await stack.api.dryRun('/imports/book', { on: options.on, reason: 'A preview', body });
        return options.void ? takingBack(stack, preview, options) : takingIn(stack, body, preview, options);
      });
      if (options.void || options.dryRun) return;
      const again = `${commandForTarget(command.optsWithGlobals())} import-book ${shellWord(file)} --on ${options.on}`;
      remark(`Keep the file as it is. To take it all back: ${again} --void --reason WHY`);
    });
