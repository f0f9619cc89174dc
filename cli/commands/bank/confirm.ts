import { Command } from 'commander';
import { openOnes, reportsIn, withClearProposal } from '../../../client/bank.ts';
import type { OperatorClient, Query } from '../../../client/operator-client.ts';
import { sendReports, tryReports } from '../../../client/reports/send.ts';
import type { BreakView } from '../../../domain/bank/api.ts';
import { en } from '../../../domain/words/formats.ts';
import { warningsOf } from '../../../domain/words/warnings.ts';
import { daysOf, withDays } from '../../input/book-filters.ts';
import { connectFor, reasonOption } from '../../input/options.ts';
import { trimmed, wholeNumber } from '../../input/typed.ts';
import { numbered, printDayStates, proposalLines } from '../../output/bank.ts';
import { CODES } from '../../output/codes.ts';
import { isApproved, type MendOptions, withMendOptions } from '../../output/preview.ts';
import { print, printJson, remark, warn } from '../../output/print.ts';
import { followAll } from '../../output/records.ts';

interface Options extends MendOptions {
  readonly reason: string;
  readonly proposal?: number;
}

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

export const confirm = withMendOptions(withDays(new Command('confirm'), 'breaks').optionsGroup('Options:'))
  .description('report what the clear proposals say, or what one chosen proposal says')
  .argument('[break]', 'only this one, whether or not its proposal is clear', trimmed)
  .option('--proposal <number>', 'which of its proposals, as `bank show` numbers them', wholeNumber(1, 100))
  .addOption(reasonOption().default('On the bank statement'))
  .action(async (breakId: string | undefined, options: Options, command: Command) => {
    const { proposal, reason, json } = options;
    if (proposal && !breakId) throw new Error('--proposal needs a break, as `bank breaks` lists it.');
    const { api, name } = await connectFor(command);
    const range = daysOf(command);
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
    if (!(await isApproved(question, preview, options, breaks.flatMap(proposalLines)))) {
      if (json) printJson({ breaks, ...preview });
      return;
    }
    const endings = await followAll(api, await sendReports(api, seen, reason), options, nameOf);
    if (json) printJson({ breaks, reports: endings, ...preview });
    else if (endings.every(({ state }) => state !== 'RECEIVED')) await printWhatTies(api, breaks, range);
  });
