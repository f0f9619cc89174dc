import { quoted, shortened } from '../values/fields.ts';
import type { Names } from '../values/language.ts';
import { fileFaults, fileRow } from './faults.ts';
import { TABLE_LIMITS } from './limits.ts';

export type TableFaultCode = keyof typeof fileFaults;

interface Place {
  /** From 1, as a spreadsheet numbers them. Without one, the fault is the whole file's. */
  readonly row?: number;
  /** Its heading, as the file writes it. */
  readonly column?: string;
  readonly value?: string;
  /** What takes the place of `{other}` in its words, such as the number of another row. */
  readonly other?: string;
}

/** The fields say all that the message does, so that a program can word it in another language. */
export interface TableFault extends Place {
  readonly code: string;
  readonly message: string;
}

function worded(code: string, { row, column, value, other }: Place, cause: string, rowWord: string): TableFault {
  const text = cause.replace('{other}', () => other ?? '');
  const place = { row, column: column && shortened(column), value: value ? shortened(value) : undefined };
  const where = [row && `${rowWord} ${row}`, place.column, value && quoted(value)].filter(Boolean).join(', ');
  return { code, ...place, other, message: where ? `${where}: ${text}` : text };
}

export const faultOf = (code: TableFaultCode, place: Place = {}) =>
  worded(code, place, fileFaults[code].en, fileRow.en);

/** Such as `Linha 6, Valor, "dez": Não é um valor…`. A fault whose code has no words keeps its English. */
export function faultText(fault: TableFault, words: { fileFaults: Names; fileRow: string }): string {
  const cause = Object.hasOwn(words.fileFaults, fault.code) && words.fileFaults[fault.code];
  return cause ? worded(fault.code, fault, cause, words.fileRow).message : fault.message;
}

const FAULTS_IN_MESSAGE = 20;

/** A file that cannot be read whole. It may have a fault for each of its rows. */
export class TableRefusal extends Error {
  override readonly name = 'TableRefusal';

  readonly faults: readonly TableFault[];

  constructor(faults: readonly TableFault[]) {
    const lines = faults.slice(0, FAULTS_IN_MESSAGE).map(({ message }) => message);
    if (faults.length > lines.length) lines.push(`And ${(faults.length - lines.length).toLocaleString('en')} more.`);
    super(lines.join('\n'));
    this.faults = faults;
  }
}

export const refusal = (code: TableFaultCode, place?: Place) => new TableRefusal([faultOf(code, place)]);

/** The one check of an upload's size. A client makes it too, with an error of its own. */
export function checkSize(bytes: number, errorOf = (fault: TableFault): Error => new TableRefusal([fault])): void {
  if (bytes > TABLE_LIMITS.bytes) throw errorOf(faultOf('TOO_MANY_BYTES'));
}

/** Goes on past a bad row, so that all of them can be named at once. */
export function tryEach<Item, Value>(items: readonly Item[], read: (item: Item) => Value) {
  const faults: TableFault[] = [];
  const values = items.flatMap((item) => {
    try {
      return [read(item)];
    } catch (error) {
      if (!(error instanceof TableRefusal)) throw error;
      for (const fault of error.faults) faults.push(fault);
      return [];
    }
  });
  return { values, faults };
}

/** The same, but it throws if any is bad. */
export function readEach<Item, Value>(items: readonly Item[], read: (item: Item) => Value): Value[] {
  const { values, faults } = tryEach(items, read);
  if (faults.length > 0) throw new TableRefusal(faults);
  return values;
}
