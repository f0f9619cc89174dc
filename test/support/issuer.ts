import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { CLIENT_ID, PROVIDERS } from './providers.ts';

const now = () => Math.floor(Date.now() / 1000);
const json = (value, status = 200) => [status, { 'content-type': 'application/json' }, JSON.stringify(value)];
const redirect = (url, query, headers) => [302, { location: `${url}?${new URLSearchParams(query)}`, ...headers }];

/**
 * An OpenID Connect server on loopback that behaves as one of PROVIDERS. It signs in whoever `signInAs` last named,
 * and shows its form only to a person who `isAsked`. A person's other fields add to the access token's claims.
 */
export async function startIssuer(name = 'Cognito') {
  const provider = PROVIDERS[name];
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}${provider.path ?? ''}`;
  const base = url.replace(/\/$/, '');

  let person = {};
  let faults = {};
  /** Each works once. */
  const [codes, refreshTokens] = [new Map(), new Map()];

  const sign = (claims) =>
    new SignJWT({ iss: url, iat: now(), jti: randomUUID(), ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: 'one' })
      .sign(privateKey);

  function tokenFor(someone, { scope = 'openid', audience } = {}) {
    const { email = 'ana@example.com', groups = [], expiresIn = 600, refresh: _, isAsked: __, ...others } = someone;
    const claims = provider.claims({ email, groups, scope, audience });
    return sign({ sub: `id-of-${email}`, exp: now() + expiresIn, ...claims, ...others });
  }

  function signInNow(query) {
    const code = randomUUID();
    codes.set(code, { person, query, authTime: now() });
    return redirect(query.redirect_uri, { code, state: query.state }, { 'set-cookie': 'session=on; Path=/' });
  }

  function authorize(query, { cookie }) {
    const hasSession = cookie?.includes('session=on') && query.prompt !== 'login';
    if (hasSession || !person.isAsked) return signInNow(query);
    const title = query[provider.languageParameter ?? 'ui_locales'] === 'pt-BR' ? 'Fazer login' : 'Log in';
    const link = (to) => `<a href="${base}/${to}?${new URLSearchParams(query)}">${to}</a>`;
    const headers = { 'content-type': 'text/html', ...provider.pageHeaders };
    return [200, headers, `<h1>${title}</h1> ${link('continue')} ${link('cancel')}`];
  }

  function takeGrant(form) {
    const [grants, key] = form.code ? [codes, form.code] : [refreshTokens, form.refresh_token];
    const grant = grants.get(key);
    grants.delete(key);
    if (!form.code) return grant && { ...grant, authTime: grant.authTime + (provider.changesAuthTime ? 1 : 0) };
    return grant?.query.code_challenge === hash('sha256', form.code_verifier, 'base64url') ? grant : undefined;
  }

  async function token(form) {
    if (provider.needsScopeToRenew && !form.code && !form.scope) return json({ error: 'invalid_request' }, 400);
    const grant = takeGrant(form);
    if (!grant || form.client_id !== CLIENT_ID) return json({ error: 'invalid_grant' }, 400);
    const { person, query, authTime } = grant;
    const mayRenew = person.refresh ?? (!provider.needsOfflineAccess || query.scope.includes('offline_access'));
    const refresh_token = mayRenew ? randomUUID() : undefined;
    if (refresh_token) refreshTokens.set(refresh_token, grant);
    return json({
      token_type: 'Bearer',
      expires_in: person.expiresIn ?? 600,
      access_token: await tokenFor(person, query),
      id_token: await sign({ sub: `id-of-${person.email}`, aud: CLIENT_ID, exp: now() + 600, auth_time: authTime }),
      refresh_token,
    });
  }

  function logout(query) {
    const wayBack = provider.wayBack ? provider.wayBack(query) : query.post_logout_redirect_uri;
    if (!wayBack) return json({ error: 'invalid_request' }, 400);
    return [302, { location: wayBack, 'set-cookie': 'session=off; Path=/' }];
  }

  const configuration = {
    issuer: url,
    authorization_endpoint: `${base}/authorize`,
    token_endpoint: `${base}/token`,
    jwks_uri: `${base}/keys`,
    revocation_endpoint: provider.cannotRevoke ? undefined : `${base}/revoke`,
    end_session_endpoint: `${base}/logout`,
  };
  const endpoints = {
    '.well-known/openid-configuration': () => json(configuration),
    keys: async () => json({ keys: [{ ...(await exportJWK(publicKey)), kid: 'one' }] }),
    authorize,
    continue: signInNow,
    cancel: ({ redirect_uri, state }) =>
      redirect(redirect_uri, { error: 'access_denied', error_description: 'The <b>user</b> cancelled', state }),
    token,
    revoke: (form) => json(refreshTokens.delete(form.token)),
    logout,
  };

  async function answer(request, response) {
    const { origin, pathname, searchParams } = new URL(request.url, url);
    const endpoint = (origin + pathname).slice(base.length + 1);
    const given = Object.fromEntries([...searchParams, ...new URLSearchParams(await text(request))]);
    if (faults[endpoint] === 'hangs') return;
    const [status, headers, body] = faults[endpoint]
      ? [503, { 'content-type': 'text/html' }, 'Down for maintenance']
      : ((await endpoints[endpoint]?.(given, request.headers)) ?? [404]);
    response.writeHead(status, { 'access-control-allow-origin': '*', ...headers }).end(body);
  }

  return {
    url,
    /** The prop that makes a stack trust it. */
    console: { issuer: url, clientId: CLIENT_ID, ...provider.settings },
    signInAs(next) {
      person = next;
    },
    /** From now on, each endpoint that is named `hangs` or `fails`, and the others work. */
    setFaults(next) {
      faults = next;
    },
    refreshTokens,
    tokenFor,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
