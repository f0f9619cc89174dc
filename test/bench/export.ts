// The peak memory of the command line while it exports a book of 100,000 URs, and closes its last month.
import { deepEqual } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { streamXlsxRows } from 'hucre/xlsx';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, run, scratchFolder } from '../support/processes.ts';
import { report } from './figures.ts';

const CONTRACTS = 1000;
const MOST_MB = 500;
const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

const local = await startLocal();
const scratch = scratchFolder();
const file = join(scratch.path, 'urs.xlsx');

/** The cents in a column of one sheet of the file. */
async function centsIn(sheet, heading) {
  const rows = await Array.fromAsync(streamXlsxRows(readFileSync(file), { sheet }), ({ values }) => values);
  const column = rows[0].indexOf(heading);
  return rows.slice(1).map((row) => Math.round(row[column] * 100));
}

const sum = (cents) => cents.reduce((total, one) => total + one, 0);

/** Runs a command, and reports its memory. Returns what it printed. */
async function measured(name, ...words) {
  const started = performance.now();
  const { code, stdout, stderr } = await run(process.execPath, [
    '--import',
    REPORT_PEAK,
    CLI,
    '--url',
    local.url,
    ...words,
  ]);
  if (code !== 0) throw new Error(stderr);
  const peakMb = Number(/peak (\d+)/.exec(stderr)[1]) / 1024;
  const figure = `${peakMb.toFixed(0)} MB at its peak, in ${((performance.now() - started) / 1000).toFixed(0)} s`;
  report(name, figure, `under ${MOST_MB} MB`, peakMb < MOST_MB);
  return stdout;
}

try {
  const today = dayInSaoPaulo(Date.now());
  const table = outputAt(local.outputs, OUTPUTS.table);
  const truth = await fillBook(localClientConfig(local.awsEndpoint), table, { contracts: CONTRACTS, today });
  const book = `${truth.urs.toLocaleString('en')} URs`;
  const addsUp = (received) => deepEqual([received.length, sum(received)], [truth.urs, truth.receivedCents]);

  await measured(`Export of ${book} as xlsx`, 'urs', '--xlsx', file);
  addsUp(await centsIn('URs', 'Received (R$)'));

  const [heading, ...rows] = (await measured(`Export of ${book} as CSV`, 'urs', '--csv')).trim().split('\n');
  const column = heading.split(',').indexOf('receivedCents');
  addsUp(rows.map((row) => Number(row.split(',')[column])));

  const lastDay = addDays(`${today.slice(0, 7)}-01`, -1);
  await measured(`Close of a month of ${book}`, 'close', lastDay.slice(0, 7), '--language', 'en', '--xlsx', file);
  const [open, entries] = [await centsIn('Open URs', 'Owed (R$)'), await centsIn('Entries', 'Received (R$)')];
  const { totals } = await local.api.rollForward({ from: `${lastDay.slice(0, 7)}-01`, to: lastDay });
  deepEqual([sum(open), sum(entries)], [totals.closingCents, totals.receivedCents]);
  console.log(
    `  It has ${open.length.toLocaleString('en')} open URs and ${entries.length.toLocaleString('en')} entries.`,
  );
} finally {
  await local.stop();
  scratch.remove();
}
