import { ROLES, type Role } from '../../domain/api/route.ts';
import { check, checkKeys, checkText, keysOf } from '../checks.ts';

/** The company's own OpenID Connect provider. */
export interface IdentityProvider {
  /** Exactly as its tokens give it in `iss`. */
  readonly issuer: string;
  /** Of a public client that uses the authorisation code flow with PKCE. */
  readonly clientId: string;
  /**
   * What an access token must have in `aud`.
   * @default - the client's id
   */
  readonly audience?: string;
  /**
   * Scopes with spaces between. The page asks for them, and an access token must have one.
   * @default 'openid'
   */
  readonly scope?: string;
  /**
   * The claim of the access token that lists a person's groups: its name, or a path such as `realm_access.roles`.
   * @default 'cognito:groups'
   */
  readonly groupsClaim?: string;
  /**
   * For each role, the company's own groups that have it. Nobody has a role that is left out.
   * @default - the groups `viewer` and `operator`
   */
  readonly groups?: Readonly<Partial<Record<Role, readonly string[]>>>;
}

const KEYS = keysOf<IdentityProvider>({
  issuer: true,
  clientId: true,
  audience: true,
  scope: true,
  groupsClaim: true,
  groups: true,
});

const HTTPS = /^https:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/;
const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost)(:\d+)?(\/[^\s?#]*)?$/;

export function checkConsole(prop: boolean | IdentityProvider | undefined, isLocal: boolean): void {
  if (prop === undefined || typeof prop === 'boolean') return;
  check('console', prop, typeof prop === 'object' && prop !== null, 'true, false or { issuer, clientId }');
  checkKeys('console', prop, KEYS);
  const { issuer, clientId = '', audience, scope, groupsClaim, groups } = prop;
  const isIssuer = HTTPS.test(issuer) || (isLocal && LOOPBACK.test(issuer));
  check('console.issuer', issuer, isIssuer, `an https:// URL${isLocal ? ', or an http:// one on this machine' : ''}`);
  check('console.issuer', issuer, !issuer.includes('/.well-known/'), 'the issuer, without /.well-known/…');
  for (const [name, value] of Object.entries({ clientId, audience, groupsClaim })) {
    checkText(`console.${name}`, value, /^\S+$/, 'text with no spaces');
  }
  checkText('console.scope', scope, /^[^\s,]+( [^\s,]+)*$/, 'scopes with one space between them');
  if (groups !== undefined) checkGroups(groups);
}

function checkGroups(groups: NonNullable<IdentityProvider['groups']>): void {
  const isObject = typeof groups === 'object' && groups !== null && !Array.isArray(groups);
  check('console.groups', groups, isObject && Object.keys(groups).length > 0, '{ viewer, operator }');
  checkKeys('console.groups', groups, ROLES);
  for (const [role, names] of Object.entries(groups)) {
    const isList = Array.isArray(names) && names.every((name) => typeof name === 'string' && name !== '');
    check(`console.groups.${role}`, names, names === undefined || isList, "a list of groups' names");
  }
}
