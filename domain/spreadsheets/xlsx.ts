import { strToU8, Zip, ZipDeflate } from 'fflate';
import { remembered } from '../values/lists.ts';
import { inert, saoPauloTime } from '../values/shown.ts';

// The xlsx format, as far as tables need it. A close has several long sheets and is also made in a browser, where the
// spreadsheet libraries either hold every cell in memory or stream only one sheet.

/** What a cell of each kind holds. */
export interface Values {
  text: string;
  /** `YYYY-MM-DD` */
  day: string;
  /** ISO 8601. It is shown in São Paulo's time. */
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

const CHUNK_CHARACTERS = 65_536;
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

/** Each row is compressed as it comes, so a sheet can be a long list that is read page by page. */
export function workbookWriter() {
  const chunks: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk.slice());
  });
  let lastId = 0;

  function open(path: string) {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    let pending = DECLARATION;
    return (xml: string, isLast = false) => {
      pending += xml;
      if (!isLast && pending.length < CHUNK_CHARACTERS) return;
      file.push(strToU8(pending), isLast);
      pending = '';
    };
  }

  return {
    /** Rows that one tab cannot hold go on in another. */
    async add({ name, columns, rows }: Sheet): Promise<Tab[]> {
      const tabs: Tab[] = [];
      function startTab() {
        tabs.push({ id: ++lastId, name: tabs.length === 0 ? name : `${name} ${tabs.length + 1}` });
        const write = open(`xl/${pathOfSheet(lastId)}`);
        write(sheetStart(columns));
        return write;
      }
      let [write, number] = [startTab(), 1];
      for await (const cells of rows) {
        if (number === MOST_ROWS) {
          write(SHEET_END, true);
          [write, number] = [startTab(), 1];
        }
        write(rowXml(cells, ++number));
      }
      write(SHEET_END, true);
      return tabs;
    },

    /** The tabs go in this order, so a summary can be written last and shown first. */
    finish(tabs: readonly Tab[]): Blob {
      for (const [path, xml] of Object.entries(partsAround(tabs))) open(path)(xml, true);
      zip.end();
      return new Blob(chunks, { type: XLSX_TYPE });
    },
  };
}

const pathOfSheet = (id: number) => `worksheets/sheet${id}.xml`;

const each = <T>(items: readonly T[], xmlOf: (item: T, index: number) => string) => items.map(xmlOf).join('');

const sheetStart = (columns: Sheet['columns']) =>
  `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
  '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>' +
  each(columns, ({ width }, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`) +
  `</cols><sheetData>${rowXml(
    columns.map(({ heading }) => ['heading', heading]),
    1,
  )}`;

const SHEET_END = '</sheetData></worksheet>';

/** A, B, and so on to Z, then AA. */
const lettersOf = (column: number): string =>
  column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));

const rowXml = (cells: readonly Cell[], number: number) =>
  `<row r="${number}">${each(cells, (cell, column) => cellXml(cell, lettersOf(column) + number))}</row>`;

function cellXml([kind, value]: Cell, place: string): string {
  if (value === null || value === undefined || value === '') return '';
  const start = `<c r="${place}" s="${STYLES.indexOf(kind)}"`;
  if (kind === 'text' || kind === 'heading') {
    return `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(String(value))}</t></is></c>`;
  }
  return `${start}${kind === 'flag' ? ' t="b"' : ''}><v>${numberOf(kind, value)}</v></c>`;
}

/** São Paulo's offset during an hour of UTC, such as `2027-03-15T09`. Asking the time zone for each cell is slow. */
const offsetIn = remembered(
  (hour) => Date.parse(`${saoPauloTime(`${hour}:00Z`).replace(' ', 'T')}Z`) - Date.parse(`${hour}:00Z`),
);

/** A date is a count of days, and has no time zone. */
function numberOf(kind: Kind, value: Values[Kind]): number {
  if (kind === 'day') return (Date.parse(String(value)) - DAY_ZERO) / DAY_MS;
  if (kind === 'instant') {
    const time = Math.floor(Date.parse(String(value)) / 1000) * 1000;
    return (time + offsetIn(new Date(time).toISOString().slice(0, 13)) - DAY_ZERO) / DAY_MS;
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
