import { closeMonth } from '../../client/close.ts';
import { fileNameOf, toXlsx } from '../../client/list-file.ts';
import type { Listed } from '../../client/operator-client.ts';
import { bookPages, gapsOf } from '../../client/reads.ts';
import { groupColumns, JOURNAL_COLUMNS, UR_COLUMNS } from '../../domain/book/columns.ts';
import type { Grouping } from '../../domain/book/vocabulary.ts';
import { type Column, columnOf, pick } from '../../domain/spreadsheets/columns.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { api } from '../data/api.ts';
import { language, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { type Exposure, exposuresIn, type Order } from './exposure.ts';
import type { AmountName, Presentation } from './figures.ts';
import { forApi } from './typed-filters.ts';

// The workbooks that the console offers. This file is loaded only when one is asked for.

/** Is told how many more rows have been read. */
export type OnRows = (rows: number) => void;

const stack = location.host;

async function listFile<Path extends '/urs' | '/journal'>(
  name: string,
  path: Path,
  columns: Column<Listed<Path>>[],
  typed: Params,
  onRows: OnRows,
  standings = words.standings,
) {
  const filters = await forApi(typed);
  const about = { name, stack, filters, warnings: warningsOf(await gapsOf(api), words) };
  const [whole] = await Array.fromAsync(bookPages(api, path, filters, Infinity, onRows));
  const file = await toXlsx(columns, whole?.items ?? [], about, { ...words, standings });
  return { name: fileNameOf(name, filters), file };
}

/** In order of due date, whatever the table's. */
export const ursFile = (filters: Params, { standings }: Presentation, onRows: OnRows) =>
  listFile(words.fields.urs, '/urs', UR_COLUMNS, filters, onRows, standings);

export const journalFile = (filters: Params, onRows: OnRows) =>
  listFile(words.journal.title, '/journal', JOURNAL_COLUMNS, filters, onRows);

export async function exposureFile(groupBy: Grouping, filters: Params, names: readonly AmountName[], order: Order) {
  const book = await api.get('/book', { ...filters, groupBy });
  const all = [...groupColumns(groupBy), columnOf<Exposure>('owedCents'), columnOf<Exposure>('share')];
  const columns = pick(all, ['key', 'name', 'owedCents', 'share', ...names, 'urs']);
  const name = words.book.by(words.fields[groupBy]);
  const about = { name, stack, filters, warnings: warningsOf(book, words) };
  return { name: fileNameOf(name, filters), file: await toXlsx(columns, exposuresIn(book, order), about, words) };
}

export const closeFile = (month: string) => closeMonth(api, month, language);
