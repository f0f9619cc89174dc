import { UR_STATUSES, type UrStatus } from '../../domain/positions/statuses.ts';
import { urStatuses } from '../../domain/positions/words.ts';
import { plain } from '../../domain/tables/headings.ts';
import { readEach, refusal, tryEach } from '../../domain/tables/refusal.ts';
import type { Row } from '../../domain/tables/row.ts';
import { readTable } from '../../domain/tables/table.ts';
import { headingsOf } from '../../domain/words/words.ts';
import type { UrReport } from './send.ts';

// A CSV or xlsx of reports. One row for a UR gives all that it has received, and several give its payments.

/** The headings of our own lists of URs, so that one of those can be edited into reports. */
const COLUMNS = {
  contract: headingsOf('contractId', ...headingsOf('ownerId')),
  ur: headingsOf('urId', 'id'),
  status: headingsOf('status'),
  received: headingsOf('receivedCents'),
  day: headingsOf('day', 'Date', 'Data do pagamento', 'Paid on', 'Pago em'),
  payer: headingsOf('payer'),
  writtenOff: headingsOf('writtenOff'),
};

type Name = keyof typeof COLUMNS;

/** A cell may be empty, but its column is needed. Otherwise sums under an unknown heading would be read as none. */
const LAYOUT = { columns: COLUMNS, needed: ['contract', 'ur', 'status', 'received', 'day'] as Name[] };

const CHOICES = {
  payer: { yes: ['Cedente', 'Merchant'], no: ['Credenciadora', 'Acquirer'] },
  writtenOff: { yes: ['Sim', 'Yes', 'Verdadeiro', 'True'], no: ['Não', 'No', 'Falso', 'False'] },
};

const STATUSES = new Map(
  UR_STATUSES.flatMap((status) => [status, ...Object.values(urStatuses[status])].map((word) => [plain(word), status])),
);

const STATUS_NAMES = UR_STATUSES.map((status) => urStatuses[status].pt).join(', ');

type ReportRow = ReturnType<typeof readRow>;

/** The reports of the good rows, and the faults of the bad ones. It throws a `TableRefusal` if there is no table. */
export async function readReports(bytes: Uint8Array, today: string) {
  const { rows, columns } = await readTable(bytes, LAYOUT);
  if (rows.length === 0) throw refusal('NO_ROWS');
  const read = tryEach(rows, (row) => readRow(row, today));
  const byUr = Map.groupBy(read.values, ({ contractId, urId }) => JSON.stringify([contractId, urId]));
  const reports = tryEach([...byUr.values()] as [ReportRow, ...ReportRow[]][], reportOf);
  return { reports: reports.values, faults: [...read.faults, ...reports.faults], columns };
}

function readRow(row: Row<Name>, today: string) {
  const contractId = row.id('contract') ?? row.lacks('contract');
  const urId = row.id('ur') ?? row.lacks('ur');
  const status = STATUSES.get(plain(row.text('status') ?? row.lacks('status')));
  if (!status) throw row.refusal('UNKNOWN_STATUS', 'status', STATUS_NAMES);
  const [cents, day] = [row.cents('received'), row.day('day')];
  if (day && day > today) throw row.refusal('DAY_TO_COME', 'day');
  const payer = chosenIn(row, 'payer') && ('MERCHANT' as const);
  return { row, contractId, urId, status, cents, day, payer, writtenOff: chosenIn(row, 'writtenOff') };
}

/** Null for a no, and undefined for an empty cell. */
function chosenIn(row: Row<Name>, name: keyof typeof CHOICES): true | null | undefined {
  const [{ yes, no }, text] = [CHOICES[name], plain(row.text(name) ?? '')];
  if (yes.map(plain).includes(text)) return true;
  if (no.map(plain).includes(text)) return null;
  if (text === '') return undefined;
  throw row.refusal('UNKNOWN_WORD', name, [...yes, ...no].join(', '));
}

/** `row` is the first that names the UR. */
function reportOf(rowsOfUr: readonly [ReportRow, ...ReportRow[]]): { row: number; report: UrReport } {
  const [{ row, contractId, urId, status, cents, day, payer }] = rowsOfUr;
  const ofUr = { contractId, urId, status, writtenOff: rowsOfUr.some((one) => one.writtenOff) || undefined };
  if (rowsOfUr.length > 1) return { row: row.number, report: { ...ofUr, payments: paymentsOf(rowsOfUr, status) } };
  if (cents !== undefined && cents < 0) throw row.refusal('NEGATIVE', 'received');
  return { row: row.number, report: { ...ofUr, receivedCents: cents, on: day, payer: payer ?? undefined } };
}

function paymentsOf(rowsOfUr: readonly ReportRow[], statusOfUr: UrStatus) {
  const seen = new Set<string>();
  return readEach(rowsOfUr, ({ row, status, day, cents, payer }) => {
    if (status !== statusOfUr) throw row.refusal('OTHER_STATUS', 'status');
    if (!day || !cents) throw row.refusal('NOT_A_PAYMENT', day ? 'received' : 'day');
    if (seen.has(`${day} ${cents} ${Boolean(payer)}`)) throw row.refusal('REPEATED_PAYMENT', 'received');
    seen.add(`${day} ${cents} ${Boolean(payer)}`);
    return { day, cents, payer };
  });
}
