import { afterAll, expect, onTestFinished, test } from 'vitest';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { listenOnLoopback } from '../../local/loopback.ts';
import { cliAt } from '../support/cli.ts';
import { CLI, run, scratchFolder, serve, start } from '../support/processes.ts';

const scratch = scratchFolder();
afterAll(scratch.remove);

test('serve --forward-to reaches the example, which starts late and verifies with the printed secret', async () => {
  const free = await listenOnLoopback(0, async () => undefined);
  await free.close();
  const url = `${free.url}/events`;
  const server = await serve(scratch.path, { args: ['--forward-to', url] });
  onTestFinished(() => server.kill());
  const [secret] = await server.printed(/whsec_\w+/);
  const { outputs } = await (await fetch(`${server.url}/local/outputs`)).json();
  expect(outputAt(outputs, OUTPUTS.endpointQueue('Local'))).toMatch(/^http:.*\.fifo$/);

  await cliAt(server.url)('send', 'examples/veflow/contract-updated.json');
  await server.printed(/forwarding failed .* the endpoint failed with ECONNREFUSED/);
  const example = start(process.execPath, ['examples/receive-events.ts'], {
    env: { WEBHOOK_SECRET: secret, PORT: new URL(url).port },
  });
  onTestFinished(() => example.kill());
  await example.printed(/contract\.updated contracts\/\S+ revision 1/);
  expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);

  await server.kill();
  const again = await serve(scratch.path, { args: ['--forward-to', url] });
  onTestFinished(() => again.kill());
  expect(again.output.stdout).toContain(secret);
});

test('a URL that is not on this machine is refused', async () => {
  const args = [CLI, 'serve', '--port', '0', '--data-dir', scratch.path, '--forward-to', 'https://erp.invalid'];
  expect(await run(process.execPath, args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('It must be a URL on this machine'),
  });
});
