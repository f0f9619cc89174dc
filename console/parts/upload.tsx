import { checkFileSize } from '../../client/bank.ts';
import { ApiError } from '../../client/operator-client.ts';
import type { FileColumns } from '../../domain/tables/headings.ts';
import { faultText } from '../../domain/words/fault-text.ts';
import { columnFields } from '../../domain/words/file-columns.ts';
import { words } from '../language/index.ts';
import { useFirstFew } from './paging.tsx';
import { type Field, Sent } from './values.tsx';

const FIRST_FAULTS = 10;

export interface Dropped {
  /** The same file may be mended and given again. */
  readonly id: string;
  readonly name: string;
  /** Read once, so that what is sent is what was previewed. */
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
}

function dropped(file: File): Dropped {
  let content: Promise<ArrayBuffer> | undefined;
  async function bytes() {
    checkFileSize(file.size);
    content ??= file.arrayBuffer();
    return new Uint8Array(await content);
  }
  return { id: crypto.randomUUID(), name: file.name, bytes };
}

/** The browser's own field lies unseen over all of it, and takes the drop, the tap and the key. */
export function FileDrop({
  label,
  takesMany,
  onFiles,
}: {
  label: string;
  takesMany?: boolean;
  onFiles(files: Dropped[]): void;
}) {
  function take(input: HTMLInputElement) {
    if (input.files?.length) onFiles(Array.from(input.files, dropped));
    input.value = '';
  }
  return (
    <label class="drop">
      {label}
      <input type="file" multiple={takesMany} onChange={({ currentTarget }) => take(currentTarget)} />
    </label>
  );
}

export const fieldsOfColumns = (columns: FileColumns | null): Field[] =>
  columnFields(columns, words).map(([label, headings]) => [label, <Sent value={headings} />]);

export interface Refusal {
  readonly faults: readonly string[];
}

/** A file's faults are an answer to show. Any other error stays one. */
export function asRefusal(error: unknown): Refusal {
  if (!(error instanceof ApiError) || error.faults.length === 0) throw error;
  return { faults: error.faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0)).map((one) => faultText(one, words)) };
}

export function Faults({ faults }: Refusal) {
  const [shown, showAll] = useFirstFew('faults', faults, FIRST_FAULTS);
  return (
    <>
      <ul class="notice bad faults" role="alert">
        <li>
          <strong>{words.fileRefused}</strong>
        </li>
        {shown.map((text) => (
          <li key={text}>
            <Sent value={text} />
          </li>
        ))}
      </ul>
      {showAll}
    </>
  );
}
