import { DISCREPANCY_COLUMNS } from '../../cli/commands/discrepancies.ts';
import { printColumns } from '../../cli/output/lists.ts';
import { print } from '../../cli/output/print.ts';
import { endingOf } from '../../cli/output/records.ts';
import { postAsSender } from '../../cli/stack/sender.ts';
import type { Connection } from '../../cli/stack/target.ts';
import { rollColumns } from '../../domain/book/columns.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { idFor, madeUpFund } from './made-up-fund.ts';
import { SUBSCRIPTION } from './statement.ts';

export const STATEMENT_FILE = 'demo-statement.csv';
export const STOCK_FILE = 'demo-stock.csv';

/** Fills the book with a past. Returns last month's statement and stock, and the commands that mend, tie and close that month. */
export async function playThreeMonths(connection: Connection) {
  const { api } = connection;
  const { contractIds, past, rejection, lastMonth, statement, stock } = madeUpFund(dayInSaoPaulo(Date.now()));
  print(
    `Three merchants each signed a contract in each of the last three months. Importing ${past.length} notifications…`,
  );

  const answers = [];
  for (const { day, body } of past) {
    const bytes = new TextEncoder().encode(JSON.stringify(body));
    answers.push(
      await api.post('/imports/{provider}', {
        provider: 'veflow',
        on: day,
        reason: 'Made up by the demo',
        body: bytes,
        key: idFor(body),
      }),
    );
  }
  answers.push(await postAsSender(connection, 'veflow', JSON.stringify(rejection), idFor(rejection)));
  for (const { webhookId } of answers) {
    const webhook = await endingOf(api, webhookId, 60);
    if (webhook?.status !== 'PROCESSED') throw new Error(`${webhookId} was not processed. ${webhook?.error ?? ''}`);
  }

  print('- Each contract had a chargeback. Last month one UR was paid short, one in part and one not at all.');
  print('- The notification about another was never sent. That is a MISSED discrepancy.');
  print('- A UR that was settled months ago was called unsettled just now. That is a STEP_BACK.');
  print();
  print('The roll-forward, with whatever else the runtime holds:');
  printColumns(rollColumns('month'), (await api.get('/roll-forward', { groupBy: 'month' })).groups);
  print();
  print('The discrepancies of those contracts:');
  const pages = await Promise.all(contractIds.map((contract) => api.list('/discrepancies', { contract })));
  const open = pages.flatMap(({ items }) => items);
  printColumns(pick(DISCREPANCY_COLUMNS, ['kind', 'amountCents', 'detail']), open);

  const stepsBack = open.filter(({ kind }) => kind === 'STEP_BACK');
  const commands = [
    `stock upload ${STOCK_FILE}`,
    'stock differences',
    ...stepsBack.map(({ id }) => `accept ${id} --reason "Rejected by the acquirer"`),
    `bank upload ${STATEMENT_FILE}`,
    `bank breaks --month ${lastMonth}`,
    `bank assign --contains "${SUBSCRIPTION}" --aside --reason "An investor's money"`,
    `bank confirm --month ${lastMonth}`,
    `close ${lastMonth} --keep --language en`,
  ];
  return { statement, stock, commands };
}
