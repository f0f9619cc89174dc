import { checkFileSize } from './bank.ts';

/** A file as it is sent. Only a CSV is compressed, since a workbook or an archive is already. */
export async function stockBody(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const isCompressed = ['PK', '\x1F\x8B'].includes(String.fromCharCode(...bytes.subarray(0, 2)));
  const gzipped = () =>
    new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const body = isCompressed ? bytes : new Uint8Array(await gzipped());
  checkFileSize(body.length);
  return body;
}
