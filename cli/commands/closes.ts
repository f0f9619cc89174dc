import { Command, Option } from 'commander';
import { workbookOf } from '../../client/close.ts';
import type { CloseChangeView, CloseView } from '../../domain/close/api.ts';
import { CHANGE_COLUMNS, CLOSE_COLUMNS, listedClose } from '../../domain/close/columns.ts';
import { type Column, pick } from '../../domain/spreadsheets/columns.ts';
import { changeRowOf } from '../../domain/words/change-text.ts';
import { en } from '../../domain/words/formats.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { unlessRefused } from '../batch.ts';
import { connectFor } from '../input/options.ts';
import { month, senderId } from '../input/typed.ts';
import { CODES, FORMATS } from '../output/codes.ts';
import { type ListOptions, printList, save, withListOptions } from '../output/lists.ts';
import { remark } from '../output/print.ts';
import type { Connection } from '../stack/target.ts';

const COLUMNS = CLOSE_COLUMNS;

const TABLE = COLUMNS.filter(({ key }) => !['openingCents', 'receivedCents', 'sha256'].includes(key));

async function listCloses({ api, name: stack }: Connection, options: ListOptions): Promise<void> {
  const all = (await api.all('/closes')).reverse();
  // Each is compared with the book, so only those that are shown.
  async function* pages() {
    for (const close of all) {
      const { closeId, status } = close;
      const since =
        status === 'DONE'
          ? await unlessRefused(closeId, api.get('/closes/{id}/changes', { id: closeId, limit: 1 }))
          : undefined;
      yield { items: [listedClose(close, since)], nextCursor: close === all.at(-1) ? null : closeId };
    }
  }
  await printList({ name: 'closes', stack, filters: {}, columns: COLUMNS, table: TABLE, pages }, options);
}

/** The API's changes, which `--json` prints as they are, in the columns of the bridge. */
const API_CHANGE_COLUMNS = CHANGE_COLUMNS.map(
  ({ value, ...rest }) =>
    ({
      ...rest,
      value: (change: CloseChangeView) => value(changeRowOf(change, 'en', FORMATS), CODES),
    }) as Column<CloseChangeView>,
);

async function listChanges({ api, name: stack }: Connection, close: CloseView, options: ListOptions): Promise<void> {
  const answer = await api.list('/closes/{id}/changes', { id: close.closeId });
  const about = { name: 'changes', stack, filters: { close: close.closeId }, warnings: warningsOf(answer, CODES) };
  const table = pick(API_CHANGE_COLUMNS, ['contractId', 'urId', 'effectCents', 'recordedAt', 'who', 'why', 'what']);
  await printList({ ...about, columns: API_CHANGE_COLUMNS, table, pages: () => [answer] }, options);
  const [kept, now] = [0, answer.effectCents].map((effect) => FORMATS.money((close.closingCents ?? 0) + effect));
  remark(`${close.month} was kept with ${kept} owed. With ${en.counted(answer.urs, 'UR')} changed, it now has ${now}.`);
}

const idOrMonth = (text: string) => (text.trim().length > 7 ? senderId(text) : month(text));

export const closes = withListOptions(new Command('closes'), 'them')
  .description('list the kept closes, newest first, or each change since one of them')
  .argument('[close]', "its id, or a month for that month's latest", idOrMonth)
  .addOption(new Option('--download [file]', 'save its workbook as it was kept').conflicts(['json', 'csv', 'xlsx']))
  .action(async (given: string | undefined, options: ListOptions & { download?: string | true }, command: Command) => {
    const { download } = options;
    if (download && !given) throw new Error('Give the close or its month before --download.');
    const connection = await connectFor(command);
    if (!given) return listCloses(connection, options);

    const isMeant = ({ closeId, month, status }: CloseView) =>
      closeId === given || (month === given && status === 'DONE');
    const close = (await connection.api.all('/closes')).findLast(isMeant);
    if (!close) throw new Error(`No close is kept as ${given}. See \`closes\`.`);
    if (!download) return listChanges(connection, close, options);
    const { name, file } = await workbookOf(connection.api, close);
    await save(download === true ? name : download, file);
  });
