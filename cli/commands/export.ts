import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import type { OperatorClient } from '../../client/operator-client.ts';
import { gapsOf } from '../../client/reads.ts';
import { LINE_COLUMNS } from '../../domain/bank/columns.ts';
import type { BookUrView } from '../../domain/book/api.ts';
import { JOURNAL_COLUMNS, UR_COLUMNS } from '../../domain/book/columns.ts';
import { type Column, columnOf } from '../../domain/spreadsheets/columns.ts';
import { en } from '../../domain/words/formats.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { connectFor } from '../input/options.ts';
import { CODES } from '../output/codes.ts';
import { remark, warn } from '../output/print.ts';

type Payment = BookUrView['payments'][number] & { readonly contractId: string | null; readonly urId: string };

const PAYMENT_COLUMNS: Column<Payment>[] = [
  columnOf<Payment>('day'),
  columnOf<Payment>('contractId'),
  columnOf<Payment>('urId'),
  columnOf<Payment>({ field: 'amountCents', key: 'cents' }),
  { key: 'dayFrom', heading: 'Day from', kind: 'text', value: (one) => one.dayFrom },
];

/** A UR's id has one name in every file, for joins. */
const JOINABLE_UR_COLUMNS = UR_COLUMNS.map((one) => (one.key === 'id' ? { ...one, key: 'urId' } : one));

/** Gives each file's name and its number of rows. */
async function writeFiles(api: OperatorClient, folder: string) {
  const { parquetFile } = await import('../output/parquet.ts');
  const files = {
    urs: parquetFile(join(folder, 'urs'), JOINABLE_UR_COLUMNS),
    entries: parquetFile(join(folder, 'entries'), JOURNAL_COLUMNS),
    payments: parquetFile(join(folder, 'payments'), PAYMENT_COLUMNS),
    bank_lines: parquetFile(join(folder, 'bank_lines'), LINE_COLUMNS),
  };
  for await (const ur of api.each('/urs', { withEntries: true, sort: 'none' })) {
    files.urs.add(ur);
    for (const entry of ur.entries ?? []) files.entries.add(entry);
    for (const payment of ur.payments) files.payments.add({ ...payment, contractId: ur.contractId, urId: ur.id });
  }
  for await (const line of api.each('/bank/lines')) files.bank_lines.add(line);
  return Object.entries(files).map(([name, file]) => ({ name, rows: file.finish() }));
}

export const exportBook = new Command('export')
  .description('write the URs, entries, payments and bank lines as Parquet, for SQL')
  .argument('<folder>', 'an earlier export in it is replaced once the new one is whole')
  .action(async (folder: string, _options: object, command: Command) => {
    const { api } = await connectFor(command);
    const warnings = warningsOf(await gapsOf(api), CODES);
    const unfinished = await mkdir(folder, { recursive: true })
      .then(() => mkdtemp(join(folder, 'unfinished-')))
      .catch((cause) => Promise.reject(new Error(`${folder} cannot be written`, { cause })));
    try {
      const files = await writeFiles(api, unfinished);
      const pathOf = (name: string) => join(folder, `${name}.parquet`);
      // All the old files go first, so that none can be left beside a new one.
      for (const { name } of files) await rm(pathOf(name), { force: true });
      for (const { name } of files) await rename(join(unfinished, name), pathOf(name));
      for (const { name, rows } of files) remark(`Wrote ${pathOf(name)}, with ${en.counted(rows, 'row')}.`);
    } finally {
      await rm(unfinished, { recursive: true });
    }
    warn(warnings);
  });
