/** What one uploaded file may hold. */
export const TABLE_LIMITS = {
  /** In base64, this still fits a Lambda's request. */
  bytes: 4_500_000,
  /** Below the headings, and not empty. */
  rows: 100_000,
  /** Reading stops here, which leaves room for titles and empty rows. */
  lastRow: 101_000,
  columns: 100,
  /** The headings must be within this many rows of the top. */
  headingRows: 100,
  sheets: 50,
  /** The rows of a workbook's sheets times their columns, empty or not. */
  cells: 3_000_000,
  /** A workbook's XML, once unpacked. */
  unpackedBytes: 64_000_000,
  /** The characters of one cell. An id, a date, an amount or a status has far fewer. */
  cellLength: 1000,
  /** The characters of all of a workbook's cells. It can store a text once, and show it in every cell. */
  textLength: 32_000_000,
  /** The lines of a bank's statement, in any format. CNAB reaches the limit of bytes at about 18,000. */
  statementLines: 75_000,
} as const;
