import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { startIssuer } from '../support/issuer.ts';
import { CLI, start } from '../support/processes.ts';
import { agendaListed } from '../support/samples.ts';
import { sheetsIn, useConsole } from './visit.ts';

// Each visit is a viewer's, who signs in, unless it is through the link of the `console` command.
const issuer = await startIssuer();
issuer.signInAs({ groups: ['viewer'] });
const { local, visit, alter } = await useConsole({ console: issuer.console });
const command = start(process.execPath, [CLI, '--url', local.url, 'console']);
const [commandsLink] = await command.printed(/http:\S+#key=\w+/);
afterAll(() => Promise.all([issuer.stop(), command.kill()]));

const [PAST, FUTURE] = ['2020-03-16', '2090-03-15'];
const OTHER = { credenciadora: { cnpj: '01234567000189' }, arranjo: { sigla: 'MCC' } };
const due = (guid, dataLiquidacao, valorGarantido, fields) => ur(guid, { dataLiquidacao, valorGarantido, ...fields });

/** So that no periodic refresh can make up for one that is missing. */
const withoutRefresh = (page) => page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));

const rowsIn = async (path) => (await sheetsIn(path))[0];

beforeAll(async () => {
  const kept = [
    due('short', PAST, 100),
    due('part', PAST, 200, OTHER),
    due('unpaid', PAST, 400, OTHER),
    due('silent', '2020-04-15', 800),
    due('later', FUTURE, 0.1),
  ];
  await local.deliver(contractUpdated('c1', LIFE[1], [...kept, due('paid', PAST, 1600), due('gone', FUTURE, 7)]));
  await local.deliver(
    ursReconciled('c1', [
      { guid: 'paid', status: 'Liquidada' },
      { guid: 'short', status: 'Liquidada', valorLiquidado: 90 },
      { guid: 'part', status: 'Liquidada parcialmente', valorLiquidado: 50 },
      { guid: 'unpaid', status: 'Não liquidada' },
    ]),
  );
  await local.deliver(contractUpdated('c1', LIFE[2], kept));
  await local.deliver(contractUpdated('c2', LIFE[1], [due('=1+1', FUTURE, 0.2, OTHER)]));
});

describe('a book of two contracts', () => {
  const byCommand = (place, options) => visit(place, { link: commandsLink, ...options });

  test('the home page totals it without loading a UR or the xlsx library, and each figure leads to its URs', async () => {
    const asked = [];
    const prepare = (page) => page.on('request', (request) => asked.push(request.url()));
    const { page, shown, section, urIds } = await byCommand('', { prepare });
    await shown('.totals strong').toBe('R$1,740.00 R$0.30 R$1,350.00 R$10.00 7');
    await shown().toContain('01.234.567/0001-89 R$550.20 40.7% R$0.20 R$550.00 3');
    await shown().toContain('VCC R$800.10 59.3% R$0.10 R$800.00 2');
    await shown().toContain('c1 R$1,350.10 100.0% R$0.10 R$1,350.00 4');
    expect(asked.filter((url) => url.includes('/urs'))).toEqual([]);
    const scripts = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    for (const script of scripts.filter((name) => name.endsWith('.js')))
      expect(await (await fetch(script)).text()).not.toContain('spreadsheetml');

    const leftOf = async (locator) => (await locator.boundingBox()).x;
    const today = await leftOf(page.locator('.today'));
    expect(today).toBeGreaterThan(await leftOf(page.getByRole('link', { name: 'Apr 2020' }).locator('span')));
    expect(today).toBeLessThan(await leftOf(page.getByRole('link', { name: 'Mar 2090' }).locator('span')));

    for (const [figure, ids] of [
      [page.locator('.totals .overdueCents'), ['part', 'unpaid', 'silent']],
      [page.locator('.totals .shortCents'), ['short']],
      [section('By acquirer').getByRole('link', { name: 'R$550.00' }), ['part', 'unpaid']],
      [page.getByRole('link', { name: 'Apr 2020' }), ['silent']],
    ]) {
      await figure.click();
      await urIds().toEqual(ids);
      await page.goBack();
    }
  });

  test('a UR that was settled in part, or has since left the list, counts as received', async () => {
    const { page, shown, urIds } = await visit('contracts/c1');
    await shown('.totals').toContain('Received R$1,740.00');
    await page.locator('.totals .receivedCents').click();
    await urIds().toEqual(['paid', 'part', 'short']);
    await shown().toContain('Settled Left the list Settled R$1,600.00 R$1,600.00');
    await shown().toContain('Overdue Partially settled R$200.00 R$50.00');
  });

  test('filters combine, take a CNPJ as it is pasted, and total what they choose', async () => {
    const { page, shown, field, urIds } = await visit('urs');
    await field('Status').selectOption('Settled');
    await urIds().toEqual(['paid', 'short']);
    await field('Status').selectOption('Any');
    await field('Acquirer').fill(' 01.234.567/0001-89\u00a0');
    await page.keyboard.press('Enter');
    await urIds().toEqual(['part', 'unpaid', '=1+1']);
    await field('Due until').fill(PAST);
    await urIds().toEqual(['part', 'unpaid']);
    await shown('.totals strong').toBe('R$50.00 R$0.00 R$550.00 R$0.00 2');
    for (const order of ['ascending', 'descending']) {
      await page.locator('th').getByText('Amount').click();
      await shown(`th[aria-sort=${order}]`).toBe('Amount');
    }
    await urIds().toEqual(['unpaid', 'part']);
  });

  test('a filter that was typed, with no Enter, counts for the tap that follows at once', async () => {
    const { page, shown, field, button, urIds, open } = await visit('contracts/c1', { hasTouch: true });
    async function typeAndTap(target) {
      await open('contracts/c1');
      await shown('.totals .urs strong').toBe('6');
      await field('Acquirer').fill('01.234.567/0001-89');
      await target.tap();
    }
    await typeAndTap(page.locator('.totals .receivedCents'));
    await urIds().toEqual(['part']);
    await typeAndTap(page.getByRole('link', { name: 'Mar 2020' }));
    await urIds().toEqual(['part', 'unpaid']);
    const [file] = await Promise.all([page.waitForEvent('download'), typeAndTap(button('Download xlsx'))]);
    expect((await rowsIn(await file.path())).slice(1).map(([, id]) => id)).toEqual(['part', 'unpaid']);
  });

  test('a typed date is one step of Back, and none is dropped in silence', async () => {
    const { page, field, urIds, shown, button, download, open } = await visit('urs?contract=c1&standing=OVERDUE');
    await urIds().toEqual(['part', 'unpaid', 'silent']);
    await field('Due from').pressSequentially('04042020');
    await urIds().toEqual(['silent']);
    await page.goBack();
    await urIds().toEqual(['part', 'unpaid', 'silent']);
    expect([new URL(page.url()).hash, await field('Due from').inputValue()]).toEqual([
      '#/urs?contract=c1&standing=OVERDUE',
      '',
    ]);

    await page.locator('h1').click();
    await field('Due from').pressSequentially('040420');
    expect((await rowsIn(await download('Download xlsx'))).slice(1).map(([, id]) => id)).toEqual(['silent']);
    expect(await field('Due from').inputValue()).toBe('2020-04-04');
    await field('Due until').pressSequentially('0404');
    await button('Download xlsx').click();
    await shown('.control:focus-within').toBe('Due until Incomplete, so not used');
    await open('webhooks?from=0027-11-01');
    await shown().toContain('“0027-11-01”, which is not a date');
  });

  test('in Portuguese, so are the numbers, the dates and the spreadsheet', async () => {
    const { page, shown, open, button } = await byCommand('', { locale: 'pt-BR' });
    await shown('.totals').toMatch(/Recebido R\$ 1\.740,00 .* Vencido R\$ 1\.350,00/);
    expect(await page.locator('html').getAttribute('lang')).toBe('pt-BR');
    await open('urs?contract=c2&standing=UPCOMING');
    await shown().toContain('15/03/2090 A vencer');
    const [file] = await Promise.all([page.waitForEvent('download'), button('Baixar xlsx').click()]);
    const [rows, notes] = await sheetsIn(await file.path());
    expect(file.suggestedFilename()).toMatch(/^urs_Situacao-A-vencer_Contrato-c2_/);
    expect(notes.slice(-2).map((row) => row.slice(0, 2))).toEqual([
      ['Situação', 'A vencer'],
      ['Contrato', 'c2'],
    ]);
    expect(rows[0].slice(0, 4)).toEqual(['Contrato', 'UR', 'Vencimento', 'Situação']);
    expect(rows.slice(1)).toEqual([
      [
        'c2',
        '=1+1',
        new Date(FUTURE),
        'A vencer',
        null,
        0.2,
        0,
        '01234567000189',
        'MCC',
        false,
        0.2,
        0,
        0,
        1,
        0,
        null,
        null,
        null,
        new Date(FUTURE),
        0.2,
        null,
        2480.91,
      ],
    ]);
  });

  test('contracts are listed with their figures, and by status', async () => {
    const { shown, field } = await visit('contracts');
    await shown().toContain('c2 Awaiting settlement R$0.00 R$0.20');
    await field('Status').selectOption('Settling');
    await shown('tbody').toBe('c1 Settling R$1,740.00 R$0.10 R$1,350.00 R$10.00 6');
  });
});

describe('a filter that is typed and not entered', () => {
  const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };
  const idsIn = async (file) => (await rowsIn(await file.path())).slice(1).map(([, id]) => id);

  test('counts for Download on a phone, where the filters wait behind a button', async () => {
    const { page, field, button, urIds } = await visit('urs?contract=c1', PHONE);
    await urIds().toHaveLength(7);
    expect([await field('Contract').isVisible(), await field('Scheme').isVisible()]).toEqual([true, false]);
    await button('Show filters').tap();
    await field('Scheme').fill('master');
    const [file] = await Promise.all([page.waitForEvent('download'), button('Download xlsx').tap()]);
    expect(await idsIn(file)).toEqual(['part', 'unpaid']);
  });

  test('moves nothing under a slow click, or while its rows load', async () => {
    const { page, field, button, urIds } = await visit('contracts/c1', { viewport: { width: 360, height: 2400 } });
    await urIds().toHaveLength(7);
    await button('Show filters').click();
    await field('Scheme').fill('MCC');
    const held = Promise.withResolvers();
    await page.route('**/urs?*limit=25*', (route) => held.promise.then(() => route.continue()));
    const before = await button('Download xlsx').boundingBox();
    await button('Download xlsx').hover();
    await page.mouse.down();
    expect(page.url()).not.toContain('MCC');
    const [file] = await Promise.all([page.waitForEvent('download'), page.mouse.up()]);
    expect(await idsIn(file)).toEqual(['part', 'unpaid']);
    expect(await button('Download xlsx').boundingBox()).toEqual(before);
    held.resolve();
    await urIds().toEqual(['part', 'unpaid']);
    expect((await button('Download xlsx').boundingBox()).y).toBe(before.y);
  });

  test.each(['journal?contract=c1', 'urs?contract=c1'])('is not applied to %s by Back', async (place) => {
    const { page, field, open, shown, urIds } = await visit(place);
    await shown('tbody').toContain('silent');
    await open('urs?contract=c2');
    await urIds().toEqual(['=1+1']);
    await field('Scheme').pressSequentially('MCC');
    await page.goBack();
    await shown('tbody').toContain('silent');
    await page.locator('h1').click();
    expect([new URL(page.url()).hash, await field('Scheme').inputValue()]).toEqual([`#/${place}`, '']);
  });
});

test('totals warn of a notification that failed or is half applied, and of a UR that cannot be read', async () => {
  const applied = await local.deliver(contractUpdated('c3', LIFE[1], [due('a', FUTURE, 1), due('b', 'soon', 2)]));
  await local.deliver(contractUpdated('c3', 'Em disputa'));
  await alter(applied, 'status', 'RECEIVED');
  const { shown, open } = await visit('contracts/c3');
  await shown('.figures').toMatch(
    /1 VeFlow webhook that failed.*1 VeFlow webhook still waiting.*1 UR has a date or an amount/,
  );
  await open('contracts/c2');
  await shown('.figures').toMatch(/^Received/);
  await open('book');
  await shown('.figures').toContain('These figures lack 1 VeFlow webhook that failed.');
});

test('after a UR is settled, sorting and downloading each bring totals, rows and file to agree', async () => {
  const scheme = { arranjo: { sigla: 'ECC' } };
  await local.deliver(contractUpdated('c5', LIFE[1], [due('a', FUTURE, 10, scheme), due('b', FUTURE, 20, scheme)]));
  const settle = (guid) => local.deliver(ursReconciled('c5', [{ guid, status: 'Liquidada' }]));
  const { page, shown, download } = await visit('urs?scheme=ECC', { prepare: withoutRefresh });
  await shown('.totals').toContain('Upcoming R$30.00');

  await settle('a');
  await page.locator('th').getByText('Amount').click();
  await shown('td[data-heading=Received], .totals .receivedCents strong').toBe('R$10.00 R$10.00 R$0.00');

  await settle('b');
  const [headings, ...rows] = await rowsIn(await download('Download xlsx'));
  expect(rows.map((row) => row[headings.indexOf('Received (R$)')])).toEqual([10, 20]);
  await shown('td[data-heading=Received], .totals .receivedCents strong').toBe('R$30.00 R$10.00 R$20.00');
});

describe('a contract with 26 missed URs', () => {
  const ids = Array.from({ length: 26 }, (_, index) => `m${index + 10}`);
  beforeAll(() =>
    local.deliver(
      contractUpdated(
        'c6',
        LIFE[1],
        ids.map((id) => due(id, PAST, 1)),
      ),
    ),
  );
  const settle = (some) =>
    local.deliver(
      ursReconciled(
        'c6',
        some.map((guid) => ({ guid, status: 'Liquidada' })),
      ),
    );

  test('a UR and its discrepancy point to the notification that failed', async () => {
    const { webhookId } = await local.deliver(ursReconciled('c6', [{ guid: 'm10', status: 'Em disputa' }]));
    const { page, shown } = await visit('contracts/c6/urs/m10');
    await shown('p.error').toMatch(/^(A notification of .{15,25} about this contract failed.*?){2}$/);
    await page.getByRole('row').getByRole('link', { name: 'See the failure' }).click();
    await shown('h1').toContain(webhookId);
  });

  test('the last row of the last page leads back a page, and the count in the header follows the list', async () => {
    const open = async () => String((await local.api.list('/discrepancies')).items.length);
    const { page, shown } = await visit('discrepancies?contract=c6', { prepare: (page) => page.clock.install() });
    await page.getByRole('link', { name: 'Next' }).click();
    await shown('section footer').toContain('Rows 26 to 26 of 26');
    await shown('[aria-current=page] .badge').toBe(await open());
    await settle([await page.locator('tbody code').first().innerText()]);
    await page.clock.fastForward(10_000);
    await expect.poll(() => page.locator('tbody tr').count()).toBe(25);
    expect(await page.locator('[aria-current=page] .badge').innerText()).toBe(await open());
  });

  test('the row being read stays put when the discrepancies above it close', async () => {
    const { page, shown, section } = await visit('contracts/c6', { viewport: { width: 1280, height: 500 } });
    await shown().toMatch(/^(?!.*Loading).*Discrepancies.*History/);
    const row = page.locator('td[data-heading=UR]').getByText('m12');
    await row.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const { y } = await row.boundingBox();
    await settle(ids);
    await section('Discrepancies').waitFor({ state: 'detached' });
    await shown('.totals').toContain('Received R$26.00');
    expect(Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2);
  });
});

describe('an agenda of 1,200 URs', () => {
  const idOf = (index) => `u${String(index).padStart(4, '0')}`;
  const ids = (from, count) => Array.from({ length: count }, (_, index) => idOf(from + index));
  beforeAll(() =>
    local.deliver(
      agendaListed(
        'a1',
        ids(0, 1200).map((id) => due(id, FUTURE, 0.01, { valorLivre: 0.07 })),
      ),
    ),
  );

  test('is totalled by the chosen field, and downloaded whole', async () => {
    const { page, shown, field, download } = await visit('agendas');
    await page.getByRole('link', { name: 'a1' }).click();
    await shown('.totals strong').toBe('R$84.00 R$0.00 1,200');
    const rows = await rowsIn(await download('Download xlsx'));
    expect(rows.slice(1).map(([, id]) => id)).toEqual(ids(0, 1200));
    await field('Amount to total').selectOption('Amount');
    await shown('.totals strong').toBe('R$12.00 R$0.00 1,200');
  });

  test('Next leads to the top of the next page, and keeps the focus to the last', async () => {
    const { page, shown, urIds } = await visit('agendas/a1', { viewport: { width: 1280, height: 600 } });
    await page.getByRole('link', { name: 'Next' }).click();
    await urIds().toEqual(ids(25, 25));
    await page.keyboard.press('Enter');
    await urIds().toEqual(ids(50, 25));
    await shown('section footer').toContain('Rows 51 to 75, and there are more');
    const { y } = await page.getByRole('link', { name: 'u0050' }).boundingBox();
    expect([y > 0, y < 150]).toEqual([true, true]);
    await shown(':focus').toBe('Next');
  });

  test('filters, page and scroll survive Back and reload', async () => {
    const { page, shown, field, urIds } = await visit('agendas/a1?scheme=vcc');
    await page.getByRole('link', { name: 'Next' }).click();
    await urIds().toEqual(ids(25, 25));
    await shown('.totals').toContain('1,200');
    const link = page.getByRole('link', { name: 'u0040' });
    await link.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const scroll = () => page.evaluate(() => scrollY);
    const before = await scroll();
    expect(before).toBeGreaterThan(500);

    await link.click();
    await shown('h1').toBe('UR u0040');
    expect(await scroll()).toBe(0);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await urIds().toEqual(ids(25, 25));
      expect([await field('Scheme').inputValue(), await scroll()]).toEqual(['vcc', before]);
    }
    await page.getByRole('link', { name: 'Previous' }).click();
    await urIds().toEqual(ids(0, 25));
  });
});

test('a book that is too large to total shows no total, and still lists its URs', async () => {
  const prepare = (page) => page.route('**/book?*', (route) => route.fulfill({ status: 422 }));
  const { shown, urIds } = await visit('urs?contract=c2', { prepare });
  await shown().toContain('The book is too large to total whole.');
  await urIds().toEqual(['=1+1']);
  await shown('.totals').toBe('');
});
