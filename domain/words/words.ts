import { inEachLanguage } from '../values/language.ts';
import * as catalogue from './catalogue.ts';

export const WORDS = inEachLanguage(catalogue);

export type Words = typeof WORDS.en;
