import { Option } from 'commander';
import { positionAt } from '../../client/reads.ts';
import { type Report, sendReports, tryReports } from '../../client/reports/send.ts';
import { type Address, addressAt, pathOf } from '../../domain/positions/address.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { en } from '../../domain/words/formats.ts';
import { Subcommand } from '../command.ts';
import { type Reasoned, resourceOf } from '../input/options.ts';
import { amount, day, each, oneOf, payer, payment, senderId } from '../input/typed.ts';
import { columnLines, isApproved, refuse, takeFile } from '../output/preview.ts';
import { followAll, followOne } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';

/** `payments` is false with `--no-payments`. */
type ReportOptions = Reasoned &
  Partial<Pick<Report, 'status' | 'on' | 'payer' | 'writtenOff'>> & {
    received?: number;
    payment?: Report['payments'];
    payments: boolean;
    file?: string;
  };

function urAt(contract = '', ur?: string): Address {
  if (ur !== undefined) return { ...resourceOf('contract', contract), urId: senderId(ur) };
  if (/^contracts\/[^/]+\/urs\/[^/]+$/.test(contract.trim())) return addressAt(contract.trim());
  throw new Error("Give a contract's id and a UR's, or a subject such as contracts/c1/urs/u1, or --file.");
}

async function reportOne({ api, name }: Connection, ur: Address, options: ReportOptions) {
  const { status, received: receivedCents, on, payer, writtenOff, reason } = options;
  const payments = options.payments ? options.payment : [];
  if (!status) throw new Error(`Give --status, as one of ${UR_STATUSES.join(', ')}.`);
  const { revision } = await positionAt(api, ur);
  const body = { status, receivedCents, on, payments, payer, writtenOff, revision, reason };
  const [path, request] = ['/contracts/{id}/urs/{urId}/report', { id: ur.id, urId: ur.urId ?? '', body }] as const;
  const preview = await api.dryRun(path, request);
  if (!(await isApproved(`Report this on ${name}?`, preview, options))) return preview;
  return { ...(await followOne(api, pathOf(ur), await api.post(path, request), options)), ...preview };
}

async function reportFile({ api, name }: Connection, file: string, options: Reasoned) {
  // The spreadsheet libraries would slow the start of every other command.
  const { readReports } = await import('../../client/reports/file.ts');
  const { reports, faults, columns } = await takeFile(file, (bytes) => readReports(bytes, dayInSaoPaulo(Date.now())));
  const [said, rows] = [reports.map(({ report }) => report), reports.map(({ row }) => row)];
  const { seen, refused, ...preview } = await tryReports(api, said, options.reason);
  const badRows = [...refused].map(([at, cause]) => ({ row: rows[at] ?? 0, message: `Row ${rows[at]}: ${cause}` }));
  if (faults.length + badRows.length > 0) refuse(file, [...faults, ...badRows]);

  const question = `Report on ${en.counted(seen.length, 'UR')} on ${name}?`;
  if (!(await isApproved(question, preview, options, columnLines(columns)))) return { ...preview, columns };
  const { operationIds, webhookIds } = await sendReports(api, seen, options.reason);
  const { records } = await followAll(api, operationIds, webhookIds, options);
  return { ...preview, columns, operationIds, reports: records.map((record, at) => ({ row: rows[at], ...record })) };
}

const OF_A_SUM = ['received', 'payer'];
const OF_ONE_UR = [...OF_A_SUM, 'status', 'on', 'payment', 'payments', 'writtenOff'];
const FILE = 'a CSV or xlsx with the columns Contract, UR, Status, Received and Day, and perhaps Payer and Written off';

export const report = () =>
  new Subcommand('report', 'record what you learnt about URs from VeFlow or the bank; it outranks all that came before')
    .asksFirst()
    .argument('[contract]', "the contract's id, or the UR's whole subject as `discrepancies` lists it")
    .argument('[ur]', "the UR's id")
    .option('--status <status>', UR_STATUSES.join(', '), oneOf(UR_STATUSES))
    .option('--received <reais>', 'its whole sum so far, such as 1.200,03 (default: its amount, if settled)', amount)
    .option('--on <date>', 'the day of the change (default: today), or else the true day of its last payment', day)
    .option('--payer <merchant>', 'the new payment is a buy-back, or makes up what it was short', payer)
    .option('--written-off', 'with --status cancelled: what it lacks is lost')
    .addOption(
      new Option('--payment <day=reais[=merchant]>', 'repeated for each payment; together they replace all that it has')
        .argParser(each(payment))
        .conflicts(OF_A_SUM),
    )
    .addOption(new Option('--no-payments', 'take out all payments, as never made').conflicts([...OF_A_SUM, 'payment']))
    .addOption(new Option('--file <file>', FILE).conflicts(OF_ONE_UR))
    .needsReason()
    .answers(async (stack, contract: string | undefined, urId: string | undefined, options: ReportOptions) => {
      if (options.file === undefined) return reportOne(stack, urAt(contract, urId), options);
      if (contract !== undefined) throw new Error('With --file, the rows name the URs.');
      return reportFile(stack, options.file, options);
    });
