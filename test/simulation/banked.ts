import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { paidLife } from '../support/paid-life.ts';
import { cnab, csv, ofx1 } from '../support/statement-files.ts';

// A UR whose true payments the bank knows. Each has an acquirer and an account of its own, and so rows of its own.

const PERIOD = { from: '2025-10-01', to: '2025-12-31' };

const cnpjFor = (id) => Array.from(hash('sha256', id, 'buffer').subarray(0, 14), (byte) => byte % 10).join('');

/** VeFlow's news may stop short, and an operator may report the true payments. The statement always comes. */
export function bankedContract(random, id) {
  const { payments, notifications } = paidLife(random, { contractId: id });
  const acquirer = cnpjFor(id);
  const isCut = random.chance(0.4);
  const isReported = random.chance(0.5);
  const sent = isCut ? notifications.slice(0, 1 + random.below(notifications.length)) : notifications;
  const bodies = sent.map(({ at, body }) => ({
    ...body,
    titulos: body.titulos.map((ur) => ({ ...ur, credenciadora: { cnpj: acquirer } })),
    quando: new Date(at).toISOString(),
  }));

  const paid = payments.map(({ day, cents }) => ({ day, cents }));
  const lines = paid.map((payment) => ({ ...payment, description: `TED ${acquirer}` }));
  const file = random.pick([ofx1, cnab, csv])(lines, {
    account: `${acquirer.slice(0, 9)}-0`,
    ...PERIOD,
    madeOn: '2026-01-02',
  });
  const upload = (api) => api.post('/statements', { account: id, body: file });
  const ur = { collection: 'contracts', id, urId: 'a' };
  const report = (api) =>
    api.post('/contracts/{id}/urs/{urId}/report', {
      id: ur.id,
      urId: ur.urId,
      body: { status: 'SETTLED', payments: paid, reason: 'On the statement' },
    });
  const acts = isReported ? [upload, report] : [upload];
  return { collection: 'contracts', bodies, acts, banked: { acquirer, payments, isCut, isReported } };
}

/** The payments are the true ones wherever they were told. Each day that still has other cash is a break, and no other. */
export async function judgeBanked({ api }, id, { acquirer, payments, isCut, isReported }, ur) {
  if (isReported || !isCut) {
    const dayOf = ({ day }, place) => (isReported || payments[place]?.isDated ? day : null);
    const [shown, truth] = [ur.payments, payments].map((all) =>
      all.map((one, place) => [dayOf(one, place), one.cents]),
    );
    assert.deepEqual(shown, truth, 'the payments differ from the truth');
  }

  const lines = (await api.all('/bank/lines', PERIOD)).filter(({ account }) => account === id);
  assert.deepEqual(
    lines.map(({ day, cents }) => [day, cents]),
    payments.map(({ day, cents }) => [day, cents]),
    'the bank has lost a line, or doubled one',
  );

  const sumOn = (day, all) => all.reduce((sum, one) => sum + (one.day === day ? one.cents : 0), 0);
  const days = [...new Set([...payments, ...ur.payments].map(({ day }) => day))].sort();
  const breaks = (await api.list('/bank/breaks', PERIOD)).items.filter((row) => row.acquirer === acquirer);
  assert.deepEqual(
    breaks.map(({ day, bankCents, bookCents }) => [day, bankCents, bookCents]).sort(),
    days.map((day) => [day, sumOn(day, payments), sumOn(day, ur.payments)]).filter(([, bank, book]) => bank !== book),
    'the breaks are not the days on which the cash is wrong',
  );
}
