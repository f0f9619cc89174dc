import { randomUUID as id } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { v7 } from 'uuid';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { callerOf } from '../../lambdas/api/handler.ts';
import { discoveryOf } from '../../lambdas/console/discovery.ts';
import { loadProvider } from '../../lib/profile-file.ts';
import { serveConsole } from '../../local/console-server.ts';
import { startIssuer } from '../support/issuer.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder, serve } from '../support/processes.ts';

const [issuer, stranger] = [await startIssuer(), await startIssuer()];
const local = await startLocal({ console: issuer.console });
afterAll(() => Promise.all([local.stop(), issuer.stop(), stranger.stop()]));

async function call(person, path, { by = issuer, ...init } = {}) {
  const headers = person ? { authorization: `Bearer ${await by.tokenFor(person)}` } : {};
  return fetch(local.url + path, { headers, redirect: 'manual', ...init });
}
const [VIEWER, OPERATOR] = [{ groups: ['viewer'] }, { groups: ['staff', 'operator'], email: 'bia@example.com' }];

test('each route of the template lets in only whom it should', async () => {
  const routes = Object.values(local.template.Resources)
    .filter(({ Type }) => Type === 'AWS::ApiGatewayV2::Route')
    .map(({ Properties }) => Properties);
  const keysOf = (type) => routes.filter((route) => route.AuthorizationType === type).map(({ RouteKey }) => RouteKey);
  const reach = async (key, people) => {
    const [method, path] = key.replace(/\{.+?\}/g, v7()).split(' ');
    const statuses = await Promise.all(people.map(async (person) => (await call(person, path, { method })).status));
    return statuses.map((status) => (status === 401 || status === 403 ? status : status < 500 && 'in'));
  };

  expect(
    keysOf('JWT')
      .map((key) => key.replace('/console/api', ''))
      .sort(),
  ).toEqual([...keysOf('AWS_IAM'), 'GET /me'].sort());
  for (const key of keysOf('JWT')) {
    const viewer = /^POST (?!\/console\/api\/(drafts|extracts))|\/payload$|statements.*\/file$|\/repeats\//.test(key)
      ? 403
      : 'in';
    expect(await reach(key, [null, { groups: [] }, VIEWER, OPERATOR]), key).toEqual([401, 403, viewer, 'in']);
  }

  // What is open leads to the page or the ingress, where a person's token counts for nothing.
  const open = routes.filter(({ AuthorizationType }) => !['JWT', 'AWS_IAM'].includes(AuthorizationType));
  for (const { RouteKey } of open.filter(({ RouteKey }) => RouteKey !== 'GET /')) {
    const [method, path] = RouteKey.replace('{proxy+}', 'x').split(' ');
    for (const person of [null, OPERATOR])
      expect([401, 404], RouteKey).toContain((await call(person, path, { method })).status);
  }
});

test.each([
  ['an expired token', { expiresIn: -1 }, 401],
  ['a token that is not valid yet', { nbf: 4e9 }, 401],
  ['a token issued in the future', { iat: 4e9 }, 401],
  ["another client's token", { client_id: 'another' }, 401],
  ['a token for another audience, whatever its client', { aud: 'another' }, 401],
  ['a token with several audiences', { aud: ['another', issuer.console.clientId] }, 200],
  ['an ID token, which has no scope', { aud: issuer.console.clientId, scope: undefined }, 403],
  ['scopes in scp', { scope: undefined, scp: ['email', 'openid'] }, 200],
  ['a group whose name ends in a role', { groups: ['card operator'] }, 403],
  ['a single group that is not in a list', { groups: 'operator' }, 200],
])('%s gets %s', async (_, claims, status) => {
  expect((await call({ ...OPERATOR, ...claims }, '/console/api/me')).status).toBe(status);
});

test("a token under another issuer's key is refused", async () => {
  expect((await call({ ...OPERATOR, iss: issuer.url }, '/console/api/me', { by: stranger })).status).toBe(401);
});

test.each([
  [
    { groups: ['viewer', 'operator'], username: 'u' },
    { name: 'ana@example.com', role: 'operator' },
  ],
  [
    { ...VIEWER, email: '', preferred_username: 'ana', username: 'u' },
    { name: 'ana', role: 'viewer' },
  ],
  [
    { ...VIEWER, email: null, username: 'u' },
    { name: 'u', role: 'viewer' },
  ],
  [
    { ...VIEWER, email: null, sub: 's' },
    { name: 's', role: 'viewer' },
  ],
])('%j is %j', async (person, me) => {
  expect(await (await call(person, '/console/api/me')).json()).toEqual(me);
});

test('a token counts only if the gateway verified it, and groups only in the chosen claim', async () => {
  const authorization = `Bearer ${await issuer.tokenFor({ ...OPERATOR, roles: ['viewer'] })}`;
  const request = (authorizer, header = authorization) => ({
    requestContext: { authorizer },
    headers: { authorization: header },
  });
  const groups = { claim: 'roles', names: { viewer: ['viewer'], operator: ['operator'] } };
  expect(callerOf(request({ jwt: {} }), groups).role).toBe('viewer');
  expect(callerOf(request(undefined), groups)).toBeUndefined();
  expect(callerOf(request({ jwt: {} }, `${authorization},${authorization}`), groups)).toBeUndefined();
  const answer = await local.functions.operator.invoke({ routeKey: 'GET /webhooks', ...request(undefined) });
  expect(answer.statusCode).toBe(401);
});

test.each([
  ['a.b', { a: { b: ['/finance'] } }, 'viewer'],
  ['a.b', { a: { b: ['/finance', 'Card treasury'] } }, 'operator'],
  ['a.b', { 'a.b': ['/finance'], a: { b: ['Card treasury'] } }, 'viewer'],
  ['a.b', { a: { b: ['operator', 'viewer', '/finance/cards', 'treasury'] } }, undefined],
  ['a.b', { a: 'Card treasury' }, undefined],
])("with the company's own groups in %s, %j has the role %s", async (claim, claims, role) => {
  const headers = { authorization: `Bearer ${await issuer.tokenFor(claims)}` };
  const names = { viewer: ['/finance'], operator: ['other', 'Card treasury'] };
  expect(callerOf({ requestContext: { authorizer: { jwt: {} } }, headers }, { claim, names }).role).toBe(role);
});

test('`serve` takes the provider from cdk.json or a file, and none where that asks for Cognito', async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  writeFileSync(join(folder.path, 'cdk.json'), JSON.stringify({ context: { console: issuer.console } }));
  const server = await serve(join(folder.path, 'data'), { cwd: folder.path });
  onTestFinished(() => server.kill());
  expect((await fetch(`${server.url}/console/api/me`)).status).toBe(401);

  const file = join(folder.path, 'console.json');
  writeFileSync(file, JSON.stringify(stranger.console));
  expect([file, true, 'false', undefined].map((source) => loadProvider(source))).toEqual([
    stranger.console,
    undefined,
    undefined,
    undefined,
  ]);
});

test('a card token is only in the exact bytes, and the trail names the person', async () => {
  const creditCardToken = id();
  const payment = { id: id(), status: 'CONFIRMED', creditCard: { creditCardBrand: 'ELO', creditCardToken } };
  const { webhookId } = await local.deliver({ event: 'PAYMENT_CONFIRMED', payment }, { provider: 'billing_interface' });
  const path = `/console/api/webhooks/${webhookId}`;

  expect((await local.api.get('/webhooks/{webhookId}', { webhookId })).payload.payment.creditCard).toEqual({
    creditCardBrand: 'ELO',
  });
  expect(await (await call(OPERATOR, `${path}/payload`)).text()).toContain(creditCardToken);
  const { trail } = await (await call(OPERATOR, `${path}/replay`, { method: 'POST' })).json();
  expect(trail).toMatchObject([{ action: 'REPLAY', byName: 'bia@example.com' }]);
  expect(local.logs.join()).not.toMatch(/eyJ[\w-]+\.eyJ/);
});

test('the page is public, says how to sign in, and may reach only the issuer and a large body', async () => {
  for (const path of ['/', '/console']) expect((await call(null, path)).headers.get('location')).toBe('/console/');
  expect(await (await call(null, '/console/settings.json')).json()).toMatchObject({
    apiPath: '/console/api',
    signIn: { clientId: issuer.console.clientId, scope: 'openid', metadata: { token_endpoint: `${issuer.url}/token` } },
  });
  for (const [name, status] of Object.entries({
    'console.js': 200,
    'console-AAAAAAAA.js': 404,
    '..%2Findex.mjs': 404,
  })) {
    expect((await call(null, `/console/${name}`)).status, name).toBe(status);
  }

  const { webhookId } = await local.deliver({ filler: 'x'.repeat(4_600_000) });
  const link = new URL((await call(OPERATOR, `/console/api/webhooks/${webhookId}/payload`)).headers.get('location'));
  const policy = (await call(null, '/console/')).headers.get('content-security-policy');
  expect(policy).toContain(`connect-src 'self' ${issuer.url} ${link.origin};`);
  const download = await fetch(link, { headers: { origin: local.url } });
  expect([download.headers.get('access-control-allow-origin'), (await download.bytes()).length]).toEqual([
    local.url,
    4_600_013,
  ]);
});

test.each([
  [403, 'viewer'],
  [404, 'operator'],
])('under the console command, credentials that get %i for the bytes of a body are a %s', async (status, role) => {
  const server = await serveConsole(async () => new Response(null, { status }), 0, '');
  const [origin, key] = server.link.split('/#key=');
  const me = await (await fetch(`${origin}/console/api/me`, { headers: { 'x-console-key': key } })).json();
  const settings = await (await fetch(`${origin}/console/settings.json`)).json();
  await server.close();
  expect([me, settings]).toEqual([
    { name: null, role },
    { apiPath: '', signIn: null },
  ]);
});

test('the console command passes on the type and the key of a request, and not its own key', async () => {
  const server = await serveConsole(async ({ headers }) => Response.json(headers), 0, '');
  const [origin, key] = server.link.split('/#key=');
  const sent = { 'content-type': 'application/octet-stream', 'idempotency-key': 'first' };
  const response = await fetch(`${origin}/statements`, {
    method: 'POST',
    headers: { ...sent, 'x-console-key': key },
    body: 'a',
  });
  expect(await response.json().finally(server.close)).toEqual(sent);
});

test('an issuer that is set wrongly is named as the cause', async () => {
  await expect(discoveryOf(`${issuer.url}/`)()).rejects.toThrow(`but the provider calls itself ${issuer.url}`);
  await expect(discoveryOf(`${issuer.url}/realm`)()).rejects.toThrow('answered 404');
});
