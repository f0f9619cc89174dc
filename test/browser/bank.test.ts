import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { closeMonth } from '../../client/close.ts';
import { positionAt } from '../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { startIssuer } from '../support/issuer.ts';
import { sheetsIn, useConsole } from './visit.ts';

// Each test has a month and an acquirer of its own, so that no break has another test's URs to propose.

const issuer = await startIssuer();
afterAll(issuer.stop);
const { local, visit: visitAsAnyone, importOn } = await useConsole({ console: issuer.console });

function visit(place, { role = 'operator', ...options } = {}) {
  issuer.signInAs({ email: `${role}@example.com`, groups: [role] });
  return visitAsAnyone(place, options);
}

const CNPJS = {
  CIELO: '01027058000191',
  REDE: '01425787000104',
  STONE: '16501555000157',
  GETNET: '10440482000154',
  SIPAG: '02038232000164',
  SAFRAPAY: '58160789000128',
};

/** A contract named after its month. Each UR is `[id, day of the month, reais, whether VeFlow settled it that day]`. */
async function bookOf(month, acquirer, ...urs) {
  const credenciadora = { cnpj: CNPJS[acquirer], nome: acquirer };
  const blocks = urs.map(([id, day, valorGarantido]) =>
    ur(id, { dataLiquidacao: `${month}-${day}`, valorGarantido, credenciadora }),
  );
  const cedente = { cnpj: '11222333000181', nome: 'Padaria <i>São João' };
  await importOn(`${month}-01`, contractUpdated(month, LIFE[2], blocks, { cedente }));
  for (const [guid, day, , isSettled] of urs)
    if (isSettled) await importOn(`${month}-${day}`, ursReconciled(month, [{ guid, status: 'Liquidada' }]));
}

/** Each line is `day;description;amount`. */
const statementOf = (month, ...lines) =>
  Buffer.from(['Data;Histórico;Valor', ...lines.map((line) => `${month}-${line}`), ''].join('\n'));

const upload = (month, ...lines) =>
  local.api.post('/statements', {
    account: 'main',
    from: `${month}-01`,
    to: `${month}-20`,
    body: statementOf(month, ...lines),
  });

async function stateOf(month, urId) {
  const { status, payments } = await positionAt(local.api, { collection: 'contracts', id: month, urId });
  return [status, ...payments.map(({ day, cents }) => `${day.slice(8)}: ${cents}`)];
}

test('files are read before they are stored, a refusal says why, and a statement can be taken back', async () => {
  const { page, shown, button, field, confirm, download } = await visit('bank');
  const csv = (name, number) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(`Conta:;${number}\n${statementOf('2025-10', '06;PIX;1,00')}`),
  });
  const drop = page.getByLabel('Drop the bank’s statements');
  const pdf = { name: 'extrato.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.7\n') };
  const ofx = { name: 'extrato.ofx', mimeType: 'text/plain', buffer: readFileSync('examples/statements/extrato.ofx') };
  await drop.setInputFiles([pdf, ofx, csv('other.csv', '999-9')]);
  await shown().toMatch(/extrato.pdf This file cannot be taken. This is a PDF.* extrato.ofx Format OFX Account main/);
  await shown().toContain('Covers 1 Oct 2025 to 31 Oct 2025 Lines 5 Credits R$16,535.31 Debits R$9.90 New lines 5');
  await field('To').fill('2025-10-10');
  await shown().toContain('Covers 1 Oct 2025 to 10 Oct 2025');
  expect(await local.api.all('/statements')).toEqual([]);
  await field('Account').pressSequentially('Main');
  await button('Upload').click({ delay: 50 });
  await shown('dialog').toMatch(/of different accounts.* left on the page: extrato.pdf, other.csv./);
  await confirm('October');
  await shown('.faults').toContain('It is not clear which account this is.');
  await shown('table').toContain('extrato.ofx · OFX main');
  await shown('h2.month').toBe('October 2025');
  await shown().toContain('Tied: 1 ≠ Break: 1 ≈ Explained: 0 ? Unchecked: 1');
  expect(readFileSync(await download('Download the file'))).toEqual(ofx.buffer);

  await drop.setInputFiles(ofx);
  await shown().toContain('This file has been uploaded before.');
  expect(await button('Upload').count()).toBe(0);
  await drop.setInputFiles(csv('other.csv', '999-9'));
  await shown('.faults').toContain('It is not clear which account this is.');
  await field('Account').fill('itaú/2');
  await shown().toContain('An account’s name has up to 40');
  await button('Cancel').click();

  await shown('nav [aria-current]').toBe('Bank 2');
  await button('Void').click();
  await confirm('another fund’s');
  await shown().toMatch(/No day is checked yet.* Voided by operator@example.com .* “another fund’s”/);
  await shown('nav [aria-current]').toBe('Bank');
});

test('a break shows both sides, and the proposal that is chosen is sent with the revision that was shown', async () => {
  const month = '2021-03';
  await bookOf(month, 'CIELO', ['paid', '10', 70, true], ['a', '09', 100], ['b', '10', 100]);
  await upload(month, '10;CIELO <b>VISA;170,00');
  const { page, shown, button, dialog, confirm } = await visit(`bank?month=${month}`);
  await page.getByRole('link', { name: '10 Mar 2021: Break, +R$100.00' }).click();
  await shown('.halves').toMatch(/CIELO <b>VISA .* R\$170.00 .* paid Padaria <i>São João .* R\$70.00 day guessed/);
  await shown('.proposal .apart').toMatch(/^Settle 1 UR .* of Padaria <i>São João due on .* Or: Settle 1 UR/);

  const chosen = button('Confirm', page.locator('.proposal', { hasText: 'due on 10 Mar' }));
  await chosen.click();
  await shown('.preview').toContain('March 2021 Received: +R$100.00');
  await shown('dialog').toContain('Bank, 10 Mar 2021: CIELO <b>VISA, R$170.00');
  await local.deliver(ursReconciled(month, [{ guid: 'b', status: 'Não liquidada' }]));
  await confirm('');
  await shown('dialog').toContain('These URs have changed since they were shown');
  expect(await stateOf(month, 'b')).toEqual(['UNSETTLED']);

  const reread = page.waitForResponse('**/bank/breaks/*').then((answer) => answer.finished());
  await button('Cancel', dialog).click();

  await reread;
  await chosen.click();
  // The answers are lost, and the same request is sent again.
  await page.route('**/reports', (route) => route.fetch().then(() => route.abort()), { times: 3 });
  await confirm('');
  await shown('dialog').toContain('The server does not answer');
  await expect.poll(() => stateOf(month, 'b')).toEqual(['SETTLED', '10: 10000']);
  await confirm('');
  await shown('[role=status] .good').toContain('Reported.');
  await shown().toContain('State Tied');
  expect(await stateOf(month, 'a')).toEqual([null]);
});

test('URs are ticked, and parts typed, against a running difference, where the bank has more or less', async () => {
  const month = '2021-06';
  await bookOf(
    month,
    'REDE',
    ['a', '07', 100],
    ['b', '08', 250],
    ['c', '08', 33],
    ['d', '16', 40, true],
    ['e', '16', 60, true],
    ['f', '25', 50],
    ['g', '25', 50],
  );
  await upload(month, '08;REDE;175,50', '16;REDE;57,50', '18;PIX RECEBIDO 11.222.333/0001-81;100,00');
  const { page, shown, button, field, confirm, open } = await visit(`bank/${month}-08`);
  const breakIds = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/reports') && breakIds.push(...request.postDataJSON().breakIds),
  );
  await field('UR a').check();
  await shown('.running dl').toBe('Ticked R$100.00 Difference left +R$75.50');
  await field('Paid (R$), UR b').fill('1.500');
  await shown().toContain('Give an amount such as');
  expect(await button('Report').isDisabled()).toBe(true);
  await field('Paid (R$), UR b').fill('R$ 75,50');
  await shown('.running dl').toBe('Ticked R$175.50 Difference left R$0.00');
  await button('Report').click();
  await confirm('');
  await shown().toContain('State Tied');

  await open(`bank/${month}-16`);
  await field('UR d').check();
  await field('Not paid (R$), UR e').fill('61');
  await shown().toContain('It is more than the book has.');
  await field('Not paid (R$), UR e').fill('2,50');
  await button('Report').click();
  await shown('.preview').toContain('Received, in all -R$42.50');
  await confirm('');
  await shown().toContain('State Tied');
  expect(await Promise.all([...'abcde'].map((urId) => stateOf(month, urId)))).toEqual([
    ['SETTLED', '08: 10000'],
    ['PARTIALLY_SETTLED', '08: 7550'],
    [null],
    ['UNSETTLED'],
    ['PARTIALLY_SETTLED', '16: 5750'],
  ]);

  // 100,00 for URs that lack 174,50, 50,00 and 50,00 is 63,5701, 18,2149 and 18,2149.
  await open(`bank/${month}-18`);
  await shown('h2').toBe('Merchant: Padaria <i>São João Break');
  for (const urId of 'bfg')
    await page
      .locator('tr', { has: page.locator(`[href*="${month}/urs/${urId}"]`) })
      .getByRole('checkbox')
      .check();
  await shown('.tick:has(:checked)').toBe('R$18.22 R$18.21 R$63.57');
  await button('Record the buy-back').click();
  await shown('dialog').toContain('Lacks R$274.50 Price R$100.00 Left short for good R$174.50');
  await confirm('');
  await shown().toContain('State Tied');
  expect(await Promise.all([...'bfg'].map((urId) => stateOf(month, urId)))).toEqual([
    ['SETTLED', '08: 7550', '18: 6357'],
    ['SETTLED', '18: 1822'],
    ['SETTLED', '18: 1821'],
  ]);
  expect(breakIds).toEqual([
    `${month}-08.${CNPJS.REDE}.17550`,
    `${month}-16.${CNPJS.REDE}.-4250`,
    `${month}-18.merchant-11222333.10000`,
  ]);
});

test('a day whose payment came a day later leads to the proposal that moves it', async () => {
  const month = '2020-06';
  await bookOf(month, 'SAFRAPAY', ['a', '08', 100, true]);
  await upload(month, '09;SAFRAPAY;100,00');
  const { page, shown, button, confirm } = await visit(`bank/${month}-08`);
  await page.getByRole('link', { name: 'proposal would move payments from here to 9 Jun 2020' }).click();
  await button('Confirm').click();
  await confirm('');
  await shown().toContain('State Tied');
  expect(await stateOf(month, 'a')).toEqual(['SETTLED', '09: 10000']);
});

test('a ticked UR that a colleague has paid on another day is not paid twice', async () => {
  const month = '2021-09';
  await bookOf(month, 'STONE', ['a', '08', 100]);
  await upload(month, '08;STONE;30,00');
  const { shown, button, field } = await visit(`bank/${month}-08`);
  await field('Paid (R$), UR a').fill('30');
  const report = { status: 'PARTIALLY_SETTLED', receivedCents: 3000, on: `${month}-27`, reason: 'by phone' };
  await local.ended(
    (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: month, urId: 'a', body: report })).webhookId,
  );
  await button('Report').click();
  await shown('dialog').toContain('These URs have changed since they were shown, or cannot have that payment: a.');
  await local.api.post('/bank/breaks/{id}/explain', {
    id: `${month}-08.${CNPJS.STONE}.3000`,
    body: { reason: 'to leave no break open' },
  });
});

test('lines are assigned and a break is explained, each is taken back, and the lists are downloaded', async () => {
  const month = '2022-03';
  await bookOf(month, 'GETNET', ['a', '08', 100, true]);
  await upload(month, '08;TED 123;99,00', '09;APORTE 1;5,00', '10;Aporte 2;6,00', '11;PIX JOAO;7,00');
  const { page, shown, button, dialog, section, confirm, open } = await visit(`bank?month=${month}`);
  const dryRuns = Promise.withResolvers();
  await page.route('**/bank/assignments?dryRun*', (route) => dryRuns.promise.then(() => route.continue()));
  await button('Assign', page.getByRole('row', { name: 'APORTE 1 2 R$11.00' })).click();
  expect(await button('Assign', dialog).isDisabled()).toBe(true);
  dryRuns.resolve();
  await shown('dialog').toMatch(/Lines 2 Credits R\$11.00 .* APORTE 1 Unknown .* Aporte 2 Unknown/);
  expect(await dialog.getByLabel('Whose they are').inputValue()).toBe('');
  await dialog.getByLabel('Whose they are').selectOption('ASIDE');
  await page.route('**/bank/assignments', (route) => route.fetch().then(() => route.abort()), { times: 3 });
  await confirm('own money');
  await shown('dialog').toContain('The server does not answer');
  await confirm('own money');
  await shown().toContain('Tied: 2');
  await button('Assign', page.getByRole('row', { name: 'PIX JOAO' })).click();
  await dialog.getByLabel('Whose they are').selectOption('MERCHANT 11222333');
  await confirm('the owner');
  await shown().toMatch(/Merchant: Padaria .* Is it a buy-back/);
  await open(`bank/${month}-09`);
  await shown().toMatch(/State Tied .* Set aside · main · Not counted/);

  await open(`bank/${month}-08`);
  await shown('h2').toBe('Cards: GETNET Break Unknown Break');
  await button('Assign').click();
  await dialog.getByLabel('Whose they are').selectOption(`CARD ${CNPJS.GETNET}`);
  await confirm('they said so');
  await shown('h2').toBe('Cards: GETNET Break');
  await button('Explain').click();
  await confirm('a fee');
  await shown().toMatch(/State Explained .* a fee operator@example.com/);

  await open(`bank?month=${month}`);
  await shown().toContain('Tied: 2 ≠ Break: 1 ≈ Explained: 1');
  const rowsOf = async (name, within) => {
    const [file] = await Promise.all([page.waitForEvent('download'), button(name, within).click()]);
    return (await sheetsIn(await file.path()))[0].slice(1);
  };
  expect((await rowsOf('Download the days')).map((row) => row.at(-1))).toEqual(['Explained', 'Tied', 'Tied', 'Break']);
  expect((await rowsOf('Download the lines')).map((row) => `${row[2]} ${row[7]}`)).toEqual([
    '99 Cards',
    '5 Set aside',
    '6 Set aside',
    '7 Merchant',
  ]);
  expect(await rowsOf('Download xlsx', section('Breaks'))).toContainEqual(
    expect.arrayContaining([99, 100, -1, 'a fee']),
  );
  expect((await rowsOf('Download xlsx', section('Assignments'))).map((row) => row[2])).toEqual([
    'APORTE',
    'PIX JOAO',
    null,
  ]);
  expect((await rowsOf('Download xlsx', section('Statements'))).at(-1)).toContain(117);

  await button('Void', page.getByRole('row', { name: 'APORTE' })).click();
  await confirm('not so');
  await shown().toContain('Tied: 0 ≠ Break: 3 ≈ Explained: 1');
  await open(`bank/${month}-08`);
  await button('Reopen').click();
  await confirm('no fee was agreed');
  await shown().toContain('State Break');
});

test('the menu counts a break of years ago, reads that seldom, and says so if it cannot', async () => {
  await upload('2019-05', '08;DOC 1;1,00');
  const open = async () =>
    (await local.api.list('/bank/breaks')).items.filter(({ explanation }) => !explanation).length;
  const reads = [];
  async function prepare(page) {
    await page.clock.install();
    page.on('request', (request) => request.url().includes('/bank/breaks') && reads.push(request));
  }
  const { page, shown } = await visit('failures', { prepare });
  await shown('nav [href="#/bank"]').toBe(`Bank ${await open()}`);
  await page.clock.fastForward('10:00');
  await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
  await page.getByRole('link', { name: 'Contracts' }).click();
  await shown('h1').toBe('Contracts');
  expect(reads).toHaveLength(1);

  // A page that sees a colleague's statement has it count again.
  await upload('2019-04', '08;DOC 2;1,00');
  await page.goto(page.url().replace('contracts', 'bank?month=2019-04'));
  await shown('nav [href="#/bank"]').toBe(`Bank ${await open()}`);
  await shown().toContain('Open breaks in other months: May 2019 (1)');

  await page.route('**/bank/breaks?*', (route) => route.fulfill({ status: 422, json: {} }));
  await page.reload();
  await shown('nav [href="#/bank"]').toBe('Bank ?');
});

test('a viewer sees it all and can only download, on a phone whose menu takes one line', async () => {
  const month = '2023-03';
  await bookOf(month, 'SIPAG', ['a', '08', 100], ['b', '09', 1_234_567.89]);
  await upload(month, '08;SIPAG;100,00');
  await closeMonth(local.api, month, 'pt', {});
  const viewport = { width: 360, height: 740 };
  const { page, shown, open, download } = await visit('book', { role: 'viewer', viewport });
  await shown('.top').toMatch(/^veflow-webhooks Menu \d+$/);
  expect((await page.locator('.top').boundingBox()).height).toBeLessThan(60);
  await page.getByRole('button', { name: 'Menu' }).click();
  await shown('.top').toContain('Viewer');
  await page.getByRole('link', { name: /^Bank/ }).click();
  await shown('.top').toMatch(/^veflow-webhooks Menu \d+$/);

  for (const [place, text] of [
    ['bank', 'Settle 1 UR'],
    [`bank/${month}-08`, 'The URs that it may have paid'],
    ['opening', 'You are not allowed'],
    ['closes', 'None'],
    [`months/${month}`, 'Nothing in this month has changed'],
  ]) {
    await open(place);
    await shown().toContain(text);
    const controls = await page.locator('main :is(button, input)').allInnerTexts();
    expect(
      controls.filter((name) => !/^(Download (?!the file)|Show all)/.test(name)),
      place,
    ).toEqual([]);
    for (const size of ['175%', '']) {
      await page.evaluate((fontSize) => document.documentElement.style.setProperty('font-size', fontSize), size);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), `${place} ${size}`).toBe(360);
    }
  }
  expect((await sheetsIn(await download('Download a draft'))).flat(2)).toContain(1_234_567.89);
});
