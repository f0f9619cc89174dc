import * as catalogue from './catalogue.ts';
import { inEachLanguage } from './language.ts';

export const WORDS = inEachLanguage(catalogue);

export type Words = typeof WORDS.en;
