import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { agendaListed } from './samples.ts';
import { LABELS } from './true-life.ts';

// Bodies with any values and statuses in any order, which no real sender would send. There is no truth behind them.

const UR_IDS = ['a', 'b', 'c'];

function someUrs(random, odds, statusOdds) {
  return UR_IDS.filter(() => random.chance(odds)).map((urId) => ({
    ...(random.chance(0.7) ? ur(urId) : { guid: urId }),
    status: random.chance(statusOdds) ? random.pick(Object.values(LABELS)) : undefined,
    valorGarantido: random.pick([null, 0, 1, 2, 2]),
    valorLiquidado: random.pick([undefined, undefined, 0, 1]),
    dataLiquidacao: random.pick([undefined, '2025-04-15', '2025-04-15', '2025-05-05', '2090-06-15']),
  }));
}

const someList = (random) => (random.chance(0.8) ? someUrs(random, 0.6, 0.3) : null);

/** Now and then a body is too large to keep in its record. */
const bulk = (random) => (random.chance(0.1) ? { anexo: 'x'.repeat(20_000) } : {});

export function untidyContract(random, id) {
  return Array.from({ length: 2 + random.below(9) }, (_, index) => {
    if (random.chance(0.4)) return ursReconciled(id, someUrs(random, 0.4, 0.8));
    const status = [...LIFE, 'Cancelado'][Math.min(random.below(2) + Math.floor(index / 3), 3 + random.below(2))];
    return { ...contractUpdated(id, status, someList(random), { total: random.below(3) }), ...bulk(random) };
  });
}

export function untidyAgenda(random, id) {
  return Array.from({ length: 2 + random.below(4) }, () => ({
    ...agendaListed(id, someList(random)),
    ...bulk(random),
  }));
}

export function untidyPayment(random, id) {
  const datedOdds = random.pick([0, 0.5, 1, 1]);
  return Array.from({ length: 2 + random.below(5) }, (_, index) => ({
    event: 'PAYMENT_UPDATED',
    dateCreated: random.chance(datedOdds) ? `2025-01-05 10:00:0${Math.floor(index / 2)}` : undefined,
    payment: {
      id,
      status: random.pick(['PENDING', 'CONFIRMED', 'RECEIVED', 'REFUNDED', undefined]),
      [random.pick(['value', 'netValue'])]: random.below(3),
    },
  }));
}
