import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { buffer } from 'node:stream/consumers';
import { type TableFault, TableRefusal } from '../../domain/tables/refusal.ts';
import { remark, terminal } from '../output/print.ts';

// What reaches a command besides its arguments: files, an answer to a question, and Ctrl-C.

/** The bytes of a file, or of standard input for `-`. */
export async function readBodyFile(file: string): Promise<Buffer<ArrayBuffer>> {
  try {
    return Buffer.from(await (file === '-' ? buffer(terminal().stdin) : readFile(file)));
  } catch (cause) {
    throw new Error(`${file} cannot be read`, { cause });
  }
}

export function refuse(file: string, faults: readonly Pick<TableFault, 'row' | 'message'>[]): never {
  for (const { message } of faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0))) remark(message);
  throw new Error(`${file} was refused, and nothing was stored.`);
}

/** What `read` makes of a spreadsheet. If it refuses the file, every bad row is named. */
export async function readTableFile<T>(file: string, read: (bytes: Buffer<ArrayBuffer>) => Promise<T>): Promise<T> {
  return read(await readBodyFile(file)).catch((error) =>
    error instanceof TableRefusal ? refuse(file, error.faults) : Promise.reject(error),
  );
}

/** Throws unless the answer is yes. */
export async function confirm(question: string): Promise<void> {
  if (!terminal().stdin.isTTY)
    throw new Error(`${question} There is no terminal to ask on, so nothing was done. Pass --yes or --dry-run.`);
  using prompt = createInterface({ input: terminal().stdin, output: terminal().stderr });
  if (!/^(y|yes|s|sim)$/i.test((await prompt.question(`${question} [y/N] `)).trim()))
    throw new Error('Nothing was done.');
}

/** Resolves on Ctrl-C or a request to stop. npm passes the signal on, so it can come twice. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
