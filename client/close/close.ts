import { journalColumns } from '../../domain/spreadsheets/columns.ts';
import { originFacts, tableSheet } from '../../domain/spreadsheets/sheet.ts';
import { workbookWriter } from '../../domain/spreadsheets/xlsx.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { boundsOf } from '../../domain/values/periods.ts';
import type { Language } from '../../domain/words/language.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import type { OperatorClient } from '../operator-client.ts';
import { readMonth } from './read.ts';
import { agesSheet, cashSheet, exposureSheet, openSheet, restatementsSheet, summarySheet } from './sheets.ts';
import { DoesNotTie } from './ties.ts';
import { CLOSE_WORDS, type CloseWords } from './words.ts';

// A month's workbook, for the command line and for the console. It runs in a browser too.

export interface CloseOptions {
  /** `YYYY-MM` */
  readonly month: string;
  readonly language: Language;
  /** The name that the summary gives the stack. */
  readonly stack: string;
  /** Is told how many more rows have been read. */
  readonly onRows?: (rows: number) => void;
}

export interface Close {
  readonly file: Blob;
  readonly name: string;
  /** Why its figures may yet change. The summary has them too. */
  readonly warnings: string[];
}

const READINGS = 3;

/** A workbook whose sheets tie to the cent, or an error in the chosen language. */
export async function closeMonth(api: OperatorClient, options: CloseOptions): Promise<Close> {
  const words = CLOSE_WORDS[options.language];
  if (boundsOf(options.month).to >= dayInSaoPaulo(Date.now())) throw new Error(words.notOver(options.month));
  for (let reading = 1; ; reading++) {
    try {
      return await writeClose(api, options, words);
    } catch (error) {
      if (!(error instanceof DoesNotTie)) throw error;
      if (reading === READINGS) throw new Error(words.keptMoving, { cause: error });
    }
  }
}

async function writeClose(api: OperatorClient, { month, stack, onRows }: CloseOptions, words: CloseWords) {
  const reading = await readMonth(api, month, onRows);
  const { add, finish } = workbookWriter();
  const lists = [
    await add(openSheet(reading.openUrs(), boundsOf(month).to, words)),
    await add(tableSheet(words.reports.entries, journalColumns(words), reading.entries())),
    await add(restatementsSheet(reading.restatements(), words)),
  ];
  const figures = await reading.finish();

  const inDoubt = figures.discrepancies.counts.values().reduce((sum, count) => sum + count, 0);
  const warnings = [...warningsOf(figures, words), ...(inDoubt > 0 ? [words.inDoubt(inDoubt)] : [])];
  const totals = [
    await add(summarySheet(figures, originFacts(stack, new Date().toISOString(), warnings, words), words)),
    await add(agesSheet(reading.age, words)),
    await add(exposureSheet('merchant', reading.merchant, words)),
    await add(exposureSheet('acquirer', reading.acquirer, words)),
    await add(cashSheet(figures.cash, words)),
  ];
  return {
    file: finish([...totals, ...lists].flat()),
    name: words.fileName(month, dayInSaoPaulo(Date.now())),
    warnings,
  };
}
