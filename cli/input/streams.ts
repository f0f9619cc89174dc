import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { buffer } from 'node:stream/consumers';

// What reaches a command besides its arguments: files, an answer to a question, and Ctrl-C.

/** The bytes of a file, or of standard input for `-`. */
export async function readBodyFile(file: string): Promise<Buffer<ArrayBuffer>> {
  try {
    return Buffer.from(await (file === '-' ? buffer(process.stdin) : readFile(file)));
  } catch (cause) {
    throw new Error(`${file} cannot be read`, { cause });
  }
}

/** Throws unless the answer is yes. */
export async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new Error(`${question} There is no terminal to ask on, so nothing was done. Pass --yes or --dry-run.`);
  using prompt = createInterface({ input: process.stdin, output: process.stderr });
  if (!/^(y|yes|s|sim)$/i.test((await prompt.question(`${question} [y/N] `)).trim()))
    throw new Error('Nothing was done.');
}

/** Resolves on Ctrl-C or a request to stop. npm passes the signal on, so it can come twice. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
