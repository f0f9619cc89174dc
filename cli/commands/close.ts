import { Option } from 'commander';
import { closeMonth, workbookOf } from '../../client/close.ts';
import type { CloseChangeView, CloseView } from '../../domain/close/api.ts';
import { CHANGE_COLUMNS, CLOSE_COLUMNS, listedClose } from '../../domain/close/columns.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { LANGUAGES, type Language } from '../../domain/values/language.ts';
import { money } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { changeRowOf, warningsOf } from '../../domain/words/sentences.ts';
import { Subcommand, unlessRefused } from '../command.ts';
import type { Options } from '../input/options.ts';
import { language, month, simpleId } from '../input/typed.ts';
import { printList, save } from '../output/lists.ts';
import { CODES, print, remark, warn } from '../output/print.ts';
import type { Connection } from '../stack/target.ts';

export const close = () =>
  new Subcommand('close', "write a month's workbook, for the administrator and the auditor")
    .argument('<month>', 'one that is over, such as 2027-01 or 01/2027', month)
    .option('--keep', 'also keep it in the stack for good, so that later changes are shown against it')
    .takesReason()
    .option('--xlsx [file]', 'where to write it (default: a name with the month and the day)')
    .option('--language <code>', LANGUAGES.join(' or '), language, 'pt')
    .onStack(async ({ api }, month: string, options: Options & { language: Language; keep?: true }) => {
      const { xlsx, language, keep, reason } = options;
      if (reason !== undefined && !keep) throw new Error('--reason needs --keep. Without it, nothing is kept.');
      const { file, name, close } = await closeMonth(api, month, language, keep && { reason });
      if (keep) print(`Kept ${month} as close ${close.closeId}, with ${money(close.closingCents ?? 0)} owed.`);
      await save(typeof xlsx === 'string' ? xlsx : name, file);
      warn(close.warnings);
    });

const TABLE = CLOSE_COLUMNS.filter(({ key }) => !['openingCents', 'receivedCents', 'sha256'].includes(key));

async function listCloses(stack: Connection, options: Options): Promise<void> {
  const { api } = stack;
  const all = (await api.all('/closes')).reverse();
  // Comparing a close with the book is slow. With a page for each, only those that are shown are compared.
  async function* pages() {
    for (const close of all) {
      const { closeId, status } = close;
      const changes = () => unlessRefused(closeId, api.get('/closes/{id}/changes', { id: closeId, limit: 1 }));
      const since = status === 'DONE' ? await changes() : undefined;
      yield { items: [listedClose(close, since)], nextCursor: close === all.at(-1) ? null : closeId };
    }
  }
  await printList(stack, { name: 'closes', from: pages, columns: CLOSE_COLUMNS, table: TABLE }, options);
}

/** The API's changes, which `--json` prints as they are, in the columns of the bridge. */
const SINCE_COLUMNS = CHANGE_COLUMNS.map((column) => ({
  ...column,
  value: (change: CloseChangeView) => column.value(changeRowOf(change, 'en', CODES.formats), CODES),
}));

async function listChanges(stack: Connection, close: CloseView, options: Options): Promise<void> {
  const answer = await stack.api.list('/closes/{id}/changes', { id: close.closeId });
  const about = { name: 'changes', filters: { close: close.closeId }, warnings: warningsOf(answer, CODES) };
  const table = pick(SINCE_COLUMNS, ['contractId', 'urId', 'effectCents', 'recordedAt', 'who', 'why', 'what']);
  await printList(stack, { ...about, columns: SINCE_COLUMNS, table, from: () => [answer] }, options);
  const [kept, now] = [0, answer.effectCents].map((effect) => money((close.closingCents ?? 0) + effect));
  remark(`${close.month} was kept with ${kept} owed. With ${en.counted(answer.urs, 'UR')} changed, it now has ${now}.`);
}

const closeId = simpleId("a close's id, as `closes` lists it, or a month such as 2027-01");
const idOrMonth = (text: string) => (text.trim().length > 7 ? closeId(text) : month(text));

export const closes = () =>
  new Subcommand('closes', 'list the kept closes, newest first, or each change since one of them')
    .argument('[close]', "its id, or a month for that month's latest", idOrMonth)
    .takesListOptions()
    .addOption(new Option('--download [file]', 'save its workbook as it was kept').conflicts(['json', 'csv', 'xlsx']))
    .answers(async (stack, given: string | undefined, options: Options & { download?: string | true }) => {
      const { download } = options;
      if (download && !given) throw new Error('Give the close or its month before --download.');
      if (!given) return listCloses(stack, options);

      const isMeant = (one: CloseView) => one.closeId === given || (one.month === given && one.status === 'DONE');
      const close = (await stack.api.all('/closes')).findLast(isMeant);
      if (!close) throw new Error(`No close is kept as ${given}. See \`closes\`.`);
      if (!download) return listChanges(stack, close, options);
      const { name, file } = await workbookOf(stack.api, close);
      await save(download === true ? name : download, file);
    });
