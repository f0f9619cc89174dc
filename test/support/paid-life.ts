import { contractUpdated, LIFE, ursReconciled } from '../../domain/senders/samples.ts';
import { dayAfter } from './dated-life.ts';

// One UR's true payments, and a sender's untidy news of them. Nothing here uses the product's rules.

/**
 * News of a payment comes up to five days late, may leave its day out, may first give a wrong sum or day, and may be
 * repeated. The last part's may be overtaken by the settlement's. `isDated` says whether the news gave the day away.
 */
export function paidLife(random, { contractId = 'c', guid = 'a', dueDate = '2025-10-30' } = {}) {
  const payments = [];
  for (let count = 1 + random.below(3), day = dayAfter(dueDate, random.below(5) - 3); count > 0; count--) {
    payments.push({ day, cents: 100 + random.below(50_000) });
    day = dayAfter(day, 8 + random.below(5));
  }
  const sumThrough = (index) => payments.slice(0, index + 1).reduce((sum, { cents }) => sum + cents, 0);
  const amount = sumThrough(payments.length) + random.pick([0, 0, 0, 50, -50]);

  const notifications = [];
  const send = (day, body) => notifications.push({ at: Date.parse(`${day}T15:00Z`) + notifications.length, body });
  const list = (status) =>
    contractUpdated(contractId, LIFE[2], [{ guid, status, dataLiquidacao: dueDate, valorGarantido: amount / 100 }]);
  const tell = (day, status, cents, dataPagamento) =>
    send(day, ursReconciled(contractId, [{ guid, status, valorLiquidado: cents / 100, dataPagamento }]));

  send(dayAfter(dueDate, random.pick([-60, -60, -5, 2])), list());
  if (payments[0].day > dueDate && random.chance(0.5))
    send(dueDate, ursReconciled(contractId, [{ guid, status: 'Não liquidada' }]));
  const overtaken = payments.length > 1 && random.chance(0.3) ? payments.length - 2 : undefined;

  for (const [index, payment] of payments.entries()) {
    const status = index === payments.length - 1 ? 'Liquidada' : 'Liquidada parcialmente';
    const [cents, { day }] = [sumThrough(index), payment];
    const delay = random.pick([0, 0, 1, 3, 5]);
    const toldOn = dayAfter(day, delay);
    const way = random.pick(['dated', 'undated', 'dated later', 'wrong day', 'wrong sum']);
    payment.isDated = index === overtaken || way !== 'undated' || delay === 0;
    if (index === overtaken) continue;

    const earlierDay = payments[index - 1]?.day;
    const first = {
      dated: [cents, day],
      // A sender with one field for it may go on giving the date of the payment before.
      undated: [cents, payments[index - 1]?.wasStated && random.chance(0.5) ? earlierDay : undefined],
      'dated later': [cents, undefined],
      'wrong day': [cents, random.pick([dayAfter(day, -1), toldOn, dayAfter(day, -365)])],
      'wrong sum': [cents + (status === 'Liquidada' ? random.pick([-40, 40]) : 40), day],
    }[way];
    tell(toldOn, status, ...first);
    if (random.chance(0.3)) tell(toldOn, status, ...first);
    if (way !== 'undated') tell(dayAfter(toldOn, 1), status, cents, day);
    payment.wasStated = way !== 'undated';
    if (random.chance(0.3)) send(dayAfter(toldOn, 2), list(random.pick([undefined, status])));
    if (index - 1 === overtaken) tell(dayAfter(toldOn, 2), 'Liquidada parcialmente', sumThrough(overtaken), earlierDay);
  }
  return { payments, notifications };
}
