import type { Column } from '../domain/spreadsheets/columns.ts';
import { type Fact, factSheet, originFacts, tableSheet } from '../domain/spreadsheets/sheet.ts';
import { type Rows, workbookWriter } from '../domain/spreadsheets/xlsx.ts';
import { dayInSaoPaulo } from '../domain/values/calendar.ts';
import type { Words } from '../domain/words/words.ts';
import type { Query } from './operator-client.ts';

export interface About {
  /** What the rows are. It is the name on their tab. */
  readonly name: string;
  readonly stack: string;
  readonly filters: Query;
  readonly warnings?: readonly string[];
}

const LONGEST_NAME = 150;

const given = (filters: Query) => Object.entries(filters).filter(([, value]) => value !== undefined);

/** The rows, and a second sheet that says where they came from. */
export async function toXlsx<Row>(
  columns: readonly Column<Row>[],
  rows: Rows<Row>,
  { name, stack, filters, warnings = [] }: About,
  words: Words,
): Promise<Blob> {
  const chosen = given(filters).map(([filter, value]): Fact => [filter, ['text', String(value)]]);
  const facts: Fact[] = [
    ...originFacts(stack, new Date().toISOString(), warnings, words),
    [chosen.length > 0 ? words.about.filters : words.about.noFilters],
    ...chosen,
  ];
  const workbook = workbookWriter();
  const tabs = await workbook.add(tableSheet(name, columns, rows, words));
  return workbook.finish([...tabs, ...(await workbook.add(factSheet(words.about.name, name, facts)))]);
}

/** Such as `urs_standing-OVERDUE_2027-03-15.xlsx`, which ends with the day it was made. A filter may be a sender's id. */
export function fileNameOf(name: string, filters: Query): string {
  const parts = [name.toLowerCase(), ...given(filters).map((pair) => pair.join('-'))];
  const unaccented = parts.join('_').normalize('NFD').replace(/\p{M}/gu, '');
  const safe = unaccented.replace(/[^\w-]+/g, '-');
  return `${safe.slice(0, LONGEST_NAME)}_${dayInSaoPaulo(Date.now())}.xlsx`;
}
