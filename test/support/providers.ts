export const CLIENT_ID = 'console-under-test';

const AUDIENCE = 'https://ledger.example.com';

/**
 * How each provider departs from the others, by its documentation and public reports.
 * `settings` are those of docs/sign-in.md, and `claims` shapes the access token.
 */
export const PROVIDERS = {
  Cognito: {
    settings: {},
    claims: ({ email, groups, scope }) => ({ email, client_id: CLIENT_ID, scope, 'cognito:groups': groups }),
    pageHeaders: { 'cross-origin-opener-policy': 'same-origin' },
    languageParameter: 'lang',
    changesAuthTime: true,
    wayBack: (query) => query.client_id === CLIENT_ID && query.logout_uri,
  },
  Entra: {
    path: '/tenant/v2.0',
    settings: { scope: `profile offline_access api://${CLIENT_ID}/use`, groupsClaim: 'roles' },
    claims: ({ email, groups, scope }) => ({
      upn: email,
      aud: scope.includes(`api://${CLIENT_ID}/use`) ? CLIENT_ID : 'https://graph.microsoft.com',
      scp: 'use',
      roles: groups,
    }),
    needsOfflineAccess: true,
    needsScopeToRenew: true,
    cannotRevoke: true,
  },
  Okta: {
    path: '/oauth2/default',
    settings: { audience: 'api://default', scope: 'openid offline_access', groupsClaim: 'groups' },
    claims: ({ email, groups, scope }) => ({ sub: email, aud: 'api://default', scp: scope.split(' '), groups }),
    needsOfflineAccess: true,
    wayBack: (query) => query.id_token_hint && query.post_logout_redirect_uri,
  },
  Auth0: {
    path: '/',
    settings: { audience: AUDIENCE, scope: 'openid offline_access', groupsClaim: 'https://example.com/roles' },
    claims: ({ email, groups, scope, audience }) => ({
      email,
      aud: [audience, 'https://example.com/userinfo'],
      scope,
      'https://example.com/roles': groups,
    }),
    needsOfflineAccess: true,
  },
  Keycloak: {
    path: '/realms/fund',
    settings: { groupsClaim: 'realm_access.roles', groups: { viewer: ['finance'], operator: ['card treasury'] } },
    claims: ({ email, groups, scope }) => ({
      preferred_username: email,
      aud: [CLIENT_ID, 'account'],
      scope,
      realm_access: { roles: ['offline_access', ...groups] },
    }),
  },
};
