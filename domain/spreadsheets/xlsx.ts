import { tzOffset } from '@date-fns/tz';
import { BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { remembered } from '../values/lists.ts';
import { inert } from '../values/shown.ts';

// The xlsx format, as far as tables need it. A close has several long sheets and is also made in a browser, where the
// spreadsheet libraries either hold every cell in memory or stream only one sheet.

/** What a cell of each kind holds. */
export interface Values {
  text: string;
  /** `YYYY-MM-DD` */
  day: string;
  /** ISO 8601, in UTC. It is shown in São Paulo's time. */
  instant: string;
  /** Whole cents. They are shown as reais. */
  cents: number;
  count: number;
  /** A fraction of 1. It is shown as a percentage. */
  share: number;
  flag: boolean;
}

export type Kind = keyof Values;

export type Cell = readonly [kind: Kind | 'heading', value: Values[Kind] | null | undefined];

export type Rows<Row> = Iterable<Row> | AsyncIterable<Row>;

export interface Sheet {
  readonly name: string;
  readonly columns: readonly { readonly heading: string; readonly width: number }[];
  readonly rows: Rows<readonly Cell[]>;
}

/** A sheet that has been written. */
export interface Tab {
  readonly id: number;
  readonly name: string;
}

/** Excel's limits. It calls a file that passes either corrupt. */
const MOST_ROWS = 1_048_576;
const MOST_CHARACTERS = 32_767;

const CHUNK_CHARACTERS = 500_000;
const DAY_MS = 86_400_000;
const DAY_ZERO = Date.parse('1899-12-30');

/** A format's separators are always written the American way. The spreadsheet shows those of its own locale. */
const FORMATS: Record<Cell[0], string> = {
  flag: 'General',
  heading: '@',
  text: '@',
  day: 'dd/mm/yyyy',
  instant: 'dd/mm/yyyy hh:mm:ss',
  cents: '#,##0.00',
  count: '0',
  share: '0.00%',
};
const STYLES = Object.keys(FORMATS);
const FIRST_CUSTOM_FORMAT = 164;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
export const XLSX_TYPE = `${TYPE}.sheet`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Excel refuses a workbook if a tab's name has over 31 characters, or one of these signs. */
const tabName = (name: string, suffix: string) =>
  name.replace(/[\\/?*:[\]]/g, '-').slice(0, 31 - suffix.length) + suffix;

/** Rows are compressed as they come, so a sheet can be a long list that is read page by page. */
export function workbookWriter() {
  const zip = new ZipWriter(new BlobWriter(XLSX_TYPE), { useWebWorkers: false, zip64: false });
  let lastId = 0;

  return {
    /** Rows that one tab cannot hold go on in another. */
    async add({ name, columns, rows }: Sheet): Promise<Tab[]> {
      const tabs: Tab[] = [];
      const left = Symbol.asyncIterator in rows ? rows[Symbol.asyncIterator]() : rows[Symbol.iterator]();
      let next = await left.next();
      do {
        let [xml, number] = [DECLARATION + sheetStart(columns), 1];
        async function pull(stream: ReadableStreamDefaultController): Promise<void> {
          while (!next.done && number < MOST_ROWS && xml.length < CHUNK_CHARACTERS) {
            xml += rowXml(next.value, ++number);
            next = await left.next();
          }
          const isFull = next.done || number === MOST_ROWS;
          stream.enqueue(new TextEncoder().encode(isFull ? xml + SHEET_END : xml));
          xml = '';
          if (isFull) stream.close();
        }
        tabs.push({ id: ++lastId, name: tabName(name, tabs.length === 0 ? '' : ` ${tabs.length + 1}`) });
        await zip.add(`xl/${pathOfSheet(lastId)}`, new ReadableStream({ pull }));
      } while (!next.done);
      return tabs;
    },

    /** The tabs go in this order, so a summary can be written last and shown first. */
    async finish(tabs: readonly Tab[]): Promise<Blob> {
      for (const [path, xml] of Object.entries(partsAround(tabs)))
        await zip.add(path, new Blob([DECLARATION, xml]).stream());
      return zip.close();
    },
  };
}

const pathOfSheet = (id: number) => `worksheets/sheet${id}.xml`;

const each = <T>(items: readonly T[], xmlOf: (item: T, index: number) => string) => items.map(xmlOf).join('');

function sheetStart(columns: Sheet['columns']): string {
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const widths = each(
    columns,
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  const headings = columns.map(({ heading }): Cell => ['heading', heading]);
  const view = `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  return `<worksheet ${MAIN}>${view}<cols>${widths}</cols><sheetData>${rowXml(headings, 1)}`;
}

const SHEET_END = '</sheetData></worksheet>';

/** A, B, and so on to Z, then AA. */
const lettersOf = (column: number): string =>
  column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));

function rowXml(cells: readonly Cell[], number: number): string {
  let xml = `<row r="${number}">`;
  for (const [column, cell] of cells.entries()) xml += cellXml(cell, lettersOf(column) + number);
  return `${xml}</row>`;
}

function cellXml([kind, value]: Cell, place: string): string {
  if (value === null || value === undefined || value === '') return '';
  const start = `<c r="${place}" s="${STYLES.indexOf(kind)}"`;
  if (kind === 'text' || kind === 'heading') {
    return `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(String(value))}</t></is></c>`;
  }
  return `${start}${kind === 'flag' ? ' t="b"' : ''}><v>${numberOf(kind, value)}</v></c>`;
}

/** A date is a count of days, and has no time zone. Working one out is slow, and a book has few. */
const dayNumberOf = remembered((day) => (Date.parse(day) - DAY_ZERO) / DAY_MS);
const offsetIn = remembered((hour) => tzOffset('America/Sao_Paulo', new Date(`${hour}:00Z`)) * 60_000);

function numberOf(kind: Kind, value: Values[Kind]): number {
  if (kind === 'day') return dayNumberOf(String(value));
  if (kind === 'instant') {
    const second = Math.floor(Date.parse(String(value)) / 1000) * 1000;
    return (second + offsetIn(String(value).slice(0, 13)) - DAY_ZERO) / DAY_MS;
  }
  return kind === 'cents' ? Number(value) / 100 : Number(value);
}

function escaped(text: string): string {
  if (text.length <= MOST_CHARACTERS && /^[A-Za-z0-9À-ÿ .,-]*$/.test(text)) return text;
  const safe = inert(text);
  // XML has no way to write U+FFFE and U+FFFF, and a spreadsheet reads _x0041_ as the letter A.
  return (safe.length > MOST_CHARACTERS ? `${safe.slice(0, MOST_CHARACTERS - 1)}…` : safe)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** All that a workbook has besides its sheets, by path. */
function partsAround(tabs: readonly Tab[]): Record<string, string> {
  const relations = (targets: [type: string, path: string][]) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
    each(
      targets,
      ([type, path], index) => `<Relationship Id="r${index}" Type="${RELATION}/${type}" Target="${path}"/>`,
    ) +
    '</Relationships>';
  const typeOf = (path: string, type: string) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.${type}+xml"/>`;
  const font = (weight: string) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const format = (code: string, index: number) =>
    `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${code}"/>`;
  const style = (kind: string, index: number) =>
    `<xf numFmtId="${FIRST_CUSTOM_FORMAT + index}" fontId="${Number(kind === 'heading')}" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

  return {
    '[Content_Types].xml':
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      typeOf('workbook.xml', 'sheet.main') +
      typeOf('styles.xml', 'styles') +
      `${each(tabs, ({ id }) => typeOf(pathOfSheet(id), 'worksheet'))}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations([
      ...tabs.map(({ id }): [string, string] => ['worksheet', pathOfSheet(id)]),
      ['styles', 'styles.xml'],
    ]),
    'xl/workbook.xml':
      `<workbook ${MAIN} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets>` +
      each(tabs, ({ id, name }, index) => `<sheet name="${escaped(name)}" sheetId="${id}" r:id="r${index}"/>`) +
      '</sheets></workbook>',
    'xl/styles.xml':
      `<styleSheet ${MAIN}><numFmts>${each(Object.values(FORMATS), format)}</numFmts>` +
      `<fonts>${font('')}${font('<b/>')}</fonts>` +
      '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      '<borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0"/></cellStyleXfs>' +
      `<cellXfs>${each(STYLES, style)}</cellXfs>` +
      '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  };
}
