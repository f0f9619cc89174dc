import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { startIssuer } from '../support/issuer.ts';
import { startLocal } from '../support/local-runtime.ts';
import { agendaListed, paymentEvent } from '../support/samples.ts';
import { useConsole } from './visit.ts';

const issuer = await startIssuer();
afterAll(issuer.stop);
const { local, visit } = await useConsole({ console: issuer.console });
afterEach(() => issuer.setFaults({}));

const VIEWER = { email: 'vera@example.com', groups: ['viewer'] };
const OPERATOR = { email: 'otto@example.com', groups: ['operator'] };

function visitAs(person, place, options) {
  issuer.signInAs(person);
  return visit(place, options);
}

/** A stack that trusts another provider, for one test. */
async function stackWith(name, change = (settings) => settings) {
  const provider = await startIssuer(name);
  const stack = await startLocal({ console: change(provider.console) });
  onTestFinished(() => Promise.all([stack.stop(), provider.stop()]));
  return { provider, link: stack.consoleUrl };
}

const choose = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** Resolves once the API has taken a token from a renewal. */
async function renewed(page) {
  const response = await page.waitForResponse((response) => response.request().postData()?.includes('refresh_token='));
  const bearer = `Bearer ${(await response.json()).access_token}`;
  await page.waitForResponse((response) => response.ok() && response.request().headers().authorization === bearer);
}

/** Another tab of the same browser profile, which only the page itself can open. */
async function otherTab(page, place) {
  const opened = page.context().waitForEvent('page');
  await page.evaluate((url) => void open(url, '', 'noopener'), `${local.consoleUrl}#/${place}`);
  return opened;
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

test('a token that expires is renewed unseen, though its refresh token rotates and its auth_time changes', async () => {
  const { page, shown } = await visitAs({ ...OPERATOR, expiresIn: 3 }, 'failures');
  await renewed(page);
  await renewed(page);
  const { resource } = await failedWebhook();
  await shown().toContain(resource.split('/')[1]);
});

test('a sign-in that expires in the middle of a dialog loses nothing that was typed, though the popup loses its opener', async () => {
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

  await page.context().clearCookies();
  issuer.signInAs({ ...OPERATOR, isAsked: true });
  async function inPopup(choice) {
    const [popup] = await Promise.all([page.waitForEvent('popup'), button('Sign in again', dialog).click()]);
    await popup.getByRole('heading', { name: 'Log in' }).waitFor();
    expect(await popup.evaluate(() => window.opener)).toBeNull();
    await Promise.all([
      popup.waitForEvent('close'),
      popup.getByText(choice).evaluate((link) => void setTimeout(() => link.click())),
    ]);
  }
  await inPopup('cancel');
  await shown('dialog [role=alert]').toContain('The sign-in was cancelled or refused.');
  await inPopup('continue');
  await shown('dialog [role=alert]').toBe('');
  await button('Dismiss', dialog).click();
  await shown().toContain('Dismissed otto@example.com a long explanation');
});

test.each([
  ['refuses', () => issuer.refreshTokens.clear(), 'Your sign-in has expired.'],
  ['fails', () => issuer.setFaults({ token: 'fails' }), 'The sign-in provider did not renew your sign-in.'],
  ['hangs', () => issuer.setFaults({ token: 'hangs' }), 'The sign-in provider did not renew your sign-in.'],
])('a provider that %s at a renewal leads to a new sign-in', async (_, spoil, cause) => {
  const { page, shown, button } = await visitAs({ ...OPERATOR, expiresIn: 3 }, 'failures');
  await shown('.account').toContain('otto');
  spoil();
  await shown('aside').toBe(`${cause} What is shown may be out of date. Sign in again`);

  // The old refresh token must not be what mends it.
  issuer.refreshTokens.clear();
  issuer.setFaults({});
  issuer.signInAs(VIEWER);
  await Promise.all([page.waitForEvent('popup'), button('Sign in again').click()]);
  await shown('.account').toContain('vera');
  await shown('aside').toBe('');
});

test('a popup that is blocked is named as the cause', async () => {
  const prepare = (page) => page.addInitScript(() => Object.assign(window, { open: () => null }));
  const { shown, button } = await visitAs({ ...OPERATOR, expiresIn: 3, refresh: false }, 'failures', { prepare });
  await button('Sign in again').click();
  await shown('aside').toContain('The browser blocked the sign-in window.');
});

test('a sign-out reaches the other tabs, and revokes the refresh token of each', async () => {
  const { webhookId } = await failedWebhook();
  issuer.refreshTokens.clear();
  const { page, shown, button } = await visitAs(OPERATOR, 'book');
  await shown('.account').toContain('otto');
  const tab = await otherTab(page, `webhooks/${webhookId}`);
  await button('Dismiss', tab).click();
  expect(issuer.refreshTokens.size).toBe(2);

  await button('Sign out').click();
  await expect.poll(() => tab.locator('body').innerText()).toMatch(/^You have signed out\s+Sign in$/);
  await expect.poll(() => issuer.refreshTokens.size).toBe(0);
  await expect.poll(() => page.context().cookies()).toMatchObject([{ value: 'off' }]);
});

test('a tab that has not heard of a sign-out sends nothing', async () => {
  const { webhookId } = await failedWebhook();
  const prepare = (page) =>
    page.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  const { page, shown, button, confirm } = await visitAs(OPERATOR, `webhooks/${webhookId}`, { prepare });
  await button('Dismiss').click();
  const tab = await otherTab(page, 'book');
  await button('Sign out', tab).click();
  await expect.poll(() => page.context().cookies()).toMatchObject([{ value: 'off' }]);

  await confirm('too late');
  await shown('dialog').toContain('Your sign-in has expired.');
  expect(JSON.stringify(await local.api.get('/webhooks/{webhookId}', { webhookId }))).not.toContain('too late');
});

test("a sign-out holds at once while the provider hangs, and the provider's session does not undo it", async () => {
  const { page, shown, button } = await visitAs(OPERATOR, 'failures');
  await shown('.account').toContain('otto');
  const tab = await otherTab(page, 'book');
  await tab.locator('.account').waitFor();
  issuer.setFaults({ revoke: 'hangs', logout: 'hangs' });

  // Playwright cannot read a page that is waiting to leave, so the page itself reports.
  const reported = page.waitForEvent('console', (message) => message.text().startsWith('shows '));
  await page.evaluate(() =>
    new MutationObserver(
      () => document.querySelector('.account') ?? console.log(`shows ${document.body.textContent}`),
    ).observe(document.body, { childList: true }),
  );
  await button('Sign out').click({ noWaitAfter: true });
  expect((await reported).text()).toContain('You have signed out');

  issuer.signInAs({ ...VIEWER, isAsked: true });
  await tab.getByText('You have signed out').waitFor();
  await tab.reload();
  await button('Sign in', tab).click();
  await choose(tab, 'continue');
  expect(await tab.locator('.account').innerText()).toContain('vera');
});

test('a shared link outlives a sign-in that is cancelled, and one that the provider fails', async () => {
  const { page, shown, button, field } = await visitAs({ ...VIEWER, isAsked: true }, 'webhooks?status=RECEIVED');
  await choose(page, 'cancel');
  await shown().toContain('The sign-in was cancelled or refused. The <b>user</b> cancelled');

  issuer.setFaults({ token: 'fails' });
  await button('Try now').click();
  await choose(page, 'continue');
  await shown().toContain('The sign-in provider failed');

  issuer.setFaults({});
  const held = new Promise((resolve) => page.route('**/token', resolve, { times: 1 }));
  await button('Try now').click();
  const exchange = await held;
  await shown().toMatch(/^Opening the console… .* the sign-in provider is not answering/);
  await exchange.continue();
  expect(await field('Status').inputValue()).toBe('RECEIVED');
});

test.each([
  ['code=old&state=unknown', 'This sign-in was already used, or was started in another tab. Try now'],
  ['error=server_error&error_description=Call+this+number', 'tell whoever runs the console. server_error Try now'],
])('an answer that nobody asked for, %s, is explained', async (query, text) => {
  const { page, shown, button } = await visitAs(VIEWER, 'book');
  await shown('.account').toContain('vera');
  await page.goto(`${local.consoleUrl}?${query}`, { waitUntil: 'commit' });
  await shown().toContain(text);
  await button('Try now').click();
  await shown('.account').toContain('vera');
});

test('a provider that is down, and an issuer that lacks its last slash, are named as the cause', async () => {
  const { provider, link } = await stackWith('Auth0', (right) => ({ ...right, issuer: right.issuer.slice(0, -1) }));
  provider.setFaults({ '.well-known/openid-configuration': 'fails' });
  const { shown, button } = await visit('book', { link });
  await shown().toMatch(/The sign-in provider failed.*openid-configuration answered 503/);

  provider.setFaults({});
  await button('Try now').click();
  await shown().toContain(`the provider calls itself ${provider.url}, with a last slash`);
});

test.each([
  ['pt-PT', 'Fazer login'],
  ['en-US', 'Log in'],
])("Cognito's page follows the console's language in %s", async (locale, title) => {
  const { shown } = await visitAs({ isAsked: true }, 'book', { locale });
  await shown('h1').toBe(title);
});

test.each([
  ['Entra', 'operator'],
  ['Okta', 'operator'],
  ['Auth0', 'operator'],
  ['Keycloak', 'card treasury'],
])('with the settings for %s, a person signs in, is renewed and signs out', async (name, group) => {
  const { provider, link } = await stackWith(name);
  provider.signInAs({ email: 'bia@example.com', groups: [group], expiresIn: 4, isAsked: true });
  const { page, shown, button } = await visit('failures', { link, locale: 'pt-BR' });
  await shown('h1').toBe('Fazer login');
  await choose(page, 'continue');
  await shown('.account').toBe('bia@example.com · Operação');
  await renewed(page);

  await button('Sair').click();
  await expect.poll(() => page.context().cookies()).toMatchObject([{ value: 'off' }]);
  await shown('body').toBe('Você saiu do console Entrar');
});
