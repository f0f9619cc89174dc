import { fileWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import type { Column } from '../../domain/spreadsheets/columns.ts';
import type { Kind, Values } from '../../domain/spreadsheets/xlsx.ts';
import { CODES } from './print.ts';

const TYPES: Record<Kind, Partial<SchemaElement>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  day: { type: 'INT32', converted_type: 'DATE' },
  instant: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MILLIS',
    logical_type: { type: 'TIMESTAMP', unit: 'MILLIS', isAdjustedToUTC: true },
  },
  cents: { type: 'INT64' },
  count: { type: 'INT32' },
  share: { type: 'DOUBLE' },
  flag: { type: 'BOOLEAN' },
};

/** No more than these are held in memory. */
const ROWS_IN_A_GROUP = 10_000;

function cellOf(kind: Kind, value: Values[Kind] | null | undefined) {
  if (value === null || value === undefined) return null;
  if (kind === 'day' || kind === 'instant') return new Date(String(value));
  return kind === 'cents' ? BigInt(value) : value;
}

/** Writes rows as they are added. Nothing can read the file until it is finished. */
export function parquetFile<Row>(path: string, columns: readonly Column<Row>[]) {
  const schema: SchemaElement[] = [
    { name: 'root', num_children: columns.length },
    ...columns.map(({ key, kind }) => ({ name: key, repetition_type: 'OPTIONAL' as const, ...TYPES[kind] })),
  ];
  const writer = new ParquetWriter({ writer: fileWriter(path), schema });
  const held: Row[] = [];

  function writeHeld(): void {
    const rows = held.splice(0);
    const columnData = columns.map(({ key, kind, value }) => ({
      name: key,
      data: rows.map((row) => cellOf(kind, value(row, CODES))),
    }));
    writer.write({ columnData, rowGroupSize: ROWS_IN_A_GROUP });
  }

  return {
    add(row: Row): void {
      if (held.push(row) === ROWS_IN_A_GROUP) writeHeld();
    },
    /** Gives the number of rows. */
    finish(): number {
      writeHeld();
      writer.finish();
      return Number(writer.num_rows);
    },
  };
}
