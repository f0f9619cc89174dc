import { centsReader } from '../../tables/amounts.ts';
import type { CellReader } from '../../tables/cell.ts';
import { readEach, refusal, type TableFaultCode } from '../../tables/refusal.ts';
import { statedDate } from '../../values/instant.ts';
import { chunksOf } from '../../values/lists.ts';
import { accountNumberOf, descriptionOf, isBalance, type StatementFile } from '../statement-file.ts';

export const isOfx = (start: string): boolean => /^\s*OFXHEADER|<\?OFX|<OFX>/i.test(start);

/** Its first tag is `STMTTRN`, or `STMTTRNP` if it is still to be posted. */
type Transaction = [Tag, ...Tag[]];

const OPENS = ['STMTTRN', 'STMTTRNP'];
const CLOSES = ['/STMTTRN', '/STMTTRNP', '/BANKTRANLIST', '/STMTRS', 'LEDGERBAL'];
const TEXTS = ['NAME', 'EXTDNAME', 'MEMO'];

const named = (tags: readonly Tag[], ...names: string[]) => tags.filter(({ name }) => names.includes(name));

const refusalAt = (why: TableFaultCode, { row, name, text }: Tag) => refusal(why, { row, column: name, value: text });

/** A date is its first eight digits, whatever time and zone follow. */
const dayOf = (tag?: Tag) => statedDate(tag?.text.slice(0, 8).replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') ?? '');

/** OFX allows `-.50`, and some banks write `1.25E7`. With four decimals, its point cannot pass for one of thousands. */
const amountOf = ({ text }: Tag) =>
  text
    .replace(/(?<=^[+-]?)(?=[.,]\d)/, '0')
    .replace(/^[+-]?\d+([.,]\d+)?E[+-]?\d+$/i, (all) => Number(all.replace(',', '.')).toFixed(4));

const descriptionIn = (transaction: Transaction) => descriptionOf(named(transaction, ...TEXTS).map(({ text }) => text));

export function readOfx(text: string): StatementFile {
  const all = tagsOf(text);
  if (all.at(-1)?.name !== '/OFX') throw refusal('UNFINISHED', { row: all.at(-1)?.row });
  const tags = withoutOtherStatements(all);
  const { around, transactions } = split(tags);
  checkIsOneAccountInReais(tags, around);

  const readCents = centsReader(named(tags, 'TRNAMT').map(amountOf), 'reais');
  const posted = transactions.filter(([{ name }]) => name === 'STMTTRN');
  const [from, to] = [dayOf(named(tags, 'DTSTART')[0]), dayOf(named(tags, 'DTEND')[0])];
  return {
    format: 'OFX',
    accountNumber: accountNumberOf(named(around, 'ACCTID')[0]?.text),
    period: from && to ? { from, to } : undefined,
    madeOn: dayOf(named(around, 'DTSERVER')[0]),
    lines: readEach(posted, (transaction) => linesOf(transaction, readCents)).flat(),
  };
}

/** A card's statement and an empty one are passed over, if one current account has lines. */
function withoutOtherStatements(tags: readonly Tag[]): readonly Tag[] {
  const starts = tags.flatMap(({ name }, at) => (/^(CC|INV)?STMTRS$/.test(name) ? at : []));
  const hasLines = (statement: Tag[]) => split(statement).transactions.some((one) => !isBalance(descriptionIn(one)));
  const statements = starts.map((start, place) => tags.slice(start, starts[place + 1]));
  const [only, second] = statements.filter((one) => one[0]?.name !== 'CCSTMTRS' && hasLines(one));
  return only && !second ? [...tags.slice(0, starts[0]), ...only] : tags;
}

function split(tags: readonly Tag[]) {
  const around: Tag[] = [];
  const transactions: Transaction[] = [];
  let open: Transaction | undefined;
  for (const tag of tags) {
    if (OPENS.includes(tag.name)) {
      open = [tag];
      transactions.push(open);
    } else if (CLOSES.includes(tag.name)) open = undefined;
    else (open ?? around).push(tag);
  }
  return { around, transactions };
}

function checkIsOneAccountInReais(tags: readonly Tag[], around: readonly Tag[]): void {
  const [other] = named(tags, 'CCSTMTRS', 'CCACCTFROM', 'INVSTMTRS');
  if (other) throw refusalAt('NOT_AN_ACCOUNT', other);
  const [second] = ['BANKACCTFROM', 'BANKTRANLIST', 'OFX'].flatMap((name) => named(tags, name).slice(1));
  if (second) throw refusalAt('SEVERAL_STATEMENTS', second);
  for (const currency of named(around, 'CURDEF')) checkIsReais(currency);
  const [stray] = named(around, 'DTPOSTED', 'TRNAMT');
  if (stray) throw refusalAt('OUT_OF_PLACE', stray);
}

function checkIsReais(currency: Tag): void {
  if (!/^(BRL|BRC|R\$|)$/i.test(currency.text)) throw refusalAt('OTHER_CURRENCY', currency);
}

/** One line, or none for a balance. The amount's sign is trusted over `TRNTYPE`. */
function linesOf(transaction: Transaction, readCents: CellReader<number>) {
  function only(name: string): Tag {
    const [tag = { name, text: '', row: transaction[0].row }, second] = named(transaction, name);
    if (second) throw refusalAt('OUT_OF_PLACE', second);
    return tag;
  }
  const [date, amount] = [only('DTPOSTED'), only('TRNAMT')];
  const description = descriptionIn(transaction);
  if (isBalance(description)) return [];

  // Under ORIGCURRENCY, the amount has been converted already.
  if (named(transaction, 'CURRENCY').length > 0) checkIsReais(only('CURSYM'));
  const day = dayOf(date);
  if (!day) throw refusalAt(date.text ? 'NOT_A_DATE' : 'EMPTY', date);
  const cents = readCents(amountOf(amount));
  if ('fault' in cents) throw refusalAt(amount.text ? cents.fault : 'EMPTY', amount);
  return [{ day, cents: cents.value, description }];
}

// Banks leave tags open, empty or mismatched, and parsers that build a tree throw on that. A statement needs no tree:
// each value is the text that follows its tag.

interface Tag {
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

function tagsOf(ofx: string): Tag[] {
  const [header = '', ...parts] = ofx.split(TAG);
  const tags: Tag[] = [];
  let row = 1 + lineEndsIn(header);
  for (const [name = '', text = ''] of chunksOf(parts, 2)) {
    tags.push({ name: name.toUpperCase(), text: unescaped(text).trim(), row });
    row += lineEndsIn(text);
  }
  return tags;
}
