import { writeXlsx } from 'hucre/xlsx';

// Made-up statements, each written as some bank writes its own. A line is { day, cents, description }.
// `about` may have `account` (such as '12345-6'), `from`, `to` and `madeOn`. What it lacks, the file leaves unsaid.

const compact = (day = '0000-00-00') => day.replaceAll('-', '');
const brazilian = (day = '0000-00-00') => day.split('-').reverse().join('/');
const reais = (cents) => (cents / 100).toLocaleString('pt-BR', { minimumFractionDigits: 2 });
const sum = (lines, side) => lines.reduce((total, { cents }) => total + Math.max(0, side * cents), 0);
const latin1 = (rows) => Buffer.from(`${rows.join('\r\n')}\r\n`, 'latin1');

const OPENING_CENTS = 1_000_000;

function withBalances(lines) {
  let balance = OPENING_CENTS;
  return lines.map((line) => {
    balance += line.cents;
    return { ...line, balance };
  });
}

function ofx(lines, { account = '', from, to, madeOn }, field) {
  const within = (name, ...parts) => [`<${name}>`, ...parts.flat(), `</${name}>`];
  const status = within('STATUS', field('CODE', '0'), field('SEVERITY', 'INFO'));
  const transaction = ({ day, cents, description }) =>
    within(
      'STMTTRN',
      field('TRNTYPE', 'OTHER'),
      field('DTPOSTED', `${compact(day)}000000[-03:EST]`),
      field('TRNAMT', (cents / 100).toFixed(2)),
      field('FITID', ''),
      field('MEMO', description.replaceAll('&', '&amp;').replaceAll('<', '&lt;')),
    );
  const opening = { day: from, cents: OPENING_CENTS, description: 'Saldo Anterior' };
  const closing = OPENING_CENTS + sum(lines, 1) - sum(lines, -1);
  const statement = within(
    'STMTRS',
    field('CURDEF', 'BRL'),
    within('BANKACCTFROM', field('BANKID', '999'), field('ACCTID', account), field('ACCTTYPE', 'CHECKING')),
    within(
      'BANKTRANLIST',
      field('DTSTART', compact(from)),
      field('DTEND', compact(to)),
      [opening, ...lines].flatMap(transaction),
    ),
    within('LEDGERBAL', field('BALAMT', (closing / 100).toFixed(2)), field('DTASOF', compact(to))),
  );
  return within(
    'OFX',
    within(
      'SIGNONMSGSRSV1',
      within('SONRS', status, field('DTSERVER', `${compact(madeOn)}080000`), field('LANGUAGE', 'POR')),
    ),
    within('BANKMSGSRSV1', within('STMTTRNRS', field('TRNUID', '1'), status, statement)),
  );
}

/** Windows-1252, with open tags, decimal commas, empty ids, and a balance that poses as a line. */
export function ofx1(lines, about = {}) {
  const field = (name, text) => `<${name}>${name.endsWith('AMT') ? text.replace('.', ',') : text}`;
  return latin1([
    'OFXHEADER:100',
    'DATA:OFXSGML',
    'VERSION:102',
    'ENCODING:USASCII',
    'CHARSET:1252',
    '',
    ...ofx(lines, about, field),
  ]);
}

/** XML in UTF-8, all on one line. */
export function ofx2(lines, about = {}) {
  const field = (name, text) => (text ? `<${name}>${text}</${name}>` : `<${name}/>`);
  return Buffer.from(`<?xml version="1.0"?><?OFX OFXHEADER="200" VERSION="211"?>${ofx(lines, about, field).join('')}`);
}

/** A record of CNAB 240 with these texts put in it, each by its position from 1. */
export const withFields = (record, fields) =>
  Object.entries(fields).reduce(
    (text, [at, put]) => text.slice(0, at - 1) + put + text.slice(at - 1 + put.length),
    record,
  );

/** One batch, whose opening balance is of the day before `from`. A description has room for 25 characters. */
export function cnab(lines, { account = '0-0', from, to, madeOn } = {}) {
  const digits = (number, width) => String(number).padStart(width, '0');
  const date = (day) => brazilian(day).replaceAll('/', '');
  const amount = (day, cents) => `${date(day)}${digits(Math.abs(cents), 18)}${cents < 0 ? 'D' : 'C'}`;
  const holder = { 18: '211222333000181', 53: '00001', 59: digits(account.replace('-', ''), 13) };
  const record = (fields) => withFields(' '.repeat(240), fields);
  const dayBefore = from && new Date(Date.parse(from) - 86_400_000).toISOString().slice(0, 10);
  const [credits, debits] = [sum(lines, 1), sum(lines, -1)];
  return latin1([
    record({ 1: '99900000', ...holder, 143: `2${date(madeOn)}080000` }),
    record({ 1: '99900011E0440033', ...holder, 143: `${amount(dayBefore, OPENING_CENTS)}FBRL` }),
    ...lines.map(({ day, cents, description }, n) =>
      record({
        1: `99900013${digits(n + 1, 5)}E`,
        ...holder,
        109: 'DPV',
        143: amount(day, cents),
        177: description.slice(0, 25),
      }),
    ),
    record({
      1: '99900015',
      ...holder,
      143: `${amount(to, OPENING_CENTS + credits - debits)}F`,
      171: digits(lines.length + 2, 6) + digits(debits, 18) + digits(credits, 18),
    }),
    record({ 1: '99999999', 18: `000001${digits(lines.length + 4, 6)}000001` }),
  ]);
}

const titlesOf = ({ account, from, to, madeOn }) =>
  [
    ['Extrato de conta corrente'],
    account && ['Conta:', account],
    from && ['Período:', `${brazilian(from)} a ${brazilian(to)}`],
    madeOn && [`Emitido em ${brazilian(madeOn)} às 08:00`],
    [],
  ].filter(Boolean);

/** Windows-1252 and semicolons, a column each for credits and debits, a total, and then a part that repeats a line. */
export function csv(lines, about = {}) {
  const cell = (text) => (/[;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const headings = ['Data', 'Lançamento', 'Dcto.', 'Crédito (R$)', 'Débito (R$)', 'Saldo (R$)'];
  const rows = withBalances(lines).map(({ day, cents, description, balance }, n) => [
    ...[brazilian(day), cell(description), 1001 + n],
    ...[cents > 0 ? reais(cents) : '', cents < 0 ? reais(cents) : '', reais(balance)],
  ]);
  return latin1(
    [
      ...titlesOf(about),
      headings,
      ['', 'SALDO ANTERIOR', '', '', '', reais(OPENING_CENTS)],
      ...rows,
      ['Total', '', '', reais(sum(lines, 1)), reais(-sum(lines, -1)), ''],
      [],
      ['', 'Últimos Lançamentos'],
      headings,
      ...rows.slice(-1),
    ].map((cells) => cells.join(';')),
  );
}

/** Real dates and numbers, a balance at each end, and then an entry that is only scheduled. */
export async function xlsx(lines, about = {}) {
  const rows = withBalances(lines);
  const sheet = [
    ...titlesOf(about),
    ['Data', 'Histórico', 'Valor (R$)', 'Saldo (R$)'],
    [null, 'SALDO ANTERIOR', null, OPENING_CENTS / 100],
    ...rows.map(({ day, cents, description, balance }) => [new Date(day), description, cents / 100, balance / 100]),
    [null, 'SALDO FINAL', null, (rows.at(-1)?.balance ?? OPENING_CENTS) / 100],
    [],
    ['Lançamentos futuros'],
    [new Date(about.to ?? '2030-01-02'), 'TARIFA AGENDADA', -45],
  ];
  return Buffer.from(await writeXlsx({ sheets: [{ name: 'Extrato', rows: sheet }] }));
}
