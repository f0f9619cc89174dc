import { Command } from 'commander';
import { checkFileSize, statementFileName } from '../../../client/bank.ts';
import { ApiError, type OperatorClient, type Query } from '../../../client/operator-client.ts';
import type { StatementView } from '../../../domain/bank/api.ts';
import { en } from '../../../domain/words/formats.ts';
import { warningsOf } from '../../../domain/words/warnings.ts';
import { connectFor, jsonOption, reasonOption } from '../../input/options.ts';
import { readBodyFile } from '../../input/streams.ts';
import { day, senderId } from '../../input/typed.ts';
import { printDayStates, statementText } from '../../output/bank.ts';
import { CODES } from '../../output/codes.ts';
import { save } from '../../output/lists.ts';
import { columnLines } from '../../output/preview.ts';
import { type Format, print, printJson, remark, warn } from '../../output/print.ts';

interface Options extends Format {
  readonly account?: string;
  readonly from?: string;
  readonly to?: string;
  readonly reason?: string;
  readonly dryRun?: boolean;
}

/** A file that is refused is named with its causes, and does not stop the rest. */
async function uploadOne(api: OperatorClient, file: string, bytes: Buffer<ArrayBuffer>, details: Query) {
  try {
    checkFileSize(bytes.length);
    return await api.post('/statements', { ...details, body: bytes });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    for (const line of error.message.split('\n')) remark(`${file}: ${line.replace('Give account', 'Give --account')}`);
    remark(`error: ${file} was refused, and nothing of it was stored.`);
    process.exitCode = 1;
    return undefined;
  }
}

function outcomeText({ statementId, newLines }: StatementView, isKnown: boolean, { dryRun }: Options): string {
  if (isKnown) return `It was uploaded before, as statement ${statementId}.`;
  const news = en.counted(newLines, 'new line');
  return dryRun ? `It would add ${news}. Nothing was stored.` : `Stored as statement ${statementId}, with ${news}.`;
}

export const upload = new Command('upload')
  .description("take in the bank's files, and say which days tie; it moves no money")
  .argument('<file...>', 'OFX, CNAB 240, CSV or xlsx, or - for standard input')
  .option('--account <name>', 'a name of your choice; needed once there are several accounts')
  .option('--from <date>', 'the first day that it covers (default: what the file says)', day)
  .option('--to <date>', 'the last day that it covers', day)
  .addOption(reasonOption())
  .option('--dry-run', 'only say what was read')
  .addOption(jsonOption())
  .action(async (files: string[], options: Options, command: Command) => {
    const { json, ...details } = options;
    const contents = await Promise.all(files.map(async (file) => ({ file, bytes: await readBodyFile(file) })));
    const { api } = await connectFor(command);
    const known = new Set((await api.all('/statements')).map(({ statementId }) => statementId));
    const read: (StatementView & { file: string; duplicate: boolean })[] = [];
    for (const { file, bytes } of contents) {
      const statement = await uploadOne(api, file, bytes, details);
      if (!statement) continue;
      const duplicate = known.has(statement.statementId);
      known.add(statement.statementId);
      read.push({ file, ...statement, duplicate });
      if (json) continue;
      print(`${file}: ${statementText(statement)}`);
      for (const line of columnLines(statement.columns)) print(`  ${line}`);
      print(`  ${outcomeText(statement, duplicate, options)}`);
    }
    if (json) return printJson(read);
    if (options.dryRun || read.length === 0) return;

    const answer = await api.list('/bank/days');
    printDayStates(answer.items, ({ day }) => read.some(({ from, to }) => from && to && from <= day && day <= to));
    warn(warningsOf(answer, CODES));
  });

export const download = new Command('download')
  .description("save a statement's file as it was uploaded")
  .argument('<statement>', 'as `bank statements` lists it', senderId)
  .argument('[file]', 'where to write it (default: named after its id)')
  .action(async (id: string, file: string | undefined, _options: object, command: Command) => {
    const { api } = await connectFor(command);
    const statement = (await api.all('/statements')).find(({ statementId }) => statementId === id);
    if (!statement) throw new Error('There is no such statement.');
    await save(file ?? statementFileName(statement), new Blob([await api.bytes('/statements/{id}/file', { id })]));
  });
