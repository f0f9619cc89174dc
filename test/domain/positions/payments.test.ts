import { describe, expect, test } from 'vitest';
import { fold } from '../../../domain/positions/rules/fold.ts';
import { entriesOf } from '../../../domain/positions/rules/journal.ts';
import { faultOfReport } from '../../../domain/positions/rules/report-check.ts';
import { stepsOf } from '../../../domain/positions/rules/timeline.ts';
import { viewOfUr } from '../../../domain/positions/view.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { lastIdAt } from '../../../domain/values/ids.ts';
import { withRank } from '../../../domain/webhooks/notices.ts';
import { openOn, statementFor } from '../../support/plain-fold.ts';
import { CANCELLED, list, listing, NONE, PAID, PART, third, UNPAID, urs } from './bodies.ts';

// A UR of 100 that is listed on 1 September 2025 and due on Thursday 30 October. Days are written as `10-30`.

const readers = createReaders();
const dated = (day) => day && (day.length === 5 ? `2025-${day}` : day);
const listed = (status, fields, amount = 100) => list(status, amount, { dataLiquidacao: '2025-10-30', ...fields });
const told = (status, valorLiquidado, paidOn) => third(status, NONE, { valorLiquidado, dataPagamento: dated(paidOn) });
const settled = (paidOn, reais) => told(PAID, reais, paidOn);
const unpaid = told(UNPAID);
const listedPaid = listed(PAID, { valorLiquidado: 100 });
const accepted = (body) => ({ ...body, isAccepted: true });
const report = (status, { reais, on, payments, seen } = {}) => ({
  contractId: 'c',
  urId: 'a',
  status,
  receivedCents: reais && reais * 100,
  on: dated(on),
  payments: payments && Object.entries(payments).map(([day, paid]) => ({ day: dated(day), cents: paid * 100 })),
  seenCents: seen && seen * 100,
});

/** News is `[day, body]`. */
function statementsOf(news, listedOn = '09-01') {
  return [[listedOn, listed()], ...news].map(([day, body], index) => {
    const webhookId = lastIdAt(Date.parse(`${dated(day)}T15:00Z`) + index);
    const record = { webhookId, externalProvider: 'veflow', createdAt: webhookId, accepted: body.isAccepted };
    return statementFor(readers, { ...record, isReport: 'urId' in body || undefined }, body);
  });
}
const after = (news, listedOn) => fold(statementsOf(news, listedOn)).urs.get('a');
const payments = (ur) =>
  viewOfUr(ur)
    .payments.map(({ day, cents, dayFrom }) => `${cents / 100} on ${day.slice(5)} ${dayFrom}`)
    .join(', ');
const kinds = (ur) => openOn('2025-12-01', ur, readers).map(({ kind, reason }) => reason ?? kind);
const journal = (ur) =>
  entriesOf(stepsOf(ur)).map(({ step, number: _, ...moved }) => {
    const figures = Object.entries(moved).flatMap(([name, cents]) =>
      cents ? `${name.slice(0, -5)} ${cents / 100}` : [],
    );
    return `${step.day.slice(5)} ${figures.join(' ')}`;
  });

// biome-ignore format: a case to a line
test.each([
  ['a date that comes later replaces a guess', [['11-03', settled()], ['11-04', settled('10-30')]], '100 on 10-30 SENDER'],
  ['a date can be corrected to a later one', [['10-30', settled('10-30')], ['11-04', settled('11-03')]], '100 on 11-03 SENDER'],
  ['a later status holds no payment back', [['11-03', unpaid], ['11-04', settled('10-30')]], '100 on 10-30 SENDER'],
  ['a corrected sum keeps its day', [['10-30', settled()], ['11-05', told(NONE, 99)]], '99 on 10-30 GUESS'],
  ['so does a sum that is corrected upward', [['10-30', settled('10-30', 90)], ['11-05', settled(NONE, 100)]], '100 on 10-30 SENDER'],
  ['more with a later date is a second payment', [['10-30', settled('10-30', 90)], ['11-05', settled('11-04', 100)]], '90 on 10-30 SENDER, 10 on 11-04 SENDER'],
  ['a correction can reach the payment before', [['10-30', told(PART, 25)], ['11-04', settled()], ['11-05', told(NONE, 20)]], '20 on 10-30 GUESS'],
  ['and can be undone', [['10-30', told(PART, 25)], ['11-04', settled()], ['11-05', told(NONE, 25)], ['11-06', told(NONE, 100)]], '25 on 10-30 GUESS, 75 on 11-04 GUESS'],
  ['a list with no date paid on the due day', [['11-03', listed(PAID)]], '100 on 10-30 GUESS'],
  ['unless it had been called unpaid since', [['10-30', unpaid], ['11-03', listed(PAID)]], '100 on 11-03 GUESS'],
  ['or the list came first', [['10-20', listed(PAID)]], '100 on 10-20 GUESS'],
  ['a list moves a guess', [['11-03', settled()], ['11-04', listed(PAID, { dataPagamento: '2025-10-31' })]], '100 on 10-31 SENDER'],
  ['and no stated day', [['11-03', settled('11-03')], ['11-04', listed(PAID, { dataPagamento: '2025-10-31' })]], '100 on 11-03 SENDER'],
  ['a part that was overtaken splits the payment', [['11-04', settled('11-04')], ['11-04', told(PART, 25, '10-30')]], '25 on 10-30 SENDER, 75 on 11-04 SENDER'],
  ['once', [['11-04', settled('11-04')], ['11-04', told(PART, 25, '10-30')], ['11-04', told(PART, 25, '10-30')]], '25 on 10-30 SENDER, 75 on 11-04 SENDER'],
  ['and not with a date after it', [['10-30', settled('10-30')], ['11-04', told(PART, 25, '11-03')]], '100 on 10-30 SENDER'],
  ['a part that a cancellation overtook has its own day', [['11-04', told(CANCELLED)], ['11-04', told(PART, 25, '10-30')]], '25 on 10-30 SENDER'],
  ['a repeated date is no date', [['10-30', told(PART, 25, '10-30')], ['11-04', settled('10-30')]], '25 on 10-30 SENDER, 75 on 11-04 GUESS'],
  ['a guess gives way to a later payment', [['11-04', told(PART, 25)], ['11-05', settled('11-03')]], '25 on 11-03 GUESS, 75 on 11-03 SENDER'],
  ['a date that has not come is no date', [['10-28', settled('10-30')]], '100 on 10-28 GUESS'],
  ['nor is a mistyped year', [['11-03', settled('2024-10-30')]], '100 on 11-03 GUESS'],
  ['a sum that cannot be read takes nothing back', [['10-30', settled()], ['11-03', told(NONE, 'cem')]], '100 on 10-30 GUESS'],
  ['an accepted reversal is on its own day', [['10-30', settled()], ['11-03', accepted(unpaid)], ['11-05', settled('11-05')]], '100 on 10-30 GUESS, -100 on 11-03 GUESS, 100 on 11-05 SENDER'],
  ['a list that repeats the settlement does not bring it back', [['10-30', listedPaid], ['11-03', accepted(told(CANCELLED))], ['11-04', listedPaid]], '100 on 10-30 GUESS, -100 on 11-03 GUESS'],
  ['nor once the UR is given up', [['10-30', listedPaid], ['11-03', accepted(unpaid)], ['11-04', listedPaid], ['11-05', report('CANCELLED')]], '100 on 10-30 GUESS, -100 on 11-03 GUESS'],

  ['a report moves cash to a later day', [['10-30', settled('10-30')], ['11-10', report('SETTLED', { on: '11-03' })]], '100 on 11-03 REPORT'],
  ['and no sender moves it back', [['11-10', report('SETTLED', { on: '11-03' })], ['11-11', settled('10-30')]], '100 on 11-03 REPORT'],
  ['a report with no day moves nothing', [['10-30', settled('10-30')], ['11-10', report('SETTLED', { reais: 90 })]], '90 on 10-30 SENDER'],
  ['and its own day is a guess', [['11-10', report('SETTLED')], ['11-11', settled('10-30')]], '100 on 10-30 SENDER'],
  ['a report corrects a mistyped one', [['11-10', report('SETTLED', { reais: 10 })], ['11-10', report('SETTLED', { reais: 100, on: '10-30' })]], '100 on 10-30 REPORT'],
  ['a report dates a reversal', [['10-30', settled()], ['11-10', report('UNSETTLED', { on: '11-03' })]], '100 on 10-30 GUESS, -100 on 11-03 REPORT'],
  ['a report that gives up the rest moves no cash', [['10-30', told(PART, 25)], ['11-10', report('CANCELLED', { on: '11-05' })]], '25 on 10-30 GUESS'],
  ['a report replaces all payments', [['11-04', settled()], ['11-10', report('SETTLED', { payments: { '10-30': 25, '11-04': 75 } })]], '25 on 10-30 REPORT, 75 on 11-04 REPORT'],
  ['also with none', [['11-04', settled()], ['11-10', report('UNSETTLED', { payments: {} })]], ''],
])('%s', (_, news, expected) => {
  expect(payments(after(news))).toBe(expected);
});

describe('the journal', () => {
  const without = listing(2, urs('b'));

  // biome-ignore format: a case to a line
  test.each([
    ['a corrected sum is short on its day', [['10-30', settled()], ['11-05', told(NONE, 99)]], ['10-30 received 99 short 1']],
    ['each line keeps its own days', [['11-03', without], ['11-04', told(PART, 40, '10-30')]], ['10-30 received 40', '11-03 released 60']],
    ['it ends on the day of the settlement', [['11-02', third(NONE, 90)], ['11-03', without], ['11-04', third(PAID, 80, { dataPagamento: '2025-10-30' })]], ['10-30 reduced 20 received 80']],
    ['or of one that brought no money', [['10-30', told(PART, 90)], ['11-04', settled(NONE, 90)], ['11-20', third(NONE, 95)]], ['10-30 received 90', '11-04 reduced 5', '11-04 short 5']],
    ['a payment that moves later frees what it had hidden', [['11-02', third(NONE, 90)], ['11-03', settled('10-30')], ['11-05', settled('11-04')]], ['11-02 reduced 10', '11-04 received 90']],
    ['a reported cancellation is on its day', [['10-30', told(PART, 25)], ['11-10', report('CANCELLED', { on: '11-05' })]], ['10-30 received 25', '11-05 released 75']],
  ])('%s', (_, news, entries) => {
    expect(journal(after(news))).toEqual(['09-01 added 100', ...entries]);
  });

  test('has a UR from its first payment at the latest', () => {
    expect(journal(after([['11-05', told(PART, 40, '10-30')]], '11-04'))).toEqual([
      '10-30 added 100',
      '10-30 received 40',
    ]);
  });

  test('dates an amount that is learnt after the settlement on that day', () => {
    const ur = fold(statementsOf([['10-30', settled()]], '11-20')).urs.get('a');

    expect([payments(ur), journal(ur)]).toEqual(['100 on 10-30 GUESS', ['10-30 added 100 received 100']]);
  });
});

test('a list of changes holds a UR that the opening lacked', () => {
  const opening = { contractId: 'c', on: '2025-08-31', urs: [{ id: 'b', dueDate: '2025-10-30', amountCents: 100 }] };
  const news = [
    ['08-31', opening, 'OPEN_BOOK'],
    ['09-01', third(NONE, 100)],
    ['09-02', listed()],
  ].map(([day, body, actionType]) => {
    const record = { webhookId: lastIdAt(Date.parse(`${dated(day)}T15:00Z`)), externalProvider: 'veflow', actionType };
    const changes = createReaders({ lists: 'changes' });
    return actionType ? withRank(record, changes.read(record, body)) : statementFor(changes, record, body);
  });

  expect(journal(fold(news).urs.get('a'))).toEqual(['09-02 added 100']);
});

describe('a discrepancy', () => {
  const movedTo = (dataLiquidacao) => third(NONE, NONE, { dataLiquidacao });
  const repaid = [
    ['10-30', settled()],
    ['11-03', unpaid],
    ['11-05', settled('11-05')],
  ];

  // biome-ignore format: a case to a line
  test.each([
    ['stays for a step back that a repayment follows', repaid, ['STEP_BACK']],
    ['also when that is repeated', [...repaid, ['11-06', settled('11-05')]], ['STEP_BACK']],
    ['opens for a settlement that the operator had not seen', [['10-30', settled()], ['10-30', report('UNSETTLED', { seen: 0 })]], ['OTHER_AMOUNT']],
    ['but not if they gave the same sum', [['10-30', settled()], ['10-30', report('SETTLED', { seen: 0 })]], []],
    ['and closes once they have seen it', [['10-30', settled()], ['10-30', report('UNSETTLED', { seen: 0 })], ['10-31', report('UNSETTLED', { seen: 0 })]], []],
    ['opens for arrears that are put off', [['11-03', movedTo('2026-01-05')]], ['POSTPONED']],
    ['or a UR that is unpaid on its day', [['10-30', unpaid], ['10-30', movedTo('2026-01-05')]], ['POSTPONED']],
    ['but not for one that is put off in time', [['10-30', movedTo('2026-01-05')]], []],
    ['stays when they are reported unpaid, since the book still does not call them overdue', [['11-03', movedTo('2026-01-05')], ['11-04', report('UNSETTLED')]], ['POSTPONED']],
    ['and closes once they are paid', [['11-03', movedTo('2026-01-05')], ['11-04', settled()]], []],
    ['stays for an unreadable amount', [['10-30', settled()], ['11-03', third(NONE, '1.500')]], ['UNREADABLE']],
    ['until a readable one follows', [['10-30', settled()], ['11-03', third(NONE, '1.500')], ['11-04', listed()]], []],
  ])('%s', (_, news, expected) => {
    expect(kinds(after(news))).toEqual(expected);
  });

  test('is the same one when arrears are put off again', () => {
    const [once, twice] = [
      ['11-03', movedTo('2026-01-05')],
      ['11-04', movedTo('2026-02-05')],
    ];

    expect(openOn('2025-12-01', after([once, twice]), readers)).toEqual(openOn('2025-12-01', after([once]), readers));
  });
});

// biome-ignore format: a case to a line
test.each([
  [[], report('SETTLED', { on: '2024-10-30' }), 'Check the year'],
  [[], report('SETTLED', { payments: { '10-30': -1, '11-04': 101 } }), 'takes back more'],
  [[], report('UNSETTLED', { reais: 5 }), 'has received nothing'],
  [[], report('SETTLED', { payments: {} }), 'has received something'],
  [[], report('PARTIALLY_SETTLED'), 'needs receivedCents'],
  [[['11-04', settled()]], report('PARTIALLY_SETTLED', { reais: 25, on: '10-30' }), 'before the payment of 2025-11-04'],
  [[['11-03', told(PART, 25, '11-03')], ['11-04', settled()]], report('SETTLED', { on: '10-30' }), 'before the payment of 2025-11-03'],
  [[['11-04', settled()]], report('SETTLED', { on: '10-30' }), undefined],
  [[['11-03', told(PART, 25, '11-03')]], report('SETTLED', { on: '11-03' }), undefined],
])('a report is checked against the UR (%#)', (news, body, cause) => {
  const fault = faultOfReport(after(news), statementsOf([['11-10', body]])[1]);

  expect(fault?.cause).toEqual(cause && expect.stringContaining(cause));
});
