import { type Command, Option } from 'commander';
import { positionAt } from '../../client/reads.ts';
import { type Report, sendReports, tryReports } from '../../client/reports/send.ts';
import { type Address, addressAt, pathOf } from '../../domain/positions/address.ts';
import { UR_STATUSES, type UrStatus } from '../../domain/positions/statuses.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { en } from '../../domain/words/formats.ts';
import { Subcommand } from '../command.ts';
import { connectFor, resourceOf } from '../input/options.ts';
import { amount, day, each, oneOf, payer, payment, senderId } from '../input/typed.ts';
import { columnLines, isApproved, type MendOptions, refuse, takeFile } from '../output/preview.ts';
import { printJson } from '../output/print.ts';
import { followAll, followOne } from '../output/records.ts';

interface Options extends MendOptions {
  readonly reason: string;
  readonly status?: UrStatus;
  readonly received?: number;
  readonly on?: string;
  readonly payer?: 'MERCHANT';
  readonly writtenOff?: true;
  readonly payment?: Report['payments'];
  /** False with `--no-payments`. */
  readonly payments: boolean;
  readonly file?: string;
}

function urAt(contract = '', ur?: string): Address {
  if (ur !== undefined) return { ...resourceOf('contract', contract), urId: senderId(ur) };
  if (/^contracts\/[^/]+\/urs\/[^/]+$/.test(contract.trim())) return addressAt(contract.trim());
  throw new Error("Give a contract's id and a UR's, or a subject such as contracts/c1/urs/u1, or --file.");
}

async function reportOne(ur: Address, options: Options, command: Command) {
  const { status, received: receivedCents, on, payer, writtenOff, reason } = options;
  const payments = options.payments ? options.payment : [];
  if (!status) throw new Error(`Give --status, as one of ${UR_STATUSES.join(', ')}.`);
  const { api, name } = await connectFor(command);
  const { revision } = await positionAt(api, ur);
  const path = '/contracts/{id}/urs/{urId}/report';
  const request = {
    id: ur.id,
    urId: ur.urId ?? '',
    body: { status, receivedCents, on, payments, payer, writtenOff, revision, reason },
  };
  const preview = await api.dryRun(path, request);
  const isGoing = await isApproved(`Report this on ${name}?`, preview, options);
  const result = isGoing && (await followOne(api, pathOf(ur), await api.post(path, request), options));
  if (options.json) printJson({ ...result, ...preview });
}

const reportFile = (file: string, options: Options, command: Command) =>
  takeFile(file, options, async (bytes) => {
    // The spreadsheet libraries would slow the start of every other command.
    const { readReports } = await import('../../client/reports/file.ts');
    const { reports: rows, faults, columns } = await readReports(bytes, dayInSaoPaulo(Date.now()));
    const { api, name } = await connectFor(command);
    const said = rows.map(({ report }) => report);
    const { seen, refused, ...preview } = await tryReports(api, said, options.reason);

    const badRows = [...refused].map(([at, cause]) => ({
      row: rows[at]?.row ?? 0,
      message: `Row ${rows[at]?.row}: ${cause}`,
    }));
    if (faults.length + badRows.length > 0) refuse(file, [...faults, ...badRows]);
    async function keep() {
      const { operationIds, webhookIds } = await sendReports(api, seen, options.reason);
      const { records } = await followAll(api, operationIds, webhookIds, options);
      return { operationIds, reports: records.map((record, place) => ({ row: rows[place]?.row, ...record })) };
    }
    const question = `Report on ${en.counted(seen.length, 'UR')} on ${name}?`;
    return { question, preview: { ...preview, columns }, intro: columnLines(columns), keep };
  });

const OF_ONE_UR = ['status', 'received', 'on', 'payment', 'payments', 'payer', 'writtenOff'];

export const report = () =>
  new Subcommand('report', 'record what you learnt about URs from VeFlow or the bank; it outranks all that came before')
    .asksFirst()
    .argument('[contract]', "the contract's id, or the UR's whole subject as `discrepancies` lists it")
    .argument('[ur]', "the UR's id")
    .option('--status <status>', UR_STATUSES.join(', '), oneOf(UR_STATUSES))
    .option(
      '--received <reais>',
      'all that it has received, such as 1.200,03 (default: its amount, if settled)',
      amount,
    )
    .option('--on <date>', 'the day of the change (default: today), or else the true day of its last payment', day)
    .option('--payer <merchant>', 'the new payment is a buy-back, or makes up what it was short', payer)
    .option('--written-off', 'with --status cancelled: what it lacks is lost')
    .addOption(
      new Option('--payment <day=reais[=merchant]>', 'repeated for each payment; together they replace all that it has')
        .argParser(each(payment))
        .conflicts(['received', 'payer']),
    )
    .addOption(
      new Option('--no-payments', 'take out all its payments, as never made').conflicts([
        'received',
        'payer',
        'payment',
      ]),
    )
    .addOption(
      new Option(
        '--file <file>',
        'a CSV or xlsx with the columns Contract, UR, Status, Received and Day, and perhaps Payer and Written off',
      ).conflicts(OF_ONE_UR),
    )
    .needsReason()
    .action(async (contract: string | undefined, urId: string | undefined, options: Options, command: Command) => {
      if (options.file === undefined) return reportOne(urAt(contract, urId), options, command);
      if (contract !== undefined) throw new Error('With --file, the rows name the URs.');
      return reportFile(options.file, options, command);
    });
