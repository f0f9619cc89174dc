import { AsyncLocalStorage } from 'node:async_hooks';
import { afterAll, describe, expect, test } from 'vitest';
import { pathOf } from '../../../domain/positions/address.ts';
import { fold } from '../../../domain/positions/rules/fold.ts';
import { stateOf } from '../../../domain/positions/snapshots.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { dayInSaoPaulo } from '../../../domain/values/calendar.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { wireStores } from '../../../lambdas/wiring/stores.ts';
import { datedLife } from '../../support/dated-life.ts';
import { expectPlainFold, statementFor } from '../../support/plain-fold.ts';
import { runs, seeded } from '../../support/random.ts';
import { untidyAgenda, untidyContract, untidyPayment } from '../../support/untidy-life.ts';
import { createWorld } from '../../support/world.ts';

// What is stored must equal the plain fold, whatever happens on the way. The test stands in for the queue, so that
// it decides who processes what, who stalls and who dies.

const world = await createWorld();
afterAll(world.stop);
const { api, boundary } = world;
const { positions } = wireStores(openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS), createReaders());

const writers = new AsyncLocalStorage();
boundary.hold = (call) => writers.getStore()?.hold?.(call);
boundary.fault = (call) => writers.getStore()?.fault?.(call);

/** The messages that have been sent to the queue since this was last called. */
function newTasks() {
  boundary.logs = [];
  return boundary.calls.splice(0).flatMap(({ operation, input }) => (operation === 'SendMessage' ? input : []));
}

/** Runs one consumer, and says whether it finished its task. */
async function consume({ MessageBody: body, MessageGroupId }, writer = {}) {
  const attributes = { MessageGroupId, ApproximateReceiveCount: '1' };
  const event = { Records: [{ messageId: 'm', receiptHandle: 'r', body, attributes }] };
  const { result } = await writers.run(writer, () => world.run('consumer', event));
  return result?.batchItemFailures.length === 0;
}

/** Runs one consumer as far as the call that it stalls at. The function that this returns lets it go on. */
async function stalled(task, stallsAt, fault) {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  function hold(call) {
    if (!stallsAt(call)) return undefined;
    reached.resolve();
    return released.promise;
  }
  const ended = consume(task, { hold, fault });
  await Promise.race([reached.promise, ended]);
  return function resume() {
    released.resolve();
    return ended;
  };
}

/** True from its call of this number on. */
function fromCall(number) {
  let calls = 0;
  return () => calls++ >= number;
}

/** Keeps what has been sent about one resource, to fold it plainly. */
function sender(resource, profile) {
  const readers = createReaders(profile);
  const provider = resource.collection === 'payments' ? 'billing_interface' : 'veflow';
  const [sent, notices] = [[], new Map()];
  return {
    sent,

    async send(body) {
      const key = body.id ?? `${resource.id}-${sent.length}`;
      const { webhookId } = await world.send(body, { provider, key });
      sent.push({ webhookId, body, key: { externalProvider: provider, externalEventId: key } });
      return newTasks();
    },

    /** To be called once the consumer has finished with a task. */
    async finished({ MessageBody }) {
      const { webhookId, body, key } = sent.find((one) => MessageBody.includes(one.webhookId));
      const record = await world.webhooks.get(key);
      expect(record.status, record.error).toBe('PROCESSED');
      if (record.voided) notices.delete(webhookId);
      else notices.set(webhookId, statementFor(readers, record, body));
    },

    async check() {
      const folded = fold([...notices.values()]);
      const stored = await positions.withAllUrs(resource);
      const states = [...stored.urs].map(([id, { snapshots }]) => [id, stateOf(snapshots)]);
      expect(new Map(states.filter(([, state]) => state))).toEqual(folded.urs);
      await expectPlainFold(world, resource, folded, readers, dayInSaoPaulo(Date.now()));
    },
  };
}

/** Some tasks in a row, with one writer that stalls while the others work, and deaths at any call. */
async function processRoughly(random, tasks) {
  function death() {
    const [isDue, fault] = [fromCall(random.below(14)), random.pick(['kill', 'kill-after'])];
    return random.chance(0.25) ? () => (isDue() ? fault : undefined) : undefined;
  }
  const unfinished = [];
  for (const waiting = [...tasks]; waiting.length > 0; ) {
    const first = waiting.shift();
    const others = random.chance(0.5) ? waiting.splice(0, 1 + random.below(3)) : [];
    if (others.length === 0) {
      if (!(await consume(first))) unfinished.push(first);
      continue;
    }
    const resume = await stalled(first, fromCall(random.below(12)), death());
    // SQS may hand out the very same message twice, and deletes it when either consumer has finished.
    let isDone = random.chance(0.2) && (await consume(first));
    for (const task of others) if (!(await consume(task, { fault: death() }))) unfinished.push(task);
    isDone = (await resume()) || isDone;
    if (!isDone) unfinished.push(first);
  }
  for (const task of random.shuffled(unfinished)) expect(await consume(task)).toBe(true);
}

/** Replays, accepts or voids a webhook, most often a recent one. An accept that would change nothing is refused. */
async function actAtRandom(random, resource, sent) {
  const { webhookId } = random.pick(random.chance(0.8) ? sent.slice(-6) : sent);
  const { items } = await api.list('/discrepancies', { kind: 'STEP_BACK' });
  const stepBacks = items.filter(({ subject }) => `${subject}/`.startsWith(`${pathOf(resource)}/`));
  const action = random.pick(['replay', 'replay', 'accept', 'accept', 'void']);
  const done =
    action === 'accept' && stepBacks.length > 0
      ? api.post('/discrepancies/{id}/accept', { id: random.pick(stepBacks).id, body: { reason: 'It is true' } })
      : api.post(`/webhooks/{webhookId}/${action}`, { webhookId, body: { reason: 'A test' } });
  await done.catch((error) => expect(error.status).toBe(409));
  return newTasks();
}

/** Sends a life in bursts, holds some of it back for long, and compares with the plain fold after each burst. */
async function play(random, resource, notifications, { profile, mostInBurst }) {
  const { sent, send, finished, check } = sender(resource, profile);
  const heldBack = [];
  for (const unsent = [...notifications]; unsent.length + heldBack.length > 0; ) {
    const tasks = unsent.length === 0 || random.chance(0.3) ? heldBack.splice(0, 2) : [];
    for (const { at, body } of unsent.splice(0, 1 + random.below(mostInBurst))) {
      boundary.now = Math.max(at ?? boundary.now + random.pick([0, 1000, 3000]), boundary.now);
      (random.chance(0.4 / mostInBurst) ? heldBack : tasks).push(...(await send(body)));
    }
    if (random.chance(0.6)) tasks.push(...(await actAtRandom(random, resource, sent)));
    const place = new Map(tasks.map((task, index) => [task, index + (random.chance(0.3) ? random.below(9) - 4 : 0)]));
    await processRoughly(
      random,
      tasks.toSorted((a, b) => place.get(a) - place.get(b)),
    );
    // A writer that finds its webhook voided under it leaves the rest to the sweeper.
    if (boundary.calls.some(({ input }) => input?.Item?.pk.S.endsWith('left'))) await world.run('sweeper', {});
    newTasks();
    for (const task of tasks) await finished(task);
    await check();
  }
}

const tomorrow = () => dayInSaoPaulo(Date.now() + 86_400_000);

test.each(runs(1))('a life of 300 notifications equals the plain fold at every rest (seed %i)', async (seed) => {
  const random = seeded(`long ${seed}`);
  const resource = { collection: 'contracts', id: `long${seed}` };
  const listStyle = ['stale', 'lagging', 'full', 'bare'][seed % 4];
  const life = datedLife(random, resource.id, { firstDay: tomorrow(), length: 300, hasReversals: true, listStyle });
  expect(life.notifications.length).toBeGreaterThanOrEqual(300);
  await play(random, resource, life.notifications, { mostInBurst: 24 });
});

describe('a contract with one UR', () => {
  const listOf = (id, status, fields) => contractUpdated(id, status, [ur('a', fields)]);
  const changeOf = (id, fields) => ursReconciled(id, [{ guid: 'a', ...fields }]);
  const isOfBook = ({ context }) => context?.['dynamodb:LeadingKeys']?.[0].startsWith('book#');

  async function begin(id) {
    const resource = { collection: 'contracts', id };
    const { send, finished, check } = sender(resource);
    async function deliver(body) {
      const [task] = await send(body);
      expect(await consume(task)).toBe(true);
      await finished(task);
    }
    await deliver(listOf(id, LIFE[1]));
    return { resource, send, finished, check, deliver };
  }

  test('fails the comparison once its snapshot is made wrong', async () => {
    const { resource, check, deliver } = await begin('wrong');
    await check();
    const position = (await positions.withAllUrs(resource)).urs.get('a');
    stateOf(position.snapshots).terms.known.amountCents++;
    await positions.prepare(position)();
    await deliver(changeOf('wrong', { status: 'Liquidada' }));
    await expect(check()).rejects.toThrow(/expected Map/);
  });

  test.each(['Query', 'PutItem'])(
    'is in the book once, though a writer stalls at a %s of the book while its date moves on',
    async (operation) => {
      const id = `slow${operation}`;
      const { send, finished, check, deliver } = await begin(id);
      const [task] = await send(changeOf(id, { dataLiquidacao: '2027-05-14' }));
      const resume = await stalled(task, (call) => isOfBook(call) && call.operation === operation);
      await deliver(changeOf(id, { dataLiquidacao: '2027-06-15' }));
      await deliver(changeOf(id, { valorGarantido: 80 }));
      expect(await resume()).toBe(true);
      await finished(task);
      await check();
    },
  );

  test('is not changed by a writer that stalls, is overtaken, and dies right after its write', async () => {
    const { send, finished, check } = await begin('late');
    const [further] = await send(contractUpdated('late', LIFE[2], [ur('a')]));
    const [outdated] = await send(listOf('late', LIFE[1], { valorGarantido: 80 }));
    const writesUr = ({ input }) => input?.Item?.sk.S === 'ur#a';
    const resume = await stalled(outdated, writesUr, (call) => (writesUr(call) ? 'kill-after' : undefined));
    for (const task of [further, outdated]) {
      expect(await consume(task)).toBe(true);
      await finished(task);
    }
    expect(await resume()).toBe(false);
    await check();
  });
});

// With receipts up to three seconds apart, some steps back are late and some are not.
describe.each([
  ['contracts', 'as they come', untidyContract, {}],
  ['agendas', 'as they come', untidyAgenda, {}],
  ['payments', 'as they come', untidyPayment, {}],
  ['contracts', 'with times of change', untidyContract, { changedAt: ['quando'] }],
  ['contracts', 'whose lists hold only changes', untidyContract, { lists: 'changes' }],
])('untidy %s %s', (collection, manner, bodiesOf, entries) => {
  test('equal the plain fold at every rest', async () => {
    const profile = { ...entries, lateAfterSeconds: 2 };
    await world.useProfile(profile);
    for (const seed of runs(4)) {
      const id = `${manner.replaceAll(' ', '-')}-${collection}-${seed}`;
      const random = seeded(id);
      const quando = () => random.pick([undefined, new Date(boundary.now - random.below(3) * 86_400_000)]);
      const bodies = bodiesOf(random, id).map((body) => ({ body: { ...body, quando: quando() } }));
      await play(random, { collection, id }, bodies, { profile, mostInBurst: 6 }).catch((cause) => {
        throw new Error(`${id}: ${cause.message}`, { cause });
      });
    }
  });
});
