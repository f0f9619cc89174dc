import { inEachLanguage } from '../values/language.ts';
import * as catalogue from './catalogue.ts';

export const WORDS = inEachLanguage(catalogue);

export type Words = typeof WORDS.en;

/** The headings under which an uploaded file may have a field: those of our own sheets and CSVs, and any others. */
export function headingsOf(field: keyof Words['fields'], ...others: string[]): string[] {
  return [WORDS.en.fields[field], WORDS.pt.fields[field], field, ...others];
}
