import { contractUpdated, LIFE, ursReconciled } from '../../domain/senders/samples.ts';
import { LABELS } from './true-life.ts';

// What really happens to a contract, day by day, made up with none of the product's rules. Each event books its own
// movements, as an accountant would.

const [MINUTE, DAY] = [60_000, 86_400_000];

export const MERCHANTS = ['11222333000181', '44555666000181'];
export const ACQUIRERS = ['01027058000191', '01425787000104', '10440482000154'];
export const SCHEMES = ['VCC', 'MCC'];
export const FIGURES = ['added', 'raised', 'reduced', 'received', 'short', 'released', 'excess'].map(
  (name) => `${name}Cents`,
);

export const dayAfter = (day, days) => new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

const reais = (cents) => (cents ? cents / 100 : undefined);

function fieldsOf({ status, dueDate, amount, received }) {
  const money = { valorGarantido: reais(amount), valorLiquidado: reais(received) };
  return { status: LABELS[status], dataLiquidacao: dueDate, ...money };
}

/** What a sender's lists may say of a UR's status and payments. `yesterday` is the UR as it was when the day began. */
const LIST_STYLES = {
  bare: () => ({ status: undefined, valorLiquidado: 0 }),
  stale: () => ({ status: LABELS.OPEN, valorLiquidado: 0 }),
  lagging: ({ yesterday }) => ({ status: LABELS[yesterday?.status ?? 'OPEN'], valorLiquidado: 0 }),
  full: ({ received }) => ({ valorLiquidado: received / 100 }),
};

/**
 * A life of at most `days`, or of about `length` notifications. Each notification has its time, its body and the ids
 * that it `names`. Each UR has its `events`, and each of those the notification that `told` of it and its movements.
 * `answer` is what VeFlow's API gives at the end.
 */
export function datedLife(random, contractId, options = {}) {
  const { firstDay = '2025-01-06', days = Infinity, length = Infinity, hasReversals = false } = options;
  const listStyle = options.listStyle ?? random.pick(Object.keys(LIST_STYLES));
  const sendsWholeUrs = random.chance(0.5);
  const merchant = random.pick(MERCHANTS);
  const [urs, notifications] = [[], []];
  let [day, at, contractStatus] = [firstDay, 0, LIFE[1]];
  /** The events that the next notification tells of. */
  let untold = [];

  const owedOn = ({ amount, received }) => amount - received;
  const isExpected = ({ status, hasLeft }) => !hasLeft && status !== 'SETTLED' && status !== 'CANCELLED';
  const someAmount = () => 100 + random.below(200_000);

  function happens(ur, kind, change, moved = {}, on = day) {
    Object.assign(ur, change);
    const event = { kind, day: on, moved, status: ur.status, dueDate: ur.dueDate, received: ur.received };
    ur.events.push(Object.assign(event, { owed: isExpected(ur) && contractStatus !== 'Cancelado' ? owedOn(ur) : 0 }));
    untold.push(event);
    return event;
  }

  function send(body) {
    at += 20 * MINUTE;
    const notification = { at, day, body, names: body.titulos.map(({ guid }) => guid) };
    for (const event of untold) event.told = notification;
    notifications.push(notification);
    untold = [];
  }

  const partiesOf = ({ id, acquirer, scheme }) => ({
    guid: id,
    credenciadora: { cnpj: acquirer },
    arranjo: { sigla: scheme },
  });

  function list() {
    const valorLivre = (Date.parse(day) - Date.parse(firstDay)) / DAY;
    const titulos = urs
      .filter(({ hasLeft }) => !hasLeft)
      .map((ur) => ({ ...partiesOf(ur), ...fieldsOf(ur), ...LIST_STYLES[listStyle](ur), valorLivre }));
    for (const { guid, status } of titulos) urs.find(({ id }) => id === guid).listedAs = status;
    send(contractUpdated(contractId, contractStatus, titulos, { cedente: { cnpj: merchant } }));
  }

  /** Sends a type 3, with the whole UR or only what has changed. */
  function reconcile(ur, kind, change, moved, { on, fields } = {}) {
    const event = happens(ur, kind, change, moved, on);
    const stated = sendsWholeUrs ? { ...partiesOf(ur), ...fieldsOf(ur) } : { guid: ur.id, ...fieldsOf(change) };
    send(ursReconciled(contractId, [{ ...stated, ...fields }]));
    return event;
  }

  function join() {
    const ur = { id: `u${urs.length}`, merchant, acquirer: random.pick(ACQUIRERS), scheme: random.pick(SCHEMES) };
    const terms = { status: 'OPEN', dueDate: dayAfter(day, 2 + random.below(20)), amount: someAmount(), received: 0 };
    urs.push(Object.assign(ur, { events: [] }));
    happens(ur, 'joins', terms, { addedCents: terms.amount });
  }

  function revalue(ur) {
    const amount = ur.received + someAmount();
    const moved = amount > ur.amount ? { raisedCents: amount - ur.amount } : { reducedCents: ur.amount - amount };
    if (ur.status !== 'OPEN' || random.chance(0.5)) return reconcile(ur, 'is revalued', { amount }, moved);
    happens(ur, 'is revalued', { amount }, moved);
    list();
  }

  const postpone = (ur) => reconcile(ur, 'is postponed', { dueDate: dayAfter(day, 3 + random.below(40)) });

  function goUnpaid(ur) {
    if (ur.status === 'OPEN') reconcile(ur, 'goes unpaid', { status: 'UNSETTLED' });
  }

  /** News of a payment may come the day after it, and then says so. */
  function paymentDay(ur) {
    const on = dayAfter(day, -1);
    return ur.events.at(-1).told.day <= on && random.chance(0.3) ? { on, fields: { dataPagamento: on } } : {};
  }

  function payPart(ur) {
    if (owedOn(ur) < 2) return;
    const paid = 1 + random.below(owedOn(ur) - 1);
    const change = { status: 'PARTIALLY_SETTLED', received: ur.received + paid };
    reconcile(ur, 'is paid', change, { receivedCents: paid }, paymentDay(ur));
  }

  function settle(ur) {
    const owed = owedOn(ur);
    const paid = random.pick([owed, owed, owed, owed, 1 + random.below(owed), owed + random.below(500)]);
    const moved = {
      receivedCents: paid,
      ...(paid < owed ? { shortCents: owed - paid } : { excessCents: paid - owed }),
    };
    const { on, fields } = paymentDay(ur);
    const hasSum = paid !== owed || random.chance(0.5);
    const change = { status: 'SETTLED', received: ur.received + paid };
    const told = { on, fields: { ...fields, ...(!hasSum && { valorLiquidado: undefined }) } };
    reconcile(ur, 'is paid', change, moved, told).hasSum = hasSum;
  }

  /** Takes back all that a settled UR had booked. */
  const unbooked = (ur) => ({
    receivedCents: -ur.received,
    shortCents: -Math.max(0, owedOn(ur)),
    excessCents: Math.min(0, owedOn(ur)),
  });

  /** The settlement was of another sum than was told, so its own day is booked again. */
  function correct(ur) {
    const settlement = ur.events.findLast(({ kind }) => kind === 'is paid');
    const paidBefore = settlement.received - settlement.moved.receivedCents;
    const [received, moved] = [paidBefore + 1 + random.below(ur.amount - paidBefore), unbooked(ur)];
    moved.receivedCents += received;
    moved.shortCents += ur.amount - received;
    reconcile(ur, 'is corrected', { received }, moved, { on: settlement.day });
  }

  function reverse(ur) {
    const moved = ur.status === 'SETTLED' ? unbooked(ur) : { receivedCents: -ur.received };
    reconcile(ur, 'is reversed', { status: 'UNSETTLED', received: 0 }, moved).told.isReversal = true;
  }

  const cancel = (ur) => reconcile(ur, 'is cancelled', { status: 'CANCELLED' }, { releasedCents: owedOn(ur) });

  function leave(ur) {
    // An empty list says nothing.
    if (urs.filter(({ hasLeft }) => !hasLeft).length < 2) return;
    happens(ur, 'leaves', { hasLeft: true }, isExpected(ur) ? { releasedCents: owedOn(ur) } : {});
    list();
  }

  /** The odds that something happens to a UR today, and what it may be. */
  function prospectsOf(ur) {
    // A lagging list that first shows a payment after its reversal could not be told from a second payment.
    const canBeReversed = ur.received > 0 && (listStyle !== 'lagging' || ur.listedAs === LABELS[ur.status]);
    const reversals = hasReversals && canBeReversed ? [reverse] : [];
    if (ur.status === 'CANCELLED') return [0.3, [leave]];
    if (ur.status === 'SETTLED') return [0.35, [leave, leave, leave, correct, ...reversals]];
    if (day < ur.dueDate) return [0.15, [revalue, revalue, postpone, payPart, settle, cancel, leave, ...reversals]];
    if (day === ur.dueDate) return [1, [settle, settle, settle, payPart, goUnpaid]];
    return [0.3, [settle, settle, payPart, revalue, postpone, cancel, leave, ...reversals]];
  }

  function end() {
    const expected = urs.filter(isExpected);
    if (expected.length > 0 && random.chance(0.7)) return;
    contractStatus = expected.length > 0 ? 'Cancelado' : LIFE[3];
    for (const ur of expected) happens(ur, 'leaves', {}, { releasedCents: owedOn(ur) });
    list();
  }

  for (let number = 0; number < days && notifications.length < length; number++) {
    day = dayAfter(firstDay, number);
    // Some days run past midnight in UTC, and none past midnight in São Paulo.
    at = Date.parse(`${day}T${random.pick(['00', '08', '18'])}:00:00-03:00`);
    for (const ur of urs) ur.yesterday = { status: ur.status };
    for (const ur of urs.filter(({ hasLeft }) => !hasLeft)) {
      const [odds, possible] = prospectsOf(ur);
      if (random.chance(odds)) random.pick(possible)(ur);
    }
    if (number === 2) contractStatus = LIFE[2];
    const joining = number === 0 ? 3 : Number(urs.filter(isExpected).length < 4 && random.chance(0.3));
    for (let count = 0; count < joining; count++) join();
    if (joining > 0 || random.chance(options.listOdds ?? 0.7)) list();
  }
  end();
  const present = urs.filter(({ hasLeft }) => !hasLeft).map((ur) => ({ ...partiesOf(ur), ...fieldsOf(ur) }));
  const answer = contractUpdated(contractId, contractStatus, present, { cedente: { cnpj: merchant } });
  return { contractId, listStyle, notifications, urs, answer, firstDay, lastDay: day };
}

/** The URs of some lives that a filter of the book takes in. */
export function ursOf(lives, { contract, urId, ...parties } = {}) {
  const wanted = Object.entries({ ...parties, contractId: contract, id: urId }).filter(([, value]) => value);
  return lives
    .flatMap(({ contractId, urs }) => urs.map((ur) => ({ ...ur, contractId })))
    .filter((ur) => wanted.every(([name, value]) => ur[name] === value));
}

const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);

/** What was really owed at the end of a day. It is counted from the URs, and not from their movements. */
export const owedAt = (urs, day) => sum(urs.map(({ events }) => events.findLast((one) => one.day <= day)?.owed ?? 0));

/** What really moved between two days. */
export function trueRoll(urs, from, to) {
  const events = urs.flatMap((ur) => ur.events).filter(({ day }) => from <= day && day <= to);
  return {
    openingCents: owedAt(urs, dayAfter(from, -1)),
    ...Object.fromEntries(FIGURES.map((name) => [name, sum(events.map(({ moved }) => moved[name] ?? 0))])),
    boughtBackCents: 0,
    writtenOffCents: 0,
    closingCents: owedAt(urs, to),
  };
}
