import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { contractUpdated, LIFE } from '../../domain/senders/samples.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, run, scratchFolder, start } from '../support/processes.ts';
import { paymentEvent } from '../support/samples.ts';
import { startSignedStage } from '../support/signed-stage.ts';

const local = await startLocal();
const stage = await startSignedStage(local);
const scratch = scratchFolder();
afterAll(() => Promise.all([stage.stop(), local.stop(), scratch.remove()]));

const cli = (words, env) =>
  run(process.execPath, [CLI, '--stage', 'prod', ...words], { env: { ...stage.env, ...env } });
const json = async (...words) => JSON.parse((await cli([...words, '--json'])).stdout);

test('requests are signed over their path, query and body', async () => {
  const file = scratch.file('position.json', contractUpdated('a/ç', LIFE[3]));
  expect(await json('import', file, '--yes', '--reason', "it's (1) ç")).toMatchObject([{ state: 'APPLIED' }]);
  expect(await json('send', file)).toMatchObject([{ state: 'UNCHANGED' }]);
  expect((await json('contract', 'a/ç')).position.status).toBe('SETTLED');

  const id = "evt (1)&x=+'ç*";
  const { webhookId } = await local.deliver(
    { ...paymentEvent('p', 'PAYMENT_CREATED', 'PENDING'), id },
    { provider: 'billing_interface' },
  );
  expect(await json('list', '--provider', 'billing_interface', '--external-event-id', id)).toMatchObject([
    { webhookId },
  ]);
  expect((await json('replay', webhookId)).outcomes).toEqual({ UNCHANGED: 1 });
});

test('the largest body comes back by its link', async () => {
  const body = 'x'.repeat(5_000_000);
  const { webhookId } = await (await local.post(body)).json();
  expect((await cli(['show', webhookId, '--raw'])).stdout === body).toBe(true);
});

test.each([
  [
    'a wrong key',
    [],
    { AWS_SECRET_ACCESS_KEY: 'other' },
    'AWS refused your identity on this route. It needs grantRead to look, and grantOperate to act.',
  ],
  [
    'expired credentials',
    [],
    { AWS_SESSION_TOKEN: 'expired' },
    'Your AWS credentials have expired. Sign in again, for instance with `aws sso login`.',
  ],
  ['no credentials', [], { AWS_ACCESS_KEY_ID: '' }, 'No AWS credentials were found. Set AWS_PROFILE, or sign in.'],
  ['no region', [], { AWS_REGION: '' }, 'No AWS region is set. Pass --region, or set AWS_REGION.'],
  [
    'a missing stack',
    ['--stage', 'dev'],
    {},
    'There is no stack veflow-webhooks-dev in sa-east-1. Check --stage and --region.',
  ],
])('%s is one line', async (_, words, env, message) => {
  expect(await cli(['list', ...words], env)).toEqual({ code: 1, stdout: '', stderr: `error: ${message}\n` });
});

test('the console signs only for whoever holds its link, on this machine', async () => {
  const server = start(process.execPath, [CLI, '--stage', 'prod', 'console'], { env: stage.env });
  onTestFinished(() => server.kill());
  const [, origin, key] = await server.printed(/(http:\S+)\/#key=(\w+)/);
  const statusWith = async (headers) =>
    (await once(get(`${origin}/webhooks`, { headers }), 'response'))[0].resume().statusCode;
  const keyed = { 'x-console-key': key };
  const attempts = [
    keyed,
    {},
    { 'x-console-key': 'guess' },
    { ...keyed, origin: 'https://elsewhere.invalid' },
    { ...keyed, host: 'elsewhere.invalid' },
  ];
  expect(await Promise.all(attempts.map(statusWith))).toEqual([200, 401, 401, 403, 403]);
});
