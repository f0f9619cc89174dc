import { basename } from 'node:path';
import { Option } from 'commander';
import { checkFileSize, openOnes, reportsIn, statementFileName, withClearProposal } from '../../client/bank.ts';
import { ApiError, ifFound, type OperatorClient, type Posted, type Query } from '../../client/operator-client.ts';
import { sendReports, tryReports } from '../../client/reports/send.ts';
import type { Page } from '../../domain/api/schemas.ts';
import type { BankDayView, BreakDetailView, BreakView, StatementView } from '../../domain/bank/api.ts';
import {
  ASSIGNMENT_COLUMNS,
  BANK_DAY_COLUMNS,
  BREAK_COLUMNS,
  LINE_COLUMNS,
  STATEMENT_COLUMNS,
  SUM_COLUMNS,
} from '../../domain/bank/columns.ts';
import { DAY_STATES } from '../../domain/bank/days.ts';
import { LINE_KINDS } from '../../domain/bank/kinds.ts';
import { type Column, columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { isSame } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { money } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { type Gaps, proposalText, warningsOf } from '../../domain/words/sentences.ts';
import { type Act, eachId, Subcommand } from '../command.ts';
import { daysOf, type Options, type Reasoned } from '../input/options.ts';
import { acquirer, day, dottedId, each, merchant, oneOf, simpleId, trimmed, wholeNumber } from '../input/typed.ts';
import { PARTY_TABLE, printColumns, save, TABLE_ROWS } from '../output/lists.ts';
import { columnLines, isApproved, readBodyFiles } from '../output/preview.ts';
import { CODES, fail, print, printHeading, printJson, remark, warn } from '../output/print.ts';
import { followAll } from '../output/records.ts';
import type { Connection } from '../stack/target.ts';

const idOfBreak = dottedId("a break's id, as `bank breaks` lists it");

const proposalLines = ({ proposals, day }: BreakView): string[] =>
  proposals.map((one) => proposalText(one, day, CODES));

const numbered = (lines: readonly string[]) => lines.map((line, place) => `${place + 1}. ${line}`);

/** A terminal has room for the kinds of a break's proposals. `bank show` has their sentences. */
const BREAK_TABLE = columnsOf<BreakView>(
  'day',
  'kind',
  { field: 'acquirer', value: (one) => one.acquirerName ?? one.acquirer ?? (one.kind === 'CARD' ? '(none)' : null) },
  { field: 'merchant', value: (one) => one.merchantName ?? one.merchant },
  { field: 'like', value: (one) => [...new Set(one.lines.flatMap(({ like }) => like ?? []))].join(', ') },
  ...SUM_COLUMNS,
  { field: 'proposals', value: (one) => one.proposals.map(({ kind }) => kind).join(', ') },
  ...pick(BREAK_COLUMNS, ['isClear', 'breakId', 'explanation', 'explainedBy']),
);

/**
 * A line for each state, such as `TIED  7 days: 2027-03-01 to 2027-03-08, 2027-03-10`. A day of `all` that has another
 * state, or is not to be shown, ends a run.
 */
function printDayStates(all: readonly BankDayView[], isShown: (day: BankDayView) => boolean): void {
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

const UR_TABLE = columnsOf<BreakDetailView['unpaid'][number]>(
  'contractId',
  'urId',
  { field: 'amountCents', key: 'cents' },
  'dueDay',
  ...PARTY_TABLE,
);

function printBreak(found: BreakDetailView): void {
  function part<Row>(title: string, columns: readonly Column<Row>[], rows: readonly Row[]): void {
    printHeading(rows.length > 0 ? title : `${title} none`);
    printColumns(columns, rows.slice(0, TABLE_ROWS));
    if (rows.length > TABLE_ROWS) print(`And ${rows.length - TABLE_ROWS} more. See them with --json.`);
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

/** A list that is read whole, and that says how far the bank is checked. */
function checkedList<T>(answer: Gaps & Page<T> & { checkedThrough: string | null }, filters: Query) {
  const day = answer.checkedThrough;
  const ending = day
    ? `The bank is checked through ${day}.`
    : 'No day is checked yet. Give a statement to `bank upload`.';
  return { from: () => [answer], filters, warnings: warningsOf(answer, CODES), ending };
}

const days = () =>
  new Subcommand('days', "list each day's sum in the bank and in the book, and whether it ties")
    .takesDays('dated')
    .lists(async (options, api) => ({
      ...checkedList(await api.list('/bank/days', daysOf(options)), daysOf(options)),
      columns: BANK_DAY_COLUMNS,
    }));

const breaks = () =>
  new Subcommand('breaks', 'list where the bank and the book differ, with what would make each tie')
    .takesDays('dated')
    .option('--open', 'leave out those that are explained')
    .lists(async ({ open, ...options }, api) => {
      const answer = await api.list('/bank/breaks', daysOf(options));
      const items = open ? openOnes(answer.items) : answer.items;
      const list = checkedList({ ...answer, items }, { ...daysOf(options), open });
      return { ...list, columns: BREAK_COLUMNS, table: BREAK_TABLE };
    });

const show = () =>
  new Subcommand('show', "show a break's lines, payments and numbered proposals")
    .argument('<break>', 'as `bank breaks` lists it', idOfBreak)
    .answers(async ({ api }, id: string, { json }: Options) => {
      (json ? printJson : printBreak)(await api.get('/bank/breaks/{id}', { id }));
    });

const lines = () =>
  new Subcommand('lines', "list the statements' lines, each once, with whose it is")
    .takesDays('dated')
    .filtersBy('--kind <kind>', LINE_KINDS)
    .lists(({ kind, ...days }) => ({ from: '/bank/lines', filters: { ...daysOf(days), kind }, columns: LINE_COLUMNS }));

const statements = () =>
  new Subcommand('statements', 'list the statements, oldest first, with who gave each').lists(() => ({
    from: '/statements',
    columns: STATEMENT_COLUMNS,
  }));

const assignments = () =>
  new Subcommand('assignments', 'list the assignments, oldest first, with who made each').lists(() => ({
    from: '/bank/assignments',
    columns: ASSIGNMENT_COLUMNS,
  }));

/** A file that is refused is named with its causes, and does not stop the rest. */
async function uploadOne(api: OperatorClient, file: string, body: Buffer<ArrayBuffer>, details: Query) {
  try {
    checkFileSize(body.length);
    return await api.post('/statements', { ...details, fileName: file === '-' ? undefined : basename(file), body });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    for (const line of error.message.split('\n')) remark(`${file}: ${line.replace('Give account', 'Give --account')}`);
    remark(`error: ${file} was refused, and nothing of it was stored.`);
    return fail();
  }
}

const sumsText = ({ creditCents, debitCents }: { creditCents: number; debitCents: number }) =>
  `${money(creditCents)} in credits and ${money(debitCents)} in debits`;

function statementText(one: StatementView): string {
  const cover = one.from ? `${one.from} to ${one.to}` : 'no whole day';
  return `${one.format} of account ${one.account}, covering ${cover}, with ${en.counted(one.lines, 'line')}: ${sumsText(one)}.`;
}

function outcomeText({ statementId, newLines }: StatementView, isKnown: boolean, { dryRun }: Query): string {
  if (isKnown) return `It was uploaded before, as statement ${statementId}.`;
  const news = en.counted(newLines, 'new line');
  return dryRun ? `It would add ${news}. Nothing was stored.` : `Stored as statement ${statementId}, with ${news}.`;
}

const upload = () =>
  new Subcommand('upload', "take in the bank's files, and say which days tie; it moves no money")
    .argument('<file...>', 'OFX, CNAB 240, CSV or xlsx, or - for standard input')
    .option('--account <name>', 'a name of your choice; needed once there are several accounts')
    .option('--from <date>', 'the first day that it covers (default: what the file says)', day)
    .option('--to <date>', 'the last day that it covers', day)
    .takesReason()
    .option('--dry-run', 'only say what was read')
    .answers(async ({ api }, files: string[], { json, ...details }: Query) => {
      const contents = await readBodyFiles(files);
      const known = new Set((await api.all('/statements')).map(({ statementId }) => statementId));
      const read: (StatementView & { file: string; duplicate: boolean })[] = [];
      for (const { file, body } of contents) {
        const statement = await uploadOne(api, file, body, details);
        if (!statement) continue;
        const duplicate = known.has(statement.statementId);
        known.add(statement.statementId);
        read.push({ file, ...statement, duplicate });
        print(`${file}: ${statementText(statement)}`);
        for (const line of [...columnLines(statement.columns), outcomeText(statement, duplicate, details)])
          print(`  ${line}`);
      }
      if (json || details.dryRun || read.length === 0) return read;

      const answer = await api.list('/bank/days');
      printDayStates(answer.items, ({ day }) => read.some(({ from, to }) => from && to && from <= day && day <= to));
      return warn(warningsOf(answer, CODES));
    });

const download = () =>
  new Subcommand('download', "save a statement's file as it was uploaded")
    .argument('<statement>', 'as `bank statements` lists it', simpleId("a statement's id"))
    .argument('[file]', 'where to write it (default: named after its id)')
    .onStack(async ({ api }, id: string, file: string | undefined) => {
      const statement = (await api.all('/statements')).find(({ statementId }) => statementId === id);
      if (!statement) throw new Error('There is no such statement.');
      await save(file ?? statementFileName(statement), new Blob([await api.bytes('/statements/{id}/file', { id })]));
    });

/** The break, with only the proposal that was chosen. */
function withProposal(found: BreakView, number: number | undefined): BreakView {
  const { proposals } = found;
  if (found.explanation) throw new Error('This break is explained, so it has no proposal. See `bank reopen`.');
  if (proposals.length === 0)
    throw new Error('This break has no proposal. Use `report`, `bank assign` or `bank explain`.');
  const chosen = number === undefined && proposals.length > 1 ? undefined : proposals[(number ?? 1) - 1];
  if (chosen) return { ...found, proposals: [chosen] };
  for (const line of numbered(proposalLines(found))) remark(line);
  throw new Error('Choose one of these with --proposal. `bank show` lists the URs of each.');
}

function leftText(breaks: readonly BreakView[]): string {
  const [open, clear] = [openOnes(breaks).length, withClearProposal(breaks).length];
  if (open === 0) return 'No break is open.';
  return `Open breaks: ${open}. ${clear > 0 ? `With a clear proposal: ${clear}. Run this again.` : 'See `bank breaks`.'}`;
}

async function printWhatTies(api: OperatorClient, chosen: readonly BreakView[], range: Query): Promise<void> {
  const movedFrom = chosen.flatMap(({ proposals }) => proposals.flatMap(({ payments }) => payments));
  const touched = new Set([...chosen, ...movedFrom].map(({ day }) => day));
  const [days, breaks] = await Promise.all([api.list('/bank/days'), api.list('/bank/breaks', range)]);
  printDayStates(days.items, ({ day }) => touched.has(day));
  print(leftText(breaks.items));
}

const confirm = () =>
  new Subcommand('confirm', 'report what the clear proposals say, or what one chosen proposal says')
    .argument('[break]', 'only this one, whether or not its proposal is clear', idOfBreak)
    .option('--proposal <number>', 'which of its proposals, as `bank show` numbers them', wholeNumber(1, 100))
    .asksFirst()
    .takesReason('On the bank statement')
    .takesDays('breaks')
    .answers(async ({ api, name }, breakId: string | undefined, options: Reasoned & Query & { proposal?: number }) => {
      const { proposal, reason, json } = options;
      if (proposal && !breakId) throw new Error('--proposal needs a break, as `bank breaks` lists it.');
      const answer = await api.list('/bank/breaks', daysOf(options));
      const named = answer.items.find((one) => one.breakId === breakId);
      if (breakId !== undefined && !named) throw new Error('There is no such break, or its difference has changed.');
      const breaks = named ? [withProposal(named, proposal)] : withClearProposal(answer.items);
      warn(warningsOf(answer, CODES));
      if (breaks.length === 0) {
        print(`No proposal is clear. ${leftText(answer.items)}`);
        return { breaks, reports: [], changes: [], days: [] };
      }

      const reports = reportsIn(breaks);
      const nameOf = (place: number) => `UR ${reports[place]?.urId} of contract ${reports[place]?.contractId}`;
      const { seen, refused, ...preview } = await tryReports(api, reports, reason);
      for (const [place, cause] of refused) remark(`${nameOf(place)}: ${cause}`);
      if (refused.size > 0) throw new Error('Nothing was stored. If the book has just changed, run this again.');

      const question = `Confirm ${en.counted(breaks.length, 'proposal')}, for ${en.counted(seen.length, 'UR')}, on ${name}?`;
      if (!(await isApproved(question, preview, options, breaks.flatMap(proposalLines)))) return { breaks, ...preview };
      const { operationIds, webhookIds } = await sendReports(api, seen, reason);
      const { hasEnded, records } = await followAll(api, operationIds, webhookIds, options);
      if (hasEnded && !json) await printWhatTies(api, breaks, daysOf(options));
      return { breaks, operationIds, reports: records, ...preview };
    });

// What an operator decides about statements, lines and breaks moves no money, so none of it asks first.

/** Acts, and then prints the days whose sums or states that changed. */
async function decide(api: OperatorClient, { json }: Options, act: () => Promise<object>): Promise<object> {
  if (json) return act();
  const before = new Map((await api.list('/bank/days')).items.map((one) => [one.day, one]));
  const result = await act();
  const { items } = await api.list('/bank/days');
  const changed = new Set(items.filter((one) => !isSame(one, before.get(one.day))));
  if (changed.size > 0) printDayStates(items, (one) => changed.has(one));
  else if (items.length === before.size) print('No day has another sum or state.');
  return result;
}

const decideEach =
  (...action: Parameters<typeof eachId>) =>
  (stack: Connection, ids: string[], options: Reasoned) =>
    decide(stack.api, options, () => eachId(...action)(stack, ids, options));

type AssignOptions = Options & Posted<'/bank/assignments'>['body'] & { line?: string; aside?: true };

const assign = () =>
  new Subcommand('assign', 'say whose a line is, or set it aside as no payment of a UR')
    .addOption(new Option('--line <id>', 'one line, as `bank lines` lists it').argParser(trimmed).conflicts('contains'))
    .option('--contains <text>', 'every line, past or to come, whose description has this')
    .option('--side <side>', 'with --contains, only each CREDIT or each DEBIT', oneOf(['CREDIT', 'DEBIT']))
    .option('--acquirer <cnpj>', 'or a well-known name, such as Cielo', acquirer)
    .option('--merchant <cnpj>', 'or its first eight characters', merchant)
    .option('--kind <kind>', 'CARD or MERCHANT, if you cannot say which one', oneOf(['CARD', 'MERCHANT']))
    .addOption(new Option('--aside', 'leave it out of the sums').conflicts(['acquirer', 'merchant', 'kind']))
    .option('--dry-run', 'only show the lines that it fits')
    .needsReason()
    .answers(async ({ api }, options: AssignOptions) => {
      const { line: lineId, contains, side, acquirer, merchant, kind, aside, reason } = options;
      const whose = acquirer ?? merchant ?? kind;
      if (!lineId && !contains) throw new Error('Say which lines, with --line or --contains.');
      if (!whose && !aside)
        throw new Error('Say whose they are with --acquirer, --merchant or --kind, or give --aside.');
      const body = { lineId, contains, side, kind, acquirer: aside ? null : acquirer, merchant, reason };
      const fitted = await api.dryRun('/bank/assignments', { body });
      printColumns(LINE_COLUMNS, fitted.lines.toSorted((a, b) => compare(a.day, b.day)).slice(-TABLE_ROWS));
      print(`It fits ${en.counted(fitted.count, 'line')} so far: ${sumsText(fitted)}.`);
      if (fitted.count > TABLE_ROWS) print(`Those are the last ${TABLE_ROWS}. See more with --dry-run --json.`);
      if (options.dryRun) {
        print('Nothing was stored.');
        return fitted;
      }
      return decide(api, options, async () => {
        const assignment = await api.post('/bank/assignments', { body });
        print(`${aside ? 'Set aside' : `Given to ${whose}`}, as assignment ${assignment.assignmentId}.`);
        return assignment;
      });
    });

const explain = () =>
  new Subcommand('explain', 'say why a break is right as it is; that holds while its difference stays the same')
    .argument('<break...>', 'as `bank breaks` lists them', each(idOfBreak))
    .needsReason()
    .answers(decideEach(({ api }, given) => api.post('/bank/breaks/{id}/explain', given), 'Explained'));

const reopen = () =>
  new Subcommand('reopen', "take back a break's explanation")
    .argument('<break...>', 'as `bank breaks` lists them', each(idOfBreak))
    .needsReason()
    .answers(decideEach(({ api }, given) => api.post('/bank/breaks/{id}/reopen', given), 'Reopened'));

async function voidEither({ api }: Connection, given: Act) {
  const voided =
    (await ifFound(api.post('/statements/{id}/void', given))) ??
    (await ifFound(api.post('/bank/assignments/{id}/void', given)));
  if (!voided) throw new ApiError(404, 'There is no such statement or assignment.');
  return voided;
}

const idOfEither = simpleId("a statement's id or an assignment's");

const voidGiven = () =>
  new Subcommand('void', 'take back a statement or an assignment; reports that were confirmed stay')
    .argument('<id...>', 'as `bank statements` and `bank assignments` list them', each(idOfEither))
    .needsReason()
    .answers(decideEach(voidEither, 'Voided'));

export const bank = () =>
  new Subcommand('bank', "lay the bank's statement beside the book, and mend what differs")
    .has([upload, days, breaks, show, confirm, assign, explain], 'Tying:')
    .has([statements, lines, assignments, download, voidGiven, reopen], 'Looking back, and taking back:');
