// npm run demo: one contract's life and a fund's last three months, on the local runtime.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { print } from '../../cli/output/print.ts';
import { type Connection, connect } from '../../cli/stack/target.ts';
import { startRuntime } from '../../local/runtime.ts';
import { synthesise } from '../../local/synthesise.ts';
import { playContractLife } from './contract-life.ts';
import { playThreeMonths, STATEMENT_FILE } from './three-months.ts';

await using cleanup = new AsyncDisposableStack();
const running = await connect({}).catch(() => undefined);
const connection = running ?? (await startOwnRuntime());

await playContractLife(connection);
print();
const { statement, commands } = await playThreeMonths(connection);
print();
if (running) {
  writeFileSync(STATEMENT_FILE, statement);
  print(`Last month's bank statement is in ${resolve(STATEMENT_FILE)}.`);
  print("It has the settlement that was never notified, a payment that came a day late, and a credit that is no UR's.");
  print(`See all this at ${running.name}/. To mend the book, tie it to the bank and close last month:`);
  for (const command of commands) print(`  npx veflow-webhooks ${command}`);
} else
  print('To keep all this, tie it to a bank statement and close a month, run the demo while `npm start` is running.');

async function startOwnRuntime(): Promise<Connection> {
  print('`npm start` is not running, so this starts a runtime of its own and keeps nothing.');
  print();
  const dataDir = mkdtempSync(join(tmpdir(), 'veflow-demo-'));
  cleanup.defer(() => rmSync(dataDir, { recursive: true }));
  const runtime = await startRuntime({ template: synthesise({}), port: 0, dataDir, onLog: () => {} });
  cleanup.defer(runtime.stop);
  return connect({ url: runtime.url });
}
