import { ErrorResponse, InMemoryWebStorage, UserManager, WebStorageStateStore } from 'oidc-client-ts';
import type { SignIn } from '../../domain/api/console-settings.ts';

/** It comes back at the end of `state`, and tells the popup's page from the main one. */
const POPUP = 'popup';

/** Where the reader was, before the round trip to the provider. */
interface Return {
  readonly hash: string;
  readonly entry: unknown;
}

/** For a page that is about to be left or closed. */
const never = () => new Promise<never>(() => {});

function managerFor({ clientId, scope, audience, metadata }: SignIn): UserManager {
  const page = `${location.origin}/console/`;
  return new UserManager({
    authority: metadata.issuer,
    metadata,
    client_id: clientId,
    scope,
    extraQueryParams: audience ? { audience } : {},
    redirect_uri: page,
    post_logout_redirect_uri: page,
    redirectMethod: 'replace',
    // Tokens live only in memory. After a reload, the provider's own session signs the person in again.
    userStore: new WebStorageStateStore({ store: new InMemoryWebStorage() }),
    stateStore: new WebStorageStateStore({ store: sessionStorage }),
    automaticSilentRenew: false,
  });
}

/** Leaves for the provider, or takes the answer that it has sent this page back with. */
async function complete(manager: UserManager): Promise<void> {
  const answer = new URL(location.href);
  const state = answer.searchParams.get('state');
  if (state === null) {
    await manager.signinRedirect({ state: { hash: location.hash, entry: history.state } satisfies Return });
    return never();
  }
  history.replaceState(null, '', location.pathname);
  if (state.endsWith(`;${POPUP}`)) return manager.signinPopupCallback(answer.href).then(never);
  const { hash, entry } = (await manager.signinRedirectCallback(answer.href)).state as Return;
  history.replaceState(entry, '', location.pathname + hash);
}

/** Resolves once someone is signed in, by authorisation code with PKCE. */
export async function signIn(settings: SignIn) {
  const manager = managerFor(settings);
  await complete(manager);
  let renewal: Promise<unknown> | undefined;

  /** A refresh token may work only once, so all requests share one renewal. */
  async function renew() {
    renewal ??= manager
      .signinSilent()
      .catch((error) => (error instanceof ErrorResponse ? manager.removeUser() : Promise.reject(error)))
      .finally(() => {
        renewal = undefined;
      });
    await renewal;
    return manager.getUser();
  }

  return {
    /** An access token other than the one that was `refused`, or undefined if the person must sign in again. */
    async token(refused?: string): Promise<string | undefined> {
      const user = await manager.getUser();
      if (user && !user.expired && user.access_token !== refused) return user.access_token;
      return user?.refresh_token ? (await renew())?.access_token : undefined;
    },

    /** In a window of its own, so that this page keeps what was typed. */
    signInAgain: () => manager.signinPopup({ url_state: POPUP }),

    async signOut(): Promise<void> {
      const { revocation_endpoint, end_session_endpoint } = settings.metadata;
      // The person must be signed out here even while the provider is down.
      if (revocation_endpoint) await manager.revokeTokens(['refresh_token']).catch(() => {});
      // This first, or the library would put the ID token in the address.
      await manager.removeUser();
      if (settings.signOutUrl) location.replace(settings.signOutUrl);
      else if (end_session_endpoint) await manager.signoutRedirect();
      else location.reload();
    },
  };
}

export type Session = Awaited<ReturnType<typeof signIn>>;
