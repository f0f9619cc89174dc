import { beforeAll, describe, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { sheetsIn, useConsole } from './visit.ts';

const { local, visit, importOn } = await useConsole();

const FUTURE = '2090-03-15';
const due = (guid, dataLiquidacao, valorGarantido) => ur(guid, { dataLiquidacao, valorGarantido });
const cnpjOf = (number) => `${number}111222000133`;
const sign = (contract, number, nome, urs) =>
  importOn('2021-01-04', contractUpdated(contract, LIFE[1], urs, { cedente: { cnpj: cnpjOf(number), nome } }));

// R$ 1,000 is owed. The two merchants that owe most have nothing overdue, and eight small ones have.
beforeAll(async () => {
  await sign('market', 10, 'Supermercado 24', [due('m', FUTURE, 450)]);
  await sign('Pedido 15', 11, 'Pedido Certo', [due('order: 15', FUTURE, 260)]);
  await sign('15', 12, 'Certo', [due('15', FUTURE, 10)]);
  await sign('old-name', 13, 'Armazém Antigo', [due('a', FUTURE, 60)]);
  await sign('new-name', 13, 'Casa Nova', [due('b', FUTURE, 60)]);
  await sign('other', 14, 'Casa Nova Era', [due('e', FUTURE, 40)]);
  for (let number = 20; number < 27; number++)
    await sign(`s${number}`, number, `Loja ${number}`, [due('s', '2021-01-15', 10)]);
  // The 30th is a Saturday, and so is 6 February.
  const days = [
    ['friday', '2021-01-29', 5],
    ['saturday', '2021-01-30', 10],
    ['monday', '2021-02-01', 15],
    ['next', '2021-02-06', 20],
    ['paid', '2021-02-01', 900],
  ];
  await sign(
    'week',
    27,
    'Loja 27',
    days.map((one) => due(...one)),
  );
  await importOn('2021-02-01', ursReconciled('week', [{ guid: 'paid', status: 'Liquidada' }]));
});

describe('by merchant', () => {
  const inTable = (selector) => `section:has(h2:text-is("By merchant")) ${selector}`;

  test('starts with who owes most, gives the shares, and asks only for what is owed', async () => {
    const asked = [];
    const prepare = (page) => page.on('request', (request) => asked.push(request.url()));
    const { shown, section, urIds } = await visit('book', { prepare });
    await shown(inTable('td[data-heading=Share]')).toBe('45.0% 26.0% 12.0% 5.0% 4.0% 1.0% 1.0% 1.0%');
    await shown(inTable('tbody')).toMatch(
      /^Supermercado 24 10.111.222.0001-33 R.450.00 45.0% R.450.00 R.0.00 1 Pedido/,
    );
    expect(asked.filter((url) => /groupBy=(?!month)/.test(url) && !url.includes('countsIn=owedCents'))).toEqual([]);

    await section('By merchant').getByRole('row', { name: 'Loja 27' }).locator('.urs').click();
    await urIds().toEqual(['friday', 'saturday', 'monday', 'next']);
  });

  test('offers companies, whose figures lead to their URs', async () => {
    const { section, urIds } = await visit('book');
    await section('By merchant').getByRole('link', { name: 'By company' }).click();
    await section('By company').getByRole('link', { name: 'Loja 27 27.111.222' }).click();
    await urIds().toEqual(['friday', 'saturday', 'monday', 'next']);
  });

  test('is sorted, stays opened out after Back, and is downloaded whole in that order', async () => {
    const { page, shown, section, button, field } = await visit('book');
    const table = section('By merchant');
    await button('Show all 13', table).click();
    await table.locator('th').getByText('Merchant').click();
    await shown(inTable('tbody')).toMatch(/^Armazém Antigo .* Casa Nova Era .* Supermercado 24 /);
    await field('Show').selectOption('Also what was paid');
    await table.locator('th').getByText('Received').click();
    await shown(inTable('tbody')).toMatch(/^Loja 27 \S+ R.50.00 5.0% R.900.00 R.0.00 R.50.00 R.0.00 5 Supermercado/);
    await table.getByRole('link', { name: 'R$900.00' }).click();
    await shown('td[data-heading=UR]').toBe('paid');
    await page.goBack();
    await button('Show fewer', table).click();

    const [file] = await Promise.all([page.waitForEvent('download'), button('Download xlsx', table).click()]);
    const [[headings, ...rows]] = await sheetsIn(await file.path());
    expect(headings.slice(0, 5)).toEqual(['Merchant', "Merchant's name", 'Owed (R$)', 'Share', 'Received (R$)']);
    expect(rows).toHaveLength(13);
    expect(rows.slice(0, 2)).toEqual([
      [cnpjOf(27), 'Loja 27', 50, 0.05, 900, 0, 50, 0, 5],
      [cnpjOf(10), 'Supermercado 24', 450, 0.45, 0, 450, 0, 0, 1],
    ]);
  });
});

describe('a UR that is dated on a Saturday', () => {
  test('is in the week of the Monday', async () => {
    const prepare = (page) => page.clock.setFixedTime('2021-02-03T15:00:00Z');
    const { page, shown, urIds, download, field } = await visit('urs?countsIn=owedCents', { prepare });
    await page.getByRole('link', { name: 'This week' }).click();
    await urIds().toEqual(['saturday', 'monday']);
    await shown('tbody').toMatch(/^1 Feb 2021 dated 30 Jan /);
    await shown('.totals .overdueCents strong').toBe('R$25.00');
    const [[, ...rows]] = await sheetsIn(await download('Download xlsx'));
    expect(rows.map(([, id]) => id)).toEqual(['saturday', 'monday']);
    await page.getByRole('link', { name: '1 Feb 2021 Overdue R$25.00' }).waitFor();
    await field('Due from').fill('2021-02-06');
    await shown().toMatch(/6 Feb 2021 is not a banking day. URs of that date are due on 8 Feb 2021.*Nothing matches/);
    await page.getByRole('link', { name: 'See which' }).click();
    await urIds().toEqual(['next']);
  });

  test("is in the bar of the Monday, or of the Monday's month", async () => {
    for (const [place, name, ids] of [
      ['book', 'Feb 2021 Overdue R$45.00', ['saturday', 'monday', 'next']],
      ['contracts/week', '1 Feb 2021 Received R$900.00 Overdue R$25.00', ['saturday', 'monday', 'paid']],
    ]) {
      const { page, urIds } = await visit(place);
      await page.getByRole('link', { name, exact: true }).click();
      await urIds().toEqual(ids);
    }
  });
});

test('a figure of a narrowed list leads to no UR that the list left out', async () => {
  const { page, urIds, shown } = await visit('contracts/week?countsIn=owedCents');
  await shown('.totals .urs strong').toBe('4');
  expect(await page.locator('.totals .urs').getAttribute('href')).toContain('countsIn=owedCents');
  await page.locator('.totals .overdueCents').click();
  await urIds().toEqual(['friday', 'saturday', 'monday', 'next']);
});

test('a filter finds a name or an id that looks like something else, and any name of a CNPJ', async () => {
  const { page, field, urIds, shown } = await visit('urs');
  for (const [label, text, ids] of [
    ['Merchant', 'Supermercado 24', ['m']],
    ['Merchant', 'Pedido Certo', ['order: 15']],
    ['Merchant', 'casa nova', ['b', 'a']],
    ['Merchant', `"cnpj": "${cnpjOf(14)}",`, ['e']],
    ['Contract', 'Pedido 15', ['order: 15']],
    ['Contract', 'Contrato 15', ['15']],
    ['UR id', 'order: 15', ['order: 15']],
    ['UR id', 'UR 15', ['15']],
  ]) {
    await field(label).fill(text);
    await page.keyboard.press('Enter');
    await urIds().toEqual(ids);
    await page.goBack();
    await shown('.totals .urs strong').toBe('18');
  }
  await page.locator('th').getByText('Merchant').click();
  await shown('td[data-heading=Merchant]').toMatch(
    /^Armazém Antigo .* Casa Nova .* Certo .* Loja 20 .* Supermercado 24 \S+$/,
  );
});

test('contracts are found by merchant', async () => {
  await sign('no-urs', 15, 'Quitanda', undefined);
  await sign('branch', 16, 'Supermercado 24', undefined);
  const { page, field, shown } = await visit('contracts');
  const type = (text) =>
    field('Merchant')
      .fill(text)
      .then(() => page.keyboard.press('Enter'));
  await type('armazem');
  await shown('td.title').toBe('new-name old-name');
  await type('quitanda');
  await shown('td.title').toBe('no-urs');
  await type('Supermercado 24');
  await shown().toContain('2 names match');
});

test("from a past day's book, a contract and a UR open on that day", async () => {
  const { page, shown, section } = await visit('book?today=2021-01-29');
  await section('By contract').getByRole('link', { name: 'week' }).click();
  await shown('h1').toBe('Contract week');
  await shown('.totals strong').toBe('R$0.00 R$950.00 R$0.00 R$0.00 5');
  await page.locator('td[data-heading=UR]').getByText('paid').click();
  expect(new URL(page.url()).hash).toBe('#/contracts/week/urs/paid?today=2021-01-29');
});

test('a day on which more was taken back than paid is drawn downward', async () => {
  await sign('back', 30, 'Loja 30', [due('u', '2021-03-10', 80)]);
  const payments = [
    { day: '2021-03-10', cents: 8000 },
    { day: '2021-03-12', cents: -4000 },
  ];
  const report = { status: 'PARTIALLY_SETTLED', payments, reason: 'half came back' };
  await local.ended(
    (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: 'back', urId: 'u', body: report })).webhookId,
  );
  const { page } = await visit('months/2021-03');
  const [up, down] = await Promise.all(
    ['receivedCents', 'takenBack'].map((name) => page.locator(`.period .${name}`).boundingBox()),
  );
  expect(down.y).toBeCloseTo(up.y + up.height, 0);
  expect(down.height / up.height).toBeCloseTo(0.5, 1);
});
