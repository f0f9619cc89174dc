import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readStatementFile } from '../../../domain/bank/files/read.ts';
import { runs, seeded } from '../../support/random.ts';
import { cnab, csv, ofx1, ofx2, withFields, xlsx } from '../../support/statement-files.ts';

const line = (day, cents, description) => ({ day: `2025-10-${day}`, cents, description });

const LINES = [
  line('06', 123_456, 'CIELO VDA CRÉDITO MASTER'),
  line('06', 5000, 'REDE VISA AT0011'),
  line('06', 5000, 'REDE VISA AT0011'),
  line('07', -990, 'TARIFA MANUTENÇÃO'),
  line('14', 1_520_075, 'STONE ELO CRÉDITO'),
];
const ABOUT = { account: '012345-6', from: '2025-10-01', to: '2025-10-31', madeOn: '2025-11-03' };
const SAID = { accountNumber: '123456', period: { from: '2025-10-01', to: '2025-10-31' }, madeOn: '2025-11-03' };

async function read(file, today = '2025-11-03') {
  const { columns: _, ...said } = await readStatementFile(Buffer.from(await file), today);
  return said;
}
const linesIn = async (file) => (await read(file)).lines;
const faultsIn = (file) =>
  read(file).then(
    () => [],
    (error) => error.faults ?? Promise.reject(error),
  );
const placesIn = async (file) => (await faultsIn(file)).map(({ code, row }) => [code, row]);

const [OFX, CNAB, CSV] = [ofx1, cnab, csv].map((write) => write(LINES, ABOUT).toString('latin1'));

describe.each([
  ['OFX', 'ofx1', ofx1],
  ['OFX', 'ofx2', ofx2],
  ['CNAB', 'cnab', cnab],
  ['CSV', 'csv', csv],
  ['XLSX', 'xlsx', xlsx],
])('%s from %s', (format, _, write) => {
  test('gives its lines, account, period and day of making', async () => {
    expect(await read(write(LINES, ABOUT))).toEqual({ format, ...SAID, lines: LINES });
  });

  test('gives only lines if it says no more', async () => {
    expect(await read(write(LINES))).toEqual({ format, lines: LINES });
  });

  test('with no lines is read only if it states its period', async () => {
    expect(await read(write([], ABOUT))).toEqual({ format, ...SAID, lines: [] });
    expect(await faultsIn(write([], { account: '1234-5' }))).toMatchObject([{ code: 'NO_LINES' }]);
  });

  test('leaves out what is dated after it was made, unless all of it is', async () => {
    expect(await read(write(LINES, { madeOn: '2025-10-07' }))).toEqual({
      format,
      madeOn: '2025-10-07',
      lines: LINES.slice(0, 4),
    });
    expect(await read(write(LINES, { madeOn: '2005-08-31' }))).toEqual({ format, lines: LINES });
  });

  test.each([{}, { madeOn: '2005-08-31' }, { madeOn: '2099-12-31' }])(
    'leaves out what is dated after today, if it says %j of its making',
    async (about) => expect((await read(write(LINES, about), '2025-10-07')).lines).toEqual(LINES.slice(0, 4)),
  );

  test('gives back any lines', async () => {
    const texts = [
      'C&A <LOJA 1>',
      'A;B "C", D',
      '=1+1',
      'SALDO REMANESCENTE CIELO',
      'TOTAL EXPRESS',
      'TRANSF SALDO C/C',
    ];
    for (const seed of runs(10)) {
      const { below, pick } = seeded(seed);
      const cents = () => pick([1, 1, -1]) * pick([150_000, 1 + below(10 ** (1 + below(11)))]);
      const lines = Array.from({ length: 1 + below(12) }, () => line(`0${1 + below(9)}`, cents(), pick(texts)));
      expect(await linesIn(write(lines, ABOUT)), `seed ${seed}`).toEqual(lines);
    }
  });

  test('that is mangled gives sound lines or a refusal', async () => {
    const whole = await write(LINES, ABOUT);
    const pieces = [
      '',
      '',
      '"',
      ';',
      '\r',
      '\0',
      '<',
      '-',
      '9',
      '.',
      '<STMTTRN>',
      '</OFX>',
      '&#99999;',
      '9e99',
      '\xff',
    ];
    const endings = new Set();
    for (const seed of runs(60)) {
      const { below, pick } = seeded(seed);
      const mangle = (text) => {
        const at = below(text.length);
        const put = pick([pick(pieces), pick(pieces), text.slice(at - below(300), at)]);
        return text.slice(0, at) + put + text.slice(at + pick([0, 1, 1, 7, 242]));
      };
      const mangleSheet = (parts, path = 'xl/worksheets/sheet1.xml') =>
        zipSync({ ...parts, [path]: Buffer.from(mangle(strFromU8(parts[path]))) });
      const file =
        format === 'XLSX' ? mangleSheet(unzipSync(whole)) : Buffer.from(mangle(whole.toString('latin1')), 'latin1');

      const [fault] = await faultsIn(file);
      endings.add(fault?.code ?? 'READ');
      for (const { day, cents } of fault ? [] : await linesIn(file)) {
        expect([new Date(day).toJSON().slice(0, 10), Number.isSafeInteger(cents)], `seed ${seed}`).toEqual([day, true]);
      }
    }
    expect(endings).toContain('READ');
    expect(endings.size).toBeGreaterThan(3);
  });
});

test.each(Object.entries({ ofx1, ofx2, cnab }))('%s is refused wherever it is cut', async (_, write) => {
  const whole = write(LINES.slice(2, 4), ABOUT).toString('latin1').replace(/\r\n$/, '');
  const isRefused = async (length) => (await faultsIn(Buffer.from(whole.slice(0, length), 'latin1'))).length > 0;
  for (let length = 0; length < whole.length; length++) expect(await isRefused(length), `at ${length}`).toBe(true);
  expect(await isRefused(whole.length)).toBe(false);
});

test.each(['extrato.ofx', 'extrato.ret', 'extrato.csv', 'extrato.xlsx'])('the example %s is read', async (name) => {
  expect(await read(readFileSync(`examples/statements/${name}`))).toMatchObject({ ...SAID, lines: LINES });
});

test.each([
  ['PDF_STATEMENT', '%PDF-1.7'],
  ['EMPTY_FILE', ''],
  ['MARKUP', '<html><table>'],
  ['TOO_MANY_BYTES', OFX.padEnd(4_500_001)],
  ['TOO_MANY_LINES', `<OFX>${'<STMTTRN><DTPOSTED>20251006<TRNAMT>1'.repeat(75_001)}</OFX>`],
])('a file is refused as %s', async (code, file) => expect(await faultsIn(file)).toMatchObject([{ code }]));

describe('an OFX', () => {
  const wrap = (tags) =>
    `<OFX><BANKACCTFROM><ACCTID>1<BANKTRANLIST>\n<STMTTRN><DTPOSTED>20251006230000[-3:GMT]${tags}</BANKTRANLIST></OFX>`;

  test.each(
    Object.entries({
      'UTF-8 that declares 1252': OFX,
      'the currency BRC': OFX.replace('<CURDEF>BRL', '<CURDEF>BRC'),
      ...Object.fromEntries(
        ['SALDO MOVIMENTAÇÃO CONTA', 'SDO APLIC AUT MAIS AP', 'SALDO APLICAÇÃO AUTOMÁTICA'].map((text) => [
          text,
          OFX.replace('Saldo Anterior', text),
        ]),
      ),
      "a card's statement after it": OFX.replace(
        '</OFX>',
        '<CCSTMTRS><CCACCTFROM><ACCTID>4<BANKTRANLIST><STMTTRN><DTPOSTED>20251006<TRNAMT>9</CCSTMTRS>$&',
      ),
      'an empty account before it': OFX.replace(
        '<STMTRS>',
        '$&<BANKACCTFROM><ACCTID>4<BANKTRANLIST><DTSTART>20250101<STMTTRN><DTPOSTED>20251006<TRNAMT>9<MEMO>Saldo</STMTRS>$&',
      ),
      'UTF-16': Buffer.from(`\uFEFF${OFX}`, 'utf16le'),
      'transactions that are not closed': OFX.replaceAll('</STMTTRN>', ''),
      'tags in lower case': OFX.replace(/<.*?>/g, (tag) => tag.toLowerCase()),
      'a balance with no amount': OFX.replace('10000,00', ' . ').replace('Saldo Anterior', 'S A L D O'),
      'a pending transaction': OFX.replace('</BANKTRANLIST>', '$&<STMTTRNP><DTTRAN>20251015<TRNAMT>5</STMTTRNP>'),
    }),
  )('%s gives the same', async (_, file) => expect(await read(file)).toEqual({ format: 'OFX', ...SAID, lines: LINES }));

  test.each([
    ['<TRNAMT>1.234567891E7<MEMO>TED', 1_234_567_891, 'TED'],
    ['<TRNAMT>1<MEMO>CIELO\0\0', 100, 'CIELO'],
    ['<TRNAMT>-1,5e+3<MEMO>TED', -150_000, 'TED'],
    ['<TRNTYPE>CREDIT<TRNAMT>-.5<NAME>Pix<MEMO>CIELO  S.A.', -50, 'Pix CIELO S.A.'],
    ['<TRNAMT> +1.200,50<NAME>RECEBIMENTO RE<MEMO>RECEBIMENTO REDE', 120_050, 'RECEBIMENTO REDE'],
    ['<TRNAMT>1<MEMO>Pix de Stone<NAME>Stone<BANKACCTTO><ACCTID>2', 100, 'Pix de Stone'],
    ['<TRNAMT>1<MEMO><![CDATA[A & B < C]]></NAME><NAME>CR&#201;DITO &#xC9;', 100, 'A & B < C CRÉDITO É'],
    ['<TRNAMT>1<NAME>Pix<MEMO>saldo<ORIGCURRENCY><CURSYM>USD', 100, 'Pix saldo'],
    [`<TRNAMT>1<MEMO>${'a'.repeat(299)}😀`, 100, `${'a'.repeat(299)}\uFFFD`],
  ])('reads %s', async (tags, cents, description) => {
    expect(await read(wrap(tags))).toEqual({
      format: 'OFX',
      accountNumber: '1',
      lines: [line('06', cents, description)],
    });
  });

  test.each([
    ['EMPTY', wrap('<MEMO>CIELO')],
    ['NOT_AN_AMOUNT', wrap('<TRNAMT> . <MEMO>CIELO')],
    ['AMBIGUOUS_AMOUNT', wrap('<TRNAMT>1.500')],
    ['NOT_A_DATE', wrap('<TRNAMT>1').replace('20251006', '06102025')],
    ['OUT_OF_PLACE', wrap('<TRNAMT>1<DTPOSTED>20251007<TRNAMT>2')],
    ['OUT_OF_PLACE', wrap('<TRNAMT>1</STMTTRN><DTPOSTED>20251007<TRNAMT>2</STMTTRN>')],
    ['OTHER_CURRENCY', wrap('<TRNAMT>1</STMTTRN><CURDEF>USD')],
    ['OTHER_CURRENCY', wrap('<TRNAMT>1<CURRENCY><CURSYM>USD')],
    ['NOT_AN_ACCOUNT', wrap('<TRNAMT>1</STMTTRN><CCSTMTRS>')],
    ['SEVERAL_STATEMENTS', wrap('<TRNAMT>1</STMTTRN><BANKACCTFROM><ACCTID>2')],
    ['UNFINISHED', wrap('<TRNAMT>1').replace('</OFX>', '')],
  ])('is refused as %s, with its row', async (code, file) => expect(await placesIn(file)).toEqual([[code, 2]]));

  test('is refused if two accounts have lines', async () => {
    expect(await faultsIn(OFX.replace(/<STMTRS>.*<\/STMTRS>/s, '$&$&'))).toMatchObject([
      { code: 'SEVERAL_STATEMENTS' },
    ]);
  });

  test('with no lines is refused if its period is only the day of the download', async () => {
    const day = '2025-10-06';
    expect(await faultsIn(ofx1([], { from: day, to: day, madeOn: day }))).toMatchObject([{ code: 'NO_LINES' }]);
    expect(await linesIn(ofx1([], { from: day, to: day, madeOn: '2025-10-07' }))).toEqual([]);
  });
});

describe('a CNAB', () => {
  const RECORDS = CNAB.split('\r\n').slice(0, -1);
  const edited = (row, fields, records = RECORDS) => records.with(row - 1, withFields(records[row - 1], fields));
  const fileOf = (records) => records.join('\n');
  const twoBatches = (account) => {
    const next = cnab([line('31', 7, 'OUTRO')], { ...ABOUT, account })
      .toString()
      .split('\r\n')
      .slice(1, 4);
    return edited(12, { 24: '000012' }, RECORDS.toSpliced(-1, 0, ...next));
  };

  test.each(
    Object.entries({
      'trimmed records': RECORDS.map((record) => record.trimEnd()),
      'a mark at its end': [...RECORDS, '\x1a'],
      'a check digit one place on': edited(2, { 71: ' 6' }),
    }),
  )('with %s gives the same', async (_, records) => {
    expect(await read(fileOf(records))).toEqual({ format: 'CNAB', ...SAID, lines: LINES });
  });

  test('may have several batches of one account', async () => {
    expect(await linesIn(fileOf(twoBatches('12345-6')))).toEqual([...LINES, line('31', 7, 'OUTRO')]);
  });

  test('covers the day of its opening balance only if it has lines of that day', async () => {
    expect((await read(fileOf(edited(2, { 143: '06102025' })))).period.from).toBe('2025-10-06');
    expect((await read(fileOf(edited(2, { 143: '05102025' })))).period.from).toBe('2025-10-06');
  });

  test('leaves out a scheduled entry, whether or not the total has it', async () => {
    const scheduled = edited(6, { 15: '5' });
    for (const records of [scheduled, edited(8, { 177: '0'.repeat(18) }, scheduled)]) {
      expect(await linesIn(fileOf(records))).toEqual(LINES.toSpliced(3, 1));
    }
  });

  test("gives the payer's CNPJ as a word of its own", async () => {
    const [{ description }] = await linesIn(fileOf(edited(3, { 202: '00000001027058000191' })));
    expect(description).toBe('CIELO VDA CRÉDITO MASTER 000000 01027058000191');
  });

  test.each([
    ['WRONG_TOTAL', 8, edited(3, { 168: '7' })],
    ['WRONG_TOTAL', 8, edited(6, { 169: 'C' })],
    ['WRONG_COUNT', 8, RECORDS.toSpliced(3, 1)],
    ['OUT_OF_PLACE', 8, RECORDS.toSpliced(7, 1)],
    ['UNFINISHED', 8, RECORDS.slice(0, -1)],
    ['NOT_A_DATE', 3, edited(3, { 143: '31022025' })],
    ['NOT_AN_AMOUNT', 3, edited(3, { 160: ' ' })],
    ['UNKNOWN_SIDE', 3, edited(3, { 169: ' ' })],
    ['OTHER_CNAB', 3, edited(3, { 14: 'T' })],
    ['OTHER_CURRENCY', 2, edited(2, { 171: 'USD' })],
    ['SEVERAL_STATEMENTS', 9, twoBatches('99999-0')],
    ['SEVERAL_STATEMENTS', 10, [...RECORDS, ...RECORDS]],
  ])('is refused as %s at row %i', async (code, row, records) => {
    expect(await placesIn(fileOf(records))).toEqual([[code, row]]);
  });
});

describe('a sheet', () => {
  const sheet = (...rows) => `${rows.join('\n')}\n`;
  const HEADINGS = 'Data;Histórico;Valor';
  const [CREDIT, DEBIT] = ['06/10/2025;Pix;10,00', '07/10/2025;Tarifa;-1,00'];

  test.each(
    Object.entries({
      'a kind for each line, and balances with no date': [
        'Data,Lançamento,Detalhes,Nº documento,Valor,Tipo Lançamento',
        '06/10/2025,Pix,Cielo,17,"10,00",Entrada',
        '00/00/0000,Saldo do dia,,,"10,00",',
        '07/10/2025,Tarifa,,18,"1,00",Saída',
        '31/10/2025,S A L D O,,,"9,00",',
      ],
      'a column of marks': [
        'Conta;Data_Mov;Historico;Valor;Deb_Cred',
        '77-1;20251006;Pix Cielo;10.00;C',
        '77-1;20251007;Tarifa;1.00;D',
      ],
      'no headings, as Itaú writes it': ['06/10/2025;Pix Cielo;10,00', '06/10/2025;SALDO DO DIA;1.010,00', DEBIT],
      'a column of signs': [`${HEADINGS};Sinal`, '06/10/2025;Pix Cielo;10;+', '07/10/2025;Tarifa;1;-'],
      'ids and a line of 0': [
        'Data,Valor,Identificador,Descrição',
        '06/10/2025,10,ab-12,Pix Cielo',
        '07/10/2025,-1,cd-34,Tarifa',
        '08/10/2025,0.00,ef,Ajuste',
      ],
      'a 0 in the other column': [
        'Data;Título;Descrição;Entrada(R$);Saída(R$)',
        '06/10/2025;Pix;Cielo;10;0',
        '07/10/2025;Tarifa;Tarifa;0;1',
      ],
      'text in the row below, and a summary': [
        HEADINGS,
        '06/10/2025;Pix;10,00C',
        ';Cielo;',
        '07/10/2025;Tarifa;1,00D',
        ';RESUMO;',
        ';Limite;500,00C',
      ],
      'repeated headings and remarks': [
        HEADINGS,
        '06/10/2025;Pix Cielo;10',
        'Página 2',
        HEADINGS,
        DEBIT,
        '',
        ';Ouvidoria;',
        '0800 000 0000',
      ],
      'totals of each side': [
        HEADINGS,
        '06/10/2025;Pix Cielo;10',
        ';Total do dia;10',
        DEBIT,
        'Total de créditos;;10',
        'Total de débitos;;1',
        'Total;;9',
      ],
      'scheduled entries first': [
        'Lançamentos futuros',
        HEADINGS,
        '30/10/2025;Boleto;-5',
        'Lançamentos',
        '06/10/2025;Pix Cielo;10',
        DEBIT,
      ],
      'entries that were scheduled, cancelled or refused': [
        `${HEADINGS};Situação`,
        '06/10/2025;Pix Cielo;10;',
        '06/10/2025;Boleto;-5;Agendado',
        '06/10/2025;Pix Rede;7;Cancelada',
        '06/10/2025;TED;-8;Não efetivado',
        `${DEBIT};Efetivado`,
      ],
      'balances under other names': [
        `${HEADINGS};Saldo`,
        '06/10/2025;Pix Cielo;10;',
        '06/10/2025;SDO CTA/APL XYZ;;10',
        ';Saldo da conta;;10',
        `${DEBIT};`,
      ],
    }),
  )('with %s gives the same lines', async (_, rows) => {
    expect(await linesIn(sheet(...rows))).toEqual([line('06', 1000, 'Pix Cielo'), line('07', -100, 'Tarifa')]);
  });

  test.each([
    ['Razão Social;CPF/CNPJ', 'REDECARD S.A.;01.425.787/0001-04', 'Pix 01.425.787/0001-04 REDECARD S.A.'],
    ['CNPJ;Lote', '1027058000191;14175', 'Pix 01027058000191'],
    ['Informações;Favorecido', 'SIPAG_Cred._Visa;02038232000164', 'Pix SIPAG_Cred._Visa 02038232000164'],
    ['Minhas notas;Detalhes', 'Será a Rede?;Stone', 'Pix Stone'],
    ['Descrição;Tipo', 'saldo final;Crédito', 'Pix saldo final'],
  ])('joins %s to the description', async (headings, cells, description) => {
    expect(await linesIn(sheet(`${HEADINGS};${headings}`, `${CREDIT};${cells}`))).toEqual([
      line('06', 1000, description),
    ]);
  });

  test.each([
    [';Extrato de: Agência: 1234  Conta: 0012345-6', { accountNumber: '123456' }],
    ['Agência/Conta: 1234 / 12.345-X', { accountNumber: '12345X' }],
    ['AGENCIA;1234;CONTA;130012345', { accountNumber: '130012345' }],
    ['Extrato conta corrente 2025', {}],
    ['Conta corrente: 01/10/2025', {}],
    ['Conta: 1234 01.012345.6', {}],
    ['Conta;1,30012E+11', {}],
    ['Extrato (Período de 01/10/2025 até 31/10/2025)', { period: SAID.period }],
    ['Período;31/10/2025 a 01/10/2025', {}],
    ['Atualização:;03/11/2025 às 21:54:57', { madeOn: SAID.madeOn }],
    ['Cliente desde 03/11/2025', {}],
  ])('takes from the title %s what is plain', async (title, said) => {
    const { format: _, lines: __, ...rest } = await read(sheet(title, HEADINGS, CREDIT));
    expect(rest).toEqual(said);
  });

  test('may have its running balance in any order', async () => {
    const rows = ['08/10/2025;c;5;14', `${CREDIT};10`, `${DEBIT};9`];
    expect(await linesIn(sheet(`${HEADINGS};Saldo`, ...rows))).toHaveLength(3);
  });

  test.each([
    ['NOT_AN_AMOUNT', 3, sheet(HEADINGS, CREDIT, '07/10/2025;Tarifa;nove')],
    ['NOT_AN_AMOUNT', 2, sheet(CREDIT, '07/10/2025;Tarifa;nove')],
    ['EMPTY', 3, sheet(HEADINGS, CREDIT, '07/10/2025;Tarifa;')],
    ['EMPTY', 3, sheet(HEADINGS, CREDIT, ';Tarifa;-1,00')],
    ['NOT_A_DATE', 3, sheet(HEADINGS, CREDIT, 'Tarifa,07/10/2025,-1.00')],
    ['AMBIGUOUS_DATE', 2, sheet(HEADINGS, '10/6/2025;Pix;1')],
    ['AMBIGUOUS_AMOUNT', 2, sheet(HEADINGS, '06/10/2025;Pix;1.500')],
    ['CUT_SHORT', 3, `${sheet(HEADINGS, CREDIT)}07/1`],
    ['WRONG_TOTAL', 12, CSV.replace(/14\/10.*\r\n/, '')],
    ['WRONG_TOTAL', 4, sheet(HEADINGS, CREDIT, DEBIT, 'Total de débitos;;2,00')],
    ['AFTER_TOTAL', 4, sheet(HEADINGS, CREDIT, 'Total;;10,00', DEBIT)],
    ['WRONG_BALANCE', 3, sheet(`${HEADINGS};Saldo`, `${CREDIT};10`, `${DEBIT};14`)],
    ['WRONG_BALANCE', 3, sheet(`${HEADINGS};Saldo`, `${CREDIT};10`, '07/10/2025;Tarifa;1;9')],
    ['CREDIT_AND_DEBIT', 2, sheet('Data,Histórico,Crédito,Débito', '06/10/2025,Pix,10,50')],
    ['WRONG_SIGN', 3, sheet(`${HEADINGS};D/C`, `${CREDIT};C`, `${DEBIT};C`)],
    ['UNKNOWN_SIDE', 2, sheet(`${HEADINGS};D/C`, `${CREDIT};P`)],
    ['UNKNOWN_SIDE', 2, sheet(`${HEADINGS};Operação`, `${CREDIT};Débito`)],
    ['OTHER_CURRENCY', 2, sheet(`${HEADINGS};Moeda`, `${CREDIT};USD`)],
    ['UNKNOWN_UNIT', 2, sheet(`${HEADINGS} (US$)`, CREDIT)],
    ['SEVERAL_STATEMENTS', 3, sheet(`${HEADINGS};Conta`, `${CREDIT};11-1`, `${DEBIT};22-2`)],
    ['SEVERAL_STATEMENTS', 19, CSV + CSV.replace('012345-6', '99999-0')],
    ['NOT_AN_ACCOUNT', undefined, sheet(`${HEADINGS};Final do cartão`, `${CREDIT};1234`)],
    ['NOT_AN_ACCOUNT', undefined, sheet('Fatura de outubro', HEADINGS, CREDIT)],
    ['MISSING_COLUMN', undefined, sheet('date,title,amount', '2025-10-06,Loja,10.00')],
    ['MISSING_COLUMN', undefined, sheet('Data;Histórico;Crédito;Saques', '06/10/2025;Pix;0,00;5,00')],
    ['NO_LINES', undefined, sheet('01/10/2025 a 31/10/2025', HEADINGS, ';Saldo anterior;5')],
    ['NO_LINES', undefined, sheet('01/10/2025 a 31/10/2025', HEADINGS, ';Saldo anterior;5', ';Saldo final;6')],
  ])('is refused as %s at row %s', async (code, row, file) => expect(await placesIn(file)).toEqual([[code, row]]));
});

test('a sheet names its columns, and one that adds to a description counts as used', async () => {
  const file = 'Data;Agência;Histórico;Pagador;Valor (R$)\n30/10/2025;0001;PIX;Cielo;10,00\n';
  expect(await readStatementFile(Buffer.from(file), '2025-11-05')).toMatchObject({
    lines: [{ description: 'PIX Cielo' }],
    columns: { used: ['Data', 'Histórico', 'Valor (R$)', 'Pagador'], unused: ['Agência'] },
  });
});
