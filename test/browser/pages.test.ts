import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { bytesOf } from '../support/bytes.ts';
import { run } from '../support/processes.ts';
import { agendaListed, paymentEvent } from '../support/samples.ts';
import { useConsole } from './visit.ts';

const { local, visit } = await useConsole({ senders: { bank: { auth: { type: 'token' }, subject: ['account'] } } });

const BILLING = { provider: 'billing_interface' };

test('an empty stack gives a command that works as pasted, and then shows the book', async () => {
  const { page, shown } = await visit('');
  const command = await page.locator('pre').innerText();
  expect((await run('sh', ['-c', command], { env: { no_proxy: '127.0.0.1' } })).code).toBe(0);
  await shown('.totals').toContain('Upcoming R$1,200.03');
  await local.deliver(contractUpdated('first', 'Cancelado'));
});

describe('history', () => {
  test("tells a payment's creation from its refund, and shows it as it was", async () => {
    const terms = { discount: { value: 10, type: 'PERCENTAGE' }, fine: { value: 2, type: 'FIXED' } };
    let last = {};
    for (const [name, status] of [
      ['PAYMENT_CREATED', 'PENDING'],
      ['PAYMENT_REFUNDED', 'REFUNDED'],
    ]) {
      const { event, payment } = paymentEvent('pay_1', name, status);
      last = await local.deliver({ event, payment: { ...payment, ...terms } }, BILLING);
    }
    const { page, shown } = await visit('payments');
    await shown('tbody').toContain('pay_1 Refunded R$114.90');
    await page.getByRole('link', { name: 'pay_1' }).click();
    await shown('.changes').toBe('Status: from Pending to Refunded First seen Status: Pending value: R$114.90');
    await shown().toMatch(/discount\.value 10% .* fine\.value R\$2\.00/);
    await shown().toContain(new Date(Date.parse(last.createdAt) - 3 * 3_600_000).toISOString().slice(11, 19));

    await page.getByRole('link', { name: 'As it was then' }).last().click();
    await shown().toMatch(/This is how it stood at .* Status Pending/);
  });

  test('that was opened out is still so after Back', async () => {
    await local.deliver(
      contractUpdated(
        'c0',
        LIFE[1],
        ['a', 'b', 'c', 'd', 'e'].map((guid) => ur(guid)),
      ),
    );
    const { page, shown, button } = await visit('contracts/c0');
    await button('Show all 6').click();
    await page.locator('.history').getByRole('link', { name: 'UR e' }).click();
    await shown('h1').toBe('UR e');
    await page.goBack();
    await expect.poll(() => page.locator('.changes > div').count()).toBe(6);
  });

  test('of a contract and of its UR says what changed, and follows new notifications', async () => {
    await local.deliver(contractUpdated('c1', LIFE[1], [ur('u1', { valorGarantido: 100 })]));
    await local.deliver(contractUpdated('c1', LIFE[2], [ur('u1', { valorGarantido: 80 })]));
    const { page, shown } = await visit('contracts/c1');
    await shown('.history').toContain(
      'Status: from Awaiting settlement to Settling UR u1 Amount: from R$100.00 to R$80.00',
    );
    await shown('.history').not.toContain('valorGarantido');
    expect(await page.locator('[aria-current=step]').innerText()).toBe('Settling');
    await page.getByRole('link', { name: 'UR u1' }).first().click();
    await shown().toContain('Amount R$80.00 Received R$0.00');
    await local.deliver(ursReconciled('c1', [{ guid: 'u1', status: 'Liquidada' }]));
    await shown('.history').toContain('Status: set to Settled Received: from R$0.00 to R$80.00');
  });
});

test('a discrepancy names its parties, and once its UR is written off no longer says that it has no news', async () => {
  const due = ur('u', { dataLiquidacao: '2020-03-16', credenciadora: { cnpj: '01027058000191', nome: 'Cielo' } });
  await local.deliver(
    contractUpdated('lost', LIFE[2], [due], { cedente: { cnpj: '11222333000181', nome: 'Padaria' } }),
  );
  const { shown, button, confirm, open } = await visit('discrepancies?contract=lost');
  await shown('td.party').toBe('Padaria 11.222.333/0001-81 Cielo 01.027.058/0001-91');
  await button('Dismiss').click();
  await confirm('asked them');
  await shown('[role=status]').toContain('Discrepancy dismissed');
  const body = { status: 'CANCELLED', writtenOff: true, reason: 'bankrupt' };
  await local.ended(
    (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: 'lost', urId: 'u', body })).webhookId,
  );
  await open('discrepancies?contract=lost&dismissed=true');
  await shown('tbody').toMatch(/0001-91 It was dismissed, and its cause has gone\. /);
  await open('contracts/lost/urs/u');
  await shown('.history > li:first-child').toMatch(/Written off(?!:)/);
});

test("an agenda's history says how many of its URs came, left and changed", async () => {
  await local.deliver(agendaListed('again', [ur('stays'), ur('goes'), ur('repriced')]));
  await local.deliver(agendaListed('again', [ur('stays'), ur('repriced', { valorLivre: 1 })]));
  const { shown } = await visit('agendas/again');
  await shown('.changes').toBe('0 URs came, 1 left and 1 changed First seen 3 URs came, 0 left and 0 changed');
});

test('orders offer only their own statuses, and Cancelled finds both spellings', async () => {
  for (const status of ['CANCELED', 'CANCELLED', 'PAID'])
    await local.deliver({ event: `ORDER_${status}`, order: { id: `o_${status}`, status } }, BILLING);
  const { shown, field } = await visit('orders');
  await shown('option').toBe('Any Pending Active Paid Cancelled Expired');
  await field('Status').selectOption('Cancelled');
  await shown('td.title').toBe('o_CANCELED o_CANCELLED');
});

test('a busy contract lists its stale notifications, with the status that each carried', async () => {
  const contract = id();
  for (const stage of [2, 0, 1, ...Array(9).fill(2)]) await local.deliver(contractUpdated(contract, LIFE[stage]));
  const { page, shown } = await visit(`contracts/${contract}`);
  await page.getByRole('link', { name: 'See the stale ones' }).click();
  await shown('td[data-heading="Status it carried"]').toBe('Awaiting settlement Registering');
});

test('a cut-off body whose whole repeat has come is marked, and stays in view when it is dismissed', async () => {
  const [key, contract] = [id(), id()];
  const whole = JSON.stringify(contractUpdated(contract, LIFE[1]));
  await local.deliver(whole.slice(0, 20));
  const { webhookId } = await local.deliver(whole.slice(0, 30), { key });
  await local.deliver(whole, { key });
  const { page, shown, button, section, confirm } = await visit('failures');
  await shown(`tr:has(a[href$="${webhookId}"])`).toContain(key);
  await shown(`tr:has(a[href$="${webhookId}"])`).toContain('Repeat to look into');
  await button('Dismiss all 2', section('cut short')).click();
  await shown('dialog').toContain('1 webhook came again with another body');
  await confirm('cut off');
  await shown('[role=status]').toContain('2 dismissed.');
  await page.getByRole('link', { name: 'See which' }).click();
  await page.locator(`tbody a[href$="${webhookId}"]`).click();
  await button('Set aside').click();
  await confirm('a test of theirs');
  await shown('h1').toBe(`Webhook ${webhookId} Dismissed`);

  await button('Import').click();
  await confirm('real after all');
  await shown('h1').toContain('Repeat imported');
  await page.getByRole('link', { name: 'See the import' }).first().click();
  await button('Void').click();
  await shown('dialog').toMatch(/^Void this import\? Imported by .*“real after all”/);
  await confirm('a test indeed');
  await shown('h1').toContain('Voided');
  await page.goBack();
  await shown('h1').toBe(`Webhook ${webhookId} Dismissed Import voided`);
  await shown().toMatch(/“real after all”\. Voided by .*“a test indeed”/);
});

test('the search box finds any id, as people paste it', async () => {
  const [contract, urId, key] = [id(), id(), id()];
  const { webhookId } = await local.deliver(contractUpdated(contract, LIFE[1], [ur(urId)]), { key });
  await local.deliver(paymentEvent('pay_2', 'PAYMENT_CREATED', 'PENDING'), BILLING);
  await local.deliver(agendaListed('2027/ç', []));
  await local.deliver(agendaListed('twice', []), { key: 'twice' });
  await local.deliver(contractUpdated('never-applied', 'Em disputa'));

  const { page, shown, field, open } = await visit('failures');
  const search = (text) =>
    field('Search')
      .fill(text)
      .then(() => page.keyboard.press('Enter'));
  for (const [pasted, heading] of [
    [` {${contract.toUpperCase()}}\u200b`, `Contract ${contract}`],
    [`"guid": "${urId}",`, `UR ${urId}`],
    [`Contrato ${contract}`, `Contract ${contract}`],
    ['pay_2.', 'Payment pay_2'],
    ['2027/ç', 'Agenda 2027/ç'],
    [webhookId.toUpperCase(), `Webhook ${webhookId} Applied`],
    [`Idempotency-Key: ${key}`, `Webhook ${webhookId} Applied`],
    [`contracts/${contract}/urs/${urId}`, `UR ${urId}`],
    ['never-applied', 'Contract never-applied'],
  ]) {
    await search(pasted);
    await shown('h1').toBe(heading);
    await page.goBack();
    await shown('h1').toBe('Failures');
  }
  await search('twice');
  await shown('.results').toMatch(/^Agenda twice Webhook \S+$/);
  await search('x'.repeat(600));
  await shown().toContain('Nothing has this id');
  await open('agendas/2027%2Fç');
  await shown().toMatch(/^Agenda 2027\/ç .*Revision 1/);
});

test('an id that was not found is found by the same search once it has arrived', async () => {
  const key = id();
  const { page, shown, field } = await visit(`search?q=${key}`);
  await shown().toContain('Nothing has this id');
  const { webhookId } = await local.deliver(agendaListed(id(), []), { key });
  await field('Search').fill(key);
  await page.keyboard.press('Enter');
  await shown('h1').toContain(webhookId);
});

test('markup from a sender stays text everywhere', async () => {
  const markup = '<img src=x onerror=alert(1)></pre><script>alert(2)</script>"\'><a href="javascript:alert(3)">';
  const titulo = ur(markup, { credenciadora: { nome: markup }, arranjo: { sigla: markup }, valorGarantido: markup });
  const { webhookId, resource } = await local.deliver(contractUpdated(markup, LIFE[1], [titulo]), { key: markup });
  await local.deliver(contractUpdated('c', markup));
  const raw = await local.deliver(markup);
  await local.api.post('/webhooks/{webhookId}/dismiss', { webhookId: raw.webhookId, body: { reason: markup } });

  const { page, shown, open, download } = await visit('book');
  const lists = ['book?show=all', 'urs', 'contracts', 'discrepancies', 'webhooks', 'failures'];
  for (const place of [...lists, resource, `webhooks/${webhookId}`, `webhooks/${raw.webhookId}`]) {
    await open(place);
    await shown().toMatch(/^(?!.*Loading).*<img src=x onerror=alert\(1\)>/);
    expect(await page.locator('main img, main script, a[href^="javascript"]').count(), place).toBe(0);
  }
  expect(readFileSync(await download('Download'), 'utf8')).toBe(markup);
});

test.each(['en-US', 'pt-BR'])(
  'on a phone, in %s, all is in view and can be tapped, with large text too',
  async (locale) => {
    const contract = id();
    await local.deliver(
      contractUpdated(contract, LIFE[1], [ur(id(), { dataLiquidacao: '2020-03-16', valorGarantido: 1e9 })]),
    );
    const { webhookId } = await local.deliver(contractUpdated(contract, 'Em disputa'));
    const { page, shown, open } = await visit('book', { locale, viewport: { width: 360, height: 740 } });
    /** The markup of each element in view that is off to the right, or too small to tap. */
    const misfits = () =>
      page.evaluate(() =>
        [...document.querySelectorAll('body *')].flatMap((element) => {
          const { right, width, height } = element.getBoundingClientRect();
          const isTapped = element.matches('a:not(.period a), button, input:not([type=checkbox]), select, summary');
          const isAmiss = right > 360 || (isTapped && Math.min(width, height) < 44);
          return isAmiss && element.checkVisibility() ? element.outerHTML.slice(0, 200) : [];
        }),
      );
    for (const place of [
      'book',
      'urs',
      'months',
      `journal?contract=${contract}`,
      'contracts',
      `contracts/${contract}`,
      'discrepancies',
      'failures',
      'webhooks',
    ]) {
      await open(place);
      const loaded = place === 'months' ? '(Closing|Saldo final)' : contract;
      await shown().toMatch(new RegExp(`^(?!.*(Loading|Carregando)).*${loaded}`));
      for (const size of ['175%', '']) {
        await page.evaluate((fontSize) => Object.assign(document.documentElement.style, { fontSize }), size);
        expect(await misfits(), `${place} ${size}`).toEqual([]);
      }
    }
    await shown(`tr:has(a[href$="${webhookId}"])`).toMatch(new RegExp(`(Failed|Com falha) .*${contract}.*Em disputa`));
  },
);

test('the language that was chosen is remembered, and what is refused is said in it', async () => {
  await local.deliver(agendaListed(id(), [ur('u1')]));
  await local.deliver(paymentEvent(id(), 'PAYMENT_CREATED', 'PENDING'), { provider: 'billing_interface' });
  await local.deliver(contractUpdated(id(), LIFE[1], [ur('u1', { dataLiquidacao: '2020-03-16' })]));
  await local.deliver(contractUpdated(id(), 'Em disputa'));
  const { page, shown, button, open } = await visit('failures', { viewport: { width: 1280, height: 720 } });
  await button('Português').click();
  await shown('h1').toBe('Falhas');
  // The whole menu, with its counts, takes one row.
  await shown('nav').toMatch(/Divergências \d.*Falhas \d+ ?Agendas ?Cobranças$/);
  expect(new Set(await page.locator('nav > div').evaluateAll((all) => all.map((one) => one.offsetTop))).size).toBe(1);
  await page.goto('about:blank');
  await open('urs?from=2027-02-01&to=2027-01-01');
  await shown('main p').toBe(
    'A data inicial é posterior à final. Um filtro, um campo ou o endereço tem um valor inválido.',
  );
  await button('English').click();
  await shown().toContain('The first date is later than the last.');
});

test('webhooks are found by an event id alone, and by a resource as it is pasted', async () => {
  const [contract, key] = [id(), id()];
  await local.deliver(contractUpdated(contract, LIFE[1], [ur('u1')]), { key });
  await local.deliver(contractUpdated(contract, LIFE[2]));
  const { page, shown, field, open } = await visit('webhooks');
  for (const [label, text, rows] of [
    ['Event id', key, 1],
    ['Resource', `Contract ${contract.toUpperCase()}`, 2],
    ['Resource', `${local.url}/#/contracts/${contract}/urs/u1`, 2],
  ]) {
    await open('webhooks?status=RECEIVED');
    await shown().toContain('Nothing matches');
    await field(label).fill(text);
    await page.keyboard.press('Enter');
    await field('Status').selectOption('Any');
    await shown('td[data-heading=About]').toBe(Array(rows).fill(`Contract ${contract}`).join(' '));
  }
});

test("a configured sender's webhooks are filtered, and lead to the others of their subject", async () => {
  for (const account of ['a1', 'a1', 'a2'])
    await local.ended(
      (await local.api.post('/imports/{provider}', { provider: 'bank', body: bytesOf({ account }), key: id() }))
        .webhookId,
    );
  const { page, shown, field } = await visit('webhooks');
  await field('Provider').selectOption('bank');
  await shown('td[data-heading=About]').toBe('senders/bank/a2 senders/bank/a1 senders/bank/a1');
  await page.getByRole('link', { name: 'senders/bank/a1' }).first().click();
  await shown('td[data-heading=About]').toBe('senders/bank/a1 senders/bank/a1');
  await page.locator('tbody a').first().click();
  await shown().toContain('Effect Was announced to subscribers');
});

test("an event id or a sender's subject is found as it is written, and one that two things have is asked about", async () => {
  for (const [account, key] of [
    ['12345-6', 'order: 15'],
    ['77', '15'],
  ])
    await local.ended(
      (await local.api.post('/imports/{provider}', { provider: 'bank', body: bytesOf({ account }), key })).webhookId,
    );
  await local.deliver(agendaListed('77', []));
  const { page, shown, field, open } = await visit('webhooks');
  for (const [label, text, selector, expected] of [
    ['Event id', 'order: 15', 'td[data-heading=About]', 'senders/bank/12345-6'],
    ['Event id', 'id: 15', 'td[data-heading=About]', 'senders/bank/77'],
    ['Resource', '12345-6', 'td[data-heading=About]', 'senders/bank/12345-6'],
    ['Resource', '77', 'main p', 'More than one thing has this id. Type one of these: agendas/77, senders/bank/77'],
    ['Search', '12345-6', 'td[data-heading=About]', 'senders/bank/12345-6'],
  ]) {
    await open('webhooks');
    await shown('tbody').toContain('Agenda 77');
    await field(label).fill(text);
    await page.keyboard.press('Enter');
    await shown(selector).toBe(expected);
  }
});

test('an event type is found in any case', async () => {
  await local.deliver(paymentEvent('pay_3', 'PAYMENT_OVERDUE', 'OVERDUE'), BILLING);
  const { shown } = await visit('webhooks?eventType=payment_overdue');
  await shown('td[data-heading=About]').toBe('Payment pay_3');
});

test('the items of a list and a fee are shown as what they are', async () => {
  const transfer = { id: 'tra_1', status: 'DONE', transferFee: 5, refunds: [{ value: 10.5, status: 'DONE' }] };
  await local.deliver({ event: 'TRANSFER_DONE', transfer }, BILLING);
  const { shown } = await visit('transfers/tra_1');
  await shown('details').toMatch(/refunds (?=.*value R\$10\.50)(?=.*status DONE)[^{]*$/);
  await shown('details').toContain('transferFee R$5.00');
});

describe('a dialog', () => {
  test('closes on Back, and so cannot act on another page', async () => {
    const { webhookId } = await local.deliver(contractUpdated(id(), 'Em disputa'));
    const { page, shown, button, open } = await visit('book');
    await open(`webhooks/${webhookId}`);
    await button('Dismiss').click();
    await shown('dialog').toContain(webhookId);
    await page.goBack();
    await shown('h1').toBe('Book');
    await shown('dialog').toBe('');
  });

  test.each([
    ['Dismiss', 'replay', 'Replayed'],
    ['Replay', 'dismiss', 'Dismissed'],
  ])('to %s says that a colleague got there first, and does not override them', async (name, first, done) => {
    const { webhookId } = await local.deliver(contractUpdated(id(), 'Em disputa'));
    const { shown, button, confirm } = await visit(`webhooks/${webhookId}`);
    await button(name).click();
    await local.api.post(`/webhooks/{webhookId}/${first}`, { webhookId, body: { reason: 'I have it' } });
    await confirm('mine');
    await shown('[role=status]').toMatch(new RegExp(`^Not done, .* ${done} by user/local on .*: “I have it”`));
    expect((await local.api.get('/webhooks/{webhookId}', { webhookId })).trail.map(({ reason }) => reason)).toEqual([
      'I have it',
    ]);
  });
});

test('what cannot be shown says why', async () => {
  const { shown, open } = await visit('nowhere');
  await shown().toContain('There is no such page');
  for (const [place, text] of [
    ['webhooks?status=BROKEN', 'has a value that cannot be used.'],
    ['urs?from=2027-02-01&to=2027-01-01', 'The first date is later than the last.'],
    ['webhooks?status=RECEIVED', 'Nothing matches these filters'],
    ['webhooks/none', 'This was not found.'],
    ['contracts/none', 'No position is held under this id'],
  ]) {
    await open(place);
    await shown().toContain(text);
  }
});

describe('when the network fails', () => {
  const contractOf = async (valorGarantido, contract = id()) => {
    await local.deliver(
      contractUpdated(contract, LIFE[1], [ur('u1', { dataLiquidacao: '2090-03-15', valorGarantido })]),
    );
    return contract;
  };
  const withClock = (page) => page.clock.install();

  test('one request that fails is warned of in view, and tried again', async () => {
    const contract = await contractOf(1);
    const { page, shown } = await visit(`contracts/${contract}`, { viewport: { width: 1000, height: 400 } });
    await shown('.totals').toContain('Upcoming R$1.00');
    await page.route('**/book?*', (route) => route.abort());
    await contractOf(2, contract);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await shown('[role=alert]').toContain(
      'The server does not answer. Is it still running? What is shown may be out of date.',
    );
    const { y, height } = await page.getByRole('alert').boundingBox();
    expect([y > 0, y + height < 400]).toEqual([true, true]);

    await page.unrouteAll();
    await shown('.totals').toContain('Upcoming R$2.00');
    await shown('[role=alert]').toBe('');
  });

  test('a request that hangs is warned of, given up and made again', async () => {
    const contract = await contractOf(1);
    const { page, shown } = await visit(`urs?contract=${contract}`, { prepare: withClock });
    await shown('.totals').toContain('Upcoming R$1.00');
    const hung = Promise.withResolvers();
    await page.route('**/book?*', hung.resolve, { times: 1 });
    await page.clock.fastForward(10_000);
    await hung.promise;
    await contractOf(2, contract);
    await page.clock.fastForward(10_000);
    await shown('[role=alert]').toContain('What is shown may be out of date.');
    await page.clock.fastForward(30_000);
    await shown('.totals').toContain('Upcoming R$2.00');
    await shown('[role=alert]').toBe('');
  });

  test('a record that is opened during an outage shows once it is over', async () => {
    const { webhookId } = await local.deliver(agendaListed('during-outage', []));
    const prepare = (page) => page.route('**/webhooks/*', (route) => route.abort());
    const { page, shown } = await visit(`webhooks/${webhookId}`, { prepare });
    await shown().toContain('This could not be loaded.');
    await page.unrouteAll();
    await shown().toContain('"identificador": "during-outage"');
  });

  test('URs that load more slowly than notifications come are still shown', async () => {
    const contract = await contractOf(1);
    const held = [];
    async function prepare(page) {
      await page.route('**/urs?*', async (route) => held.push({ route, response: await route.fetch() }));
    }
    const { shown } = await visit(`contracts/${contract}`, { prepare });
    await expect.poll(() => held.length).toBe(1);
    await contractOf(2, contract);
    await shown('.history').toContain('from R$1.00 to R$2.00');

    for (const [index, amount] of ['R$1.00', 'R$2.00'].entries()) {
      await expect.poll(() => held.length).toBe(index + 1);
      await held[index].route.fulfill({ response: held[index].response });
      await shown('td[data-heading=Amount]').toBe(amount);
    }
  });
});
