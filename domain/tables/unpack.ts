import { gunzipSync } from 'node:zlib';
import { Uint8ArrayWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { TABLE_LIMITS } from './limits.ts';
import { checkSize, refusal, TableRefusal } from './refusal.ts';
import { filesIn } from './xlsx.ts';

/** A file that was gzipped, or is alone in a zip. Any other, such as an xlsx, is given as it is. */
export async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  checkSize(bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  try {
    if (start.startsWith('\x1F\x8B')) return gunzipSync(bytes, { maxOutputLength: TABLE_LIMITS.unpackedBytes });
    return start === 'PK\x03\x04' ? await soleFileIn(bytes) : bytes;
  } catch (error) {
    if (error instanceof TableRefusal) throw error;
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw refusal(isTooLarge ? 'ARCHIVE_TOO_LARGE' : 'DAMAGED_ARCHIVE');
  }
}

async function soleFileIn(bytes: Uint8Array): Promise<Uint8Array> {
  const files = await filesIn(bytes);
  if (files.some(({ filename }) => filename === '[Content_Types].xml')) return bytes;
  // A Mac adds a folder of its own.
  const [file, other] = files.filter(({ filename }) => !filename.startsWith('__MACOSX/'));
  if (!file || other) throw refusal('NOT_ONE_FILE');
  if (file.uncompressedSize > TABLE_LIMITS.unpackedBytes) throw refusal('ARCHIVE_TOO_LARGE');
  return file.getData(new Uint8ArrayWriter());
}
