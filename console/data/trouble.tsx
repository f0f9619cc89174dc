import { useEffect, useReducer } from 'preact/hooks';
import { SignInAgain } from '../account/account.tsx';
import { words } from '../language/index.ts';
import { explain, isAnswer, SignInExpired } from './errors.ts';
import { queries, refreshAll } from './use-data.ts';

const LATE_MS = 8000;

const cache = queries.getQueryCache();
const startedAt = new WeakMap<object, number>();

/** One warning for the whole page, which stays in view however far the reader has scrolled. */
export function TroubleWarning() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(
    () =>
      cache.subscribe((event) => {
        if (event.type === 'updated' && event.action.type === 'fetch') {
          startedAt.set(event.query, Date.now());
          setTimeout(redraw, LATE_MS);
        }
        if (event.type === 'updated' || event.type === 'observerRemoved') redraw();
      }),
    [],
  );

  const shown = cache.findAll({ type: 'active' });
  const [error] = shown.flatMap(({ state: { fetchFailureReason: error, data } }) =>
    error && (data !== undefined || !isAnswer(error)) ? error : [],
  );
  const isLate = shown.some(
    (query) =>
      query.state.fetchStatus === 'fetching' &&
      !query.state.fetchFailureReason &&
      Date.now() - (startedAt.get(query) ?? Infinity) >= LATE_MS,
  );
  if (!error && !isLate) return null;
  return (
    <div class={`notice ${error ? 'bad' : 'warn'}`} role="alert">
      <span>
        {error ? explain(error) : words.trouble.late} {words.trouble.outOfDate}
      </span>
      {error instanceof SignInExpired && <SignInAgain />}
      {error && !(error instanceof SignInExpired) && (
        <button type="button" onClick={refreshAll}>
          {words.trouble.tryAgain}
        </button>
      )}
    </div>
  );
}
