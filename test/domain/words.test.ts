import { expect, test } from 'vitest';
import { JOURNAL_COLUMNS, UR_COLUMNS } from '../../domain/book/columns.ts';
import { readOpeningFile } from '../../domain/opening/file.ts';
import { BILLING_COLLECTIONS } from '../../domain/positions/address.ts';
import { statusesOf } from '../../domain/senders/billing/statuses.ts';
import { actionTypes } from '../../domain/senders/registry.ts';
import { headingOf } from '../../domain/spreadsheets/columns.ts';
import { faultOf, faultText } from '../../domain/tables/refusal.ts';
import { withBlanks, wordFor } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';
import { ageName, proposalText } from '../../domain/words/sentences.ts';
import { WORDS } from '../../domain/words/words.ts';
import { bytesOf } from '../support/bytes.ts';

test.each([
  [en, ['R$90,071,992,547,409.91', '4,000', '3 Apr 2027', '31 Dec 2026 23:30:00']],
  [pt, ['R$\u00a090.071.992.547.409,91', '4.000', '03/04/2027', '31/12/2026 23:30:00']],
])('money is exact, and a time is São Paulo’s, in $locale', ({ money, number, day, time }, expected) => {
  expect([money(Number.MAX_SAFE_INTEGER), number(4000), day('2027-04-03'), time('2027-01-01T02:30:00Z')]).toEqual(
    expected,
  );
});

// These codes are plain strings, so the compiler cannot check them.
test('every action and every billing status has a word, and a made-up name stays as it is', () => {
  expect(Object.keys(WORDS.en.actionTypes).sort()).toEqual(actionTypes().sort());
  expect(Object.keys(WORDS.en.billingStatuses)).toEqual(
    expect.arrayContaining(BILLING_COLLECTIONS.flatMap(statusesOf)),
  );
  expect(wordFor(WORDS.en.billingStatuses, 'constructor')).toBe('constructor');
});

test.each([
  ['UPCOMING_30', 'Due in up to 30 days', 'A vencer em até 30 dias'],
  ['OVERDUE_60', 'Overdue by 31 to 60 days', 'Vencido há 31 a 60 dias'],
  ['OVERDUE_1080', 'Overdue by 721 to 1,080 days', 'Vencido há 721 a 1.080 dias'],
  ['UPCOMING_OVER_1080', 'Due in over 1,080 days', 'A vencer em mais de 1.080 dias'],
  [null, 'No due date', 'Sem vencimento'],
])('the age %s is "%s"', (age, ...names) => {
  expect([ageName(age, WORDS.en), ageName(age, WORDS.pt)]).toEqual(names);
});

test.each([
  [
    faultOf('NOT_AN_AMOUNT', { row: 1200, column: 'Valor', value: 'dez' }),
    'Linha 1200, Valor, "dez": Não é um valor como 1.200,03 ou 1200.03.',
  ],
  [faultOf('TOO_MANY_LINES'), 'O extrato tem mais de 75.000 lançamentos. Baixe um período mais curto.'],
  [
    faultOf('NEEDS_ACCOUNT', { other: 'main, $&' }),
    'Não está claro de qual conta é este extrato. Informe um nome novo ou um destes: main, $&.',
  ],
  [
    (
      await readOpeningFile(bytesOf('Contrato;UR;Vencimento;Valor\nc;u;2027-03-15;1\nc;u;2027-03-15;1'), '').catch(
        (error) => error,
      )
    ).faults[0],
    'Linha 3, UR, "u": Esta UR também está na linha 2.',
  ],
  [{ code: 'constructor', row: 2, message: 'Row 2: It is odd.' }, 'Row 2: It is odd.'],
])('a fault of a file is worded in each language, if its code is known: $code', (one, portuguese) => {
  expect([faultText(one, WORDS.en), faultText(one, WORDS.pt)]).toEqual([one.message, portuguese]);
});

test('the lists that programs read have the keys and headings that were released', () => {
  const headingsOf = (columns) =>
    columns.map((one) => `${one.key}: ${headingOf(one, WORDS.en)} / ${headingOf(one, WORDS.pt)}`);
  expect(headingsOf(UR_COLUMNS)).toEqual([
    'contractId: Contract / Contrato',
    'id: UR / UR',
    'dueDate: Due date / Vencimento',
    'standing: Standing / Situação',
    'status: Status / Status',
    'amountCents: Amount (R$) / Valor (R$)',
    'receivedCents: Received (R$) / Recebido (R$)',
    'acquirer: Acquirer / Credenciadora',
    'scheme: Scheme / Arranjo',
    'removed: Removed / Saiu da lista',
    'upcomingCents: Upcoming (R$) / A vencer (R$)',
    'overdueCents: Overdue (R$) / Vencido (R$)',
    'shortCents: Short (R$) / Diferença a menor (R$)',
    'urs: URs / URs',
    'unreadable: Unreadable / Dados inválidos',
    'merchant: Merchant / Cedente',
    "merchantName: Merchant's name / Nome do cedente",
    "acquirerName: Acquirer's name / Nome da credenciadora",
    'dueDay: Due day / Dia previsto',
    'firstAmountCents: First amount (R$) / Valor inicial (R$)',
    'lastPaidOn: Last payment / Último pagamento',
    'constitutedCents: Constituted (R$) / Constituído (R$)',
  ]);
  expect(headingsOf(JOURNAL_COLUMNS)).toEqual([
    'day: Day / Dia',
    'contractId: Contract / Contrato',
    'urId: UR / UR',
    'addedCents: Added (R$) / Aquisições (R$)',
    'raisedCents: Raised (R$) / Aumentos (R$)',
    'reducedCents: Reduced (R$) / Reduções (R$)',
    'receivedCents: Received (R$) / Recebido (R$)',
    'shortCents: Short (R$) / Diferença a menor (R$)',
    'releasedCents: Released (R$) / Liberado (R$)',
    'excessCents: Excess (R$) / Diferença a maior (R$)',
    'merchant: Merchant / Cedente',
    "merchantName: Merchant's name / Nome do cedente",
    'acquirer: Acquirer / Credenciadora',
    "acquirerName: Acquirer's name / Nome da credenciadora",
    'scheme: Scheme / Arranjo',
    'recordedAt: Recorded (São Paulo) / Registro (Brasília)',
    'webhookId: Webhook / Webhook',
    'boughtBackCents: Of which bought back (R$) / Dos quais recompras (R$)',
    'writtenOffCents: Of which written off (R$) / Dos quais baixas por perda (R$)',
  ]);
});

test.each([
  [
    'PAID',
    [null, null],
    'Settle 2 URs (VCC) of Loja with R$3.00 paid on 15 Mar 2027.',
    'Liquidar 2 URs (VCC) de Loja com R$ 3,00 pagos em 15/03/2027.',
  ],
  [
    'MOVED',
    ['2027-03-17', '2027-03-16'],
    'Move R$3.00 from 16 Mar 2027, 17 Mar 2027 to 15 Mar 2027, for 2 URs (VCC) of Loja.',
    'Mover R$ 3,00 de 16/03/2027, 17/03/2027 para 15/03/2027, referentes a 2 URs (VCC) de Loja.',
  ],
  [
    'NOT_PAID',
    ['2027-03-15'],
    'Take R$1.50 out of 15 Mar 2027 as never paid, for 1 UR (VCC) of Loja due on 10 Mar 2027.',
    'Retirar de 15/03/2027, como não pagos, R$ 1,50 referentes a 1 UR (VCC) de Loja com vencimento em 10/03/2027.',
  ],
])('a %s proposal is one sentence, with what its URs share', (kind, days, ...sentences) => {
  const payments = days.map((day, place) => ({
    day,
    cents: 150,
    scheme: 'VCC',
    merchantName: 'Loja',
    dueDay: `2027-03-1${place}`,
  }));
  const textIn = (words) =>
    proposalText({ kind, payments, reports: payments }, '2027-03-15', words).replace(/\s/g, ' ');
  expect([textIn(WORDS.en), textIn(WORDS.pt)]).toEqual(sentences);
});

test('a blank takes its value by name, and a value that looks like a blank stays as it is', () => {
  const { en, pt } = withBlanks('{who} paid {what}', '{what} pago por {who}');
  expect([en('{what} $&', '5'), pt('{what} $&', '5')]).toEqual(['{what} $& paid 5', '5 pago por {what} $&']);
});
