import { closeMonth } from '../../client/close/close.ts';
import { fileNameOf, toXlsx } from '../../client/list-file.ts';
import type { BookUrView, EntryView } from '../../domain/api/schemas.ts';
import { journalColumns, urColumns } from '../../domain/spreadsheets/columns.ts';
import type { Gaps } from '../../domain/words/warnings.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { api } from '../api.ts';
import { language, words } from '../language/index.ts';
import type { Params } from '../location.ts';
import type { Presentation } from './figures.ts';
import { withCnpjs } from './parties.ts';

// The workbooks that the console offers. This file is loaded only when one is asked for.

export type OnProgress = (rows: number) => void;

const stack = location.host;

async function* rowsAt<Row>(path: string, filters: Params, onProgress: OnProgress) {
  let count = 0;
  for await (const { items } of api.pages<Row>(path, filters)) {
    yield* items;
    count += items.length;
    onProgress(count);
  }
}

const about = (name: string, filters: Params, gaps: Gaps) => ({
  name,
  stack,
  filters,
  warnings: warningsOf(gaps, words),
});

/** In order of due date, whatever the table's: any other order reads the whole book again for each page. */
export async function ursFile(typed: Params, { standings }: Presentation, onProgress: OnProgress) {
  const filters = await withCnpjs(typed);
  const facts = about(words.fields.urs, filters, await api.gaps());
  const file = await toXlsx(
    urColumns({ ...words, standings }),
    rowsAt<BookUrView>('/urs', filters, onProgress),
    facts,
    words,
  );
  return { name: fileNameOf(facts.name, filters), file };
}

export async function journalFile(typed: Params, onProgress: OnProgress) {
  const filters = await withCnpjs(typed);
  const facts = about(words.journal.title, filters, await api.gaps());
  const rows = rowsAt<EntryView>('/journal', filters, onProgress);
  return {
    name: fileNameOf(facts.name, filters),
    file: await toXlsx(journalColumns(words), rows, facts, words),
  };
}

export const closeFile = (month: string, onProgress: OnProgress) =>
  closeMonth(api, { month, language, stack, onProgress });
