import { UR_STATUSES, type UrStatus } from '../../domain/positions/statuses.ts';
import { plain } from '../../domain/tables/headings.ts';
import { refusal } from '../../domain/tables/refusal.ts';
import type { Row } from '../../domain/tables/row.ts';
import { readEach, readTable, tryEach } from '../../domain/tables/table.ts';
import { fields } from '../../domain/words/book.ts';
import { urStatuses } from '../../domain/words/positions.ts';
import type { UrReport } from './send.ts';

// A CSV or xlsx of reports. One row for a UR gives all that it has received, and several give its payments.

/** The headings of our own lists of URs, so that one of those can be edited into reports. */
const COLUMNS = {
  contract: [...Object.values(fields.contract), ...Object.values(fields.ownerId), 'contractId', 'ownerId'],
  ur: [...Object.values(fields.urId), 'urId', 'id'],
  status: Object.values(fields.status),
  received: [...Object.values(fields.receivedCents), 'receivedCents'],
  day: [...Object.values(fields.day), 'Date', 'Data do pagamento', 'Paid on', 'Pago em'],
};

type Name = keyof typeof COLUMNS;

/** All are needed, though a cell may be empty: a sum under a heading that is not known must not pass for none. */
const LAYOUT = { columns: COLUMNS, needed: Object.keys(COLUMNS) as Name[] };

const STATUSES = new Map(
  UR_STATUSES.flatMap((status) => [status, ...Object.values(urStatuses[status])].map((word) => [plain(word), status])),
);

const FAULTS = {
  NO_REPORTS: 'There is no row under the headings.',
  UNKNOWN_STATUS: `It must be one of ${UR_STATUSES.map((status) => urStatuses[status].pt).join(', ')}, or the same in English.`,
  DAY_TO_COME: 'That day has not come yet.',
  OTHER_STATUS: 'An earlier row gives this UR another status. Give each of its rows the one that it has now.',
  NOT_A_PAYMENT: 'This UR has several rows, so each is a payment, and needs a day and an amount other than 0.',
  REPEATED_PAYMENT: 'An earlier row has the same payment. Delete one, or add them up if there were two.',
};

const fault = (code: keyof typeof FAULTS) => ({ code, cause: FAULTS[code] });

interface FileReport {
  /** The first that names its UR. */
  readonly row: number;
  readonly report: UrReport;
}

interface Line {
  readonly row: Row<Name>;
  readonly contractId: string;
  readonly urId: string;
  readonly status: UrStatus;
  readonly cents?: number;
  readonly day?: string;
}

/** The reports of the good rows, and the faults of the bad ones. It throws a `TableRefusal` if there is no table. */
export async function readReports(bytes: Uint8Array, today: string) {
  const { rows, columns } = await readTable(bytes, LAYOUT);
  if (rows.length === 0) throw refusal(fault('NO_REPORTS'));
  const lines = tryEach(rows, (row) => lineOf(row, today));
  const byUr = Map.groupBy(lines.values, ({ contractId, urId }) => JSON.stringify([contractId, urId]));
  const reports = tryEach([...byUr.values()] as [Line, ...Line[]][], reportOf);
  return { reports: reports.values, faults: [...lines.faults, ...reports.faults], columns };
}

function lineOf(row: Row<Name>, today: string): Line {
  const contractId = row.id('contract') ?? row.lacks('contract');
  const urId = row.id('ur') ?? row.lacks('ur');
  const status = STATUSES.get(plain(row.text('status') ?? row.lacks('status')));
  if (!status) throw row.refusal(fault('UNKNOWN_STATUS'), 'status');
  const [cents, day] = [row.cents('received'), row.day('day')];
  if (day && day > today) throw row.refusal(fault('DAY_TO_COME'), 'day');
  return { row, contractId, urId, status, cents, day };
}

function reportOf(lines: readonly [Line, ...Line[]]): FileReport {
  const [{ row, contractId, urId, status, cents, day }] = lines;
  if (lines.length > 1) {
    return { row: row.number, report: { contractId, urId, status, payments: paymentsOf(lines, status) } };
  }
  if (cents !== undefined && cents < 0) throw row.refusal('NEGATIVE', 'received');
  return { row: row.number, report: { contractId, urId, status, receivedCents: cents, on: day } };
}

function paymentsOf(lines: readonly Line[], statusOfUr: UrStatus) {
  const seen = new Set<string>();
  return readEach(lines, ({ row, status, day, cents }) => {
    if (status !== statusOfUr) throw row.refusal(fault('OTHER_STATUS'), 'status');
    if (!day || !cents) throw row.refusal(fault('NOT_A_PAYMENT'), day ? 'received' : 'day');
    if (seen.has(`${day} ${cents}`)) throw row.refusal(fault('REPEATED_PAYMENT'), 'received');
    seen.add(`${day} ${cents}`);
    return { day, cents };
  });
}
