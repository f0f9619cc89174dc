import type { Role } from './route.ts';

// What the console's page is told. Every server of the page answers these two paths.

export const SETTINGS_PATH = '/console/settings.json';
export const ME_PATH = '/console/api/me';

/** The part of an OpenID Connect discovery document that is used. */
export interface IssuerMetadata {
  readonly issuer: string;
  readonly authorization_endpoint: string;
  readonly token_endpoint: string;
  readonly jwks_uri: string;
  readonly revocation_endpoint?: string;
  readonly end_session_endpoint?: string;
}

export interface SignIn {
  readonly clientId: string;
  readonly scope: string;
  /** Some providers issue a token for an API only when it is asked for by name. */
  readonly audience: string | null;
  readonly metadata: IssuerMetadata;
}

export interface ConsoleSettings {
  /** What goes before the path of each operator route. */
  readonly apiPath: string;
  readonly signIn: SignIn | null;
}

export interface Me {
  /** Null where nobody signs in. */
  readonly name: string | null;
  readonly role: Role;
}
