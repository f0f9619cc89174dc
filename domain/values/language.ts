export const LANGUAGES = ['pt', 'en'] as const;

export type Language = (typeof LANGUAGES)[number];

/** A text, or a function that makes one, in every language. */
export type Phrase<Text = string> = Readonly<Record<Language, Text>>;

/** A catalogue that `satisfies` this does not compile while one of the codes has no phrase. */
export type Phrases<Code extends string, Text = string> = Record<Code, Phrase<Text>>;

export const both = <Text>(en: Text, pt: NoInfer<Text>): Phrase<Text> => ({ en, pt });

type Blanks<Text> = Text extends `${string}{${string}}${infer Rest}` ? [string, ...Blanks<Rest>] : [];

/** A phrase such as `From {from} to {to}`, as a function that takes its values in the order of the English. */
export function withBlanks<En extends string>(en: En, pt: string): Phrase<(...values: Blanks<En>) => string> {
  const BLANK = /\{\w+\}/g;
  const order = Array.from(en.matchAll(BLANK), ([blank]) => blank);
  const fill = (text: string, values: string[]) => text.replace(BLANK, (blank) => values[order.indexOf(blank)] ?? '');
  return { en: (...values) => fill(en, values), pt: (...values) => fill(pt, values) };
}

type InOneLanguage<Part> = Part extends Phrase<infer Text> ? Text : { [Key in keyof Part]: InOneLanguage<Part[Key]> };

/** `{ yes: both('Yes', 'Sim') }` as `{ en: { yes: 'Yes' }, pt: { yes: 'Sim' } }`, to any depth. */
export function inEachLanguage<Catalogue extends object>(catalogue: Catalogue) {
  function choose(part: object, language: Language): unknown {
    if (language in part) return (part as Phrase<unknown>)[language];
    return Object.fromEntries(Object.entries(part).map(([key, child]) => [key, choose(child, language)]));
  }
  return { en: choose(catalogue, 'en'), pt: choose(catalogue, 'pt') } as Phrase<InOneLanguage<Catalogue>>;
}

/** Words by their codes, in one language. */
export type Names = Readonly<Record<string, string>>;

/** For a code that a sender or a link may have made up, which is then shown as it is. */
export function wordFor(names: Names, code: string): string {
  return (Object.hasOwn(names, code) && names[code]) || code;
}

/** The words for these codes alone, in their order. */
export const wordsFor = <Code extends string>(codes: readonly Code[], names: Names = {}) =>
  Object.fromEntries(codes.map((code) => [code, wordFor(names, code)])) as Record<Code, string>;

/** In a table of sentences, those that name nothing are plain text. */
export type Sentence<Parts> = string | ((parts: Parts) => string);

export const worded = <Parts>(sentence: Sentence<Parts>, parts: Parts): string =>
  typeof sentence === 'string' ? sentence : sentence(parts);
