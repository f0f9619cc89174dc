// npm run demo: a lost settlement, one contract's life and a fund's last three months, on the local runtime.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { print } from '../../cli/output/print.ts';
import { type Connection, connect } from '../../cli/stack/target.ts';
import { API_TOKEN_NAME } from '../../domain/fetch/answer.ts';
import { startRuntime } from '../../local/runtime.ts';
import { synthesise } from '../../local/synthesise.ts';
import { playContractLife, playLostSettlement, playThreeMonths, STATEMENT_FILE, STOCK_FILE } from './scenes.ts';
import { serveVeflowApi } from './veflow-api.ts';

await using cleanup = new AsyncDisposableStack();
const running = await connect({}).catch(() => undefined);
const veflow = await serveVeflowApi();
cleanup.defer(veflow.stop);
// A runtime is told where VeFlow's API is when it starts, so the fetch needs one of the demo's own.
const own = await startOwnRuntime();
const connection = running ?? own;

print(
  `${running ? 'This first part' : '`npm start` is not running, so all this'} runs on a runtime that keeps nothing.`,
);
print();
await playLostSettlement(own, veflow);
print();

await playContractLife(connection);
print();
const { statement, stock, commands } = await playThreeMonths(connection);
print();
if (running) {
  writeFileSync(STATEMENT_FILE, statement);
  print(`Last month's bank statement is in ${resolve(STATEMENT_FILE)}.`);
  print("It has the settlement that was never notified, a payment that came a day late, and a credit that is no UR's.");
  writeFileSync(STOCK_FILE, stock);
  print(`The custodian's stock is in ${resolve(STOCK_FILE)}. It has one contract that the book lacks.`);
  print(
    `See all this at ${running.name}/. To find that contract, mend the book, tie it to the bank and close last month:`,
  );
  for (const command of commands) print(`  npx veflow-webhooks ${command}`);
} else
  print('To keep all this, tie it to a bank statement and close a month, run the demo while `npm start` is running.');

async function startOwnRuntime(): Promise<Connection> {
  const dataDir = mkdtempSync(join(tmpdir(), 'veflow-demo-'));
  cleanup.defer(() => rmSync(dataDir, { recursive: true }));
  const runtime = await startRuntime({
    template: synthesise({ veflowApi: veflow.setting }),
    port: 0,
    dataDir,
    tokenFor: (name) => (name === API_TOKEN_NAME ? veflow.token : undefined),
    onLog: () => {},
  });
  cleanup.defer(runtime.stop);
  return connect({ url: runtime.url });
}
