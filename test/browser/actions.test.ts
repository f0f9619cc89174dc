import { randomUUID as id } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { useConsole } from './visit.ts';

// Every step back is late, so that one can be made without waiting.
const { local, visit, importOn } = await useConsole({
  veflowProfile: { lateAfterSeconds: 0 },
  senders: { bank: { auth: { type: 'token' }, subject: ['account'], eventType: ['header:x-event'] } },
});

const due = (guid, dataLiquidacao = '2022-03-16') => ur(guid, { dataLiquidacao, valorGarantido: 100 });
const said = (contract, status, guids = ['u1']) =>
  ursReconciled(
    contract,
    guids.map((guid) => ({ guid, status })),
  );
const named = (count) => Array.from({ length: count }, (_, index) => `u${index + 1}`);

async function overdue(guids = ['u1']) {
  const contract = id();
  await importOn(
    '2022-03-01',
    contractUpdated(
      contract,
      LIFE[2],
      guids.map((guid) => due(guid)),
    ),
  );
  return contract;
}

/** The page of the first, once the second has come under its event id. */
async function repeated(first, second) {
  const key = id();
  const { webhookId } = await local.deliver(first, { key });
  await local.post(second, { key });
  return `webhooks/${webhookId}`;
}

describe('importing a differing repeat', () => {
  test('of a configured sender shows its other type, and says that subscribers get another event', async () => {
    const [body, key] = [{ account: 'a1', credit: 5 }, id()];
    const as = (type) => local.deliver(body, { provider: 'bank', key, headers: { 'x-event': type } });
    await as('credit.pending');
    const { shown, button } = await visit(`webhooks/${(await as('credit.paid')).webhookId}`);
    await shown('section:has(h2 code) dd').toBe('credit.paid');
    await button('Import').click();
    await shown('dialog').toContain('Subscribers get this as a new event');
    await shown('dialog').not.toContain('Nothing would change');
  });

  test.each([
    ['a UR', (contract) => [said(contract, 'Liquidada'), said(contract, 'Não liquidada')], 'Settled to Unsettled'],
    [
      'a contract',
      (contract) => [LIFE[2], LIFE[1]].map((status) => contractUpdated(contract, status)),
      'Settling to Awaiting settlement',
    ],
  ])('with a lower status for %s says that it is a step back, and leads to Accept', async (_, bodies, change) => {
    const contract = await overdue();
    const { page, shown, button, confirm, open } = await visit(await repeated(...bodies(contract)));
    await button('Import').click();
    await shown('dialog .notice').toMatch(/^This is a step back[^.]*\.$/);
    await confirm('');
    await shown('[role=status]').toContain('Nothing changed. This is a step back');
    await button('Accept', page.getByRole('status')).click();
    await confirm('it was taken back');
    await shown('[role=status]').toContain('Accepted and applied.');
    await open(`contracts/${contract}`);
    await shown('.history > li:first-child').toContain(change);
  });

  test('mends a failure, which says so, and each leads to the other', async () => {
    const whole = JSON.stringify(contractUpdated(id(), LIFE[1]));
    const place = await repeated(whole.slice(0, 30), whole);
    const { page, shown, button, confirm, open } = await visit(place);
    const digest = await page.locator('h2 code').innerText();
    await button('Import').click();
    await confirm('');
    await shown('tbody').toContain(`Repeat imported Differing repeat ${digest}`);
    await shown('main .good').toContain('A repeat was imported and processed in its place.');

    await open('failures');
    await page.locator(`tr:has(a[href$="${place}"])`).getByRole('link', { name: 'See the import' }).click();
    await shown('h1').toContain('Applied');
    await page
      .locator('dd')
      .getByRole('link', { name: place.split('/')[1] })
      .click();
    await shown('h1').toContain('Failed Repeat imported');
  });

  test('that cannot be read says what is wrong with it', async () => {
    const contract = id();
    const place = await repeated(contractUpdated(contract, LIFE[1]), contractUpdated(contract, 'Em disputa'));
    const { shown, button } = await visit(place, { locale: 'pt-BR' });
    await button('Importar').click();
    await shown('dialog .bad').toContain('Isto falharia. contrato.status traz “Em disputa”');
  });
});

test('Void is not offered beside an acceptance, and tells of the discrepancies that it would close', async () => {
  const contract = await overdue(['u1', 'u2']);
  await importOn('2022-03-16', said(contract, 'Liquidada', ['u1', 'u2']));
  const { webhookId } = await importOn('2022-03-18', said(contract, 'Não liquidada', ['u1', 'u2']));
  const { page, shown, button, confirm, open } = await visit(`discrepancies?contract=${contract}`);
  await button('Accept', page.getByRole('row').filter({ hasText: 'UR u1' })).click();
  await confirm('it was taken back');
  await shown('[role=status]').toContain('Accepted and applied.');
  await open(`contracts/${contract}/urs/u1`);
  await shown('.history > li:first-child').toContain('Accepted');
  expect(await button('Void', page.locator('.history > li:first-child')).count()).toBe(0);

  await open(`webhooks/${webhookId}`);
  await shown('.history').toBe('');
  await button('Void').click();
  await shown('dialog').toMatch(
    /It voids all that the webhook says.* Closes 1 discrepancy: Step back, R\$100.00 UR u2/,
  );
});

describe('a preview', () => {
  async function ofImporting(guids) {
    const contract = id();
    const urs = guids.map((guid) => due(guid));
    const visitor = await visit(
      await repeated(contractUpdated(contract, LIFE[1]), contractUpdated(contract, LIFE[1], urs)),
    );
    await visitor.button('Import').click();
    return visitor;
  }

  test('opens out to all of its changes', async () => {
    const { dialog, button } = await ofImporting(named(20));
    await button('Show all 20').first().click();
    await expect.poll(() => dialog.locator('.changes > div').count()).toBe(20);
  });

  test('that is too large to list says so, and still gives its effect', async () => {
    const { shown, dialog, button } = await ofImporting(named(5000).map((guid) => guid.padEnd(500, '-')));
    await shown('.preview').toMatch(/5,000 positions would change, which is too many to list.* Added: \+R\$500,000.00/);
    expect(await button('Import', dialog).isEnabled()).toBe(true);
  });
});

describe('when its answer is cut, a retry sends the same request, which is done once', () => {
  const failed = async () => `webhooks/${(await local.deliver(contractUpdated(id(), 'Em disputa'))).webhookId}`;
  const missed = async () => `discrepancies?contract=${await overdue()}`;
  const repeat = (contract = id()) => repeated(contractUpdated(contract, LIFE[1]), contractUpdated(contract, LIFE[2]));
  async function stepBack() {
    const contract = await overdue();
    for (const status of ['Liquidada', 'Não liquidada']) await local.deliver(said(contract, status));
    return `discrepancies?contract=${contract}`;
  }
  const imported = async () =>
    `webhooks/${(await importOn('2022-03-16', said(await overdue(), 'Liquidada'))).webhookId}`;

  test.each([
    ['Dismiss', failed, '1 dismissed.'],
    ['Dismiss', missed, 'Discrepancy dismissed.'],
    ['Replay', failed, '1 failed again.'],
    ['Report', missed, 'Reported.'],
    ['Accept', stepBack, 'Accepted and applied.'],
    ['Void', imported, 'Voided.'],
    ['Import', repeat, 'Imported and processed.'],
    ['Set aside', repeat, 'Repeat set aside.'],
  ])('%s (%#)', async (name, place, result) => {
    const keys = [];
    async function cut(route) {
      keys.push(route.request().headers()['idempotency-key']);
      const response = await route.fetch();
      await (keys.length > 3 ? route.fulfill({ response }) : route.abort());
    }
    const prepare = (page) => page.route(/\/(dismiss|replay|report|accept|void|import)$/, cut);
    const { shown, button, dialog, confirm } = await visit(await place(), { prepare });
    await button(name).click();
    if (name === 'Report') {
      await dialog.locator('select').selectOption('Unsettled');
      await dialog.locator('[type=date]').fill('2022-03-16');
    }
    await confirm('as agreed');
    await shown('dialog [role=alert]').toContain('It may have been done all the same.');
    await shown().toMatch(/as agreed|Nothing matches/);
    await button(name, dialog).click();
    await shown('[role=status]').toContain(result);
    expect(keys).toEqual(Array(4).fill(keys[0]));
  });
});

describe('a retry of a send that stored nothing does not move other money than was shown', () => {
  test.each([
    ['no answer', (route) => route.abort(), 3],
    ['an outage', (route) => route.fulfill({ status: 503, json: {} }), 3],
    ['a refusal', (route) => route.fulfill({ status: 403, json: {} }), 1],
  ])('after %s', async (_, fail, times) => {
    const contract = await overdue(['u1', 'u2']);
    const { webhookId } = await importOn('2022-03-16', said(contract, 'Liquidada', ['u1', 'u2']));
    const prepare = (page) => page.route('**/void', fail, { times });
    const { shown, confirm, button } = await visit(`webhooks/${webhookId}`, { prepare });
    await button('Void').click();
    await shown('.preview').toContain('Received, in all -R$200.00');
    await confirm('a mistake');
    await shown('dialog [role=alert]').not.toBe('');

    await importOn('2022-03-16', said(contract, 'Liquidada', ['u2']));
    await confirm('a mistake');
    await shown('dialog').toMatch(/Received, in all -R\$100.00.* Look again\./);
    expect((await local.api.get('/webhooks/{webhookId}', { webhookId })).voided).toBeFalsy();
    await confirm('a mistake');
    await shown('[role=status]').toContain('Voided.');
  });
});

test('after an action the focus goes to the next row, and the result names it, covers no row and goes with the page', async () => {
  const contract = await overdue(named(9));
  const viewport = { width: 390, height: 600 };
  const { page, shown, confirm, open } = await visit(`discrepancies?contract=${contract}`, { viewport });
  const urs = page.locator('td[data-heading=About] > a');
  await urs.first().waitFor();
  const [dismissed, next] = (await urs.allInnerTexts()).slice(4);
  await page.getByRole('button', { name: 'Dismiss' }).nth(4).press('Enter');
  await confirm('paid by transfer');
  await shown('[role=status]').toContain(`Discrepancy dismissed. ${dismissed}`);
  await shown('tr:focus-within').toContain(next);

  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const [last, result] = await Promise.all(
    [page.locator('main'), page.getByRole('status')].map((one) => one.boundingBox()),
  );
  expect(Math.floor(last.y + last.height)).toBeLessThanOrEqual(result.y);

  await open(`contracts/${contract}`);
  await shown('[role=status]').toBe('');
  await shown('.history > li:first-child').toMatch(
    new RegExp(`Dismissed by user.local .* “paid by transfer”. ${dismissed} Discrepancy: Missed`),
  );
});

test('the history of a contract of 4,000 URs gives each of four dates that moved', async () => {
  const [contract, guids] = [id(), named(4000)];
  const moved = ['u1', 'u1400', 'u2700', 'u4000'];
  const list = (later) => guids.map((guid) => due(guid, later.includes(guid) ? '2090-04-17' : '2090-03-15'));
  for (const later of [[], moved]) await local.deliver(contractUpdated(contract, LIFE[1], list(later)));
  const { page } = await visit(`contracts/${contract}`);
  const changes = async () => (await page.locator('.history > li:first-child .changes > div').allInnerTexts()).sort();
  await expect.poll(changes).toEqual(moved.map((guid) => `UR ${guid}\nDue date: from 15 Mar 2090 to 17 Apr 2090`));
});
