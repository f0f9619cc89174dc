import { randomUUID as id } from 'node:crypto';
import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../cli/stack/target.ts';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { cliAt } from '../support/cli.ts';
import { CLI, run, scratchFolder, serve } from '../support/processes.ts';

const scratch = scratchFolder();
afterAll(scratch.remove);

async function started() {
  const server = await serve(scratch.path, { cwd: scratch.path });
  onTestFinished(() => server.kill());
  return server;
}

test('what was acknowledged survives kill -9, and so does the token', async () => {
  const first = await started();
  const post = ({ url, token }, contract) =>
    fetch(`${url}/webhook/veflow`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'idempotency-key': contract },
      body: JSON.stringify(
        contractUpdated(
          contract,
          LIFE[1],
          Array.from({ length: 60 }, (_, index) => ur(`u${index}`)),
        ),
      ),
    }).then((response) => response.json());
  const contracts = Array.from({ length: 20 }, () => id());
  for (const contract of contracts) await post(first, contract);
  await first.kill();

  const second = await started();
  const { api } = await connect({ url: second.url });
  expect(second.token).toBe(first.token);
  await expect.poll(async () => (await api.list('/webhooks', { status: 'PROCESSED' })).items.length).toBe(20);
  for (const contract of contracts)
    expect(await api.all('/contracts/{id}/urs', { id: contract, includeRemoved: true })).toHaveLength(60);
  expect((await post(second, contracts[0])).duplicate).toBe(true);

  await second.printed(/REPEAT/);
  const rival = await run(process.execPath, [CLI, 'serve', '--port', '0', '--data-dir', scratch.path]);
  expect(rival).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: Another veflow-webhooks is using .*\n$/),
  });
  expect(await second.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
});

test('the demo plays a life to its end, and prints commands that mend its book, tie it and close a month', async () => {
  const server = await started();
  const { code, stdout } = await run(process.execPath, [resolve('tools/demo/main.ts')], {
    cwd: scratch.path,
    env: { PORT: new URL(server.url).port },
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /never came.*OVERDUE.*demo-ur +status +\S+ +SETTLED.*receivedCents .*R\$ 2\.000,47.*1 of 1 done/s,
  );
  expect(stdout).toMatch(/counted as a repeat.*STALE.*UNCHANGED.*FAILED.*The final position:.*status +SETTLED/s);
  const discrepancies = JSON.parse((await cliAt(server.url)('discrepancies', '--json')).stdout);
  expect(discrepancies.map(({ kind }) => kind).sort()).toEqual(['MISSED', 'STEP_BACK']);
  const commands = stdout
    .match(/(?<=^ {2}npx veflow-webhooks ).+/gm)
    .map((line) =>
      line.match(/"[^"]+"|\S+/g).map((word) => word.replaceAll('"', '').replace(/.*\.csv$/, `${scratch.path}/$&`)),
    );
  let printed = '';
  for (const words of commands.slice(0, -1)) {
    const { code, stdout, stderr } = await cliAt(server.url)(
      ...words,
      ...(/^accept|confirm/.test(words.join()) ? ['--yes'] : []),
    );
    expect(code, `${words.join(' ')}\n${stdout}${stderr}`).toBe(0);
    printed += stdout;
  }
  expect(printed).toMatch(
    /They have 1 difference\..*Livraria Inventada.* 0,00 +4\.800,00 .*Only the custodian has it/s,
  );
  expect(printed).toMatch(/\nBREAK +4 days.*\nMove R\$ 2\.739,51 .*\nSettle 1 UR .*\nNo break is open\.\n$/s);
  expect(JSON.parse((await cliAt(server.url)('discrepancies', '--json')).stdout)).toEqual([]);
  expect((await cliAt(server.url)(...commands.at(-1), '--xlsx', devNull)).code).toBe(0);
  await server.printed(/FAILED +[0-9a-f-]{36} {2}veflow {2}NONE {2}the body is not valid JSON/);
});
