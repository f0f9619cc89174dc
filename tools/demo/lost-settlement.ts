import { randomUUID } from 'node:crypto';
import { fetchAndTell } from '../../cli/commands/fetch.ts';
import { UR_TABLE } from '../../cli/commands/positions.ts';
import { printColumns } from '../../cli/output/lists.ts';
import { print } from '../../cli/output/print.ts';
import { endingOf } from '../../cli/output/records.ts';
import { postAsSender } from '../../cli/stack/sender.ts';
import type { Connection } from '../../cli/stack/target.ts';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { addBankingDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import type { serveVeflowApi } from './veflow-api.ts';

/** VeFlow settles a UR and its webhook is withheld. Then the stack asks. */
export async function playLostSettlement(connection: Connection, veflow: Awaited<ReturnType<typeof serveVeflowApi>>) {
  const { api } = connection;
  const [contract, day] = ['demo-contract', addBankingDays(dayInSaoPaulo(Date.now()), -3)];
  const owed = ur('demo-ur', { dataLiquidacao: day });
  const listed = contractUpdated(contract, LIFE[2], [owed]);
  const { webhookId } = await postAsSender(connection, 'veflow', JSON.stringify(listed), randomUUID());
  await endingOf(api, webhookId, 30);
  veflow.contracts.set(contract, { ...listed, titulos: [{ ...owed, status: 'Liquidada', dataPagamento: day }] });

  print(`VeFlow settled a UR on ${day}, and its webhook never came. So the book has it as overdue:`);
  printColumns(UR_TABLE, await api.all('/urs', { contract }));
  print();
  print('`veflow-webhooks fetch` asks a made-up VeFlow API, as the stack does each banking evening:');
  await fetchAndTell(connection, [], { wait: 60 });
}
