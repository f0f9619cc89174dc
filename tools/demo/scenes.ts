import { randomUUID } from 'node:crypto';
import { DISCREPANCY_COLUMNS } from '../../cli/commands/discrepancies.ts';
import { fetchAndTell } from '../../cli/commands/fetch.ts';
import { printPosition, UR_TABLE } from '../../cli/commands/positions.ts';
import { printColumns } from '../../cli/output/lists.ts';
import { print, printHeading } from '../../cli/output/print.ts';
import { endingOf, printRecords } from '../../cli/output/records.ts';
import { postAsSender } from '../../cli/stack/sender.ts';
import type { Connection } from '../../cli/stack/target.ts';
import { stateOf } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import { rollColumns } from '../../domain/book/columns.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { pick } from '../../domain/spreadsheets/columns.ts';
import { addBankingDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { idFor, madeUpFund } from './made-up-fund.ts';
import { SUBSCRIPTION } from './statement.ts';
import type { serveVeflowApi } from './veflow-api.ts';

/** Sends a notification as VeFlow would, and waits until it has been processed. */
async function deliver(connection: Connection, body: object | string, key: string = randomUUID()) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const { webhookId, duplicate } = await postAsSender(connection, 'veflow', text, key);
  return { duplicate, webhook: await endingOf(connection.api, webhookId, 30) };
}

const contract = randomUUID();
const march = ur(randomUUID(), { dataLiquidacao: '2027-03-15', valorGarantido: 1200.03 });
const april = ur(randomUUID());
const may = ur(randomUUID(), { dataLiquidacao: '2027-05-17', valorGarantido: 860.25 });
const settle = (one: object) => ursReconciled(contract, [{ ...one, status: 'Liquidada' }]);
const retried = { key: randomUUID(), body: contractUpdated(contract, LIFE[1], [march, april, may]) };

const SCRIPT: { note: string; key?: string; body: object | string }[] = [
  { note: 'The contract is awaiting settlement, with three URs', ...retried },
  { note: 'VeFlow missed our answer and tries again', ...retried },
  { note: 'An earlier status arrives late', body: contractUpdated(contract, LIFE[0], [march]) },
  { note: 'The March UR is settled', body: settle(march) },
  { note: 'The same position comes under a new key', body: settle(march) },
  { note: 'A body is cut short', body: '{"tipoNotificacao": 2, "contrato": {"ident' },
  { note: 'The contract is settled, without the May UR', body: contractUpdated(contract, LIFE[3], [march, april]) },
  { note: 'The status before that arrives late', body: contractUpdated(contract, LIFE[2], [march, april, may]) },
  { note: 'The April UR is settled', body: settle(april) },
];

/** Plays one contract's life, as untidily as VeFlow might. */
export async function playContractLife(connection: Connection): Promise<void> {
  const from = new Date().toISOString();

  for (const { note, key, body } of SCRIPT) {
    const { duplicate, webhook } = await deliver(connection, body, key);
    print(`${note.padEnd(54)}${duplicate ? 'counted as a repeat' : webhook ? stateOf(webhook) : 'PARKED'}`);
  }

  printHeading('The records:');
  printRecords((await connection.api.list('/webhooks', { from })).items.reverse());
  printHeading('The final position:');
  const owner = { collection: 'contracts', id: contract } as const;
  printPosition(await positionAt(connection.api, owner));
  print();
  printColumns(UR_TABLE, (await connection.api.list('/urs', { contract })).items);
}

/** VeFlow settles a UR and its webhook is withheld. Then the stack asks. */
export async function playLostSettlement(connection: Connection, veflow: Awaited<ReturnType<typeof serveVeflowApi>>) {
  const { api } = connection;
  const [contract, day] = ['demo-contract', addBankingDays(dayInSaoPaulo(Date.now()), -3)];
  const owed = ur('demo-ur', { dataLiquidacao: day });
  const listed = contractUpdated(contract, LIFE[2], [owed]);
  await deliver(connection, listed);
  veflow.contracts.set(contract, { ...listed, titulos: [{ ...owed, status: 'Liquidada', dataPagamento: day }] });

  print(`VeFlow settled a UR on ${day}, and its webhook never came. So the book has it as overdue:`);
  printColumns(UR_TABLE, await api.all('/urs', { contract }));
  printHeading('`veflow-webhooks fetch` asks a made-up VeFlow API, as the stack does each banking evening:');
  await fetchAndTell(connection, [], { wait: 60 });
}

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
    const request = { provider: 'veflow', on: day, reason: 'Made up by the demo', body: bytes, key: idFor(body) };
    answers.push(await api.post('/imports/{provider}', request));
  }
  answers.push(await postAsSender(connection, 'veflow', JSON.stringify(rejection), idFor(rejection)));
  for (const { webhookId } of answers) {
    const webhook = await endingOf(api, webhookId, 60);
    if (webhook?.status !== 'PROCESSED') throw new Error(`${webhookId} was not processed. ${webhook?.error ?? ''}`);
  }

  print('- Each contract had a chargeback. Last month one UR was paid short, one in part and one not at all.');
  print('- The notification about another was never sent. That is a MISSED discrepancy.');
  print('- A UR that was settled months ago was called unsettled just now. That is a STEP_BACK.');
  printHeading('The roll-forward, with whatever else the runtime holds:');
  printColumns(rollColumns('month'), (await api.get('/roll-forward', { groupBy: 'month' })).groups);
  printHeading('The discrepancies of those contracts:');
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
