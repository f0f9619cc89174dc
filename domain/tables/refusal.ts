import { quoted, shortened } from '../values/fields.ts';
import { TABLE_LIMITS } from './limits.ts';

const count = (number: number) => number.toLocaleString('en');

/** What is wrong, and what to do about it. Each follows the place and the value that it is about. */
export const TABLE_CAUSES = {
  EMPTY_FILE: 'The file is empty.',
  PDF: 'This is a PDF. Ask for the same as CSV or xlsx.',
  OLD_EXCEL: 'This is an old .xls file, or one with a password. Save it again as xlsx, with no password.',
  MARKUP: 'This is a web page or XML, whatever its name says. Open it in Excel, and save it as xlsx.',
  DAMAGED: 'This is not a whole xlsx workbook. Download it again, or save it again as xlsx or CSV.',
  TOO_MANY_BYTES: `The file has more than ${count(TABLE_LIMITS.bytes)} bytes. Split it.`,
  TOO_MANY_ROWS: `The file goes past row ${count(TABLE_LIMITS.rows)}. Split it, or delete its empty rows.`,
  TOO_MANY_COLUMNS: `The file goes past column ${TABLE_LIMITS.columns}. Delete those that are not needed.`,
  TOO_LARGE_UNPACKED: 'The workbook is too large once unpacked. Split it, or save the one sheet as CSV.',
  MISSING_COLUMN: `No column has this heading, in the first ${TABLE_LIMITS.headingRows} rows.`,
  REPEATED_COLUMN: 'Another column means the same. Delete one of the two.',
  SEVERAL_SHEETS: 'Another sheet has these columns too. Save each in a file of its own.',
  UNKNOWN_UNIT: 'Amounts must be in reais or in cents.',
  OPEN_QUOTE: 'A quotation mark is not closed where its cell ends.',
  EXTRA_CELLS: 'It has more cells than there are headings. A value that holds the separator needs quotes.',
  CUT_SHORT: 'The file ends in the middle of this row.',
  EMPTY: 'It is empty.',
  TOO_LONG: `It has more than ${count(TABLE_LIMITS.cellLength)} characters.`,
  NOT_A_DATE: 'It is not a date such as 15/03/2027 or 2027-03-15.',
  MONTH_FIRST: 'Its month comes before its day. Write dates as 15/03/2027 or 2027-03-15.',
  AMBIGUOUS_DATE: 'Its day and its month could be either way round. Write dates as 05/03/2027 or 2027-03-05.',
  SWAPPED_DATE:
    'Excel may have swapped its day and month, as it left the later days of this column as text. Use the file from before Excel opened it, or write dates as 2027-03-05.',
  NOT_AN_AMOUNT: 'It is not an amount such as 1.200,03 or 1200.03.',
  AMBIGUOUS_AMOUNT: 'Its mark could be for thousands or for decimals. Write it with two decimals.',
  NOT_WHOLE_CENTS: 'It is not a whole number of cents.',
  NEGATIVE: 'It is below 0.',
  MANGLED_ID: 'Excel has made a number, a date or an error of it. Format the column as text, and fill it again.',
  NOT_A_CNPJ: 'It is not a CNPJ.',
} as const;

export type TableFaultCode = keyof typeof TABLE_CAUSES;

interface Place {
  /** From 1, as a spreadsheet numbers them. Without one, the fault is the whole file's. */
  readonly row?: number;
  /** Its heading, as the file writes it. */
  readonly column?: string;
  readonly value?: string;
}

/** The fields say all that the message does, so that a program can word it in another language. */
export interface TableFault extends Place {
  readonly code: string;
  /** What takes the place of `{other}` in its cause, such as the number of another row. */
  readonly other?: string;
  readonly message: string;
}

/** A fault that is particular to one kind of file has a code and a cause of its own. */
export type Cause = TableFaultCode | (Pick<TableFault, 'code' | 'other'> & { readonly cause: string });

export function faultOf(why: Cause, { row, column, value }: Place = {}, rowWord = 'Row'): TableFault {
  const { code, cause, other } =
    typeof why === 'string' ? { code: why, cause: TABLE_CAUSES[why], other: undefined } : why;
  const text = cause.replace('{other}', () => other ?? '');
  const place = { row, column: column && shortened(column), value: value ? shortened(value) : undefined };
  const where = [row && `${rowWord} ${row}`, place.column, value && quoted(value)].filter(Boolean).join(', ');
  return { code, ...place, other, message: where ? `${where}: ${text}` : text };
}

const FAULTS_IN_MESSAGE = 20;

/** A file that cannot be read whole. It may have a fault for each of its rows. */
export class TableRefusal extends Error {
  override readonly name = 'TableRefusal';

  readonly faults: readonly TableFault[];

  constructor(faults: readonly TableFault[]) {
    const lines = faults.slice(0, FAULTS_IN_MESSAGE).map(({ message }) => message);
    if (faults.length > lines.length) lines.push(`And ${count(faults.length - lines.length)} more.`);
    super(lines.join('\n'));
    this.faults = faults;
  }
}

export const refusal = (why: Cause, place?: Place) => new TableRefusal([faultOf(why, place)]);
