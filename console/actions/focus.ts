/**
 * Notes where the focus is. The function that it returns puts it back there, and moves it to the nearest link or button
 * if a refresh takes that place away, so that whoever works down a list by keyboard goes on with the next row.
 */
export function markFocus(): () => void {
  const main = document.querySelector('main');
  const all = [...(main?.querySelectorAll<HTMLElement>('a[href], button') ?? [])];
  const place = Math.max(0, all.indexOf(document.activeElement as HTMLElement));
  const nearest = [...all.slice(place), ...all.slice(0, place).reverse(), main];

  function restore() {
    const target = nearest.find((element) => element?.isConnected);
    if (!main || !target) return;
    target.focus({ preventScroll: true });
    const watcher = new MutationObserver(() => {
      if (document.activeElement === target) return;
      watcher.disconnect();
      if (!target.isConnected && document.activeElement === document.body) restore();
    });
    watcher.observe(main, { childList: true, subtree: true });
  }
  return restore;
}
