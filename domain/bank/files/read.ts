import { decoded } from '../../tables/csv.ts';
import { TABLE_LIMITS } from '../../tables/limits.ts';
import { checkSize, faultOf, refusal, type TableFaultCode, TableRefusal } from '../../tables/refusal.ts';
import type { StatementFile } from '../statement-file.ts';
import { isCnab, readCnab } from './cnab.ts';
import { isOfx, readOfx } from './ofx.ts';
import { readSheet } from './sheet.ts';

/** A file's format shows within this many bytes. */
const START = 2000;

/** Reads OFX, CNAB 240, CSV or xlsx. It throws a `TableRefusal` unless it can read the whole file. */
export async function readStatementFile(bytes: Uint8Array, today: string): Promise<StatementFile> {
  checkSize(bytes.length);
  const file = await readAsWritten(bytes);
  const moved = file.lines.filter(({ cents }) => cents !== 0);
  if (moved.length > TABLE_LIMITS.statementLines) throw refusal('TOO_MANY_LINES');

  // Some banks write a fixed day, long past, as that on which they made the file.
  const days = moved.length > 0 ? moved.map(({ day }) => day) : [file.period?.from];
  const madeOn = days.some((day) => day && file.madeOn && day <= file.madeOn) ? file.madeOn : undefined;
  // An entry dated after the file was made is only scheduled. Kept, it would count as paid once its day was covered.
  const lines = moved.filter(({ day }) => day <= today && day <= (madeOn ?? today));
  const period = file.period && file.period.from <= file.period.to ? file.period : undefined;

  const statement = { ...file, period, madeOn, lines };
  if (lines.length === 0 && !statesTruePeriod(statement)) throw refusal('NO_LINES');
  return statement;
}

async function readAsWritten(bytes: Uint8Array): Promise<StatementFile> {
  const start = decoded(bytes.subarray(0, START));
  if (start.trimStart().startsWith('%PDF')) throw refusal('PDF_STATEMENT');
  if (isOfx(start)) return readOfx(decoded(bytes));
  if (isCnab(start)) return readCnab(decoded(bytes));
  return LINE_OF_TEXT.test(start) ? readUnheaded(decoded(bytes)) : readSheet(bytes);
}

/** Itaú's text file has no headings, and starts with a line such as `06/10/2025;CIELO;1,00`. */
const LINE_OF_TEXT = /^\s*\d\d\/\d\d\/\d{4};[^;\r\n]*;-?[\d.]+(,\d\d?)?([\r\n]|$)/;

/** Reads it as a CSV, with a row of headings put above it. Each fault's row is then moved back up by one. */
const readUnheaded = (text: string) =>
  readSheet(new TextEncoder().encode(`\uFEFFData;Histórico;Valor\n${text}`)).catch((error) => {
    if (!(error instanceof TableRefusal)) throw error;
    throw new TableRefusal(
      error.faults.map(({ code, row, ...place }) => faultOf(code as TableFaultCode, { ...place, row: row && row - 1 })),
    );
  });

/** Bradesco and Santander give the day of the download as both ends of any period. */
function statesTruePeriod({ period, madeOn }: StatementFile): boolean {
  return period !== undefined && (period.from < period.to || (madeOn !== undefined && period.to < madeOn));
}
