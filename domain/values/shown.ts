// How values are shown to a person.

/** Text that may come from a sender, with whatever could drive a terminal or reorder a line spelled out as an escape. */
export function inert(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The text that `inert` was given. */
export const fromInert = (text: string): string =>
  text.replace(/\\u([0-9a-f]{4})/g, (spelled, hex: string) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return inert(character) === spelled ? character : spelled;
  });

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;

/** Where a formula could start in a CSV. A spreadsheet set to Portuguese splits on semicolons, so also after one. */
const FORMULA = /(^|;)(?='*[\s"]*[=+\-@＝＋－＠])/g;
const GUARDED_FORMULA = /(^|;)'(?='*[\s"]*[=+\-@＝＋－＠])/g;

/** An apostrophe keeps a formula text. Text that has one already gets another, so that it can be read back. */
export const guarded = (text: string): string => text.replace(FORMULA, "$1'");

export const unguarded = (text: string): string => text.replace(GUARDED_FORMULA, '$1');

const BRAZILIAN = new Intl.NumberFormat('pt-BR', { minimumFractionDigits: 2 });

/** Such as `1.200,03`. The formatter is given decimal text, which it does not round through a float. */
export const reais = (cents: number): string => BRAZILIAN.format(`${cents}e-2` as Intl.StringNumericLiteral);

export const money = (cents: number) => `R$ ${reais(cents)}`;

/** Indented JSON that is safe to print and still parses to the same value. */
export function inertJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, null, indent).split('\n').map(inert).join('\n');
}

export function saoPauloTime(instant: string | number): string {
  return new Date(instant).toLocaleString('sv', { timeZone: 'America/Sao_Paulo' });
}
