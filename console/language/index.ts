import { inEachLanguage, type Language } from '../../domain/values/language.ts';
import { inert } from '../../domain/values/shown.ts';
import { en, pt } from '../../domain/words/formats.ts';
import * as catalogue from './catalogue.ts';

const WORDS = inEachLanguage(catalogue);
const FORMATS = { en, pt };

/** The first of the browser's languages that the console speaks, or else English. */
export function languageFor(preferred: readonly string[]): Language {
  return preferred.find((tag) => /^(pt|en)\b/i.test(tag))?.match(/^pt/i) ? 'pt' : 'en';
}

const chosen = globalThis.localStorage?.getItem('language');

export const language = languageFor(chosen ? [chosen] : navigator.languages);
export const words = WORDS[language];
export const format = FORMATS[language];

const other = language === 'en' ? 'pt' : 'en';

export const otherLanguage = { locale: FORMATS[other].locale, name: WORDS[other].common.language };

export function switchLanguage(): void {
  localStorage.setItem('language', otherLanguage.locale);
  location.reload();
}

export const NO_VALUE = '–';

/** Anyone's value as text for the page, with any invisible character made visible. */
export const asText = (value: unknown): string => inert(typeof value === 'string' ? value : JSON.stringify(value));
