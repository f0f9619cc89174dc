import { readXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { fileNameOf, toXlsx } from '../../../client/list-file.ts';
import { workbookWriter } from '../../../domain/spreadsheets/xlsx.ts';
import { WORDS } from '../../../domain/words/words.ts';

const column = (kind) => ({ key: kind, heading: kind, kind, value: (row) => row[kind] });
const write = (columns, rows, filters = {}) => toXlsx(columns, rows, { name: 'URs', stack: 'prod', filters }, WORDS.en);
const read = async (blob) => (await readXlsx(await blob.bytes())).sheets[0].rows;

test('each kind is a cell of its own type', async () => {
  const row = {
    text: '01234567000189',
    day: '2027-03-15',
    instant: '2027-03-15T01:30:00Z',
    cents: 120_003,
    share: 0.125,
    flag: false,
  };
  const workbook = await write(Object.keys(row).map(column), [row]);
  expect(await read(workbook)).toEqual([
    ['text', 'day', 'instant', 'cents', 'share', 'flag'],
    ['01234567000189', new Date('2027-03-15'), new Date('2027-03-14T22:30:00Z'), 1200.03, 0.125, false],
  ]);
});

test("a sender's text stays the text that it was", async () => {
  const texts = ['=1+1', '1E5', '15/03/2027', '<b>&amp;', 'constructor', '_x0041_', ' a '];
  const rows = [...texts, '\u001b[2J'].map((text) => ({ text }));
  expect((await read(await write([column('text')], rows))).flat()).toEqual(['text', ...texts, '\\u001b[2J']);
});

test('rows that fail part way give no file', async () => {
  async function* rows() {
    yield { text: 'a' };
    throw new Error('the second page failed');
  }
  await expect(write([column('text')], rows())).rejects.toThrow('the second page failed');
});

test('a file and its name say which filters made it, and an id cannot lead the name to another folder', async () => {
  const filters = { standing: 'OVERDUE', scheme: undefined, contract: '../a/ç' };
  const { sheets } = await readXlsx(await (await write([column('text')], [], filters)).bytes());
  expect(sheets[1].rows.slice(-3).map((row) => row.slice(0, 2))).toEqual([
    ['Filters', null],
    ['standing', 'OVERDUE'],
    ['contract', '../a/ç'],
  ]);
  expect(fileNameOf('URs', filters)).toMatch(/^urs_standing-OVERDUE_contract-+a-c_\d{4}-\d\d-\d\d\.xlsx$/);
});

test("rows past Excel's last go on in another tab", async () => {
  const rows = Array(1_048_576).fill([]);
  const tabs = await workbookWriter().add({ name: 'URs', columns: [], rows });
  expect(tabs.map(({ name }) => name)).toEqual(['URs', 'URs 2']);
});

test("a tab's name is one that Excel opens", async () => {
  const [tab] = await workbookWriter().add({ name: 'Estoque de 30/11/2026 [Padaria São João]', columns: [], rows: [] });
  expect(tab.name).toBe('Estoque de 30-11-2026 -Padaria ');
});
