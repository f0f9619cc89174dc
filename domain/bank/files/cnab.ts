import { readEach, refusal, type TableFaultCode } from '../../tables/refusal.ts';
import { addDays } from '../../values/calendar.ts';
import { statedDate } from '../../values/instant.ts';
import { LIMITS } from '../../values/invalid-payload.ts';
import { accountNumberOf, descriptionOf, isBalance, type Side, type StatementFile, sumOf } from '../statement-file.ts';

// FEBRABAN's CNAB 240: a header, batches and a trailer. A batch is a header, records of segment E and a trailer.

export const isCnab = (start: string): boolean => /^\s*\d{3}00000 {9}/.test(start);

const WIDTH = 240;

/** The first and last position of each field, from 1. */
const FIELDS = {
  type: [8, 8],
  segment: [14, 14],
  /** Itaú writes 5 here for an entry that is only scheduled. */
  timing: [15, 15],
  recordCount: [24, 29],
  branch: [53, 57],
  account: [59, 70],
  /** Itaú leaves the first of the two blank. */
  checkDigits: [71, 72],
  madeOn: [144, 151],
  /** That of a line, or of the balance with which a batch opens or closes. */
  day: [143, 150],
  cents: [151, 168],
  side: [169, 169],
  currency: [171, 173],
  text: [177, 201],
  document: [202, 240],
  debits: [177, 194],
  credits: [195, 212],
} as const;

type Field = keyof typeof FIELDS;

const [HEADER, BATCH_HEADER, DETAIL, BATCH_TRAILER, TRAILER] = ['0', '1', '3', '5', '9'];

const MAY_FOLLOW = new Map([
  [HEADER, [BATCH_HEADER, TRAILER]],
  [BATCH_HEADER, [DETAIL, BATCH_TRAILER]],
  [DETAIL, [DETAIL, BATCH_TRAILER]],
  [BATCH_TRAILER, [BATCH_HEADER, TRAILER]],
]);

interface CnabRecord {
  readonly row: number;
  readonly text: string;
}

const read = ({ text }: CnabRecord, field: Field) => text.slice(FIELDS[field][0] - 1, FIELDS[field][1]).trim();

const refusalAt = (why: TableFaultCode, record: CnabRecord, field: Field) =>
  refusal(why, { row: record.row, column: [...new Set(FIELDS[field])].join('–'), value: read(record, field) });

const dayIn = (record: CnabRecord, field: Field) =>
  statedDate(read(record, field).replace(/^(\d\d)(\d\d)(\d{4})$/, '$3-$2-$1'));

const accountIn = (record: CnabRecord) => read(record, 'account') + read(record, 'checkDigits').slice(0, 1);

export function readCnab(text: string): StatementFile {
  const records = recordsOf(text);
  const ofType = (...types: string[]) => records.filter((record) => types.includes(read(record, 'type')));
  const batches = ofType(BATCH_HEADER);
  checkIsOneAccountInReais(batches, ofType(DETAIL));

  const lines = linesOf(records);
  const balanceDays = ofType(BATCH_HEADER, BATCH_TRAILER).map((record) => dayIn(record, 'day'));
  return {
    format: 'CNAB',
    accountNumber: accountNumberOf(batches.map(accountIn)[0]),
    period: periodOf(balanceDays[0], balanceDays.at(-1), lines),
    madeOn: ofType(HEADER).map((header) => dayIn(header, 'madeOn'))[0],
    lines,
  };
}

/** All of them, in an order that the format allows. */
function recordsOf(file: string): CnabRecord[] {
  const texts = file.replaceAll('\x1a', '').split(/\r\n?|\n/);
  const records = texts.flatMap((text, index) => (text.trim() ? { row: index + 1, text } : []));
  const [first, last] = [records[0], records.at(-1)];
  // An editor may have trimmed the blanks from every record. A cut shortens only the last.
  const endsInRecord = last?.row === texts.length && last.text.length < WIDTH && first?.text.length === WIDTH;
  if (!last || read(last, 'type') !== TRAILER || endsInRecord) throw refusal('UNFINISHED', { row: last?.row });

  let previous = HEADER;
  for (const record of records.slice(1)) {
    const type = read(record, 'type');
    if (type === HEADER) throw refusal('SEVERAL_STATEMENTS', { row: record.row });
    if (!MAY_FOLLOW.get(previous)?.includes(type)) throw refusalAt('OUT_OF_PLACE', record, 'type');
    if (type === DETAIL && read(record, 'segment') !== 'E') throw refusalAt('OTHER_CNAB', record, 'segment');
    previous = type;
  }
  if (Number(read(last, 'recordCount')) !== records.length) throw refusalAt('WRONG_COUNT', last, 'recordCount');
  return records;
}

function checkIsOneAccountInReais(batches: readonly CnabRecord[], details: readonly CnabRecord[]): void {
  const accountOf = (record: CnabRecord) => `${read(record, 'branch')} ${read(record, 'account')}`;
  for (const records of [batches, details]) {
    const other = records.find((record) => records[0] && accountOf(record) !== accountOf(records[0]));
    if (other) throw refusalAt('SEVERAL_STATEMENTS', other, 'account');
  }
  const foreign = batches.find((batch) => /^(?!BRL|REA)[A-Z]{3}$/.test(read(batch, 'currency')));
  if (foreign) throw refusalAt('OTHER_CURRENCY', foreign, 'currency');
}

function linesOf(records: readonly CnabRecord[]) {
  const lines = [];
  let details: CnabRecord[] = [];
  for (const record of records) {
    if (read(record, 'type') === DETAIL) details.push(record);
    if (read(record, 'type') !== BATCH_TRAILER) continue;
    const entries = readEach(details, entryOf);
    const posted = entries.filter(({ isScheduled, description }) => !isScheduled && !isBalance(description));
    // A bank may or may not count its scheduled entries in the totals, so either sum will do.
    const addsUp = (field: Field, side: Side) =>
      [sumOf(entries, side), sumOf(posted, side)].includes(Number(read(record, field)));
    if (!addsUp('debits', -1)) throw refusalAt('WRONG_TOTAL', record, 'debits');
    if (!addsUp('credits', 1)) throw refusalAt('WRONG_TOTAL', record, 'credits');
    for (const { day, cents, description } of posted) lines.push({ day, cents, description });
    details = [];
  }
  return lines;
}

function entryOf(record: CnabRecord) {
  const [day, digits, side] = [dayIn(record, 'day'), read(record, 'cents'), read(record, 'side')];
  if (!day) throw refusalAt('NOT_A_DATE', record, 'day');
  if (!/^\d{18}$/.test(digits) || Number(digits) > LIMITS.amountCents)
    throw refusalAt('NOT_AN_AMOUNT', record, 'cents');
  if (side !== 'C' && side !== 'D') throw refusalAt('UNKNOWN_SIDE', record, 'side');
  // Santander writes the payer's CNPJ straight after a number of six digits.
  const document = read(record, 'document').replace(/^(\d{6})(\d{14})$/, '$1 $2');
  const description = descriptionOf([read(record, 'text'), document]);
  return {
    day,
    cents: Number(digits) * (side === 'D' ? -1 : 1),
    description,
    isScheduled: read(record, 'timing') === '5',
  };
}

/** The opening balance is that of the end of its day, unless the file has lines of that day. */
function periodOf(opened: string | undefined, to: string | undefined, lines: StatementFile['lines']) {
  if (!opened || !to) return undefined;
  const hasThatDay = opened === to || lines.some(({ day }) => day === opened);
  return { from: hasThatDay ? opened : addDays(opened, 1), to };
}
