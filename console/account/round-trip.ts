// The way to the provider and back, for the whole page or for a popup.

/** The provider sends this mark back at the end of `state`, and so the popup's page knows that it is the popup. */
export const POPUP = 'popup';

const PLACE = 'place before sign-in';

/** Keeps the reader's place, such as a link that someone shared, and never resolves. */
export function leaveFor(url: string): Promise<never> {
  sessionStorage.setItem(PLACE, JSON.stringify({ hash: location.hash, entry: history.state }));
  location.replace(url);
  return new Promise(() => {});
}

/** The place is put back before the answer is read, so that it outlives any failure. */
function takeAnswer(): URL | undefined {
  const url = new URL(location.href);
  if (!url.searchParams.has('state') && !url.searchParams.has('error')) return undefined;
  const { hash = '', entry = null } = JSON.parse(sessionStorage.getItem(PLACE) ?? '{}');
  history.replaceState(entry, '', location.pathname + hash);
  return url;
}

/** The address with which the provider sent this page back, if it did. */
export const answer = takeAnswer();

// Cognito's Cross-Origin-Opener-Policy cuts a popup off from its opener, so the two meet on a channel.
const channelFor = (stateId: string) => new BroadcastChannel(`sign-in ${stateId}`);

/** If this page is the popup, gives its answer to the page that opened it, and closes. */
export function handOverAsPopup(): boolean {
  const [stateId = '', kind] = answer?.searchParams.get('state')?.split(';') ?? [];
  if (kind !== POPUP) return false;
  channelFor(stateId).postMessage(answer?.href);
  window.close();
  return true;
}

export function answerOfPopup(stateId: string): Promise<URL> {
  const channel = channelFor(stateId);
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => {
      channel.close();
      resolve(new URL(data));
    };
  });
}

/** Its message is in the reader's language. Its `cause` is what the provider said, for whoever has to mend it. */
export class SignInFailed extends Error {}
