// Banks leave tags open, empty or mismatched, and parsers that build a tree throw on that. A statement needs no tree:
// each value is the text that follows its tag.

export interface Tag {
  /** In capitals, and after a `/` if it closes. */
  readonly name: string;
  readonly text: string;
  /** The line of the file, from 1. */
  readonly row: number;
}

const TAG = /<(\/?[a-z][\w.]*) ?\/?>/i;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

const unescaped = (text: string) =>
  text
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .replace(
      /&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,5}|x[\da-fA-F]{1,4}));/g,
      (_, name: string, code: string) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${code}`)),
    );

const lineEndsIn = (text: string) => text.match(/\r\n?|\n/g)?.length ?? 0;

export function tagsOf(ofx: string): Tag[] {
  const [header = '', ...parts] = ofx.split(TAG);
  const tags: Tag[] = [];
  let row = 1 + lineEndsIn(header);
  for (let at = 0; at < parts.length; at += 2) {
    const [name = '', text = ''] = parts.slice(at, at + 2);
    tags.push({ name: name.toUpperCase(), text: unescaped(text).trim(), row });
    row += lineEndsIn(text);
  }
  return tags;
}
