import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { GetQueueAttributesCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { operatorClient, withQuery } from '../../client/operator-client.ts';
import { API_TOKEN_NAME } from '../../domain/fetch/answer.ts';
import { DEFAULT_LIMITS } from '../../lambdas/aws/calls.ts';
import { openTable } from '../../lambdas/aws/table.ts';
import { bodyOf } from '../../lambdas/http/answers.ts';
import { webhookStore } from '../../lambdas/webhooks/store.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { blueprintOf } from '../../local/blueprint.ts';
import { startEmulators } from '../../local/emulators.ts';
import { callFunction, matchRoute } from '../../local/http-api.ts';
import { localClientConfig, localEnvironment } from '../../local/local-aws.ts';
import { pollerOf } from '../../local/poller.ts';
import { provision } from '../../local/provision.ts';
import { readTemplate } from '../../local/template.ts';
import { installBoundary } from './boundary.ts';
import { bytesOf } from './bytes.ts';
import { giveBack, takeOver } from './takeover.ts';
import { templateFor } from './templates.ts';

export const MINUTE = 60_000;

const DAY = 24 * 60 * MINUTE;

/** The props of a stack that has a fetcher. `world.useVeflow` then says where the API really is. */
export const FETCHING = { veflowApi: { contract: 'https://127.0.0.1:9/{id}' } };

let loads = 0;

/**
 * The synthesised stack in this process: the real handlers and SDK on the emulators, in compressed time.
 * Nothing runs by itself. Every AWS call is recorded, and can be made to fail through `boundary.fault`.
 */
export async function createWorld(props = {}) {
  const template = readTemplate(await templateFor(props));
  const blueprint = blueprintOf(template);
  const emulators = await startEmulators();
  await provision(template, emulators);
  takeOver(process, 'env', (own) => ({
    ...Object.fromEntries(Object.entries(own).filter(([name]) => !name.startsWith('AWS_'))),
    ...localEnvironment(emulators.endpoint),
  }));

  const functions = {};
  const lasting = {};
  /** Starts every function cold, perhaps with other settings. */
  async function deploy(settings = {}) {
    for (const plan of blueprint.functions) {
      Object.assign(process.env, plan.environment, lasting, settings);
      const { handler } = await import(
        /* @vite-ignore */ `${new URL(`../../lambdas/handlers/${plan.name}.ts`, import.meta.url)}?${loads++}`
      );
      functions[plan.name] = { plan, handler };
    }
  }
  await deploy();

  const boundary = installBoundary(emulators);
  const aws = localClientConfig(emulators.endpoint);
  const sqs = new SQSClient({ ...aws, useQueueUrlAsEndpoint: false });
  const run = (name, event) => boundary.invoke(functions[name].plan, functions[name].handler, event);
  const resultOf = ({ result, error }) => (error ? Promise.reject(error) : result);
  const secretOf = (provider) => outputAt(template.outputs, OUTPUTS.tokenSecret(provider));
  const tokenOf = (provider) => JSON.parse(emulators.secrets.read(secretOf(provider))).current;

  async function request(method, url, { headers = {}, body = '' } = {}) {
    boundary.now += 1;
    const match = matchRoute(blueprint.routes, method, url);
    let elapsed = 0;
    const invoke = async (event) => {
      const outcome = await run(match.route.target, event);
      elapsed = outcome.elapsed;
      return resultOf(outcome);
    };
    const given = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== null));
    const answer = await callFunction(invoke, match, { method, url, headers: given, body: bytesOf(body) });
    const bytes = bodyOf(answer);
    return { status: answer.statusCode, headers: answer.headers, bytes, elapsed, json: () => JSON.parse(bytes) };
  }

  const api = operatorClient(async ({ method, path, headers, body }) => {
    const { bytes, ...init } = await request(method, path, { headers, body: Buffer.from(body ?? []) });
    return init.status === 307 ? fetch(init.headers.location) : new Response(bytes, init);
  });

  const events = [];
  const subscriber = pollerOf(emulators.endpoint, blueprint.subscriber);
  const pollers = blueprint.queues.map((queue) => ({ ...queue, ...pollerOf(emulators.endpoint, queue) }));
  const schedules = [...blueprint.schedules, ...eveningsIn(template, blueprint)];
  const nextOf = ({ everyMs, offsetMs = boundary.now }) =>
    boundary.now + everyMs - ((boundary.now - offsetMs) % everyMs);
  const dueAt = new Map(schedules.map((schedule) => [schedule, nextOf(schedule)]));

  const world = {
    template,
    blueprint,
    boundary,
    emulators,
    aws,
    sqs,
    api,
    functions,
    deploy,
    run,
    request,
    webhooks: webhookStore(openTable(functions.consumer.plan.environment.TABLE_NAME, DEFAULT_LIMITS)),
    secretOf,
    tokenOf,
    settings: functions.consumer.plan.environment,
    /** Functions that their queue or schedule does not invoke. */
    paused: new Set(),
    /** Whether to hand a batch over a second time. */
    redelivers: () => false,
    /** Whether to send a batch to the back of its groups instead. On AWS the sweeper and the dead-letter handler cause that. */
    reorders: () => false,
    /** Whether to give each message of a batch to a consumer of its own, all at once, as if the group were no lock. */
    overlaps: () => false,

    post(body, { provider = 'veflow', key = randomUUID(), headers = {} } = {}) {
      const usual = {
        'content-type': 'application/json',
        authorization: `Bearer ${tokenOf(provider)}`,
        'idempotency-key': key,
      };
      return request('POST', `/webhook/${provider}`, { headers: { ...usual, ...headers }, body });
    },

    /** Posts, and returns the answer, which must be 200. */
    async send(body, options) {
      const answer = await world.post(body, options);
      if (answer.status !== 200) throw new Error(`the delivery was answered ${answer.status}`);
      return answer.json();
    },

    /** Posts, processes, and returns the record. */
    async deliver(body, options) {
      const { webhookId } = await world.send(body, options);
      await world.drain();
      return api.get('/webhooks/{webhookId}', { webhookId });
    },

    /** Gives each queue's function one batch. False if there was none to give. */
    async poll() {
      let busy = false;
      for (const { target, url, arn, receive, deliver } of pollers.filter(({ target }) => !world.paused.has(target))) {
        // Most polls would find nothing. One that is left out still gives other work its turn.
        await setImmediate();
        if (emulators.isQueueEmpty(arn)) continue;
        const messages = await receive();
        if (messages.length === 0) continue;
        busy = true;
        const handle = async (event) => {
          const isSplit = target === 'consumer' && world.overlaps();
          const batches = isSplit ? event.Records.map((record) => ({ Records: [record] })) : [event];
          const [, ...outcomes] = await Promise.all([
            world.redelivers() && run(target, event),
            ...batches.map((batch) => run(target, batch)),
          ]);
          const results = await Promise.all(outcomes.map(resultOf));
          return { batchItemFailures: results.flatMap((result) => result?.batchItemFailures ?? []) };
        };
        const sendBack = async ({ Records }) => {
          for (const { body, attributes } of Records) await world.enqueue(body, attributes.MessageGroupId, url);
        };
        await deliver(messages, target === 'consumer' && world.reorders() ? sendBack : handle).catch(() => {});
      }
      return busy;
    },

    enqueue: (MessageBody, MessageGroupId, QueueUrl = world.settings.QUEUE_URL) =>
      sqs.send(new SendMessageCommand({ QueueUrl, MessageBody, MessageGroupId, MessageDeduplicationId: randomUUID() })),

    async drain() {
      while (await world.poll());
    },

    async runSchedules() {
      for (const [schedule, at] of dueAt) {
        if (at > boundary.now) continue;
        dueAt.set(schedule, nextOf(schedule));
        if (!world.paused.has(schedule.target)) await run(schedule.target, {});
      }
    },

    /** Lets time go by, with the queues and the schedules at work. */
    async pass(ms, step = MINUTE) {
      for (const end = boundary.now + ms; boundary.now < end; ) {
        boundary.now = Math.min(end, boundary.now + step);
        await world.runSchedules();
        await world.drain();
      }
    },

    async queuedMessages() {
      let count = 0;
      for (const { url } of pollers) {
        const AttributeNames = ['ApproximateNumberOfMessages', 'ApproximateNumberOfMessagesNotVisible'];
        const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl: url, AttributeNames }));
        for (const name of AttributeNames) count += Number(Attributes[name]);
      }
      return count;
    },

    /** What a subscriber has received about a subject and all below it. */
    async events(subject = '') {
      while (!emulators.isQueueEmpty(blueprint.subscriber.arn)) {
        const messages = await subscriber.receive();
        if (messages.length === 0) break;
        await subscriber.deliver(
          messages,
          async ({ Records }) => void events.push(...Records.map(({ body }) => JSON.parse(body))),
        );
      }
      return events.filter((event) => event.subject.startsWith(subject));
    },

    /** The next batch of the consumer's queue, for a test to run itself. `done` deletes it. */
    async takeBatch() {
      const { receive, deliver } = pollers.find(({ target }) => target === 'consumer');
      const { promise, resolve } = Promise.withResolvers();
      const messages = await receive();
      await deliver(messages, (event) => Promise.reject(resolve(event))).catch(() => {});
      return { ...(await promise), done: () => deliver(messages, async () => undefined) };
    },

    /** The items of a list, read in pages of the query's own `limit`. */
    async everyPage(path, query) {
      const items = [];
      for (let cursor = query.cursor; cursor !== null; ) {
        const page = (await request('GET', withQuery(path, { ...query, cursor }))).json();
        items.push(...page.items);
        cursor = page.nextCursor;
      }
      return items;
    },

    useProfile: (profile) => deploy({ VEFLOW_PROFILE: JSON.stringify(profile) }),

    /** Points the fetcher at a made-up API, with this `veflowApi`, and stores the token if one is given. */
    useVeflow(setting, token) {
      lasting.VEFLOW_API = process.env.VEFLOW_API = JSON.stringify(setting);
      if (token) emulators.secrets.store(secretOf(API_TOKEN_NAME), JSON.stringify({ current: token }));
    },

    /** Each log line and EMF line since the record was last cleared, parsed. */
    logs: () => boundary.logs.map(({ source, text }) => ({ source, ...JSON.parse(text) })),

    /** The values that a metric has been given. */
    metric: (name) => world.logs().flatMap((line) => (line._aws && name in line ? line[name] : [])),

    async stop() {
      giveBack();
      await emulators.stop();
    },
  };
  // The first sweep opens the book.
  await run('sweeper', {});
  Object.assign(world, { firstCalls: boundary.calls.splice(0) });
  boundary.logs = [];
  return world;
}

/** The fetcher's daily schedule. São Paulo is three hours behind UTC. */
function eveningsIn(template, { functions }) {
  const fetcher = functions.find(({ name }) => name === 'fetcher');
  return template
    .all('AWS::Scheduler::Schedule')
    .filter(({ Target }) => Target.Arn === fetcher?.id)
    .map(({ ScheduleExpression }) => {
      const [, hour] = /^cron\(0 (\d+) \? \* \* \*\)$/.exec(ScheduleExpression);
      return { target: 'fetcher', everyMs: DAY, offsetMs: (Number(hour) + 3) * 60 * MINUTE };
    });
}
