import { randomBytes, randomUUID } from 'node:crypto';
import { paginateListSubscriptionsByTopic, SNSClient } from '@aws-sdk/client-sns';
import { stateOf, succeeded } from '../../client/operator-client.ts';
import { follow } from '../../client/wait.ts';
import { SETTINGS_PATH } from '../../domain/api/console-settings.ts';
import type { ProfileOverrides } from '../../domain/senders/veflow/profile.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { reais } from '../../domain/values/shown.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { loadProfile } from '../../lib/profile-file.ts';
import { SMOKE_CENTS, threeTypes } from '../check/smoke-notifications.ts';
import { Subcommand } from '../command.ts';
import { type Options, PROFILE, settingOf, type Texts } from '../input/options.ts';
import { explainError, fail, print, printHeading } from '../output/print.ts';
import { endingOf } from '../output/records.ts';
import { callbackUrl, postAsSender } from '../stack/sender.ts';
import type { Connection } from '../stack/target.ts';

/** Too large for a Lambda's answer, so it comes back by a link to S3, and too small for the alarm on large bodies. */
const LARGE_BYTES = 4_600_000;

/** A body that is no JSON ends FAILED, and no subscriber hears of it. */
const UNREADABLE = 'Smoke test';

const WORKER_LOGS = "Read the consumer's log, and see that its queue's trigger is enabled.";

/** What to do about each kind of failure. */
const ADVICE = {
  token: "Read the ingress's log. With a custom domain, see that its name points at the output DomainTarget.",
  repeat: "You need grantOperate and grantManageTokens. If you have them, read the ingress's log.",
  failure: WORKER_LOGS,
  large: "Read the ingress's log, and see that the bucket's policy and key let the functions in.",
  type: `If it failed, give the deployed profile with --veflow-profile. Otherwise: ${WORKER_LOGS}`,
  book: "Read the operator function's log. After a deploy, the book opens within a few minutes.",
  left: 'Once the stack is mended, `dismiss` each that is FAILED, and `void` the others.',
  veflow: "Check veflowApi against VeFlow's manual, and the token. Then read the fetcher's log.",
  console: "Read the console function's log, and see that nothing before the API rewrites the path.",
  alarms: 'Set alarmEmail, or subscribe to the output AlarmTopic, and follow the link in the e-mail from SNS.',
};

/** Prints how one trial went. `run` throws if it fails, and returns a reason if it is skipped. */
async function trial(name: string, advice: string, run: () => Promise<unknown>): Promise<void> {
  try {
    const skipped = await run();
    print(skipped ? `skipped  ${name}: ${skipped}` : `ok       ${name}`);
  } catch (error) {
    print(`FAILED   ${name}: ${explainError(error)}`);
    print(`         ${advice}`);
    fail();
  }
}

/** Sends made-up webhooks, and takes them all back. */
async function tryWebhooks(stack: Connection, provider: string, profile: ProfileOverrides, wait: number) {
  const { api, outputs } = stack;
  const sent = new Set<string>();

  async function post(body: string, key: string = randomUUID()): Promise<string> {
    const { webhookId, parked } = await postAsSender(stack, provider, body, key);
    sent.add(webhookId);
    if (parked) throw new Error('it was parked in S3, as the table could not be written');
    return webhookId;
  }

  async function recordOf(webhookId: string, seconds = wait): Promise<WebhookSummaryView> {
    const webhook = await endingOf(api, webhookId, seconds);
    if (!webhook) throw new Error(`webhook ${webhookId} cannot be found`);
    return webhook;
  }

  async function expectState(webhookId: string, state: string): Promise<void> {
    const webhook = await recordOf(webhookId);
    if (stateOf(webhook) !== state)
      throw new Error(`webhook ${webhookId} is ${stateOf(webhook)}${webhook.error ? `: ${webhook.error}` : ''}`);
  }

  async function takeBack(webhookId: string): Promise<void> {
    const action = (await recordOf(webhookId, 0)).status === 'FAILED' ? 'dismiss' : 'void';
    await api.post(`/webhooks/{webhookId}/${action}`, { webhookId, body: { reason: 'Smoke test' } });
    if (action === 'void') await expectState(webhookId, 'VOIDED');
  }

  await trial('A wrong token gets 401', ADVICE.token, async () => {
    const request = { method: 'POST', headers: { authorization: 'Bearer smoke-test' }, body: UNREADABLE };
    const { status } = await fetch(callbackUrl(stack, provider), request);
    if (status !== 401) throw new Error(`the answer was ${status}`);
  });
  await trial('A repeat is counted once', ADVICE.repeat, async () => {
    const key = randomUUID();
    const [first, second] = [await post(`${UNREADABLE} ${key}`, key), await post(`${UNREADABLE} ${key}`, key)];
    if (second !== first) throw new Error('it became a second webhook');
    const { receivedCount } = await recordOf(first);
    if (receivedCount !== 2) throw new Error(`its record counts ${receivedCount} deliveries, not 2`);
  });
  await trial('A bad body ends FAILED', ADVICE.failure, async () => {
    await expectState(await post(`${UNREADABLE} ${randomUUID()}`), 'FAILED');
  });
  await trial('A large body goes through S3 and back', ADVICE.large, async () => {
    const body = randomBytes(LARGE_BYTES / 2).toString('hex');
    const { webhookId } = await recordOf(await post(body));
    if (!Buffer.from(body).equals(await api.bytes('/webhooks/{webhookId}/payload', { webhookId })))
      throw new Error('other bytes came back');
  });

  const isProduction = /^pro?d/.test(outputAt(outputs, OUTPUTS.stage) ?? 'prod');
  const skip = isProduction ? 'subscribers would hear of it' : provider !== 'veflow' && 'VeFlow is turned off';
  const contract = `smoke-${randomUUID()}`;
  for (const [place, notification] of threeTypes(profile, contract, dayInSaoPaulo(Date.now())).entries()) {
    const apply = async () => skip || expectState(await post(JSON.stringify(notification)), 'APPLIED');
    await trial(`A type ${place + 1} is applied`, ADVICE.type, apply);
  }
  await trial('The book answers', ADVICE.book, async () => {
    const { receivedCents } = (await api.get('/book', { contract })).totals;
    const paid = skip ? 0 : SMOKE_CENTS;
    if (receivedCents !== paid) throw new Error(`it has ${reais(receivedCents)} received, not ${reais(paid)}`);
  });
  await trial('No money and no open failure is left', ADVICE.left, async () => {
    const left: string[] = [];
    // The last first, so that no payment is left without its UR.
    for (const webhookId of [...sent].reverse()) await takeBack(webhookId).catch(() => left.push(webhookId));
    if (left.length > 0) throw new Error(`these webhooks remain: ${left.join(' ')}`);
  });
}

async function tryVeflow({ api }: Connection, seconds: number) {
  if (!(await api.all('/senders')).some(({ canBeAsked }) => canBeAsked)) return 'there is no setting veflowApi';
  const [ur] = (await api.list('/urs', {}, 1)).items;
  if (!ur?.contractId) return 'the book has no contract to ask for';
  const body = { contracts: [ur.contractId], checkOnly: true, reason: 'Smoke test' };
  const progress = await follow(api, [(await api.post('/fetches', { body })).operationId], { seconds });
  if (progress?.status === 'DONE') return undefined;
  throw new Error(`${ur.contractId}: ${progress?.failures[0]?.message ?? `no answer within ${seconds} seconds`}`);
}

async function tryConsole({ localUrl, outputs }: Connection) {
  const consoleUrl = localUrl ? `${localUrl}/` : outputAt(outputs, OUTPUTS.consoleUrl);
  if (!consoleUrl) return 'the console is off';
  for (const url of [consoleUrl, consoleUrl.replace(/\/$/, '')]) {
    const { headers } = await succeeded(await fetch(url));
    if (!headers.get('content-type')?.startsWith('text/html')) throw new Error(`${url} gave no page`);
  }
  // If the sign-in provider cannot be read, asking for the settings fails and says why.
  return void (await succeeded(await fetch(new URL(SETTINGS_PATH, consoleUrl))));
}

async function tryAlarms({ awsConfig, outputs, localUrl }: Connection) {
  if (localUrl) return 'the local runtime has no alarms';
  const topic = { TopicArn: outputAt(outputs, OUTPUTS.alarmTopic) };
  for await (const page of paginateListSubscriptionsByTopic({ client: new SNSClient(awsConfig) }, topic)) {
    // Until it is confirmed, a subscription has the word PendingConfirmation for an ARN.
    if (page.Subscriptions?.some(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'))) return undefined;
  }
  throw new Error('the alarm topic has no confirmed subscriber');
}

export const smoke = () =>
  new Subcommand('smoke', 'try a deploy with made-up webhooks, and take them back; on prod, no subscriber hears of it')
    .setting(...PROFILE)
    .waitsFor('each webhook', 30)
    .onStack(async (stack, options: Options & Texts<'veflowProfile'>) => {
      const provider = outputAt(stack.outputs, OUTPUTS.callbackUrl('veflow')) ? 'veflow' : 'billing_interface';
      await tryWebhooks(stack, provider, loadProfile(settingOf('veflowProfile', options)), options.wait);
      await trial("VeFlow's API answers", ADVICE.veflow, () => tryVeflow(stack, options.wait));
      await trial("The console's page loads", ADVICE.console, () => tryConsole(stack));
      await trial('Someone gets the alarms', ADVICE.alarms, () => tryAlarms(stack));
      if (stack.localUrl) return;
      printHeading(`Within five minutes, the alarm on wrong tokens for ${provider} should go off, and then clear.`);
      print('The one on failed webhooks may too. If no e-mail comes, alarms reach nobody.');
    });
