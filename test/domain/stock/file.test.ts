import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readOpeningFile } from '../../../domain/opening/file.ts';
import { readStockFile } from '../../../domain/stock/file.ts';

const csv = (...rows) => Buffer.from(`${rows.join('\r\n')}\r\n`);
const read = (bytes, on) => readStockFile(bytes, on, '2025-11-03');
const faultsIn = (reading) =>
  reading.then(
    () => [],
    ({ faults }) => faults.map(({ row, column, code }) => [code, row, column].filter(Boolean).join(' ')),
  );

const LAYOUTS = {
  'QI Tech':
    'docFundo;docCedente;docSacado;dataVencimentoOriginal;dataVencimentoAjustada;valorNominal;valorAquisicao;valorPresente;valorPdd;dataReferencia',
  Fromtis:
    'DOC_FUNDO;DOC_CEDENTE;DOC_SACADO;DATA_VENCIMENTO_ORIGINAL;DATA_VENCIMENTO_AJUSTADA;VALOR_NOMINAL;VALOR_AQUISICAO;VALOR_PRESENTE;VALOR_PDD;DATA_REFERENCIA',
  'Vórtx, by instalment':
    'CNPJ do Fundo;CPF/CNPJ do Cedente;CPF/CNPJ do Devedor;Data de Vencimento Original da Parcela;Data de Vencimento da Parcela;Valor no Vencimento;Valor de Compra;Valor Presente;Valor PDD;Data de Compra',
  'Vórtx, stock':
    'FundoCnpj;CedenteCnpjCpf;SacadoCnpjCpf;DataEmissao;DataVencimento;ValorNominal;ValorAquisicao;ValorPresente;PDDTotal;DataAquisicao',
};
const ROW =
  '99888777000100;11.222.333/0001-81;01027058000191;05/11/2025;17/11/2025;3.600,00;3500,00;3550.10;;31/10/2025';
// Another branch, a CNPJ that lost its zero, and a Saturday.
const OTHER = '99888777000100;11222333000262;1027058000191;06/11/2025;15/11/2025;0,50;0,40;0.45;0,01;31/10/2025';

test.each(Object.entries(LAYOUTS))('%s is read by its adjusted due date, compressed or not', async (name, headings) => {
  const [file, on] = [csv(headings, ROW, OTHER), name.startsWith('Vórtx') ? '2025-10-31' : undefined];
  const stock = await read(file, on);
  expect(stock).toMatchObject({
    day: '2025-10-31',
    rows: 2,
    sums: [['11222333.01027058.2025-11-17', 360_050]],
    totals: { nominalCents: 360_050, purchaseCents: 350_040, presentCents: 355_055, provisionCents: 1 },
  });
  for (const packed of [gzipSync(file), zipSync({ 'estoque.csv': file, '__MACOSX/._estoque.csv': csv('') })])
    expect(await read(packed, on)).toEqual(stock);
  if (on) expect(await faultsIn(read(file))).toEqual(['NEEDS_DAY']);
});

test.each(Object.entries(LAYOUTS))("%s is an opening only with VeFlow's ids", async (_, headings) => {
  const open = (file) => readOpeningFile(file, '2025-10-31');
  for (const file of [csv(headings, ROW), gzipSync(csv(headings, ROW)), csv(`Contrato;${headings}`, `c;${ROW}`)])
    await expect(open(file)).rejects.toThrow("This is a custodian's stock. An opening needs VeFlow's ids");
  const { openings } = await open(csv(`Contract;UR;${headings}`, `c;u;${ROW}`));
  expect(openings).toMatchObject([{ contractId: 'c', urs: [{ id: 'u', amountCents: 360_000 }] }]);
});

test('the example is read', async () => {
  const stock = await read(readFileSync('examples/stock.csv'));
  expect(stock).toMatchObject({ day: '2025-10-31', rows: 6, totals: { nominalCents: 2_827_562 } });
});

test('each bad row is named, with its cause', async () => {
  const changes = [
    ['11.222.333/0001-81', 'Padaria'],
    ['17/11', '31/11'],
    ['3.600,00', '-1,00'],
    ['3550.10', '3550.1234'],
    ['3500,00', ''],
    ['31/10', '30/10'],
  ];
  expect(await faultsIn(read(csv(LAYOUTS.Fromtis, ROW, ...changes.map((change) => ROW.replace(...change)))))).toEqual([
    'NOT_A_CNPJ 3 DOC_CEDENTE',
    'NOT_A_DATE 4 DATA_VENCIMENTO_AJUSTADA',
    'NEGATIVE 5 VALOR_NOMINAL',
    'NOT_WHOLE_CENTS 6 VALOR_PRESENTE',
    'EMPTY 7 VALOR_AQUISICAO',
    'OTHER_DAY 8 DATA_REFERENCIA',
  ]);
});

test('an archive that is too large once unpacked, is cut short or holds two files is refused', async () => {
  const file = csv(LAYOUTS.Fromtis, ROW);
  const gigabyte = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1e6))));
  const zip = Buffer.from(zipSync({ a: file }));
  zip.writeUInt32LE(1e9, zip.indexOf('PK\x01\x02') + 24);
  for (const large of [gigabyte, zip]) expect(await faultsIn(read(large))).toEqual(['ARCHIVE_TOO_LARGE']);
  expect(await faultsIn(read(gzipSync(file).subarray(0, -9)))).toEqual(['DAMAGED_ARCHIVE']);
  expect(await faultsIn(read(zipSync({ a: file, b: file })))).toEqual(['NOT_ONE_FILE']);
});

test.each(['utf8', 'latin1'])('a first accent far down a file in %s is kept', async (encoding) => {
  const text = `${LAYOUTS.Fromtis};NOME_CEDENTE\n${`${ROW};\n`.repeat(700)}${ROW};São João\n`;
  expect((await read(Buffer.from(text, encoding))).names).toEqual([['11222333', 'São João']]);
});

test('100,000 rows below the headings are taken, and one more is not', { timeout: 60_000 }, async () => {
  const ofRows = (count) =>
    read(
      Buffer.from(
        `Estoque\n\ndocCedente;docSacado;dataVencimento;valorNominal\n${'191;272;17/11/2025;1\n'.repeat(count)}`,
      ),
      '2025-10-31',
    );
  expect((await ofRows(100_000)).totals.nominalCents).toBe(10_000_000);
  expect(await faultsIn(ofRows(100_001))).toEqual(['TOO_MANY_ROWS']);
});
