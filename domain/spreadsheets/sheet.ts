import type { Words } from '../words/words.ts';
import { type Column, headingOf } from './columns.ts';
import type { Cell, Kind, Rows, Sheet } from './xlsx.ts';

/** In characters. */
const WIDTHS: Record<Kind, number> = { text: 24, day: 12, instant: 20, cents: 17, count: 11, share: 11, flag: 13 };

/** It has no row of totals, so that the sum of a column is the total. */
export function tableSheet<Row>(name: string, columns: readonly Column<Row>[], rows: Rows<Row>, words: Words): Sheet {
  async function* cells() {
    for await (const row of rows) yield columns.map(({ kind, value }): Cell => [kind, value(row, words)]);
  }
  const sized = columns.map((column) => {
    const heading = headingOf(column, words);
    return { heading, width: Math.max(column.width ?? WIDTHS[column.kind], heading.length + 2) };
  });
  return { name, columns: sized, rows: cells() };
}

/** A label with a value, or with none a heading for those that follow. */
export type Fact = readonly [label: string, ...values: Cell[]];

export function factSheet(name: string, title: string, facts: readonly Fact[]): Sheet {
  return {
    name,
    columns: [56, 28, 17].map((width, index) => ({ heading: index === 0 ? title : '', width })),
    rows: facts.flatMap(([label, ...values]): Cell[][] =>
      values.length > 0 ? [[['text', label], ...values]] : [[], [['heading', label]]],
    ),
  };
}

/** Where and when a file was made, and what its figures may lack. */
export const originFacts = (stack: string, madeAt: string, warnings: readonly string[], words: Words): Fact[] => [
  [words.about.stack, ['text', stack]],
  [words.about.madeAt, ['instant', madeAt]],
  ...warnings.map((warning): Fact => [words.about.warning, ['text', warning]]),
];
