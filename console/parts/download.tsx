import { useState } from 'preact/hooks';
import type { Query } from '../../client/operator-client.ts';
import type { Column } from '../../domain/spreadsheets/columns.ts';
import { type Names, wordFor } from '../../domain/values/language.ts';
import { type Gaps, warningsOf } from '../../domain/words/sentences.ts';
import { explain } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { areDaysWhole } from './day-input.tsx';

/** Is told how many more rows have been read. */
export type OnRows = (rows: number) => void;

/** For code that is fetched only when it is wanted. After a deploy, an open page may find it gone. */
export const lazily = <Module,>(module: Promise<Module>) =>
  module.catch(() => Promise.reject(new Error(words.trouble.reload)));

interface Props {
  readonly label?: string;
  make(onRows: OnRows): Promise<{ name: string; file: Blob }>;
}

/** Saves a whole workbook, or no file at all. */
export function Download({ label = words.urs.download, make }: Props) {
  const [count, setCount] = useState<number>();
  const [error, setError] = useState<Error>();

  async function download() {
    setError(undefined);
    setCount(0);
    await make((rows) => setCount((before = 0) => before + rows))
      .then(({ name, file }) => saveFile(name, file))
      .catch(setError);
    setCount(undefined);
    // The file may be newer than the totals on the page, so read those again.
    void refreshAll();
  }

  return (
    <>
      {error && (
        <span class="error" role="alert">
          {words.urs.downloadFailed} {explain(error)}
        </span>
      )}
      <button type="button" disabled={count !== undefined} onClick={() => areDaysWhole() && download()}>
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
  /** Reads the whole list. It may add what the figures lack, and the filters as they were sent, such as a CNPJ for a name. */
  load(onRows: OnRows): Promise<{ items: readonly Row[]; filters?: Query } & (Gaps | object)>;
}

/** The API's filters, as the page names them. */
function inWords({ byDueDay, ...filters }: Query): Query {
  const { fields, urs } = words;
  const days: Names = byDueDay ? { from: urs.dueFrom, to: urs.dueTo } : {};
  const others = {
    today: words.book.onDay,
    countsIn: urs.countsIn,
    amountField: words.agenda.amountField,
    agenda: words.resources.agendas,
    close: fields.closeId,
  };
  const names = { ...fields, ...others, ...days };
  const values: Partial<Record<string, Names>> = {
    standing: words.standings,
    status: words.urStatuses,
    countsIn: fields,
    movement: fields,
    amountField: fields,
  };
  const chosen = Object.entries(filters).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    chosen.map(([name, value]) => [wordFor(names, name), wordFor(values[name] ?? {}, String(value))]),
  );
}

export function DownloadList<Row>({ name, label, columns, filters: given = {}, load }: ListProps<Row>) {
  async function make(onRows: OnRows) {
    const { fileNameOf, toXlsx } = await lazily(import('../../client/list-file.ts'));
    const list = await load(onRows);
    const [items, filters] = [list.items, inWords(list.filters ?? given)];
    const about = { name, stack: location.host, filters, warnings: 'webhooks' in list ? warningsOf(list, words) : [] };
    return { name: fileNameOf(name, filters), file: await toXlsx(columns, items, about, words) };
  }
  return <Download label={label} make={make} />;
}

export function saveFile(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
