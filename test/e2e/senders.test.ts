import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { cliAt } from '../support/cli.ts';
import { CLI, run, scratchFolder, serve } from '../support/processes.ts';

const scratch = scratchFolder();
const page = readFileSync('docs/senders.md', 'utf8');
const blockIn = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(page)[1];

const server = await serve(scratch.path, {
  args: ['--senders', 'examples/senders.json'],
  env: { STRIPE_TOKEN: 'whsec_a' },
});
afterAll(() => server.kill().then(scratch.remove));

const shell = (line) =>
  run('sh', ['-c', line.replace('npx veflow-webhooks', `'${process.execPath}' '${CLI}' --url ${server.url}`)]);

test("the manual's example works as it is written", async () => {
  expect(JSON.parse(blockIn('json'))).toEqual(JSON.parse(readFileSync('examples/senders.json', 'utf8')));
  const results = [];
  for (const line of blockIn('sh').trim().split('\n')) results.push(await shell(line));
  expect(results).toMatchObject(
    [/: ok\n.*senders\/bank\/12345-6/s, /\/webhook\/bank/, /APPLIED/, /bank\.received +senders\/bank\/12345-6/].map(
      (pattern) => ({
        code: 0,
        stdout: expect.stringMatching(pattern),
      }),
    ),
  );
});

test('a new secret keeps the old one valid, and send signs as Stripe does', async () => {
  const set = await shell('echo whsec_b | npx veflow-webhooks token set stripe --json');
  expect(set.stdout + set.stderr).not.toContain('whsec_');
  const { stdout } = await cliAt(server.url)('token', 'show', 'stripe', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ current: 'whsec_b', previous: 'whsec_a' });
  expect((await cliAt(server.url)('send', 'examples/bank/credit.json', '--provider', 'stripe')).stdout).toContain(
    'APPLIED',
  );
});

test('check names a path that finds nothing', async () => {
  const args = ['examples/bank/credit.json', '--provider', 'stripe', '--senders', 'examples/senders.json'];
  expect(await cliAt(server.url)('check', ...args)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('problem: subject finds no text or number at data.object.id'),
  });
});
