import { MINUTE } from '../support/world.ts';
import { watchTotals } from './totals.ts';
import { randomWeather } from './weather.ts';

/** VeFlow's own table: five tries, with jitter, and only after 408, 429, 5xx or no answer. */
const RETRY_DELAYS_MS = [1000, 2000, 4000, 8000];
const isRetried = (status) => status >= 500 || status === 408 || status === 429;

const STEPS_PER_READING = 8;

/** Sends some histories through bad weather, then waits until the system is at rest. Returns what each key was told, and what the totals showed meanwhile. */
export async function play(world, random, histories, apiWeather) {
  const dispatches = histories.flatMap((history) => history.dispatches);
  const { boundary } = world;
  const start = boundary.now;
  const told = new Map(dispatches.map(({ key }) => [key, { tries: 0, acknowledgements: [], statuses: [] }]));
  let pending = dispatches.map((dispatch) => ({ ...dispatch, at: start + dispatch.at, retries: 0 }));

  async function attempt(dispatch) {
    const log = told.get(dispatch.key);
    log.firstTriedAt ??= boundary.now;
    const answer = await world.post(dispatch.body, dispatch);
    log.tries++;
    log.statuses.push(answer.status);
    if (answer.status === 200) log.acknowledgements.push(answer.json());
    if (answer.status === 200 && !answer.json().parked) log.recordedAt ??= boundary.now;
    const delay = RETRY_DELAYS_MS[dispatch.retries];
    if (!isRetried(answer.status) || !delay) return;
    pending.push({
      ...dispatch,
      retries: dispatch.retries + 1,
      at: boundary.now + answer.elapsed + delay + random.below(500),
    });
  }

  // An operator who gets an error tries again, though the act may have been done.
  let waiting = histories.flatMap(({ acts = [] }) => acts.map(({ run, at }) => ({ run, at: start + at })));
  async function act(one) {
    one.at = boundary.now + 5000;
    await one.run(world.api);
    waiting = waiting.filter((other) => other !== one);
  }

  const totals = await watchTotals(world, histories);
  boundary.fault = randomWeather(random, boundary);
  world.redelivers = () => random.chance(0.05);
  world.reorders = () => random.chance(0.25);
  world.overlaps = () => random.chance(0.3);
  let steps = 0;
  while (pending.length > 0) {
    boundary.now += 1000;
    const due = pending.filter(({ at }) => at <= boundary.now);
    pending = pending.filter(({ at }) => at > boundary.now);
    const acting = Promise.allSettled(waiting.filter(({ at }) => at <= boundary.now).map(act));
    await Promise.all([...due.map(attempt), acting, world.poll(), world.runSchedules()]);
    if (++steps % STEPS_PER_READING === 0) await totals.read(random);
  }
  await world.pass(4 * MINUTE, 10_000);
  await totals.read(random);
  // A killed consumer's messages return only when their visibility ends, and they should meet faults again.
  await world.pass(40 * MINUTE, 10 * MINUTE);
  await totals.read(random);

  // At rest means empty queues after three sweeps in fair weather. The product's own statuses have no say in it.
  boundary.fault = () => undefined;
  world.redelivers = () => false;
  world.reorders = () => false;
  world.overlaps = () => false;
  apiWeather.odds = 0;
  // A true life's money is known only if all of it arrives, so what the sender gave up on is sent once more.
  for (const dispatch of histories.flatMap((history) =>
    history.life || history.acts?.length ? history.dispatches : [],
  )) {
    if (told.get(dispatch.key).acknowledgements.length === 0) await attempt(dispatch);
  }
  await comeToRest(world);
  // Nothing excuses a failed act now. The histories are judged all the same, since they show the cause.
  const failedActs = [];
  const noteFailure = (error) => failedActs.push(`an operator's act failed at rest: ${error.message}`);
  for (const one of waiting) {
    await act(one).catch(noteFailure);
    await world.drain();
  }
  for (const { lastAct } of histories) await lastAct?.(world.api).catch(noteFailure);
  await comeToRest(world);
  return { told, totals, failedActs };
}

async function comeToRest(world) {
  await world.pass(3 * MINUTE);
  for (let waits = 0; waits < 300 && (await world.queuedMessages()) > 0; waits++)
    await world.pass(5 * MINUTE, 5 * MINUTE);
}
