import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { writeXlsx } from 'hucre/xlsx';
import { describe, expect, test } from 'vitest';
import { toXlsx } from '../../../client/list-file.ts';
import { readEach } from '../../../domain/tables/refusal.ts';
import { readTable } from '../../../domain/tables/table.ts';
import { guarded, inert } from '../../../domain/values/shown.ts';
import { WORDS } from '../../../domain/words/words.ts';
import { runs, seeded } from '../../support/random.ts';

const LAYOUT = {
  columns: {
    day: ['Data', 'Data_Mov'],
    text: ['Lançamento'],
    cents: ['Valor', 'amountCents'],
    id: ['UR'],
    cnpj: ['CNPJ'],
  },
  needed: ['day', ['cents', 'id']],
};

const SHORT_HEADINGS = ['Data', 'Valor', 'Lançamento'];

const bytesOf = (file) => (typeof file === 'string' ? Buffer.from(file) : file);
const workbook = (...sheets) => writeXlsx({ sheets: sheets.map((rows, n) => ({ name: `Aba ${n + 1}`, rows })) });

async function read(file) {
  const { rows } = await readTable(bytesOf(file), LAYOUT);
  return readEach(rows, (row) => [row.day('day') ?? row.lacks('day'), row.text('text'), row.cents('cents')]);
}

const faultsIn = (reading) =>
  reading.then(
    () => [],
    (error) => error.faults ?? Promise.reject(error),
  );
const codesIn = async (file) => (await faultsIn(read(file))).map(({ code }) => code);

/** Each cell of one column: its value, or the code of its fault. */
async function column(name, cells, heading = LAYOUT.columns[name][0]) {
  const rows = [['n', heading], ...cells.map((cell) => ['1', cell])];
  const isText = cells.every((cell) => typeof cell === 'string');
  const file = isText ? Buffer.from(rows.map((row) => `${row.join(';')}\n`).join('')) : await workbook(rows);
  const table = await readTable(file, { ...LAYOUT, needed: [name] });
  return table.rows.map((row) => {
    try {
      return row[name](name);
    } catch (error) {
      return error.faults[0].code;
    }
  });
}

/** The same workbook, with the XML of its first sheet changed. */
function edited(xlsx, edit) {
  const [parts, path] = [unzipSync(xlsx), 'xl/worksheets/sheet1.xml'];
  return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) }, { level: 1 });
}

const TRUTH = [
  ['2025-10-30', 'CIELO CRÉDITO', 123_456],
  ['2025-11-03', 'TARIFA "MÊS" 10', -990],
];
const CSV = 'Data;Lançamento;Valor\n30/10/2025;CIELO CRÉDITO;1.234,56\n03/11/2025;TARIFA "MÊS" 10;-9,90\n';
const SHEET = [
  ['Data', 'Lançamento', 'Valor'],
  [new Date('2025-10-30T23:30Z'), 'CIELO CRÉDITO', 1234.56],
  [new Date('2025-11-03'), 'TARIFA "MÊS" 10', 0.1 - 10],
];

describe('a file', () => {
  test.each(
    Object.entries({
      'UTF-8': CSV,
      'UTF-8 with a mark': `\uFEFF${CSV}`,
      'Windows-1252': Buffer.from(CSV, 'latin1'),
      'UTF-16 with tabs': Buffer.from(`\uFEFF${CSV.replaceAll(';', '\t')}`, 'utf16le'),
      'UTF-16, big end first': Buffer.from(`\uFEFF${CSV}`, 'utf16le').swap16(),
      'bare CR': CSV.replaceAll('\n', '\r'),
      'mixed line ends, and none at the end': CSV.replace('\n', '\r\n').trimEnd(),
      bars: CSV.replaceAll(';', ' | '),
      'titles and empty rows': `sep=;\nExtrato, conta 1, "ouro"\nData;04/11/2025\n\n${CSV.replace('56\n', '56\n;;\n \n')};;\n`,
      'other headings, in another order':
        'VALOR (R$) ,Saldo,lancamento,DATA MOV\n"1,234.56",x, "CIELO CRÉDITO",20251030\n-9.9,,"TARIFA ""MÊS"" 10",20251103',
      'a separator after each row': CSV.replace(/(\d)\n/g, '$1;\n'),
      'a workbook': workbook([['Extrato'], [], ...SHEET]),
      'a workbook with a cover': workbook([['Capa']], SHEET),
    }),
  )('%s gives the same rows', async (_, file) => expect(await read(await file)).toEqual(TRUTH));

  test("Windows-1252's own characters are not taken for controls", async () => {
    const file = Buffer.from('Data;Lançamento;Valor\n30/10/2025;A \x96 B;1\n', 'latin1');
    expect(await read(file)).toEqual([['2025-10-30', 'A – B', 100]]);
  });

  test('gives its titles, and a row is read only as far as it is asked', async () => {
    const table = await readTable(Buffer.from(`Conta;123-4\n${CSV}Total;;nove\n`), LAYOUT);
    expect([table.titles, table.has('cents'), table.has('id')]).toEqual([[['Conta', '123-4']], true, false]);
    const last = table.rows.at(-1);
    expect([last.number, last.texts(), last.id('id')]).toEqual([5, ['Total', '', 'nove'], undefined]);
  });

  test('with bad rows is refused with each, as a spreadsheet numbers them', async () => {
    const file =
      'Extrato\n\nData;Lançamento;Valor (R$)\n31/02/2025;"a\nb";1\n\n30/10/2025;b;dez\n;c;1\n30/10/2025;d;1\n';
    expect(await faultsIn(read(file))).toEqual([
      { code: 'NOT_A_DATE', row: 4, column: 'Data', value: '31/02/2025', message: expect.stringContaining('a date') },
      {
        code: 'NOT_AN_AMOUNT',
        row: 6,
        column: 'Valor (R$)',
        value: 'dez',
        message: 'Row 6, Valor (R$), "dez": It is not an amount such as 1.200,03 or 1200.03.',
      },
      { code: 'EMPTY', row: 7, column: 'Data', message: 'Row 7, Data: It is empty.' },
    ]);
  });

  test('that lacks a column is refused with its headings', async () => {
    expect(await faultsIn(read('Data;Saldo\n'))).toMatchObject([{ code: 'MISSING_COLUMN', column: 'Valor / UR' }]);
  });

  test.each([
    ['EMPTY_FILE', '\uFEFF\n'],
    ['PDF', '%PDF-1.7'],
    ['OLD_EXCEL', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['MARKUP', ' <html><table>'],
    ['DAMAGED', workbook(SHEET).then((bytes) => bytes.subarray(0, -30))],
    ['DAMAGED', zipSync({ 'extrato.csv': strToU8(CSV) })],
    ['SEVERAL_SHEETS', workbook(SHEET, SHEET)],
    ['REPEATED_COLUMN', 'Data;Valor;Valor (US$)\n'],
    ['UNKNOWN_UNIT', 'Data;Valor (R$ mil)\n30/10/2025;1\n'],
    ['UNKNOWN_UNIT', 'Data;Valor ($)\n30/10/2025;1\n'],
    ['OPEN_QUOTE', CSV.replace('CIELO', '"CIELO').replace('"MÊS"', '')],
    ['OPEN_QUOTE', CSV.replace('CIELO', '"CIELO').replace('"MÊS" 10', '10"')],
    ['EXTRA_CELLS', 'Data,Valor,Lançamento\n30/10/2025,10,50,\n'],
    ['EXTRA_CELLS', 'Data,Valor,,\n30/10/2025,10,50,\n'],
    ['CUT_SHORT', CSV.slice(0, -8)],
    [
      'NOT_AN_AMOUNT',
      workbook(SHEET).then((xlsx) => edited(xlsx, (xml) => xml.replace('<v>1234.56</v>', '<f>1+1</f>'))),
    ],
    ['TOO_MANY_BYTES', Buffer.alloc(4_500_001)],
    ['TOO_MANY_ROWS', `Data;Valor\n${';\n'.repeat(101_000)}`],
    ['TOO_MANY_COLUMNS', `Data;Valor${';x'.repeat(99)}\n`],
  ])('is refused as %s', async (code, file) => expect(await codesIn(await file)).toEqual([code]));

  test.each([
    ['TOO_MANY_ROWS', 'XFD', 1_048_576],
    ['TOO_MANY_COLUMNS', 'XFD', 4],
    ['TOO_LARGE_UNPACKED', 'CV', 100_000],
  ])('is refused as %s for one cell in column %s of row %i', async (code, letters, row) => {
    const far = `<row r="${row}"><c r="${letters}${row}"><v>1</v></c></row></sheetData>`;
    expect(await codesIn(edited(await workbook(SHEET), (xml) => xml.replace('</sheetData>', far)))).toEqual([code]);
  });

  test('has a long cell cut, and its start never passes for an id', async () => {
    const ids = [`a${' '.repeat(2000)}b`, '\\u0001'.repeat(200), 'x'.repeat(1000)];
    expect(await column('id', [...ids, 7])).toEqual(['TOO_LONG', 'TOO_LONG', ids[2], '7']);
    const file = await workbook([SHORT_HEADINGS, ['30/10/2025', 1, 'x'.repeat(32_000)]]);
    expect((await readTable(file, LAYOUT)).rows[0].peek('text')).toBe(`${'x'.repeat(1000)}…`);
  });

  test('is refused if its cells share more text than can be read in a request', async () => {
    const rows = Array(330).fill(Array(100).fill('x'.repeat(1000)));
    expect(await codesIn(await workbook([SHORT_HEADINGS, ...rows]))).toEqual(['TOO_LARGE_UNPACKED']);
  });

  test('is not unpacked past the limit, nor past the size that it declares', async () => {
    const file = Buffer.from(edited(await workbook(SHEET), (xml) => xml + ' '.repeat(1_000_000)));
    // In the zip's directory, a part's size is 22 bytes before its name.
    const declare = (size) => file.writeUInt32LE(size, file.lastIndexOf('xl/worksheets/sheet1.xml') - 22) && file;
    expect(await read(file)).toEqual(TRUTH);
    expect(await codesIn(declare(4_000_000_000))).toEqual(['TOO_LARGE_UNPACKED']);
    expect(await codesIn(declare(1000))).toEqual(['DAMAGED']);
  });

  test('that is mangled gives rows or a refusal, and a workbook never gives other rows', async () => {
    const xlsx = await workbook(SHEET);
    const endings = new Set();
    for (const seed of runs(150)) {
      const { below, pick } = seeded(seed);
      const mangled = (bytes) => {
        const [at, length] = [below(bytes.length), pick([0, 1, 1, 7, bytes.length])];
        const put = pick([
          [],
          [below(256)],
          [...Buffer.from(pick(['"', ';', '\r', '\0', '<c r="', '</row>', '9e99']))],
        ]);
        return Uint8Array.from([...bytes.subarray(0, at), ...put, ...bytes.subarray(at + length)]);
      };
      const inside = edited(xlsx, (xml) => strFromU8(mangled(strToU8(xml))));
      for (const file of [mangled(mangled(Buffer.from(CSV))), inside]) endings.add((await codesIn(file))[0]);
      const outside = mangled(xlsx);
      if ((await codesIn(outside)).length === 0) expect(await read(outside), `seed ${seed}`).toEqual(TRUTH);
    }
    expect([...endings]).toEqual(expect.arrayContaining([undefined, 'DAMAGED', 'MISSING_COLUMN', 'NOT_A_DATE']));
  });
});

describe('a date', () => {
  test.each([
    ...['05/03/2027', '05/03/27', '05-03-2027', '05.03.2027', '05/03/2027 23:59', '05/03/2027 às 09:00'],
    ...['2027-03-05', '2027/3/5', '20270305', '2027-03-05T00:00:00Z', '2027-03-06T01:00:00Z', '2027-03-05 10:00:00'],
    ...['5 Mar 2027', '05-mar-27', '5 de março de 2027', 20_270_305, new Date('2027-03-05')],
  ])('%j is the fifth of March', async (cell) => expect(await column('day', [cell])).toEqual(['2027-03-05']));

  test.each(['29/02/2027', '00/00/0000', '05/03', '46451', '05032027', '5 Mxr 2027', '05/03/1927', 46_451])(
    '%j is no date',
    async (cell) => expect(await column('day', [cell])).toEqual(['NOT_A_DATE']),
  );

  test('with no zeros is read only beside one whose day must be first', async () => {
    expect(await column('day', ['5/3/2027', '3/3/2027'])).toEqual(['AMBIGUOUS_DATE', '2027-03-03']);
    expect(await column('day', ['5/3/2027', '15/3/2027'])).toEqual(['2027-03-05', '2027-03-15']);
    expect(await column('day', ['3/5/2027', '3/15/2027'])).toEqual(['AMBIGUOUS_DATE', 'MONTH_FIRST']);
  });

  test('that an American Excel turned round is refused', async () => {
    expect(await column('day', [new Date('2027-05-03'), '15/03/2027'])).toEqual(['SWAPPED_DATE', '2027-03-15']);
    expect(await column('day', [new Date('2027-03-20'), '15/03/2027'])).toEqual(['2027-03-20', '2027-03-15']);
  });
});

describe('an amount', () => {
  test.each([
    '1200,5',
    '1200.50',
    '1.200,50',
    '1,200.50',
    '1\u00a0200,50',
    'R$ 1.200,50',
    '+1200,5000',
    '1.200,50 C',
    1200.5,
  ])('%j is a credit', async (cell) => expect(await column('cents', [cell])).toEqual([120_050]));

  test.each(['-9,90', '−9.9', '-R$ 9,90', 'R$ -9,90', '- 9,90', '9,90-', '(9,90)', '9,90D', '- 9,90 D'])(
    '%j is a debit',
    async (cell) => expect(await column('cents', [cell])).toEqual([-990]),
  );

  test.each([
    '1.2.3',
    '12.34,56',
    '-9,90 C',
    '--1',
    '1,2E+05',
    '#N/D',
    'US$ 5',
    'R$',
    '1 2',
    '99999999999',
    new Date(0),
  ])('%j is no amount', async (cell) => expect(await column('cents', [cell])).toEqual(['NOT_AN_AMOUNT']));

  test('with three digits after its mark is read only where the others show that mark to be for thousands', async () => {
    expect(await column('cents', ['1.500', '20'])).toEqual(['AMBIGUOUS_AMOUNT', 2000]);
    expect(await column('cents', ['1.500', '20,00', '1,500'])).toEqual([150_000, 2000, 'AMBIGUOUS_AMOUNT']);
    expect(await column('cents', ['1.500', '20.00', '1,500'])).toEqual(['AMBIGUOUS_AMOUNT', 2000, 150_000]);
    expect(await column('cents', ['1.500', '20,00', '20.00'])).toEqual(['AMBIGUOUS_AMOUNT', 2000, 2000]);
  });

  test('is whole cents', async () => {
    expect(await column('cents', [0.1 + 0.2, 9_999_999_999.99, 100 / 3, '0,125', 'R$ -', '-0,00'])).toEqual([
      ...[30, 999_999_999_999, 'NOT_WHOLE_CENTS', 'NOT_WHOLE_CENTS', 0, 0],
    ]);
  });

  test.each(['amountCents', 'Valor (centavos)'])('under %s is in cents', async (heading) => {
    expect(await column('cents', ['120050', '1200,00'], heading)).toEqual([120_050, 'NOT_WHOLE_CENTS']);
  });
});

describe('an id', () => {
  test('that Excel took for a number is read if it has all its digits', async () => {
    expect(
      await column('id', [123_456_789_012_345, 1_234_567_890_123_450, '1,23457E+13', 1.5, '#N/D', '0012']),
    ).toEqual([...['123456789012345', 'MANGLED_ID', 'MANGLED_ID', 'MANGLED_ID', 'MANGLED_ID', '0012']]);
    expect(await column('cnpj', [1_027_058_000_191, '01.027.058/0001-91', '1,02706E+12', 'Cielo'])).toEqual([
      ...['01027058000191', '01027058000191', 'MANGLED_ID', 'NOT_A_CNPJ'],
    ]);
  });

  test('comes back from our own lists as it was', async () => {
    const ids = ['=1+1', "'=1+1", '-a_b', "'a", '@x', 'a\u001b[2J', '_x0041_', '1E5', '\\u0041'];
    expect(await column('id', [...ids.map((id) => guarded(inert(id))), '="0012"'])).toEqual([...ids, '0012']);

    const columns = [{ key: 'id', heading: 'UR', kind: 'text', value: (id) => id }];
    const file = await toXlsx(columns, ids, { name: 'URs', stack: 'prod', filters: {} }, WORDS.pt);
    const { rows } = await readTable(await file.bytes(), { ...LAYOUT, needed: ['id'] });
    expect(rows.map((row) => row.id('id'))).toEqual(ids);
  });
});
