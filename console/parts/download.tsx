import { useState } from 'preact/hooks';
import type { Query } from '../../client/operator-client.ts';
import type { Column } from '../../domain/spreadsheets/columns.ts';
import { type Gaps, warningsOf } from '../../domain/words/sentences.ts';
import type * as Files from '../book/files.ts';
import { explain } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';

interface Props {
  readonly label?: string;
  make(files: typeof Files, onRows: Files.OnRows): Promise<{ name: string; file: Blob }>;
}

/** Saves a whole workbook, or no file at all. */
export function Download({ label = words.urs.download, make }: Props) {
  const [count, setCount] = useState<number>();
  const [error, setError] = useState<Error>();

  async function save() {
    const files = await import('../book/files.ts').catch(() => Promise.reject(new Error(words.trouble.reload)));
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

interface ListProps<Row> {
  readonly name: string;
  readonly label?: string;
  readonly columns: readonly Column<Row>[];
  readonly filters?: Query;
  /** The whole list, with what its figures lack if it says. */
  load(): Promise<{ items: readonly Row[] } & (Gaps | object)>;
}

export function DownloadList<Row>({ name, label, columns, filters = {}, load }: ListProps<Row>) {
  async function make() {
    const [{ fileNameOf, toXlsx }, list] = await Promise.all([import('../../client/list-file.ts'), load()]);
    const about = { name, stack: location.host, filters, warnings: 'webhooks' in list ? warningsOf(list, words) : [] };
    return { name: fileNameOf(name, filters), file: await toXlsx(columns, list.items, about, words) };
  }
  return <Download label={label} make={make} />;
}

export function saveFile(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
