import { english, type Language } from './english.ts';
import { portuguese } from './portuguese.ts';

/** The first of the browser's languages that the console speaks, or else English. */
export function languageFor(preferred: readonly string[]): Language {
  return preferred.find((tag) => /^(pt|en)\b/i.test(tag))?.match(/^pt/i) ? portuguese : english;
}

const chosen = globalThis.localStorage?.getItem('language');

export const { locale, format, words } = languageFor(chosen ? [chosen] : navigator.languages);

export const otherLanguage = locale === english.locale ? portuguese : english;

export function switchLanguage(): void {
  localStorage.setItem('language', otherLanguage.locale);
  location.reload();
}

/** For a name that a sender or a link may have made up, which is then shown as it is. */
export function wordFor(names: Readonly<Record<string, string>>, name: string): string {
  return (Object.hasOwn(names, name) && names[name]) || name;
}
