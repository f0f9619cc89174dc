import { randomUUID } from 'node:crypto';
import { printPosition, UR_TABLE } from '../../cli/commands/positions.ts';
import { printColumns } from '../../cli/output/lists.ts';
import { print } from '../../cli/output/print.ts';
import { endingOf, printRecords } from '../../cli/output/records.ts';
import { postAsSender } from '../../cli/stack/sender.ts';
import type { Connection } from '../../cli/stack/target.ts';
import { stateOf } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';

const contract = randomUUID();
const march = ur(randomUUID(), { dataLiquidacao: '2027-03-15', valorGarantido: 1200.03 });
const april = ur(randomUUID());
const may = ur(randomUUID(), { dataLiquidacao: '2027-05-17', valorGarantido: 860.25 });
const settle = (...urs: object[]) =>
  ursReconciled(
    contract,
    urs.map((one) => ({ ...one, status: 'Liquidada' })),
  );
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

  for (const { note, key = randomUUID(), body } of SCRIPT) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const { webhookId, duplicate } = await postAsSender(connection, 'veflow', text, key);
    const webhook = await endingOf(connection.api, webhookId, 30);
    print(`${note.padEnd(54)}${duplicate ? 'counted as a repeat' : webhook ? stateOf(webhook) : 'PARKED'}`);
  }

  print();
  print('The records:');
  printRecords((await connection.api.list('/webhooks', { from })).items.reverse());
  print();
  print('The final position:');
  const owner = { collection: 'contracts', id: contract } as const;
  printPosition(await positionAt(connection.api, owner));
  print();
  printColumns(UR_TABLE, (await connection.api.list('/urs', { contract })).items);
}
