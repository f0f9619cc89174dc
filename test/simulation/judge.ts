import assert from 'node:assert/strict';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { fold } from '../../domain/positions/rules/fold.ts';
import { createReaders } from '../../domain/senders/readers.ts';
import { REPORT_ACTION } from '../../domain/senders/report.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { dayAfter, ursOf } from '../support/dated-life.ts';
import { expectPlainFold, statementFor } from '../support/plain-fold.ts';
import { expectTrueRoll } from '../support/true-roll.ts';
import { judgeBanked } from './banked.ts';
import { judgeFetched } from './fetched.ts';
import { PROFILE } from './histories.ts';

const readers = createReaders(PROFILE);

async function itemsOf({ api }, resource) {
  const own = await ifFound(positionAt(api, resource));
  return own
    ? [
        own,
        ...(resource.collection === 'payments'
          ? []
          : await api.all(`/${resource.collection}/{id}/urs`, { id: resource.id, includeRemoved: true })),
      ]
    : [];
}

/** Throws on the first guarantee that a history broke. */
export async function judge(
  world,
  endpoint,
  random,
  { resource, dispatches, life, banked, isWithheld, mistakes, fetched },
  told,
) {
  const found = (await world.api.list('/webhooks', { resource: pathOf(resource) })).items;
  for (const key of new Set(dispatches.map((dispatch) => dispatch.key))) judgeKey(key, told.get(key), found);
  // What was undone is left out of all that follows, so the book must be as if it had never been.
  const records = (await world.webhooks.summaries(found)).filter(({ voided }) => !voided);
  if (mistakes) await judgeUndone(world, mistakes, found);
  const bodies = new Map(dispatches.map(({ key, body }) => [key, body]));
  const answers = records.filter(({ isAnswer }) => isAnswer);
  const reports = found.filter(({ actionType }) => actionType === REPORT_ACTION);
  for (const { externalEventId, webhookId, status } of [...reports, ...answers]) {
    assert.equal(status, 'PROCESSED', `a report or an answer is ${status}`);
    bodies.set(externalEventId, (await world.api.get('/webhooks/{webhookId}', { webhookId })).payload);
  }
  const bodyOf = ({ externalEventId }) => bodies.get(externalEventId);

  const items = await itemsOf(world, resource);
  if (life) await judgeMoney(world, random, life, items);
  if (banked) await judgeBanked(world, resource.id, banked, items[1]);
  if (fetched) await judgeFetched(world, fetched, answers.map(bodyOf), items);
  if (isWithheld) await judgeMissed(world, resource, records.map(bodyOf));
  await judgeEvents(world, endpoint, resource, items, { life, bodies: records.map(bodyOf) });
  if (resource.collection === 'contracts') await judgeBook(world, resource, items);

  const folded = fold(records.map((record) => statementFor(readers, record, bodyOf(record))));
  await expectPlainFold(world, resource, folded, readers, dayInSaoPaulo(Date.now()));
}

async function judgeUndone({ api, webhooks }, mistakes, found) {
  const records = await webhooks.summaries(found);
  const made = records.filter(({ createdBy }) => createdBy);
  assert.equal(made.length, mistakes, 'a mistake was lost, or made twice');
  assert.deepEqual(
    records.filter(({ voided }) => voided),
    made,
    'the void records are not those that were undone',
  );
  for (const { trail } of made) {
    const operations = await Promise.all(
      trail.map(({ operationId }) => api.get('/operations/{id}', { id: operationId })),
    );
    assert.deepEqual(
      operations.map(({ status, undone }) => [status, undone !== null]),
      [
        ['DONE', true],
        ['DONE', false],
      ],
      'a mistake and its undo are not both done, once',
    );
  }
}

async function judgeMoney(world, random, life, [, ...urs]) {
  assert.deepEqual(
    Object.fromEntries(urs.map(({ id, amountCents, receivedCents }) => [id, [amountCents, receivedCents]])),
    Object.fromEntries(life.urs.map(({ id, amount, received }) => [id, [amount, received]])),
    'the money differs from the truth',
  );
  const days = life.notifications.map(({ day }) => day);
  const [from, to] = [random.pick(days), random.pick([...days, dayAfter(life.lastDay, 30)])].sort();
  await expectTrueRoll(world, ursOf([life]), { contract: life.contractId }, from, to);
}

async function judgeBook({ api, request }, { id }, [contract, ...urs]) {
  const sums = { urs: 0, receivedCents: 0, upcomingCents: 0, overdueCents: 0, shortCents: 0, unreadable: 0 };
  for (const { status, removed, dueDate, amountCents, receivedCents } of urs) {
    sums.receivedCents += receivedCents;
    if (status !== 'SETTLED' && (removed || status === 'CANCELLED' || contract.status === 'CANCELLED')) continue;
    // Every date of a history is long past or far off.
    const total = status === 'SETTLED' ? 'shortCents' : dueDate && dueDate < '2090' ? 'overdueCents' : 'upcomingCents';
    sums[total] += Math.max(0, amountCents - receivedCents);
    sums.urs++;
    sums.unreadable += [dueDate, amountCents, receivedCents].includes(null);
  }
  assert.deepEqual((await api.get('/book', { contract: id })).totals, sums, 'the book is not the sum of the positions');
  const { closingCents, receivedCents } = (await request('GET', `/roll-forward?contract=${id}`)).json().totals;
  assert.deepEqual(
    [closingCents, receivedCents],
    [sums.upcomingCents + sums.overdueCents, sums.receivedCents],
    'the roll-forward does not close with the book',
  );
}

async function judgeMissed({ api }, resource, bodies) {
  const named = (type) =>
    new Set(bodies.flatMap((body) => (body.tipoNotificacao === type ? body.titulos.map(({ guid }) => guid) : [])));
  const { items } = await api.list('/discrepancies', { contract: resource.id, kind: 'MISSED' });
  const expected = [...named(2).difference(named(3))].map((urId) => pathOf({ ...resource, urId }));
  assert.deepEqual(
    items.map(({ subject }) => subject).sort(),
    expected,
    'the missed URs are not those without a reconciliation',
  );
}

export function judgeKey(key, { tries, acknowledgements, statuses }, records) {
  assert.ok(
    statuses.every((status) => status === 200 || status >= 500),
    `${key} was answered ${statuses}`,
  );
  const [record, second] = records.filter(({ externalEventId }) => externalEventId === key);
  assert.ok(!second, `${key} has two records`);
  assert.ok(record || acknowledgements.length === 0, `${key} was acknowledged and has no record`);
  if (!record) return;
  assert.equal(record.status, 'PROCESSED', `${key} is ${record.status}`);
  assert.ok(record.receivedCount >= acknowledgements.length && record.receivedCount <= tries, `${key} is miscounted`);
  assert.ok(
    acknowledgements.every(({ webhookId, parked }) => parked || webhookId === record.webhookId),
    `${key} was given another id`,
  );
}

export const firstOfEach = (events, subject) => [
  ...new Map(events.filter((event) => event.subject === subject).map((event) => [event.id, event])).values(),
];

async function judgeEvents(world, endpoint, resource, [own, ...urs], sent) {
  const published = await world.events(pathOf(resource));
  const kept = (await world.api.list('/events', { subject: pathOf(resource) })).items;
  for (const item of [own ?? [], resource.collection === 'contracts' ? urs : []].flat()) {
    const subject = pathOf(item === own ? resource : { ...resource, urId: item.id });
    const events = firstOfEach(published, subject);
    const first = item !== own && events[0]?.data.revision !== 1 ? 2 : 1;
    if (item !== own) judgeFirstEvent(subject, item, events, sent);
    const expected = Array.from({ length: item.revision - first + 1 }, (_, index) => first + index);
    assert.deepEqual(
      events.map(({ data }) => data.revision),
      expected,
      `${subject} lost an event, doubled one or sent them out of order`,
    );
    const isOfPosition = ([name]) => !name.startsWith('previous') && name !== 'urs' && name !== 'checkedAt';
    const last = Object.fromEntries(Object.entries(events.at(-1)?.data ?? item).filter(isOfPosition));
    // A check that changes nothing has no event.
    const { checkedAt: _, ...position } = item;
    assert.deepEqual(last, position, `the last event of ${subject} is not its position`);
    const moved = events.reduce(
      (sum, { data }) => sum + (data.receivedCents ?? 0) - (data.previousReceivedCents ?? 0),
      0,
    );
    assert.equal(moved, item.receivedCents ?? 0, `the events of ${subject} do not add up to what it received`);
    assert.deepEqual(
      kept.filter((event) => event.subject === subject),
      events,
      `the history of ${subject} is not what was published`,
    );
    assert.deepEqual(
      firstOfEach(endpoint.taken, subject),
      events,
      `the endpoint did not get the events of ${subject} in order`,
    );
  }
  assert.deepEqual(endpoint.unverified, [], 'a signature did not verify');
}

/** A UR's first revision has no event if the UR had left its contract before it was heard of. What was sent says who left. */
function judgeFirstEvent(subject, ur, events, { life, bodies }) {
  const names = ({ titulos }) => titulos.some(({ guid }) => guid === ur.id);
  const ofType = (type) => bodies.filter((body) => body.tipoNotificacao === type && body.titulos?.length > 0);
  const [first] = events;

  if (first?.data.revision === 1) {
    const { removed, status, receivedCents } = first.data;
    const isNews = !removed || status === 'SETTLED' || receivedCents || ofType(3).some(names);
    assert.ok(isNews, `${subject} was announced, though only an outdated list had named it`);
    return;
  }

  // An untidy life has no truth, so any UR that its lists disagree on may have left.
  const lists = ofType(2);
  const hasLeft = life ? life.urs.find(({ id }) => id === ur.id).hasLeft : lists.some(names) && !lists.every(names);
  assert.ok(hasLeft, `${subject} never left its contract, and has no first event`);
  // In a true life, a UR that has left does not come back.
  const wasInContract = first?.type === 'ur.removed' || (!ur.removed && (life || !first));
  assert.ok(!wasInContract, `${subject} was seen in its contract, and has no first event`);
  assert.notEqual(first ? first.data.previousStatus : ur.status, 'SETTLED', `${subject} was settled with no event`);
}
