import { ErrorResponse, OidcClient, type SigninResponse, WebStorageStateStore } from 'oidc-client-ts';
import type { SignIn } from '../../domain/api/console-settings.ts';
import { SignInExpired } from '../data/errors.ts';
import { language, words } from '../language/index.ts';
import { answer, answerOfPopup, leaveFor, POPUP, SignInFailed } from './round-trip.ts';
import { isSignedOut, markSignedIn, markSignedOut, onSignOut } from './signed-out.ts';

const TIMEOUT_SECONDS = 10;

const PAGE = `${location.origin}/console/`;

function clientFor({ clientId, scope, audience, metadata }: SignIn): OidcClient {
  const lang = language === 'pt' ? 'pt-BR' : 'en';
  return new OidcClient({
    authority: metadata.issuer,
    metadata,
    client_id: clientId,
    scope,
    ui_locales: lang,
    // Cognito reads `lang` instead. A provider ignores a parameter that it does not know.
    extraQueryParams: { lang, ...(audience && { audience }) },
    redirect_uri: PAGE,
    post_logout_redirect_uri: PAGE,
    stateStore: new WebStorageStateStore({ store: sessionStorage }),
    requestTimeoutInSeconds: TIMEOUT_SECONDS,
  });
}

async function tokensFor(client: OidcClient, url: URL): Promise<SigninResponse> {
  await client.readSigninResponseState(url.href).catch(() => {
    // Anyone can write such an address, so its description of the error is not shown.
    const code = url.searchParams.get('error')?.match(/^\w+$/)?.[0];
    throw new SignInFailed(code ? words.signIn.providerFailed : words.signIn.stale, { cause: code });
  });
  return client.processSigninResponse(url.href).catch((error: Error) => {
    const isDenied = error instanceof ErrorResponse && error.error === 'access_denied';
    throw new SignInFailed(isDenied ? words.signIn.denied : words.signIn.providerFailed, { cause: error.message });
  });
}

/** Resolves once someone is signed in, by authorisation code with PKCE. */
export async function signIn(settings: SignIn) {
  const client = clientFor(settings);
  if (!answer) return leaveFor((await client.createSigninRequest(isSignedOut() ? { prompt: 'login' } : {})).url);

  // Tokens live only in memory. After a reload, the provider's own session signs the person in again.
  let tokens = await tokensFor(client, answer);
  let renewal: Promise<void> | undefined;
  let hasEnded = false;
  markSignedIn();

  async function renew(old: SigninResponse): Promise<void> {
    const { refresh_token, id_token, session_state, scope, profile } = old;
    if (!refresh_token) throw new SignInExpired(words.signIn.expired);
    try {
      // Given the old ID token, the library would refuse a new one with another `auth_time`, as Cognito's has.
      const state = { refresh_token, session_state, scope, profile };
      const renewed = await client.useRefreshToken({ state, timeoutInSeconds: TIMEOUT_SECONDS });
      renewed.refresh_token ??= refresh_token;
      renewed.id_token ??= id_token;
      // Someone else may have signed in by the popup meanwhile.
      if (tokens === old) tokens = renewed;
    } catch (cause) {
      const isOver = cause instanceof ErrorResponse && cause.error === 'invalid_grant';
      if (isOver) old.refresh_token = undefined;
      throw new SignInExpired(isOver ? words.signIn.expired : words.signIn.notRenewed, { cause });
    }
  }

  onSignOut(() => {
    hasEnded = true;
    const { revocation_endpoint } = settings.metadata;
    if (!revocation_endpoint || !tokens.refresh_token) return;
    // Nothing waits for this. Unlike the library's request, it goes on after the page is left.
    const body = new URLSearchParams({ token: tokens.refresh_token, client_id: settings.clientId });
    fetch(revocation_endpoint, { method: 'POST', body, keepalive: true }).catch(console.error);
  });

  function refuseIfSignedOut(): void {
    // A tab that was asleep may not have heard yet.
    if (hasEnded || isSignedOut()) throw new SignInExpired(words.signIn.expired);
  }

  return {
    /** An access token other than the one that was `refused`. Throws SignInExpired if there is none to be had. */
    async token(refused?: string): Promise<string> {
      refuseIfSignedOut();
      if ((tokens.expires_in ?? Infinity) <= 0 || tokens.access_token === refused) {
        // A refresh token may work only once, so all requests share one renewal.
        renewal ??= renew(tokens).finally(() => {
          renewal = undefined;
        });
        await renewal;
        refuseIfSignedOut();
      }
      return tokens.access_token;
    },

    /** In a window of its own, so that this page keeps what was typed. If that window is closed, this never resolves. */
    async signInAgain(): Promise<void> {
      const popup = window.open('', 'sign-in', 'popup,width=520,height=720');
      if (!popup) throw new SignInFailed(words.signIn.popupBlocked);
      const { url, state } = await client.createSigninRequest({ url_state: POPUP });
      popup.location.replace(url);
      tokens = await tokensFor(client, await answerOfPopup(state.id));
    },

    async signOut(): Promise<void> {
      markSignedOut();
      if (!settings.metadata.end_session_endpoint) return;
      // Okta needs the ID token. Cognito needs the client's id, and has its own name for the way back.
      const hints = { id_token_hint: tokens.id_token, client_id: settings.clientId };
      location.replace((await client.createSignoutRequest({ ...hints, extraQueryParams: { logout_uri: PAGE } })).url);
    },
  };
}

export type Session = Awaited<ReturnType<typeof signIn>>;
