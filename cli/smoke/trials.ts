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
import { endingOf } from '../output/records.ts';
import { postAsSender } from '../stack/sender.ts';
import type { Connection } from '../stack/target.ts';
import { SMOKE_CENTS, threeTypes } from './notifications.ts';

export interface Trial {
  readonly name: string;
  /** Why it is not tried on this stack, if it is not. */
  readonly skip?: string | false;
  /** What to do if it throws. */
  readonly advice: string;
  /** It may give a reason to skip, which it could only find by looking. */
  run(): Promise<unknown>;
}

/** Too large for a Lambda's answer, so it comes back by a link to S3, and too small for the alarm on large bodies. */
const LARGE_BYTES = 4_600_000;

/** A body that is no JSON ends FAILED, and no subscriber hears of it. */
const UNREADABLE = 'Smoke test';

const WORKER_LOGS = "Read the consumer's log, and see that its queue's trigger is enabled.";

function intakeTrials({ api, callbackUrl }: Connection, probe: Probe): Trial[] {
  return [
    {
      name: 'A wrong token gets 401',
      advice: "Read the ingress's log. With a custom domain, see that its name points at the output DomainTarget.",
      async run() {
        const request = { method: 'POST', headers: { authorization: 'Bearer smoke-test' }, body: UNREADABLE };
        const { status } = await fetch(callbackUrl(probe.provider), request);
        if (status !== 401) throw new Error(`the answer was ${status}`);
      },
    },
    {
      name: 'A repeat is counted once',
      advice: "You need grantOperate and grantManageTokens. If you have them, read the ingress's log.",
      async run() {
        const key = randomUUID();
        const body = `${UNREADABLE} ${key}`;
        const [first, second] = [await probe.post(body, key), await probe.post(body, key)];
        if (second.webhookId !== first.webhookId) throw new Error('it became a second webhook');
        const { receivedCount } = await probe.recordOf(first.webhookId);
        if (receivedCount !== 2) throw new Error(`its record counts ${receivedCount} deliveries, not 2`);
      },
    },
    {
      name: 'A bad body ends FAILED',
      advice: WORKER_LOGS,
      async run() {
        const { webhookId } = await probe.post(`${UNREADABLE} ${randomUUID()}`);
        probe.expectState(await probe.recordOf(webhookId), 'FAILED');
      },
    },
    {
      name: 'A large body goes through S3 and back',
      advice: "Read the ingress's log, and see that the bucket's policy and key let the functions in.",
      async run() {
        const body = randomBytes(LARGE_BYTES / 2).toString('hex');
        const { webhookId } = await probe.post(body);
        await probe.recordOf(webhookId);
        if (!Buffer.from(body).equals(await api.bytes('/webhooks/{webhookId}/payload', { webhookId })))
          throw new Error('other bytes came back');
      },
    },
  ];
}

function bookTrials({ api, outputs }: Connection, probe: Probe, profile: ProfileOverrides): Trial[] {
  const isProduction = /^pro?d/.test(outputAt(outputs, OUTPUTS.stage) ?? 'prod');
  const skip = isProduction ? 'subscribers would hear of it' : probe.provider !== 'veflow' && 'VeFlow is turned off';
  const contract = `smoke-${randomUUID()}`;
  return [
    ...threeTypes(profile, contract, dayInSaoPaulo(Date.now())).map((notification, place) => ({
      name: `A type ${place + 1} is applied`,
      skip,
      advice: `If it failed, give the deployed profile with --veflow-profile. Otherwise: ${WORKER_LOGS}`,
      async run() {
        const { webhookId } = await probe.post(JSON.stringify(notification));
        probe.expectState(await probe.recordOf(webhookId), 'APPLIED');
      },
    })),
    {
      name: 'The book answers',
      advice: "Read the operator function's log. After a deploy, the book opens within a few minutes.",
      async run() {
        const { receivedCents } = (await api.get('/book', { contract })).totals;
        const paid = skip ? 0 : SMOKE_CENTS;
        if (receivedCents !== paid) throw new Error(`it has ${reais(receivedCents)} received, not ${reais(paid)}`);
      },
    },
  ];
}

const veflowTrial = ({ api }: Connection, seconds: number): Trial => ({
  name: "VeFlow's API answers",
  advice: "Check veflowApi against VeFlow's manual, and the token. Then read the fetcher's log.",
  async run() {
    if (!(await api.all('/senders', {})).some(({ canBeAsked }) => canBeAsked)) return 'there is no setting veflowApi';
    const [ur] = (await api.list('/urs', {}, 1)).items;
    if (!ur?.contractId) return 'the book has no contract to ask for';
    const body = { contracts: [ur.contractId], checkOnly: true, reason: 'Smoke test' };
    const progress = await follow(api, [(await api.post('/fetches', { body })).operationId], { seconds });
    if (progress?.status === 'DONE') return undefined;
    throw new Error(`${ur.contractId}: ${progress?.failures[0]?.message ?? `no answer within ${seconds} seconds`}`);
  },
});

const consoleTrial = ({ consoleUrl = '' }: Connection): Trial => ({
  name: "The console's page loads",
  skip: !consoleUrl && 'the console is off',
  advice: "Read the console function's log, and see that nothing before the API rewrites the path.",
  async run() {
    for (const url of [consoleUrl, consoleUrl.replace(/\/$/, '')]) {
      const { headers } = await succeeded(await fetch(url));
      if (!headers.get('content-type')?.startsWith('text/html')) throw new Error(`${url} gave no page`);
    }
    // These say why, if the sign-in provider cannot be read.
    await succeeded(await fetch(new URL(SETTINGS_PATH, consoleUrl)));
  },
});

const alarmTrial = ({ awsConfig, outputs, isLocal }: Connection): Trial => ({
  name: 'Someone gets the alarms',
  skip: isLocal && 'the local runtime has no alarms',
  advice: 'Set alarmEmail, or subscribe to the output AlarmTopic, and follow the link in the e-mail from SNS.',
  async run() {
    const topic = { TopicArn: outputAt(outputs, OUTPUTS.alarmTopic) };
    for await (const page of paginateListSubscriptionsByTopic({ client: new SNSClient(awsConfig) }, topic)) {
      // Until it is confirmed, a subscription has the word PendingConfirmation for an ARN.
      if (page.Subscriptions?.some(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'))) return;
    }
    throw new Error('the alarm topic has no confirmed subscriber');
  },
});

const cleanUp = (probe: Probe): Trial => ({
  name: 'No money and no open failure is left',
  advice: 'Once the stack is mended, `dismiss` each that is FAILED, and `void` the others.',
  async run() {
    const left = await probe.takeAllBack();
    if (left.length > 0) throw new Error(`these webhooks remain: ${left.join(' ')}`);
  },
});

/** In the order in which they must run. */
export const trialsFor = (stack: Connection, probe: Probe, profile: ProfileOverrides, seconds: number): Trial[] => [
  ...intakeTrials(stack, probe),
  ...bookTrials(stack, probe, profile),
  cleanUp(probe),
  veflowTrial(stack, seconds),
  consoleTrial(stack),
  alarmTrial(stack),
];

/** Sends made-up webhooks to a stack, and remembers them, so that all can be taken back. */
export function probeOf(stack: Connection, waitSeconds: number) {
  const { api, outputs } = stack;
  const provider = outputAt(outputs, OUTPUTS.callbackUrl('veflow')) ? 'veflow' : 'billing_interface';
  const sent = new Set<string>();

  async function post(body: string, key: string = randomUUID()) {
    const answer = await postAsSender(stack, provider, body, key);
    sent.add(answer.webhookId);
    if (answer.parked) throw new Error('it was parked in S3, as the table could not be written');
    return answer;
  }

  async function recordOf(webhookId: string, seconds = waitSeconds): Promise<WebhookSummaryView> {
    const webhook = await endingOf(api, webhookId, seconds);
    if (!webhook) throw new Error(`webhook ${webhookId} cannot be found`);
    return webhook;
  }

  function expectState(webhook: WebhookSummaryView, state: string): void {
    if (stateOf(webhook) === state) return;
    throw new Error(`webhook ${webhook.webhookId} is ${stateOf(webhook)}${webhook.error ? `: ${webhook.error}` : ''}`);
  }

  async function takeBack(webhookId: string): Promise<void> {
    const webhook = await recordOf(webhookId, 0);
    const request = { webhookId, body: { reason: 'Smoke test' } };
    if (webhook.status === 'FAILED') return void (await api.post('/webhooks/{webhookId}/dismiss', request));
    await api.post('/webhooks/{webhookId}/void', request);
    expectState(await recordOf(webhookId), 'VOIDED');
  }

  return {
    provider,
    post,
    recordOf,
    expectState,

    /** The last first, so that no payment is left without its UR. Gives the ids of those that remain. */
    async takeAllBack(): Promise<string[]> {
      const left: string[] = [];
      for (const webhookId of [...sent].reverse()) await takeBack(webhookId).catch(() => left.push(webhookId));
      return left;
    },
  };
}

export type Probe = ReturnType<typeof probeOf>;
