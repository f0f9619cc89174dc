import { keepPreviousData, QueryClient, useQuery } from '@tanstack/preact-query';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isFinal } from './errors.ts';

/** For what costs a few reads. */
export const OFTEN_MS = 3000;
/** For what reads all of something that may be large. */
export const SELDOM_MS = 60_000;

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (_, error) => !isFinal(error),
      // A server on this machine answers while the browser is offline.
      networkMode: 'always',
      placeholderData: keepPreviousData,
      structuralSharing: false,
    },
  },
});

export interface Data<T> {
  readonly value?: T;
  readonly loadedAt?: number;
  /** From the latest try. An earlier value stays beside it. */
  readonly error?: Error;
  /** The value is that of the filters or the page before, while the new one loads. */
  readonly isPrevious: boolean;
}

export interface DataOptions<T> {
  /** Loads again this long after each answer. Without it, only after an error or an action. */
  readonly everyMs?: number | ((value: T) => number);
  /** Loads again when this changes, after any load that is under way. */
  readonly version?: unknown;
  readonly isEnabled?: boolean;
}

/** Loads what `names` stands for, and keeps it fresh while the page is in view. */
export function useData<T>(names: readonly unknown[], load: () => Promise<T>, options: DataOptions<T> = {}): Data<T> {
  const { everyMs, version, isEnabled } = options;
  const { data, dataUpdatedAt, failureReason, isPlaceholderData, isFetching, refetch } = useQuery<T>({
    queryKey: names,
    queryFn: load,
    enabled: isEnabled,
    // Back shows a page at once, from what was kept, and then reads it again.
    gcTime: everyMs ? SELDOM_MS : 0,
    refetchOnWindowFocus: everyMs !== undefined,
    refetchInterval: ({ state }) => state.data && (typeof everyMs === 'function' ? everyMs(state.data) : everyMs),
  });

  const loaded = useRef(version);
  useEffect(() => {
    if (isFetching || loaded.current === version) return;
    loaded.current = version;
    void refetch();
  }, [version, isFetching]);

  // The value before stays in view while the next one loads, and so does its time.
  const loadedAt = useRef(0);
  if (!isPlaceholderData) loadedAt.current = dataUpdatedAt;

  const error = failureReason ?? undefined;
  const value = isPlaceholderData && error ? undefined : data;
  return { value, error, loadedAt: value === undefined ? undefined : loadedAt.current, isPrevious: isPlaceholderData };
}

const TYPING_MS = 300;

/** `value` as it was when `typed` last stopped changing, so that not every keystroke is a request. */
export function useSettled<T>(value: T, typed: unknown = value): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}

export async function refreshAll(): Promise<void> {
  queries.removeQueries({ type: 'inactive' });
  await queries.cancelQueries();
  await queries.invalidateQueries();
}
