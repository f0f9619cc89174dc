import { contractUpdated, LIFE, ursReconciled } from '../../domain/senders/samples.ts';

export const LABELS = {
  OPEN: 'Em aberto',
  UNSETTLED: 'Não liquidada',
  PARTIALLY_SETTLED: 'Liquidada parcialmente',
  CANCELLED: 'Cancelada',
  SETTLED: 'Liquidada',
};

/** What can really happen to a UR next. Each gives the fields that change, and amounts are in cents. */
function nextChange(random, { status, amount, received }) {
  const newAmount = () => ({ amount: received + 1 + random.below(200_000) });
  const newPriority = () => ({ priority: 1 + random.below(9) });
  const part = () => ({ status: 'PARTIALLY_SETTLED', received: received + 1 + random.below(amount - received) });
  const settlement = () => ({
    status: 'SETTLED',
    received: amount - (random.chance(0.3) ? random.below(amount - received + 1) : 0),
  });
  const possible = {
    OPEN: [
      newAmount,
      newAmount,
      newPriority,
      () => ({ status: 'UNSETTLED' }),
      part,
      settlement,
      () => ({ status: 'CANCELLED' }),
    ],
    UNSETTLED: [newAmount, newPriority, part, settlement],
    PARTIALLY_SETTLED: [newAmount, newPriority, settlement, ...(received < amount ? [part] : [])],
    CANCELLED: [newPriority],
    SETTLED: [newPriority, () => ({ received: 1 + random.below(amount) })],
  };
  return random.pick(possible[status])();
}

function blockOf(guid, { dueDate, status, amount, received, priority }) {
  const fields = {
    dataLiquidacao: dueDate,
    status: LABELS[status],
    valorGarantido: amount && amount / 100,
    valorLiquidado: received ? received / 100 : undefined,
    prioridade: priority,
  };
  return { guid, ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) };
}

/**
 * What really happens to a contract, made up without any of the product's rules, and the notifications that report it.
 * `whole` has each UR whole, and `changes` only what changed. Lists may or may not carry a UR's status and payments.
 */
export function trueLife(random, contractId, { steps = 12, dueDate = '2027-03-15' } = {}) {
  const urs = new Map();
  const [whole, changes] = [[], []];
  const listsAreFull = random.chance(0.5);
  let stage = 1;

  function list() {
    const live = [...urs].filter(([, { removed }]) => !removed);
    const titulos = live.map(([guid, ur]) =>
      blockOf(guid, listsAreFull ? ur : { ...ur, status: undefined, received: undefined }),
    );
    const body = contractUpdated(contractId, LIFE[stage], titulos, { total: whole.length });
    whole.push(body);
    changes.push(body);
  }
  const join = () =>
    urs.set(`u${urs.size}`, {
      dueDate,
      status: 'OPEN',
      amount: 1 + random.below(200_000),
      received: 0,
      removed: false,
    });

  for (let count = 0; count < 3; count++) join();
  list();
  for (let step = 0; step < steps; step++) {
    const live = [...urs].filter(([, { removed }]) => !removed);
    const [guid, ur] = random.pick(live);
    if (random.chance(0.65)) {
      const change = nextChange(random, ur);
      Object.assign(ur, change);
      whole.push(ursReconciled(contractId, [blockOf(guid, ur)]));
      changes.push(ursReconciled(contractId, [blockOf(guid, change)]));
      continue;
    }
    const why = random.pick(['joins', 'leaves', 'is revalued', 'totals change']);
    if (why === 'joins') join();
    if (why === 'leaves' && live.length > 1) ur.removed = true;
    if (why === 'is revalued' && ur.status === 'OPEN') ur.amount = 1 + random.below(200_000);
    if (random.chance(0.3)) stage = 2;
    list();
  }

  const truth = [...urs].map(([id, { status, amount, received, priority, removed }]) => ({
    id,
    status,
    amountCents: amount,
    receivedCents: received,
    priority,
    removed,
  }));
  return { whole, changes, truth };
}

/** A UR of the API in the terms of `truth`. One that was never reported on is open. */
export function asTruth({ id, status, amountCents, receivedCents, data, removed }) {
  return { id, status: status ?? 'OPEN', amountCents, receivedCents, priority: data.prioridade, removed };
}
