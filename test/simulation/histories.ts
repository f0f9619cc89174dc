import assert from 'node:assert/strict';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { bytesOf } from '../support/bytes.ts';
import { datedLife } from '../support/dated-life.ts';
import { LABELS } from '../support/true-life.ts';
import { untidyAgenda, untidyContract, untidyPayment } from '../support/untidy-life.ts';
import { bankedContract } from './banked.ts';
import { fetchedContract } from './fetched.ts';

/** Only true lives state a time of change. All else ranks by its time of receipt, as under the default profile. */
export const PROFILE = { changedAt: ['quando'] };

/** Longer than a snapshot's reach, a page of the log and a batch of records. */
const LONG_LIFE = 120;

const untidy = (collection, bodiesOf) => (random, id) => ({ collection, bodies: bodiesOf(random, id) });

const KINDS = [
  ...Array(3).fill((random, id) => trueContract(random, id, 2 + random.below(6))),
  ...Array(3).fill(untidy('contracts', untidyContract)),
  ...Array(2).fill(untidy('payments', untidyPayment)),
  untidy('agendas', untidyAgenda),
  withheld,
  ...Array(2).fill(mistaken),
  ...Array(2).fill(bankedContract),
  ...Array(2).fill(fetchedContract),
];

/** One resource's life, as dispatches in the order that they are first tried, and what an operator does meanwhile. */
export function randomHistory(random, id, isLong) {
  const {
    collection,
    bodies,
    acts = [],
    ...rest
  } = isLong ? trueContract(random, id, LONG_LIFE) : random.pick(KINDS)(random, id);
  const provider = collection === 'payments' ? 'billing_interface' : 'veflow';

  // Dispatches are half a second apart and start up to four seconds late, so they overtake one another.
  const start = random.below(60_000);
  const dispatches = bodies.flatMap((body, index) => {
    const dispatch = { provider, key: `${id}-${index}`, body, at: start + index * 500 + random.below(4000) };
    if (random.chance(0.1)) return [dispatch, { ...dispatch, at: dispatch.at + random.below(5000) }];
    return random.chance(0.1)
      ? [dispatch, { ...dispatch, key: `${dispatch.key}-again`, at: dispatch.at + 2000 }]
      : [dispatch];
  });
  const timed = acts.map((run) => ({ run, at: start + random.below(10_000) }));
  return { resource: { collection, id }, dispatches, acts: timed, ...rest };
}

/** A contract whose money is known. */
function trueContract(random, id, length) {
  const life = datedLife(random, id, { length, listOdds: 0.15 });
  const bodies = life.notifications.map(({ at, body }) => ({ ...body, quando: new Date(at).toISOString() }));
  return { collection: 'contracts', bodies, life };
}

/** A list, and then a reconciliation for each UR, of which VeFlow never sends some. */
function withheld(random, id) {
  const urs = ['a', 'b', 'c', 'd'].map((urId) => ur(urId, { dataLiquidacao: '2025-04-15' }));
  const statuses = Object.values(LABELS).filter((label) => label !== LABELS.OPEN);
  const reports = urs.filter(() => random.chance(0.7)).map(({ guid }) => ({ guid, status: random.pick(statuses) }));
  return {
    collection: 'contracts',
    bodies: [contractUpdated(id, LIFE[2], urs), ...reports.map((report) => ursReconciled(id, [report]))],
    isWithheld: true,
  };
}

/** Meanwhile an operator books money that never came, and then undoes that. Each request keeps its key. */
function mistaken(random, id) {
  const reason = 'A mistake';
  const payments = [{ day: '2025-04-15', cents: 100 }];
  const settled = ursReconciled(
    id,
    ['b', 'c'].map((guid) => ({ guid, status: LABELS.SETTLED })),
  );
  const mistakes = [
    ['/contracts/{id}/urs/{urId}/report', { id, urId: 'a', body: { status: 'PARTIALLY_SETTLED', payments, reason } }],
    ['/imports/{provider}', { provider: 'veflow', body: bytesOf(settled) }],
  ];
  const acts = mistakes.flatMap(([path, given], index) => {
    let operationId = '';
    async function make(api) {
      ({ operationId } = await api.post(path, { ...given, key: `${id}-mistake-${index}` }));
    }
    // An act that fails is tried again. So is this one, which is refused with 409 while the mistake is pending.
    async function undo(api) {
      assert.ok(operationId, 'the mistake is still to be made');
      await api.post('/operations/{id}/undo', { id: operationId, body: { reason }, key: `${id}-undo-${index}` });
    }
    return [make, undo];
  });
  return { ...withheld(random, id), acts, mistakes: mistakes.length };
}
