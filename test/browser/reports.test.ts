import { randomUUID as id } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { closeMonth } from '../../client/close.ts';
import { positionAt } from '../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { useConsole } from './visit.ts';

const { local, visit, importOn } = await useConsole();

const BAKERY = { cedente: { cnpj: '11222333000181', nome: 'Padaria São João' } };

/** A UR of R$ 100 that is due on Saturday 19 March 2022, and so is expected on Monday the 21st. */
async function listed(...told) {
  const contract = id();
  const list = (valorGarantido) =>
    contractUpdated(contract, LIFE[2], [ur('u1', { dataLiquidacao: '2022-03-19', valorGarantido })], BAKERY);
  await importOn('2022-02-01', list(100));
  for (const [day, status, valorLiquidado] of told)
    await importOn(day, ursReconciled(contract, [{ guid: 'u1', status, valorLiquidado }]));
  const address = { collection: 'contracts', id: contract, urId: 'u1' };
  async function held() {
    const { status, payments } = await positionAt(local.api, address);
    return [status, ...payments.map(({ day, cents, dayFrom, payer }) => `${day} ${cents} ${payer ?? dayFrom}`)];
  }
  return { contract, address, list, held, path: `contracts/${contract}/urs/u1` };
}

/** Opens the report dialog. */
async function reporting(place, options) {
  const visitor = await visit(place, options);
  const { dialog, button, shown, confirm } = visitor;
  await button(options?.locale ? 'Informar' : 'Report')
    .first()
    .click();
  return {
    ...visitor,
    status: dialog.locator('select'),
    days: dialog.locator('li [type=date]'),
    amounts: dialog.locator('li input:not([type])'),
    async paidInFull(day = '2022-03-21') {
      await dialog.locator('select').selectOption('SETTLED');
      await button(options?.locale ? 'O valor integral' : 'The whole amount').click();
      await dialog.locator('li [type=date]').last().fill(day);
    },
    async report(reason = 'on the bank statement') {
      await confirm(reason);
      await shown('[role=status] .good').toContain('Reported. UR u1');
    },
  };
}

test('a missed UR is reported, with the change shown first, and the report is voided', async () => {
  const { contract, path, held } = await listed();
  const { shown, button, days, amounts, confirm, report, open, paidInFull } = await reporting(
    `discrepancies?contract=${contract}`,
  );
  await shown('dialog').toMatch(/Merchant Padaria São João .* Acquirer Adquirente Exemplo .* Due day 21 Mar 2022/);
  await shown('dialog').toContain('Received, in all: R$0.00 Add a payment Choose what happened.');
  await shown('dialog .bad').toBe('');
  await paidInFull();
  await shown('.preview').toMatch(
    /Payment added: R\$100.00 on 21 Mar 2022.* Closes 1 discrepancy: Missed, R\$100.00 UR u1/,
  );
  await amounts.fill('1.500');
  await shown('dialog').toContain('Give each payment an amount');
  await amounts.fill('R$ 75,50');
  await days.fill('2022-03-22');
  await shown('.preview').toContain('Received, in all +R$75.50 Owed, in all -R$100.00');
  await shown('.preview').toContain('March 2022 Received: +R$75.50 Short: +R$24.50');
  expect(await held()).toEqual([null]);
  await report();
  await open(`journal?contract=${contract}`);
  await shown().toContain('22 Mar 2022 Received R$75.50 Short R$24.50');

  await open(path);
  await shown().toMatch(/Due date 19 Mar 2022 Due day 21 Mar 2022 .* Payments R\$75.50 on 22 Mar 2022 \(reported\)/);
  await shown('.history > li:first-child').toMatch(/Reported by user.local .* “on the bank statement”/);
  await button('Void').first().click();
  await shown('.preview').toContain('Received, in all -R$75.50 Owed, in all +R$100.00');
  await shown('.preview').toContain('Opens 1 discrepancy: Missed, R$100.00 UR u1');
  await confirm('another UR');
  await shown('[role=status]').toContain('Voided.');
  await shown('.history > li:first-child').toMatch(/Voided by user.local .* from R\$75.50 to R\$0.00/);
  await shown('.history > li:nth-child(2)').toMatch(/Reported by .* Was voided, and counts no more/);
});

describe('a UR that was settled short', () => {
  const SHORT = ['2022-03-23', 'Liquidada', 99];

  test('gets the whole amount, on the day of its payment', async () => {
    const { path, held } = await listed(SHORT);
    const { shown, button, report } = await reporting(path);
    await shown('.payments').toMatch(/Day \(day guessed\) .* Received, in all: R\$99.00/);
    await button('The whole amount').click();
    await shown('.preview').toContain('March 2022 Received: +R$1.00 Short: -R$1.00');
    await report();
    expect(await held()).toEqual(['SETTLED', '2022-03-23 10000 REPORT']);
  });

  test('keeps its payment if that is left alone, and the history still tells of the report and its void', async () => {
    const { path, held } = await listed(SHORT);
    const { shown, button, confirm, report } = await reporting(path);
    await shown('dialog').toContain('No status, figure or day would change.');
    await report('it is right');
    expect(await held()).toEqual(['SETTLED', '2022-03-23 9900 GUESS']);
    await shown('.history > li:first-child').toMatch(/Reported by .* “it is right”/);
    await button('Void').first().click();
    await confirm('it was not checked');
    await shown('.history > li:first-child').toMatch(/Voided by .* “it was not checked”/);
  });
});

test('payments are split, moved and removed, with a warning for a month that is kept', async () => {
  const { path, held } = await listed(['2022-03-21', 'Liquidada parcialmente', 10], ['2022-04-04', 'Liquidada', 100]);
  await closeMonth(local.api, '2022-04', 'en', {});
  const { shown, button, days, amounts, report } = await reporting(path);
  await button('Remove').first().click();
  await amounts.fill('60');
  await button('Add a payment').click();
  await days.last().fill('2022-03-25');
  await button('The whole amount').click();
  await shown('.preview').toMatch(/March 2022 Received: \+R\$30.00.* April 2022 Received: -R\$30.00/);
  await shown('dialog').toContain('This changes a month whose close has been kept: April 2022.');
  await report();
  expect(await held()).toEqual(['SETTLED', '2022-03-25 4000 REPORT', '2022-04-04 6000 REPORT']);
  await shown('.history > li:first-child').toMatch(
    /Payment changed: from .*R\$10.00 on 21 Mar 2022.* to R\$40.00 on 25 Mar/,
  );
});

test('a part payment is moved with none added, is made up by the merchant, and each is reversed on a day that is given', async () => {
  const { path, held } = await listed(['2022-03-21', 'Liquidada parcialmente', 10]);
  const { shown, button, field, status, days, amounts, report, paidInFull } = await reporting(path);
  async function reportAndReopen(...expected) {
    await report();
    await expect.poll(held).toEqual(expected);
    const note = expected.at(-1).endsWith('MERCHANT') ? 'paid by the merchant' : 'reported';
    await shown('main .fields').toContain(`${expected.at(-1).slice(8, 10)} Mar 2022 (${note}`);
    await button('Report').click();
  }
  expect(await status.inputValue()).toBe('PARTIALLY_SETTLED');
  await days.pressSequentially('032222');
  await shown('.payments').toContain('Incomplete, so not used');
  await days.blur();
  await shown('.preview').toContain('to R$10.00 on 22 Mar 2022');
  await reportAndReopen('PARTIALLY_SETTLED', '2022-03-22 1000 REPORT');

  await paidInFull('2022-03-24');
  await amounts.last().fill('600');
  await shown('dialog').toContain('These payments come to R$510.00 more than the UR’s amount.');
  await amounts.last().fill('90');
  await field('Paid by the merchant').last().check();
  await reportAndReopen('SETTLED', '2022-03-22 1000 REPORT', '2022-03-24 9000 MERCHANT');
  await days.last().fill('2022-03-25');
  await reportAndReopen('SETTLED', '2022-03-22 1000 REPORT', '2022-03-25 9000 MERCHANT');
  for (const [isTicked, payer] of [
    [false, 'REPORT'],
    [true, 'MERCHANT'],
  ]) {
    await field('Paid by the merchant').last().setChecked(isTicked);
    await reportAndReopen('SETTLED', '2022-03-22 1000 REPORT', `2022-03-25 9000 ${payer}`);
  }

  await status.selectOption('Unsettled');
  await button('Reverse it all').click();
  await shown('dialog').toContain('Give each day in full');
  for (const index of [2, 3]) await days.nth(index).fill('2022-03-28');
  await report();
  await expect
    .poll(async () => (await held()).slice(2))
    .toEqual(['2022-03-25 9000 MERCHANT', '2022-03-28 -1000 REPORT', '2022-03-28 -9000 MERCHANT']);
});

test('a cancellation or a write-off keeps its own day beside a payment, and the history and the trail give it', async () => {
  const { path } = await listed();
  const { page, shown, button, status, field, days, amounts, report } = await reporting(path);
  await status.selectOption('Cancelled');
  expect(await field('On').inputValue()).toBe('');
  await field('On').fill('2022-05-02');
  await shown('.preview').toContain('May 2022 Released: +R$100.00');
  await button('Add a payment').click();
  await days.fill('2022-03-22');
  await amounts.fill('30');
  await field('Write off what it lacks, as a loss').check();
  await shown('.preview').toMatch(/Written off.* March 2022 Received: \+R\$30.00 May 2022 Released: \+R\$70.00/);
  await report();
  await shown('.history > li:first-child').toContain('Reported for 2 May 2022 by user/local');
  await page.getByRole('link', { name: 'Open', exact: true }).click();
  await shown('tbody').toContain('Reported for 2 May 2022 UR u1 user/local');
});

test('a refusal gives its cause in Portuguese', async () => {
  const { path } = await listed();
  const { shown, button, dialog, status, days, amounts, paidInFull } = await reporting(path, { locale: 'pt-BR' });
  await paidInFull('2021-03-21');
  await shown('dialog .bad').toMatch(/^UR u1: 21\/03\/2021 é anterior à entrada na carteira .* Confira o ano\.$/);
  await days.fill('2022-03-21');
  await amounts.fill('-5');
  await shown('dialog .bad').toContain('o estorno de 21/03/2022 é maior do que o valor pago');
  await amounts.fill('5');
  await status.selectOption('Não liquidada');
  await shown('dialog .bad').toContain('com este status não há valor recebido');
  await status.selectOption('Liquidada');
  await button('Remover').click();
  await shown('dialog .bad').toContain('este status exige um valor recebido');
  expect(await button('Informar', dialog).isDisabled()).toBe(true);
});

describe('an old dialog does not move other money than it showed', () => {
  test('if its UR changes before it is confirmed', async () => {
    const { contract, list, held } = await listed();
    const { shown, confirm, paidInFull } = await reporting(`discrepancies?contract=${contract}`);
    await paidInFull();
    await shown('.preview').toContain('+R$100.00');
    await local.deliver(list(80));
    await confirm('paid in full');
    await shown('dialog').toMatch(/A notification changed it on .* Nothing was done/);
    expect(await held()).toEqual([null]);
  });

  test('nor if it changes while the report is on its way', async () => {
    const { path, list, held } = await listed();
    const prepare = (page) => page.route('**/report', (route) => local.deliver(list(80)).then(() => route.continue()));
    const { shown, confirm, paidInFull } = await reporting(path, { prepare });
    await paidInFull();
    await confirm('paid in full');
    await shown('[role=status]').toMatch(/^Not done, .* A notification changed it on/);
    expect(await held()).toEqual([null]);
  });
});

describe("from a past day's book", () => {
  test("a contract and its UR have that day's figures, say so, and lead to today's", async () => {
    const { contract, path } = await listed(['2022-03-21', 'Liquidada parcialmente', 10], ['2022-04-04', 'Liquidada']);
    const { page, shown, button } = await visit(`${path}?today=2022-03-31`);
    const THEN = 'This is the book at the end of 31 Mar 2022';
    await shown('main > .loaded > .notice').toContain(THEN);
    await shown('.fields').toMatch(/Partially settled Standing Overdue Amount R\$100.00 Received R\$10.00/);
    await shown('.fields').not.toContain('4 Apr');
    expect(await button('Report').count()).toBe(0);
    expect(await page.getByRole('link', { name: 'Entries' }).getAttribute('href')).toContain('to=2022-03-31');

    await page.getByRole('link', { name: contract }).click();
    await shown().toMatch(new RegExp(`${THEN}.* Received R\\$10.00 .* Overdue R\\$90.00`));
    await page.locator('.history').getByRole('link', { name: 'UR u1' }).first().click();
    await shown().toMatch(new RegExp(`^UR u1 .*${THEN}`));
    await page.getByRole('link', { name: 'See it as it is now' }).click();
    await shown('.fields').toContain('Amount R$100.00 Received R$100.00');
  });

  test('a UR that came later says so', async () => {
    const { shown } = await visit(`${(await listed()).path}?today=2022-01-31`);
    await shown().toContain('It was not yet in the book on that day');
  });
});
