import { randomUUID as id } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { positionAt } from '../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { sheetsIn, useConsole } from './visit.ts';

// Every step back is late, so that one can be made without waiting.
const { local, visit, importOn } = await useConsole({ veflowProfile: { lateAfterSeconds: 0 } });

const due = (guid, dataLiquidacao, valorGarantido, fields) => ur(guid, { dataLiquidacao, valorGarantido, ...fields });
const settled = (guid, valorLiquidado) => ({ guid, status: 'Liquidada', valorLiquidado });

describe('March 2021', () => {
  const BAKERY = { cedente: { cnpj: '11222333000181', nome: 'Padaria São João' } };
  const SHOP = { cedente: { cnpj: '44555666000172', nome: 'Loja São Pedro' } };
  const OTHER = { credenciadora: { cnpj: '01234567000189', nome: 'Outra Adquirente' } };

  beforeAll(async () => {
    const late = due('late', '2021-02-12', 1000);
    const list = (far) => [
      late,
      due('paid', '2021-03-10', 200),
      due('short', '2021-03-15', 40),
      due('far', '2021-05-01', far),
    ];
    await importOn(
      '2021-02-01',
      contractUpdated('bakery', LIFE[1], [...list(500), due('gone', '2021-06-01', 7)], BAKERY),
    );
    await importOn('2021-03-02', contractUpdated('bakery', LIFE[2], list(480)));
    await importOn('2021-03-03', contractUpdated('shop', LIFE[1], [due('new', '2021-04-30', 3000, OTHER)], SHOP));
    await importOn('2021-03-10', ursReconciled('bakery', [settled('paid', 200)]));
    await importOn('2021-03-16', ursReconciled('bakery', [settled('short', 30)]));
    await importOn('2021-04-30', ursReconciled('shop', [settled('new', 3000)]));
  });

  test('is rolled forward, and each figure and each day of cash leads to what is behind it', async () => {
    const { page, shown, urIds } = await visit('months/2021-04');
    await page.getByRole('link', { name: 'Mar 2021' }).click();
    await shown('h1').toBe('March 2021');
    await shown('.roll-forward strong').toBe(
      'R$1,747.00 +R$3,000.00 R$0.00 -R$20.00 -R$230.00 -R$10.00 -R$7.00 R$0.00 R$4,480.00',
    );
    const [opening, added] = await Promise.all(
      ['opening', 'added'].map((name) => page.locator(`.${name}Cents .track span`).boundingBox()),
    );
    expect(added.x).toBeCloseTo(opening.x + opening.width, 0);
    expect(added.width / opening.width).toBeCloseTo(3000 / 1747, 1);

    for (const [link, ids, total] of [
      [page.locator('.roll-forward .receivedCents a'), ['paid', 'short'], 'Received R$230.00'],
      [page.locator('.roll-forward .releasedCents a'), ['gone'], 'Released R$7.00'],
      [page.getByRole('link', { name: '16 Mar 2021' }), ['short'], 'Received R$30.00'],
    ]) {
      await link.click();
      await urIds().toEqual(ids);
      await shown('.totals').toBe(total);
      await page.goBack();
    }
    await page.locator('.roll-forward .openingCents a').click();
    await shown().toContain('This is the book at the end of 28 Feb 2021');
    await shown('.totals strong').toBe('R$0.00 R$747.00 R$1,000.00 R$0.00 5');
  });

  test('has a close, and a file of its entries, with the names in them', async () => {
    const { shown, download, open } = await visit('months/2021-03', { locale: 'pt-BR' });
    await shown('h1').toMatch(/^março de 2021$/i);
    const [summary, ...others] = await sheetsIn(await download('Baixar uma prévia'));
    expect(summary.flat()).toEqual(expect.arrayContaining([1747, 3000, -230, 4480]));
    expect(others.flat(2)).toContain('Padaria São João');

    await open('journal?from=2021-03-01&to=2021-03-31&merchant=pedro');
    await shown('tbody').toMatch(
      /^03\/03\/2021 Aquisições R\$ 3\.000,00 Loja São Pedro 44\.555\.666\/0001-72 Outra Adquirente/,
    );
    const [[, ...entries]] = await sheetsIn(await download('Baixar xlsx'));
    expect(entries).toEqual([expect.arrayContaining(['shop', 'new', 'Loja São Pedro', 3000])]);
  });

  test('ends with a book by age and by merchant, whose figures lead to the URs as they were', async () => {
    const { page, shown, field, section, urIds, button } = await visit('book');
    await field('As of').pressSequentially('033121');
    await page.keyboard.press('Enter');
    await shown('.totals strong').toBe('R$230.00 R$3,480.00 R$1,000.00 R$10.00 5');
    await shown().toContain('Padaria São João 11.222.333/0001-81 R$1,480.00 33.0% R$480.00 R$1,000.00 2');
    await shown('.breakdown dl').toBe(
      'Overdue by over 30 days R$1,000.00 Overdue by over 60 days R$0.00 Overdue by over 90 days R$0.00',
    );
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      button('Download xlsx', section('By age')).click(),
    ]);
    expect((await sheetsIn(await file.path()))[0].slice(1)).toEqual([
      ['Overdue by 31 to 60 days', 0, 1000, 1, 1000, 0, 0],
      ['Due in up to 30 days', 3000, 0, 1, 0, 0, 0],
      ['Due in 31 to 60 days', 480, 0, 1, 0, 0, 0],
    ]);
    // 30 April is 30 days on. 1 May is a holiday and a Saturday.
    for (const [age, ids] of [
      ['Overdue by 31 to 60 days', ['late']],
      ['Due in up to 30 days', ['new']],
      ['Due in 31 to 60 days', ['far']],
    ]) {
      await section('By age').getByRole('link', { name: age }).click();
      await urIds().toEqual(ids);
      await page.goBack();
    }
  });

  test('names its merchants in the list of contracts, and in a history', async () => {
    const { shown, open } = await visit('contracts');
    await shown().toContain('shop Loja São Pedro 44.555.666/0001-72');
    await open('contracts/shop/urs/new');
    await shown('.history').toContain('Acquirer: Outra Adquirente (01.234.567/0001-89)');
  });

  test('a filter finds a merchant or an acquirer by name, and the file has the same URs', async () => {
    const { page, shown, field, urIds, download } = await visit('urs');
    const type = (label, text) =>
      field(label)
        .fill(text)
        .then(() => page.keyboard.press('Enter'));
    await type('Merchant', 'SAO');
    await shown().toMatch(/2 names match.*Loja São Pedro \(44\.555\.666\/0001-72\)/);
    await type('Merchant', 'nobody');
    await shown().toContain('No name in the book has “nobody” in it.');
    await type('Merchant', '');
    await type('Acquirer', 'outra');
    await urIds().toEqual(['new']);
    expect(await page.locator('datalist option[value="01.234.567/0001-89"]').getAttribute('label')).toBe(
      'Outra Adquirente',
    );
    const [[, ...rows]] = await sheetsIn(await download('Download xlsx'));
    expect(rows).toEqual([expect.arrayContaining(['new', 'Outra Adquirente', 'Loja São Pedro'])]);
  });
});

test('this week, this month and last month are São Paulo’s', async () => {
  // It is already Monday 1 March in the browser's time zone.
  const prepare = (page) => page.clock.setFixedTime('2021-03-01T02:00:00Z');
  const { page, shown, field, open } = await visit('urs', { prepare });
  for (const [name, days] of [
    ['This week', ['2021-02-22', '2021-02-28']],
    ['This month', ['2021-02-01', '2021-02-28']],
    ['Last month', ['2021-01-01', '2021-01-31']],
  ]) {
    await page.getByRole('link', { name }).click();
    await expect
      .poll(() => Promise.all(['Due from', 'Due until'].map((label) => field(label).inputValue())))
      .toEqual(days);
  }
  await open('months');
  await shown('h1').toBe('January 2021');
  await page.getByRole('link', { name: 'This month' }).click();
  await shown().toMatch(/^February 2021.*The close can be downloaded once the month is over/);
});

describe('mending', () => {
  /** A contract whose URs, of R$ 100 each, are long overdue. */
  async function overdue(...urIds) {
    const contract = id();
    await importOn(
      '2022-03-01',
      contractUpdated(
        contract,
        LIFE[2],
        urIds.map((urId) => due(urId, '2022-03-16', 100)),
      ),
    );
    return contract;
  }
  async function reversed(...urIds) {
    const contract = await overdue(...urIds);
    await local.deliver(
      ursReconciled(
        contract,
        urIds.map((urId) => settled(urId)),
      ),
    );
    const reversal = await local.deliver(
      ursReconciled(
        contract,
        urIds.map((guid) => ({ guid, status: 'Não liquidada' })),
      ),
    );
    return { contract, reversal };
  }
  const urOf = (contract, urId) => ({ collection: 'contracts', id: contract, urId });
  const discrepancyOf = async (contract) => (await local.api.list('/discrepancies', { contract })).items[0];

  test('a buy-back and a write-off are shown as parts of what was received and released', async () => {
    const contract = await overdue('paid', 'bought', 'lost');
    for (const [urId, report] of [
      ['paid', { status: 'SETTLED' }],
      ['bought', { status: 'SETTLED', payer: 'MERCHANT' }],
      ['lost', { status: 'CANCELLED', writtenOff: true }],
    ]) {
      const body = { ...report, on: '2022-04-05', reason: 'agreed' };
      await local.ended(
        (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: contract, urId, body })).webhookId,
      );
    }
    const { page, shown, urIds, field } = await visit('months/2022-04');
    await shown('.roll-forward').toMatch(
      /-R.200.00 Of which bought back -R.100.00 .* -R.100.00 Of which written off -R.100.00/,
    );
    await page.getByRole('link', { name: 'Of which bought back' }).click();
    await urIds().toEqual(['bought']);
    await field('Movement').selectOption('Any');
    await shown('.totals').toBe(
      'Received R$200.00 Of which bought back R$100.00 Released R$100.00 Of which written off R$100.00',
    );
  });

  test('a mistyped import is voided from its own page', async () => {
    const contract = await overdue('u1');
    const { webhookId } = await importOn(
      '2022-03-17',
      ursReconciled(contract, [due('typo', '2022-03-16', 100, settled('typo'))]),
    );
    const { shown, button, confirm, open } = await visit(`contracts/${contract}`);
    await shown().toContain('Its contract’s list has never named it.');
    await open(`webhooks/${webhookId}`);
    await button('Void').click();
    await shown('.preview').toMatch(/UR typo .* Received, in all -R\$100.00/);
    await confirm('mistyped');
    await shown('h1').toContain('Voided');
    await expect.poll(async () => (await local.api.get('/book', { contract })).totals.receivedCents).toBe(0);
  });

  test('a dismissal is listed after a reload, and shows on the UR and on its own page', async () => {
    const contract = await overdue('u1');
    const { page, shown, button, field, confirm } = await visit(`discrepancies?contract=${contract}`);
    await button('Dismiss').click();
    await confirm('paid by transfer');
    await shown('[role=status]').toContain('Discrepancy dismissed.');
    await page.reload();
    await field('Show').selectOption('Dismissed');
    const row = /R\$100\.00 UR u1 .* Dismissed by user.local on .*: “paid by transfer”/;
    await shown().toMatch(row);
    for (const [link, heading] of [
      ['Missed', 'Discrepancy'],
      ['UR u1', 'UR u1'],
    ]) {
      await page.getByRole('link', { name: link }).click();
      await shown('h1').toBe(heading);
      await shown().toMatch(row);
    }
  });

  test('one step back is accepted without its neighbour, and is in the history at that time', async () => {
    const { contract } = await reversed('u1', 'u2');
    const { page, shown, button, confirm } = await visit(`contracts/${contract}/urs/u1`);
    await button('Accept').click();
    await shown('dialog').toMatch(/“Unsettled” arrived after “Settled”.* Received, in all -R\$100.00/);
    await confirm('the acquirer took it back');
    await shown('[role=status]').toContain('Accepted and applied.');
    await shown('.history > li:first-child').toMatch(
      /Accepted by user.local .* took it back.* from Settled to Unsettled/,
    );
    await page.getByRole('link', { name: 'As it was then' }).first().click();
    await shown().toMatch(/This is how it stood at .* Status Unsettled/);
    expect((await positionAt(local.api, urOf(contract, 'u2'))).status).toBe('SETTLED');
  });

  test('an accept or an import that has been overtaken says that nothing changes, and why', async () => {
    const { contract } = await reversed('u1');
    const key = id();
    const list = (valorTotal) => contractUpdated(contract, LIFE[2], undefined, { valorTotal });
    const first = await local.deliver(list(1), { key });
    await local.deliver(list(2), { key });
    await local.deliver(list(3));
    const behind = await local.deliver(contractUpdated(contract, LIFE[1]));
    await local.deliver(list(4));

    const { shown, button, dialog, confirm, open } = await visit(`webhooks/${behind.webhookId}`);
    await button('Accept').click();
    await shown('dialog').toContain('Nothing would change: later notifications have overtaken it');
    expect(await button('Accept', dialog).isDisabled()).toBe(true);

    await open(`webhooks/${first.webhookId}`);
    await button('Import').click();
    await shown('dialog').toContain('Nothing would change');
    await confirm('');
    await shown('[role=status] .warn').toMatch(/^Nothing changed\. .*ater notifications have overtaken it/);
  });

  test('the second of two people on one discrepancy is told what the first did', async () => {
    const { contract } = await reversed('u1');
    const [accepting, dismissing] = [
      await visit(`discrepancies?contract=${contract}`),
      await visit(`discrepancies?contract=${contract}`),
    ];
    await accepting.button('Accept').click();
    await accepting.shown('.preview').toContain('-R$100.00');
    await dismissing.button('Dismiss').click();
    await dismissing.confirm('a false alarm');
    await dismissing.shown('[role=status]').toContain('Discrepancy dismissed.');

    await accepting.confirm('it was taken back');
    await accepting.shown('dialog').toMatch(/Dismissed by user.local on .*: “a false alarm”.* Nothing was done/);
    expect((await positionAt(local.api, urOf(contract, 'u1'))).receivedCents).toBe(10_000);
  });

  test('an old dialog is told that a colleague has closed its discrepancy', async () => {
    const { contract } = await reversed('u1');
    const { shown, button, confirm } = await visit(`discrepancies?contract=${contract}`);
    await button('Dismiss').click();
    await local.ended(
      (
        await local.api.post('/discrepancies/{id}/accept', {
          id: (await discrepancyOf(contract)).id,
          body: { reason: 'confirmed by phone' },
        })
      ).webhookId,
    );
    await confirm('a false alarm');
    await shown('[role=status]').toMatch(
      /^Not done, .* no longer open\. Accepted by user.local .* “confirmed by phone”/,
    );
  });
});

test('in Portuguese, so is what is wrong with a UR or a webhook', async () => {
  const contract = id();
  await local.deliver(contractUpdated(contract, LIFE[1], [due('a', undefined, 1), due('b', '2090-03-15', 'muito')]));
  await local.deliver(contractUpdated(contract, 'Em disputa'));
  const { shown } = await visit(`contracts/${contract}`, { locale: 'pt-BR' });
  await shown().toContain('Falta o campo dataLiquidacao.');
  await shown().toContain('valorGarantido traz “muito”, que não é um valor válido.');
  await shown().toContain('contrato.status traz “Em disputa”, que não é um valor conhecido');
});
