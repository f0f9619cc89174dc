import type { BreakView, StatementView } from '../domain/bank/api.ts';
import { checkSize } from '../domain/tables/refusal.ts';
import { ApiError } from './operator-client.ts';

// What the command line and the console both do with statements and breaks.

/** The gateway would turn a much larger file away without saying what to do. */
export const checkFileSize = (bytes: number) =>
  checkSize(bytes, (fault) => new ApiError(422, fault.message, { faults: [fault] }));

const EXTENSIONS = { OFX: 'ofx', CNAB: 'ret', CSV: 'csv', XLSX: 'xlsx' };

export const statementFileName = ({ statementId, format }: StatementView) =>
  `statement_${statementId}.${EXTENSIONS[format]}`;

export const openOnes = (breaks: readonly BreakView[]) => breaks.filter(({ explanation }) => !explanation);

/** A proposal that is clear is its break's only one. */
export const withClearProposal = (breaks: readonly BreakView[]) =>
  breaks.filter(({ proposals }) => proposals.some(({ isClear }) => isClear));

export const reportsIn = (breaks: readonly BreakView[]) =>
  breaks.flatMap(({ proposals, breakId }) =>
    proposals.flatMap(({ reports }) => reports.map((one) => ({ ...one, breakId }))),
  );

/** A file as it is sent. Only a CSV is compressed, since a workbook or an archive is already. */
export async function stockBody(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const isCompressed = ['PK', '\x1F\x8B'].includes(String.fromCharCode(...bytes.subarray(0, 2)));
  const gzipped = () =>
    new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const body = isCompressed ? bytes : new Uint8Array(await gzipped());
  checkFileSize(body.length);
  return body;
}
