import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { agendaListed, contractUpdated, LIFE, paymentEvent, ur } from '../../domain/senders/samples.ts';
import { startIssuer } from '../support/issuer.ts';
import { useConsole } from './visit.ts';

const issuer = await startIssuer();
afterAll(issuer.stop);
const { local, visit } = await useConsole({ console: issuer.console });

const VIEWER = { email: 'vera@example.com', groups: ['viewer'] };
const OPERATOR = { email: 'otto@example.com', groups: ['operator'] };

function visitAs(person, place, options) {
  issuer.signInAs(person);
  return visit(place, options);
}

const failedWebhook = () => local.deliver(contractUpdated(id(), 'Em disputa'));

test('a link leads to its page through the sign-in, and no token is in an address or in storage', async () => {
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request));
  const { page, shown, field } = await visitAs(VIEWER, 'webhooks?status=RECEIVED', { prepare });
  await shown('.account').toBe('vera@example.com · Viewer');
  expect([page.url(), await field('Status').inputValue()]).toEqual([
    `${local.url}/console/#/webhooks?status=RECEIVED`,
    'RECEIVED',
  ]);

  const addresses = requests.map((request) => request.url());
  expect(addresses.find((url) => url.includes('/authorize'))).toContain('code_challenge_method=S256');
  const tokens = await (await requests.find((request) => request.url().endsWith('/token')).response()).json();
  const kept = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, document.cookie, history.state]),
  );
  for (const name of ['access_token', 'id_token', 'refresh_token'])
    expect([kept, ...addresses].join()).not.toContain(tokens[name]);
});

test('a viewer sees no button that they cannot use, and no card token', async () => {
  const [key, contract] = [id(), id()];
  const whole = JSON.stringify(contractUpdated(contract, LIFE[1], [ur('u1', { dataLiquidacao: '2020-03-16' })]));
  const cut = await local.deliver(whole.slice(0, 30), { key });
  await local.deliver(whole, { key });
  await local.deliver(whole);
  const { event, payment } = paymentEvent('pay_1', 'PAYMENT_CREATED', 'PENDING');
  const paid = await local.deliver(
    { event, payment: { ...payment, creditCard: { creditCardToken: 'charges-a-card' } } },
    { provider: 'billing_interface' },
  );

  const refused = [];
  const prepare = (page) =>
    page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
  const { page, shown, open } = await visitAs(VIEWER, 'book', { prepare });
  await shown('.account').toContain('Viewer');
  for (const [place, text] of [
    ['failures', 'Deliveries'],
    ['discrepancies', 'UR u1'],
    [`contracts/${contract}/urs/u1`, 'First seen'],
    [`webhooks/${cut.webhookId}`, 'only an operator can see it'],
    [`webhooks/${paid.webhookId}`, '"id": "pay_1"'],
  ]) {
    await open(place);
    await shown().toContain(text);
    expect(await page.locator('main button:visible').allInnerTexts(), place).toEqual([]);
  }
  await shown().not.toContain('charges-a-card');
  expect(refused).toEqual([]);
});

test('an operator acts under their own name, and downloads a body of 4.7 MB', async () => {
  const body = JSON.stringify(agendaListed(id(), [])).padEnd(4_700_000);
  const { webhookId } = await local.deliver(body);
  const { shown, button, confirm, download } = await visitAs(OPERATOR, `webhooks/${webhookId}`);
  expect(readFileSync(await download('Download'), 'utf8') === body).toBe(true);
  await button('Replay').click();
  await confirm('to be sure');
  await shown().toContain('Replayed otto@example.com to be sure');
});

test('someone in no group is told so, and can sign out', async () => {
  const { shown, button } = await visitAs({ email: 'nina@example.com', groups: ['card operator'] }, 'book');
  await shown().toContain('You have no access to this console');
  await button('Sign out').click();
  await shown('body').toBe('You have signed out Sign in');

  issuer.signInAs(VIEWER);
  await button('Sign in').click();
  await shown('.account').toContain('vera@example.com');
});

test('a token that expires is renewed unseen', async () => {
  const { page, shown } = await visitAs({ ...OPERATOR, expiresIn: 3 }, 'failures');
  await page.waitForRequest((request) => request.postData()?.includes('grant_type=refresh_token'));
  const { resource } = await failedWebhook();
  await shown().toContain(resource.split('/')[1]);
});

test('a sign-in that expires in the middle of a dialog loses nothing that was typed', async () => {
  const { webhookId } = await failedWebhook();
  const { page, shown, button, dialog } = await visitAs({ ...OPERATOR, refresh: false }, `webhooks/${webhookId}`);
  await button('Dismiss').click();
  await dialog.getByRole('textbox').fill('a long explanation');

  // From now on the gateway gets this sign-in's token as it will be once its time is up.
  const current = await (await page.waitForRequest('**/console/api/**')).headerValue('authorization');
  const authorization = `Bearer ${await issuer.tokenFor({ ...OPERATOR, expiresIn: -60 })}`;
  await page.route('**/console/api/**', (route) => {
    const headers = route.request().headers();
    return route.continue({ headers: headers.authorization === current ? { ...headers, authorization } : headers });
  });
  await button('Dismiss', dialog).click();
  await shown('dialog').toContain('Your sign-in has expired.');

  await button('Sign in again', dialog).click();
  await shown('dialog [role=alert]').toBe('');
  await button('Dismiss', dialog).click();
  await shown().toContain('Dismissed otto@example.com a long explanation');
});
