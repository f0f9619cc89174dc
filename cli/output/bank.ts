import type { BankDayView, BreakDetailView, BreakView, StatementView } from '../../domain/bank/api.ts';
import { BREAK_COLUMNS, LINE_COLUMNS } from '../../domain/bank/columns.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { type Column, columnOf, pick } from '../../domain/spreadsheets/columns.ts';
import { reais } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { proposalText } from '../../domain/words/proposals.ts';
import { CODES, FORMATS } from './codes.ts';
import { printColumns } from './lists.ts';
import { print, remark } from './print.ts';

export const proposalLines = ({ proposals, day }: BreakView): string[] =>
  proposals.map((one) => proposalText(one, day, CODES, FORMATS));

export const numbered = (lines: readonly string[]) => lines.map((line, place) => `${place + 1}. ${line}`);

/** A terminal has room for the kinds of a break's proposals. `bank show` has their sentences. */
export const BREAK_TABLE = [
  ...pick(BREAK_COLUMNS, ['day']),
  columnOf<BreakView>({ field: 'acquirer', value: (one) => one.acquirerName ?? one.acquirer ?? '(none)' }),
  ...pick(BREAK_COLUMNS, ['bankCents', 'bookCents', 'differenceCents']),
  columnOf<BreakView>({ field: 'proposals', value: (one) => one.proposals.map(({ kind }) => kind).join(', ') }),
  ...pick(BREAK_COLUMNS, ['isClear', 'breakId', 'explanation', 'explainedBy']),
];

export function statementText(one: StatementView): string {
  const cover = one.from ? `${one.from} to ${one.to}` : 'no whole day';
  const sums = `R$ ${reais(one.creditCents)} in credits and R$ ${reais(one.debitCents)} in debits`;
  return `${one.format} of account ${one.account}, covering ${cover}, with ${en.counted(one.lines, 'line')}: ${sums}.`;
}

/**
 * A line for each state, such as `TIED  7 days: 2027-03-01 to 2027-03-08, 2027-03-10`. A day of `all` that has another
 * state, or is not to be shown, ends a run.
 */
export function printDayStates(all: readonly BankDayView[], isShown: (day: BankDayView) => boolean): void {
  const states = all.map((one) => (isShown(one) ? one.state : undefined));
  for (const state of DAY_STATES) {
    const runs: string[][] = [];
    for (const [place, { day }] of all.entries()) {
      if (states[place] !== state) continue;
      if (states[place - 1] === state) runs.at(-1)?.push(day);
      else runs.push([day]);
    }
    const listed = runs.map((run) => (run.length > 1 ? `${run[0]} to ${run.at(-1)}` : run[0])).join(', ');
    if (listed) print(`${state.padEnd(9)}  ${en.counted(runs.flat().length, 'day')}: ${listed}`);
  }
}

type OfUr = BreakDetailView['unpaid'][number];

const UR_TABLE = [
  columnOf<OfUr>({ field: 'contract', value: (one) => one.contractId }),
  columnOf<OfUr>('urId'),
  columnOf<OfUr>({ field: 'amountCents', value: (one) => one.cents }),
  columnOf<OfUr>('dueDay'),
  columnOf<OfUr>({ field: 'merchant', value: (one) => one.merchantName ?? one.merchant }),
  columnOf<OfUr>({ field: 'acquirer', value: (one) => one.acquirerName ?? one.acquirer }),
  columnOf<OfUr>('scheme'),
];

const MOST_SHOWN = 50;

export function printBreak(found: BreakDetailView): void {
  function part<Row>(title: string, columns: readonly Column<Row>[], rows: readonly Row[]): void {
    print();
    print(rows.length > 0 ? title : `${title} none`);
    printColumns(columns, rows.slice(0, MOST_SHOWN));
    if (rows.length > MOST_SHOWN) print(`And ${rows.length - MOST_SHOWN} more. See them with --json.`);
  }
  printColumns(BREAK_TABLE, [found]);
  part("The bank's lines:", LINE_COLUMNS, found.lines);
  part("The book's payments:", UR_TABLE, found.payments);
  if (found.bankCents > found.bookCents)
    part('URs that it may have paid, with what each lacks:', UR_TABLE, found.unpaid);
  for (const [place, line] of numbered(proposalLines(found)).entries())
    part(`Proposal ${line}`, UR_TABLE, found.proposals[place]?.payments ?? []);
  if (!found.isWhole)
    remark('The stack cut one of these lists short. `bank lines`, `journal` and `urs` have them whole.');
}
