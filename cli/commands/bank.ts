import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { checkFileSize, openOnes, reportsIn, statementFileName, withClearProposal } from '../../client/bank.ts';
import { ApiError, ifFound, type OperatorClient, type Query } from '../../client/operator-client.ts';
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
import { reais } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { type Gaps, proposalText, warningsOf } from '../../domain/words/sentences.ts';
import { forEachId, type Reasoned, Subcommand } from '../command.ts';
import { connectFor, daysOf, withDays } from '../input/options.ts';
import { acquirer, day, dottedId, each, merchant, oneOf, simpleId, trimmed, wholeNumber } from '../input/typed.ts';
import { PARTY_TABLE, printColumns, save } from '../output/lists.ts';
import { columnLines, isApproved, type MendOptions, readBodyFile } from '../output/preview.ts';
import { CODES, type Format, fail, print, printJson, remark, warn } from '../output/print.ts';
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

function statementText(one: StatementView): string {
  const cover = one.from ? `${one.from} to ${one.to}` : 'no whole day';
  const sums = `R$ ${reais(one.creditCents)} in credits and R$ ${reais(one.debitCents)} in debits`;
  return `${one.format} of account ${one.account}, covering ${cover}, with ${en.counted(one.lines, 'line')}: ${sums}.`;
}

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

const MOST_SHOWN = 50;

function printBreak(found: BreakDetailView): void {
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

const byDay = (name: string, description: string) => withDays(new Subcommand(name, description), 'dated');

/** A list that is read whole, and that says how far the bank is checked. */
function checkedList<T>(answer: Gaps & Page<T> & { checkedThrough: string | null }, filters: Query) {
  const day = answer.checkedThrough;
  const ending = day
    ? `The bank is checked through ${day}.`
    : 'No day is checked yet. Give a statement to `bank upload`.';
  return { from: () => [answer], filters, warnings: warningsOf(answer, CODES), ending };
}

const days = () =>
  byDay('days', "list each day's sum in the bank and in the book, and whether it ties").lists(async (options, api) => ({
    ...checkedList(await api.list('/bank/days', daysOf(options)), daysOf(options)),
    columns: BANK_DAY_COLUMNS,
  }));

const breaks = () =>
  byDay('breaks', 'list where the bank and the book differ, with what would make each tie')
    .lists(async ({ open, ...options }, api) => {
      const answer = await api.list('/bank/breaks', daysOf(options));
      const items = open ? openOnes(answer.items) : answer.items;
      const list = checkedList({ ...answer, items }, { ...daysOf(options), open });
      return { ...list, columns: BREAK_COLUMNS, table: BREAK_TABLE };
    })
    .option('--open', 'leave out those that are explained');

const show = () =>
  new Subcommand('show', "show a break's lines, payments and numbered proposals")
    .argument('<break>', 'as `bank breaks` lists it', idOfBreak)
    .takesJson()
    .onStack(async ({ api }, id: string, { json }: Format) => {
      (json ? printJson : printBreak)(await api.get('/bank/breaks/{id}', { id }));
    });

const lines = () =>
  byDay('lines', "list the statements' lines, each once, with whose it is")
    .lists((options) => ({
      from: '/bank/lines',
      filters: { ...daysOf(options), kind: options.kind },
      columns: LINE_COLUMNS,
    }))
    .option('--kind <kind>', `only ${LINE_KINDS.join(', ')}`, oneOf(LINE_KINDS));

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
async function uploadOne(api: OperatorClient, file: string, bytes: Buffer<ArrayBuffer>, details: Query) {
  try {
    checkFileSize(bytes.length);
    const fileName = file === '-' ? undefined : basename(file);
    return await api.post('/statements', { ...details, fileName, body: bytes });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    for (const line of error.message.split('\n')) remark(`${file}: ${line.replace('Give account', 'Give --account')}`);
    remark(`error: ${file} was refused, and nothing of it was stored.`);
    fail();
    return undefined;
  }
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
    .takesJson()
    .action(async (files: string[], options: Query, command: Command) => {
      const { json, ...details } = options;
      const contents = await Promise.all(files.map(async (file) => ({ file, bytes: await readBodyFile(file) })));
      const { api } = await connectFor(command);
      const known = new Set((await api.all('/statements')).map(({ statementId }) => statementId));
      const read: (StatementView & { file: string; duplicate: boolean })[] = [];
      for (const { file, bytes } of contents) {
        const statement = await uploadOne(api, file, bytes, details);
        if (!statement) continue;
        const duplicate = known.has(statement.statementId);
        known.add(statement.statementId);
        read.push({ file, ...statement, duplicate });
        if (json) continue;
        print(`${file}: ${statementText(statement)}`);
        for (const line of columnLines(statement.columns)) print(`  ${line}`);
        print(`  ${outcomeText(statement, duplicate, options)}`);
      }
      if (json) return printJson(read);
      if (options.dryRun || read.length === 0) return;

      const answer = await api.list('/bank/days');
      printDayStates(answer.items, ({ day }) => read.some(({ from, to }) => from && to && from <= day && day <= to));
      warn(warningsOf(answer, CODES));
    });

const download = () =>
  new Subcommand('download', "save a statement's file as it was uploaded")
    .argument(
      '<statement>',
      'as `bank statements` lists it',
      simpleId("a statement's id, as `bank statements` lists it"),
    )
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
  withDays(new Subcommand('confirm', 'report what the clear proposals say, or what one chosen proposal says'), 'breaks')
    .optionsGroup('Options:')
    .asksFirst()
    .argument('[break]', 'only this one, whether or not its proposal is clear', idOfBreak)
    .option('--proposal <number>', 'which of its proposals, as `bank show` numbers them', wholeNumber(1, 100))
    .takesReason('On the bank statement')
    .action(
      async (
        breakId: string | undefined,
        options: MendOptions & Reasoned & { proposal?: number },
        command: Command,
      ) => {
        const { proposal, reason, json } = options;
        if (proposal && !breakId) throw new Error('--proposal needs a break, as `bank breaks` lists it.');
        const { api, name } = await connectFor(command);
        const range = daysOf(command.opts());
        const answer = await api.list('/bank/breaks', range);
        const named = answer.items.find((one) => one.breakId === breakId);
        if (breakId !== undefined && !named) throw new Error('There is no such break, or its difference has changed.');
        const breaks = named ? [withProposal(named, proposal)] : withClearProposal(answer.items);
        warn(warningsOf(answer, CODES));
        if (breaks.length === 0) {
          if (json) return printJson({ breaks, reports: [], changes: [], days: [] });
          return print(`No proposal is clear. ${leftText(answer.items)}`);
        }

        const reports = reportsIn(breaks);
        const nameOf = (place: number) => `UR ${reports[place]?.urId} of contract ${reports[place]?.contractId}`;
        const { seen, refused, ...preview } = await tryReports(api, reports, reason);
        for (const [place, cause] of refused) remark(`${nameOf(place)}: ${cause}`);
        if (refused.size > 0) throw new Error('Nothing was stored. If the book has just changed, run this again.');

        const question = `Confirm ${en.counted(breaks.length, 'proposal')}, for ${en.counted(seen.length, 'UR')}, on ${name}?`;
        const isGoing = await isApproved(question, preview, options, breaks.flatMap(proposalLines));
        if (!isGoing) return json ? printJson({ breaks, ...preview }) : undefined;
        const { operationIds, webhookIds } = await sendReports(api, seen, reason);
        const { hasEnded, records } = await followAll(api, operationIds, webhookIds, options);
        if (json) printJson({ breaks, operationIds, reports: records, ...preview });
        else if (hasEnded) await printWhatTies(api, breaks, range);
      },
    );

// What an operator decides about statements, lines and breaks moves no money, so none of it asks first.

const decision = (name: string, description: string) => new Subcommand(name, description).needsReason().takesJson();

/** Acts, and then prints the days that changed. */
async function decide(api: OperatorClient, { json }: Format, act: () => Promise<void>): Promise<void> {
  if (json) return act();
  const before = new Map((await api.list('/bank/days')).items.map((one) => [one.day, one]));
  await act();
  const { items } = await api.list('/bank/days');
  const changed = new Set(items.filter((one) => !isSame(one, before.get(one.day))));
  if (changed.size > 0) printDayStates(items, (one) => changed.has(one));
  else if (items.length === before.size) print('No day has another sum or state.');
}

const decideEach =
  (done: string, act: (api: OperatorClient, given: { id: string; body: { reason: string } }) => Promise<object>) =>
  ({ api }: Connection, ids: string[], options: Reasoned) =>
    decide(api, options, () =>
      forEachId(ids, options, async (id, body) => [await act(api, { id, body }), `${done} ${id}.`]),
    );

interface AssignOptions extends Reasoned {
  readonly line?: string;
  readonly contains?: string;
  readonly acquirer?: string;
  readonly merchant?: string;
  readonly kind?: 'CARD' | 'MERCHANT';
  readonly side?: 'CREDIT' | 'DEBIT';
  readonly aside?: true;
  readonly dryRun?: true;
}

const assign = () =>
  decision('assign', 'say whose a line is, or set it aside as no payment of a UR')
    .addOption(new Option('--line <id>', 'one line, as `bank lines` lists it').argParser(trimmed).conflicts('contains'))
    .option('--contains <text>', 'every line, past or to come, whose description has this')
    .option('--side <side>', 'with --contains, only each CREDIT or each DEBIT', oneOf(['CREDIT', 'DEBIT']))
    .option('--acquirer <cnpj>', 'or a well-known name, such as Cielo', acquirer)
    .option('--merchant <cnpj>', 'or its first eight characters', merchant)
    .option('--kind <kind>', 'CARD or MERCHANT, if you cannot say which one', oneOf(['CARD', 'MERCHANT']))
    .addOption(new Option('--aside', 'leave it out of the sums').conflicts(['acquirer', 'merchant', 'kind']))
    .option('--dry-run', 'only show the lines that it fits')
    .action(async (options: AssignOptions, command: Command) => {
      const { line: lineId, contains, side, acquirer, merchant, kind, aside, reason, json } = options;
      const whose = acquirer ?? merchant ?? kind;
      if (!lineId && !contains) throw new Error('Say which lines, with --line or --contains.');
      if (!whose && !aside)
        throw new Error('Say whose they are with --acquirer, --merchant or --kind, or give --aside.');
      const { api } = await connectFor(command);
      const body = { lineId, contains, side, kind, acquirer: aside ? null : acquirer, merchant, reason };
      const fitted = await api.dryRun('/bank/assignments', { body });
      if (!json) {
        const sums = `R$ ${reais(fitted.creditCents)} in credits and R$ ${reais(fitted.debitCents)} in debits`;
        printColumns(LINE_COLUMNS, fitted.lines.toSorted((a, b) => compare(a.day, b.day)).slice(-MOST_SHOWN));
        print(`It fits ${en.counted(fitted.count, 'line')} so far: ${sums}.`);
        if (fitted.count > MOST_SHOWN) print(`Those are the last ${MOST_SHOWN}. See more with --dry-run --json.`);
      }
      if (options.dryRun) return json ? printJson(fitted) : print('Nothing was stored.');
      await decide(api, { json }, async () => {
        const assignment = await api.post('/bank/assignments', { body });
        if (json) printJson(assignment);
        else print(`${aside ? 'Set aside' : `Given to ${whose}`}, as assignment ${assignment.assignmentId}.`);
      });
    });

const explain = () =>
  decision('explain', 'say why a break is right as it is; that holds while its difference stays the same')
    .argument('<break...>', 'as `bank breaks` lists them', each(idOfBreak))
    .onStack(decideEach('Explained', (api, given) => api.post('/bank/breaks/{id}/explain', given)));

const reopen = () =>
  decision('reopen', "take back a break's explanation")
    .argument('<break...>', 'as `bank breaks` lists them', each(idOfBreak))
    .onStack(decideEach('Reopened', (api, given) => api.post('/bank/breaks/{id}/reopen', given)));

async function voidEither(api: OperatorClient, given: { id: string; body: { reason: string } }) {
  const voided =
    (await ifFound(api.post('/statements/{id}/void', given))) ??
    (await ifFound(api.post('/bank/assignments/{id}/void', given)));
  if (!voided) throw new ApiError(404, 'There is no such statement or assignment.');
  return voided;
}

const voidGiven = () =>
  decision('void', 'take back a statement or an assignment; reports that were confirmed stay')
    .argument(
      '<id...>',
      'as `bank statements` and `bank assignments` list them',
      each(simpleId("a statement's id or an assignment's")),
    )
    .onStack(decideEach('Voided', voidEither));

const COMMANDS = {
  'Tying:': [upload, days, breaks, show, confirm, assign, explain],
  'Looking back, and taking back:': [statements, lines, assignments, download, voidGiven, reopen],
};

export const bank = () =>
  new Subcommand('bank', "lay the bank's statement beside the book, and mend what differs").hasGroups(COMMANDS);
