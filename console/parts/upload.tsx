import pMap from 'p-map';
import type { ComponentChildren } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { checkFileSize } from '../../client/bank.ts';
import { ApiError } from '../../client/operator-client.ts';
import type { FileColumns } from '../../domain/tables/headings.ts';
import { faultText } from '../../domain/tables/refusal.ts';
import { columnFields } from '../../domain/words/sentences.ts';
import { useData, useSettled } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import type { Action } from '../operations/action.ts';
import { Ask } from '../operations/buttons.tsx';
import { areDaysWhole } from './day-input.tsx';
import { Loaded } from './states.tsx';
import { useFirstFew } from './table.tsx';
import { Fields, Sent } from './values.tsx';

// The one way for a file: it is dropped, read by a dry run, refused with its rows or previewed with its columns, and kept.

const FIRST_FAULTS = 10;

export interface Dropped {
  /** New at each drop, since a file may be mended and dropped again under the same name. */
  readonly id: string;
  readonly name: string;
  /** Read once, so that what is sent is what was previewed. */
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
}

function dropped(file: File, pack: DropProps['pack']): Dropped {
  let content: Promise<Uint8Array<ArrayBuffer>> | undefined;
  async function bytes() {
    if (!pack) checkFileSize(file.size);
    content ??= file.arrayBuffer().then((buffer) => pack?.(new Uint8Array(buffer)) ?? new Uint8Array(buffer));
    return content;
  }
  return { id: crypto.randomUUID(), name: file.name, bytes };
}

interface DropProps {
  readonly label: string;
  readonly takesMany?: boolean;
  /** Compresses a file, and checks the size of the result. */
  pack?(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>>;
  onFiles(files: Dropped[]): void;
}

/** An invisible file input covers the whole box, so the browser itself handles dropping, tapping and the keyboard. */
export function FileDrop({ label, takesMany, pack, onFiles }: DropProps) {
  function take(input: HTMLInputElement) {
    if (input.files?.length) onFiles(Array.from(input.files, (file) => dropped(file, pack)));
    input.value = '';
  }
  return (
    <label class="drop">
      {label}
      <input type="file" multiple={takesMany} onChange={({ currentTarget }) => take(currentTarget)} />
    </label>
  );
}

/** A file's faults are an answer to show. Any other error is thrown on. */
function asRefusal(error: unknown) {
  if (!(error instanceof ApiError) || error.faults.length === 0) throw error;
  const inOrder = error.faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0));
  return { kind: 'refused', faults: inOrder.map((one) => faultText(one, words)) } as const;
}

function Faults({ faults }: { faults: readonly string[] }) {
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

/** A file that was not refused, and what the API read in it. */
export interface ReadFile<Preview> {
  readonly file: Dropped;
  readonly preview: Preview;
}

interface UploadProps<Preview> {
  readonly files: readonly Dropped[];
  /** What was typed beside the files. They are read again when it changes. */
  readonly details: unknown;
  /** A dry run. */
  read(file: Dropped): Promise<Preview>;
  /** Drawn above the list of the file's used and unused columns. */
  summary(preview: Preview): ComponentChildren;
  /** Drawn below that list. */
  toCheck(preview: Preview): ComponentChildren;
  /** The ways to keep the files that were read. False leaves one out. */
  actions(all: ReadFile<Preview>[]): readonly (Action | false)[];
  /** Any other buttons. `error` is why the files could not be read. */
  buttons?(all: ReadFile<Preview>[], error: Error | undefined): ComponentChildren;
  /** Fields for the details. */
  readonly children?: ComponentChildren;
  onCancel?(): void;
}

/** Shows what is in each file before anything is stored. */
export function Upload<Preview extends { columns: FileColumns | null }>(props: UploadProps<Preview>) {
  const { files, summary, toCheck, actions, buttons, children, onCancel } = props;
  const { details, read } = useSettled(props, props.details);
  const readOne = async (file: Dropped) => ({
    file,
    ...(await read(file).then((preview) => ({ kind: 'read', preview }) as const, asRefusal)),
  });
  const data = useData(['upload', files.map(({ id }) => id), details], () => pMap(files, readOne, { concurrency: 2 }));
  const accepted = data.value?.filter((one) => one.kind === 'read') ?? [];

  const offered = actions(accepted).filter((action) => action !== false);
  const isStale = data.isPrevious || details !== props.details;

  // A button that is pressed while the files are being read again acts on what is read.
  const ask = useContext(Ask);
  const [pressed, press] = useState<string>();
  useEffect(() => {
    if (isStale || !pressed) return;
    const action = offered.find(({ wording }) => wording.name === pressed);
    if (action) ask(action);
    press(undefined);
  }, [pressed, isStale]);

  const drawn = (preview: Preview) => (
    <>
      {summary(preview)}
      {preview.columns && (
        <Fields fields={columnFields(preview.columns, words).map(([name, list]) => [name, <Sent value={list} />])} />
      )}
      {toCheck(preview)}
    </>
  );
  return (
    <section class="card">
      <Loaded data={{ ...data, isPrevious: isStale }}>
        {(all) =>
          all.map((one) => (
            <div key={one.file.id} class="stack">
              <h2>
                <Sent value={one.file.name} />
              </h2>
              {one.kind === 'refused' ? <Faults faults={one.faults} /> : drawn(one.preview)}
            </div>
          ))
        }
      </Loaded>
      {children}
      <span class="inline">
        {offered.map(({ wording: { name } }) => (
          <button key={name} type="button" onClick={() => areDaysWhole() && press(name)}>
            {name}
          </button>
        ))}
        {!isStale && buttons?.(accepted, data.error)}
        {onCancel && (
          <button type="button" onClick={onCancel}>
            {words.common.cancel}
          </button>
        )}
      </span>
    </section>
  );
}
