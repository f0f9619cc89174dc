import { useState } from 'preact/hooks';
import { explain } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { saveFile } from '../parts/save-file.ts';
import type * as Files from './files.ts';

interface Props {
  readonly label?: string;
  make(files: typeof Files, onRows: Files.OnRows): Promise<{ name: string; file: Blob }>;
}

/** Saves a whole workbook, or no file at all. */
export function Download({ label = words.urs.download, make }: Props) {
  const [count, setCount] = useState<number>();
  const [error, setError] = useState<Error>();

  async function save() {
    const files = await import('./files.ts').catch(() => Promise.reject(new Error(words.trouble.reload)));
    const { name, file } = await make(files, (rows) => setCount((before = 0) => before + rows));
    saveFile(name, file);
  }

  async function download() {
    setError(undefined);
    setCount(0);
    await save().catch(setError);
    setCount(undefined);
    // The file is newer than the totals beside it.
    void refreshAll();
  }

  return (
    <>
      {error && (
        <span class="error" role="alert">
          {words.urs.downloadFailed} {explain(error)}
        </span>
      )}
      <button type="button" disabled={count !== undefined} onClick={download}>
        {count === undefined ? label : words.urs.downloading(count)}
      </button>
    </>
  );
}
