import assert from 'node:assert/strict';
import { datedLife } from '../support/dated-life.ts';

// A contract of which VeFlow never sends some news, and whose API is as unreliable as all else.

/** VeFlow loses some of a true life. An operator fetches it in bad weather, and again when all is at rest. */
export function fetchedContract(random, id) {
  const { notifications, urs, answer } = datedLife(random, id, { length: 3 + random.below(8), listOdds: 0.15 });
  const bodies = notifications
    .filter((_, index) => index === 0 || random.chance(0.5))
    .map(({ at, body }) => ({ ...body, quando: new Date(at).toISOString() }));
  const fetched = { urs, answer, operationIds: [] };
  const fetching = (number) => async (api) => {
    const given = { body: { contracts: [id], force: true }, key: `${id}-fetch-${number}` };
    fetched.operationIds[number] = (await api.post('/fetches', given)).operationId;
  };
  return { collection: 'contracts', bodies, acts: [fetching(0), fetching(1)], lastAct: fetching(2), fetched };
}

/** Has the API answer for these histories, and go wrong at the `odds` of the weather that it returns. */
export function serveHistories(veflow, { boundary }, random, histories) {
  const answers = new Map(
    histories.flatMap(({ resource, fetched }) => (fetched ? [[resource.id, fetched.answer]] : [])),
  );
  const weather = { odds: 0.35, faults: [] };
  const noted = (fault) => weather.faults.push(`api-${fault}`) && fault;

  boundary.stalls = () => random.chance(weather.odds / 4) && noted('stall');
  veflow.meddle = ({ id, page, response }) => {
    const answer = answers.get(id);
    if (!answer) return;
    const possible = page > 1 ? ['growth', 'shift'] : ['error', 'reset', '429'];
    const fault = random.chance(weather.odds) && noted(random.pick(possible));
    if (fault === 'error') response.writeHead(503).end();
    if (fault === 'reset') response.destroy();
    if (fault === '429') response.writeHead(429, { 'retry-after': '2' }).end();
    const changed = { growth: [{ guid: 'passing' }, ...answer.titulos], shift: answer.titulos.toReversed() };
    veflow.contracts.set(id, { ...answer, titulos: changed[fault] ?? answer.titulos });
  };
  return weather;
}

/** Every fetch has ended, only whole answers were recorded, and each UR that the API gives is the true one. */
export async function judgeFetched({ api }, { urs, answer, operationIds }, recorded, [, ...shown]) {
  const operations = await Promise.all(operationIds.map((id) => api.get('/operations/{id}', { id })));
  assert.ok(
    operations.every(({ status }) => status === 'DONE' || status === 'FAILED'),
    `the fetches are ${operations.map(({ status }) => status)}`,
  );
  assert.deepEqual(operations.at(-1).failures, [], 'a fetch failed in fair weather');

  const idsIn = ({ titulos }) => titulos.map(({ guid }) => guid).sort();
  for (const body of recorded) assert.deepEqual(idsIn(body), idsIn(answer), 'an answer that is not whole was recorded');
  assert.deepEqual(
    shown
      .filter(({ removed }) => !removed)
      .map((ur) => [ur.id, ur.status, ur.dueDate, ur.amountCents, ur.receivedCents])
      .sort(),
    urs
      .filter(({ hasLeft }) => !hasLeft)
      .map((ur) => [ur.id, ur.status, ur.dueDate, ur.amount, ur.received])
      .sort(),
    'after a fetch, a UR differs from the truth',
  );
}
