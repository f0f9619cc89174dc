import { readXlsx } from 'hucre/xlsx';
import { workbookOf } from '../../client/close.ts';
import { extractOf } from '../../client/extract.ts';

/** Has the stack make a month's workbook, and reads it. With `keep`, it is kept. */
export async function closed(world, month, { language = 'en', keep } = {}) {
  const { closeId } = await world.api.post(`/${keep ? 'closes' : 'drafts'}`, { body: { month, language, ...keep } });
  await world.drain();
  return readClose(world, closeId);
}

export async function readClose({ api }, closeId) {
  const { close, name, file } = await workbookOf(api, await api.get('/closes/{id}', { id: closeId }));
  const bytes = await file.bytes();
  const { sheets } = await readXlsx(bytes);
  const rowsOf = (wanted) => sheets.find(({ name }) => name === wanted).rows;
  const table = (name) => {
    const [headings, ...rows] = rowsOf(name);
    return rows.map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]])));
  };
  const summary = Object.fromEntries(rowsOf({ en: 'Summary', pt: 'Resumo' }[close.language]));
  return { ...close, name, bytes, names: sheets.map(({ name }) => name), rowsOf, table, summary };
}

/** In reais, and exact. */
export const sumOf = (rows, heading) => rows.reduce((cents, row) => cents + Math.round(row[heading] * 100), 0) / 100;

/** The items of an extract, through the client. */
export async function extracted({ api, drain }, path, query) {
  const post = (...given) => api.post(...given).finally(drain);
  return (await Array.fromAsync(extractOf({ ...api, post }, path, query))).flatMap(({ items }) => items);
}
