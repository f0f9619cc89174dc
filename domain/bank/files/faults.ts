import { STATEMENT_LIMITS } from './limits.ts';

/** What is wrong with a statement, beyond what can be wrong with any table. */
export const STATEMENT_CAUSES = {
  PDF_STATEMENT: 'This is a PDF. Ask the bank for the same statement as OFX, CNAB 240, CSV or xlsx.',
  TOO_MANY_LINES: `The statement has more than ${STATEMENT_LIMITS.lines.toLocaleString('en')} lines. Download a shorter period.`,
  NO_LINES: 'No line was found, and the file does not show a whole period with no movement. Download a longer period.',
  UNFINISHED: 'The file stops before the end of the statement. Download it again.',
  OUT_OF_PLACE: 'This is out of place, so a part of the file is missing or repeated. Download it again.',
  SEVERAL_STATEMENTS: 'The file has more than one account or statement. Download each in a file of its own.',
  NOT_AN_ACCOUNT: 'This is the statement of a credit card or of investments. Download that of the current account.',
  OTHER_CNAB: 'This CNAB file is not a statement. Ask the bank for the one for reconciliation, with segment E.',
  OTHER_CURRENCY: 'The statement must be in reais.',
  WRONG_TOTAL: 'The lines do not add up to this total. Download the statement again.',
  WRONG_COUNT: 'The file does not have this number of records. Download it again.',
  WRONG_BALANCE:
    'The lines do not lead to this balance, so one is missing or has the wrong sign. Download the statement again, or ask for it as OFX.',
  AFTER_TOTAL: 'This line comes after the total. Save each statement in a file of its own.',
  CREDIT_AND_DEBIT: 'It has both a credit and a debit. A value that holds the separator needs quotes.',
  UNKNOWN_SIDE: 'It is not clear whether this is a credit or a debit. Write C or D in a column headed D/C.',
  WRONG_SIGN: 'Its sign says the opposite of its column, or of its mark for credit or debit.',
  NEEDS_ACCOUNT: 'It is not clear which account this is. Give account: a new name, or one of {other}.',
  OTHER_ACCOUNT: 'This file counts for the account {other} already. If that is wrong, void that statement first.',
} as const;

export type StatementFaultCode = keyof typeof STATEMENT_CAUSES;

export const fault = (code: StatementFaultCode) => ({ code, cause: STATEMENT_CAUSES[code] });
