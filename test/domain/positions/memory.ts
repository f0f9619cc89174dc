import { allOf, present, stepsIn } from '../../../domain/positions/position.ts';
import { revise } from '../../../domain/positions/revise.ts';
import { entriesOf } from '../../../domain/positions/rules/journal.ts';
import { foldFrom, UNBORN } from '../../../domain/positions/snapshots.ts';
import { changesAnything } from '../../../domain/positions/writes.ts';
import { OPENING_ACTION } from '../../../domain/senders/opening.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { lastIdAt } from '../../../domain/values/ids.ts';
import { parseObjectBody } from '../../../domain/values/json.ts';
import { outcomeOf, removesMost, withRank } from '../../../domain/webhooks/notices.ts';
import { bytesOf } from '../../support/bytes.ts';

/** Noon in São Paulo on Monday 1 March 2027. */
const START = Date.parse('2027-03-01T15:00:00Z');

export const DAY = 86_400;

/** The id of a webhook that was received this many seconds after the start. */
export const idOf = (second) => lastIdAt(START + second * 1000);

export const secondAt = (ms) => (ms - START) / 1000;

/** One resource with no storage: each webhook has all of them folded again, and the positions revised. */
export function inMemory(profile) {
  const readers = createReaders(profile);
  const stored = { resource: undefined, urs: new Map() };
  const notices = new Map();
  const events = [];
  let generation = 0;

  function foldAll(resource, webhook, most = Infinity) {
    const folding = foldFrom({ resource: UNBORN, urs: [] });
    for (const one of [...notices.values()].sort((a, b) => (a.rank < b.rank ? -1 : 1))) folding.add(one);
    const [snapshots, before] = [folding.snapshots(), { ...stored, urs: new Map(stored.urs) }];
    const context = { at: new Date(START).toISOString(), month: '2027-03', settings: readers.settings, webhook };
    const writes = revise(resource, before, snapshots, context);
    for (const position of JSON.parse(JSON.stringify(allOf(writes).slice(0, most)))) {
      const { urId } = position.address;
      const earlier = urId === undefined ? stored.resource : stored.urs.get(urId);
      if (position.event && position.revision !== earlier?.revision)
        events.push({ ...position.event, ...present(position) });
      if (urId === undefined) stored.resource = position;
      else stored.urs.set(urId, position);
    }
    return { stored: before, writes, snapshots };
  }

  function take(body, second, accepted, isAnswer) {
    const webhook = {
      webhookId: idOf(second),
      externalProvider: body.event ? 'billing_interface' : 'veflow',
      externalEventId: body.id ?? '',
      isReport: 'urId' in body || undefined,
      actionType: 'contractId' in body && 'urs' in body ? OPENING_ACTION : undefined,
      isAnswer,
      createdAt: new Date(START).toISOString(),
      generation: generation++,
      accepted,
    };
    const notice = withRank(webhook, readers.read(webhook, parseObjectBody(bytesOf(body))));
    notices.set(second, notice);
    return { webhook, notice };
  }

  return {
    events,
    announced: () => events.splice(0).map(({ type, id }) => `${type} ${id}`),

    /** Processes the body that was received at `second`. With `diesAfter`, only that many positions are written. */
    apply(body, second = generation, { diesAfter, accepted } = {}) {
      const { webhook, notice } = take(body, second, accepted);
      const plan = foldAll(notice.resource, webhook, diesAfter);
      return { outcome: outcomeOf(plan, webhook, notice), removesMost: removesMost(plan) };
    },

    /** Whether an answer of VeFlow's API changes anything. As in a fetch, it is kept only if it does. */
    answer(body, second = generation) {
      const { webhook, notice } = take(body, second, undefined, true);
      const isNews = changesAnything(foldAll(notice.resource, webhook, 0));
      if (isNews) foldAll(notice.resource, webhook);
      else notices.delete(second);
      return isNews;
    },

    /** Many `[second, body]` at once, as a rebuild would. */
    applyAll(received) {
      foldAll(received.map(([second, body]) => take(body, second)).at(-1).notice.resource);
    },

    position: (urId) => stored.urs.get(urId),

    void(second) {
      notices.delete(second);
      foldAll(stored.resource.address);
    },

    /** A UR as its route shows it or, with no id, the resource. */
    shown: (urId) => present(urId ? stored.urs.get(urId) : stored.resource),

    discrepancies: (urId) => (urId ? stored.urs.get(urId) : stored.resource).discrepancies ?? [],

    /** Each entry's day, and its figures that are not 0, in reais. */
    journal: (urId) =>
      entriesOf(stepsIn(stored.urs.get(urId))).map(({ step, number: _, ...figures }) => [
        step.day.slice(5),
        Object.fromEntries(
          Object.entries(figures).flatMap(([name, cents]) => (cents ? [[name.slice(0, -5), cents / 100]] : [])),
        ),
      ]),
  };
}

/** Bodies that came a second apart. One that is given as `[second, body]` came then. */
export function after(bodies, profile) {
  const memory = inMemory(profile);
  for (const one of bodies) Array.isArray(one) ? memory.apply(one[1], one[0]) : memory.apply(one);
  return memory;
}
