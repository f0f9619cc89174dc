// A sign-out is a mark that all tabs share, and that only a new sign-in removes.
// So it holds even if the provider never hears of it, and would sign the person straight back in.

const MARK = 'signed out';

type Mark = 'staying out' | 'signing in';

const setMark = (mark: Mark) => localStorage.setItem(MARK, mark);

export const isSignedOut = (): boolean => localStorage.getItem(MARK) !== null;

/** Signed out, and has not asked to sign in since. */
export const isStayingOut = (): boolean => localStorage.getItem(MARK) === ('staying out' satisfies Mark);

export function markSignedOut(): void {
  setMark('staying out');
  // A browser tells only the other tabs.
  dispatchEvent(new StorageEvent('storage', { key: MARK, newValue: 'staying out' }));
}

export function markSignedIn(): void {
  // The person may have signed out in another tab while this one was signing in.
  if (!isStayingOut()) localStorage.removeItem(MARK);
}

export function startAgain(): void {
  if (isSignedOut()) setMark('signing in');
  location.reload();
}

/** Calls back when the person signs out, in this tab or another. */
export function onSignOut(listener: () => void): void {
  addEventListener('storage', ({ key, newValue }) => key === MARK && newValue === 'staying out' && listener());
}
