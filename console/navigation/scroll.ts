import { useIsFetching } from '@tanstack/preact-query';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { Place } from './location.ts';

// A browser restores the scroll before the data has come, when the page is still too short for it.

/** Long enough for a section that has just arrived to ask for its own data. */
const SETTLED_MS = 300;

let shown: { readonly entry: string; readonly path: string } | undefined;

function remember(): void {
  if (shown) sessionStorage.setItem(shown.entry, String(scrollY));
}

history.scrollRestoration = 'manual';
// popstate comes before hashchange, at which the next page is drawn.
addEventListener('popstate', remember);
addEventListener('pagehide', remember);

function restore({ path }: Place): void {
  if (!history.state) history.replaceState(`scroll ${crypto.randomUUID()}`, '');
  const entry = String(history.state);
  const before = shown?.path === path ? sessionStorage.getItem(shown.entry) : 0;
  const top = Number(sessionStorage.getItem(entry) ?? before);
  shown = { entry, path };
  document.body.style.minHeight = top > 0 ? `${top + innerHeight}px` : '';
  // The browser keeps the row in view where it is, which is wrong while the sections above it are still arriving.
  document.body.style.overflowAnchor = top > 0 ? 'none' : '';
  scrollTo(0, top);
}

/** Back and reload return to where the reader was. Another page starts at its top, and another filter stays put. */
export function ScrollKeeper({ place }: { place: Place }) {
  const isLoading = useIsFetching() > 0;
  useLayoutEffect(() => restore(place), [place]);
  useEffect(() => {
    const timer = setTimeout(() => isLoading || document.body.style.removeProperty('overflow-anchor'), SETTLED_MS);
    return () => clearTimeout(timer);
  }, [place, isLoading]);
  return null;
}
