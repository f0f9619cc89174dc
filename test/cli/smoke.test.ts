import { randomUUID } from 'node:crypto';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { problem, redirect } from '../../lambdas/http/answers.ts';
import { listenOnLoopback } from '../../local/loopback.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, run, scratchFolder } from '../support/processes.ts';
import { startSignedStage } from '../support/signed-stage.ts';

// Nothing in it is where the default profile looks.
const veflowProfile = {
  agendaId: ['dados.agenda'],
  contractId: ['dados.operacoes.0.codigo'],
  contractStatus: ['situacao'],
  urList: ['$', 'dados.operacoes.*.urs'],
  urId: [['$.dados.lote', 'vencimento']],
  urDate: ['vencimento'],
  urAmount: ['valores.garantido'],
  amountUnit: 'cents',
};
const scratch = scratchFolder();
const PROFILE = ['--veflow-profile', scratch.file('profile.json', veflowProfile)];

const local = await startLocal({ veflowProfile });
const outputs = {};
const stage = await startSignedStage(local, { outputs, indexLagMs: 50 });

// The emulator of SNS confirms every subscription at once, which AWS does not.
let subscriptionArn = '';
const sns = await listenOnLoopback(0, async () => {
  const list = `<Subscriptions><member><SubscriptionArn>${subscriptionArn}</SubscriptionArn></member></Subscriptions>`;
  const result = `<ListSubscriptionsByTopicResult>${list}</ListSubscriptionsByTopicResult>`;
  const body = `<ListSubscriptionsByTopicResponse>${result}</ListSubscriptionsByTopicResponse>`;
  return { statusCode: 200, headers: {}, body };
});
afterAll(() => Promise.all([sns.close(), stage.stop(), local.stop(), scratch.remove()]));

beforeEach(() => {
  Object.assign(outputs, { WebhooksStage: 'staging', WebhooksConsoleUrl: `${local.url}/` });
  subscriptionArn = `${local.outputs.WebhooksAlarmTopic}:${randomUUID()}`;
});

const env = { ...stage.env, AWS_ENDPOINT_URL_SNS: sns.url };
const smoke = (words = PROFILE) => run(process.execPath, [CLI, '--stage', 'prod', 'smoke', ...words], { env });
const linesOf = (word, { stdout }) =>
  Array.from(stdout.matchAll(new RegExp(`^${word} +([^:\n]+)`, 'gm')), ([, name]) => name);

const TYPES = ['A type 1 is applied', 'A type 2 is applied', 'A type 3 is applied'];

async function expectNothingLeft() {
  const { totals, webhooks } = await local.api.get('/book');
  expect(totals).toEqual({ urs: 0, receivedCents: 0, upcomingCents: 0, overdueCents: 0, shortCents: 0, unreadable: 0 });
  expect(webhooks).toEqual({ waiting: 0, failed: 0 });
  expect((await local.api.list('/journal')).items).toEqual([]);
  expect(await Array.fromAsync(local.api.each('/discrepancies'))).toEqual([]);
}

test('on prod, it passes and publishes nothing', async () => {
  outputs.WebhooksStage = 'prod';
  const result = await smoke();
  expect([result.code, linesOf('skipped', result)], result.stdout).toEqual([0, [...TYPES, "VeFlow's API answers"]]);
  expect(result.stdout).toContain('the alarm on wrong tokens for veflow should go off');
  expect((await local.api.list('/events', {})).items).toEqual([]);
  await expectNothingLeft();
});

test('against the local runtime, it passes and leaves nothing', async () => {
  const result = await cliAt(local.url)('smoke', ...PROFILE);
  expect([result.code, linesOf('skipped', result)], result.stdout).toEqual([
    0,
    ["VeFlow's API answers", 'Someone gets the alarms'],
  ]);
  expect(linesOf('ok', result)).toHaveLength(10);
  await expectNothingLeft();
});

/** Changes what a function is given, or answers in its place. */
function meddle(name, answer) {
  const { invoke } = local.functions[name];
  local.functions[name].invoke = async (event) => answer(event, invoke);
  onTestFinished(() => Object.assign(local.functions[name], { invoke }));
}

test('each part that is broken fails its own line, and no other', async () => {
  meddle('ingress', (event, invoke) => {
    const headers = { ...event.headers, 'idempotency-key': randomUUID() };
    if (headers.authorization.includes('smoke')) return problem(404, 'There is no such route.');
    return invoke({ ...event, headers, body: event.body.slice(0, 4_000_000) });
  });
  meddle('operator', (event, invoke) => (event.rawPath === '/book' ? problem(500, 'It broke.') : invoke(event)));
  const loop = await listenOnLoopback(0, async () => redirect('/console/'));
  onTestFinished(loop.close);
  outputs.WebhooksConsoleUrl = `${loop.url}/console/`;
  subscriptionArn = 'PendingConfirmation';

  const result = await smoke();
  expect([result.code, linesOf('ok', result)]).toEqual([
    1,
    ['A bad body ends FAILED', ...TYPES, 'No money and no open failure is left'],
  ]);
  expect(result.stdout.match(/(?<=^FAILED +)\S.*/gm)).toEqual([
    'A wrong token gets 401: the answer was 404',
    'A repeat is counted once: it became a second webhook',
    'A large body goes through S3 and back: other bytes came back',
    'The book answers: It broke.',
    "The console's page loads: fetch failed: redirect count exceeded",
    'Someone gets the alarms: the alarm topic has no confirmed subscriber',
  ]);
});

test('with another profile than the deployed one, the three types fail and are dismissed', async () => {
  const result = await smoke([]);
  expect(linesOf('FAILED', result)).toEqual([...TYPES, 'The book answers']);
  expect(result.stdout).toMatch(/is FAILED: dados.agenda is missing\n +If it failed, give the deployed profile/);
  await expectNothingLeft();
});

test('with no consumer, nothing ends, and it names what it could not take back', async () => {
  await local.functions.consumer.stop();
  outputs.WebhooksStage = 'production';
  const result = await smoke(['--wait', '1']);
  expect(linesOf('FAILED', result)).toEqual(['A bad body ends FAILED', 'No money and no open failure is left']);
  expect(result.stdout).toMatch(/these webhooks remain:( [\da-f-]{36}){3}\n/);
});
