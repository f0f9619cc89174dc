import type { ComponentChildren } from 'preact';
import type { Gaps } from '../../domain/words/sentences.ts';
import { explain, isAnswer, Unfilled } from '../data/errors.ts';
import type { Data } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface LoadedProps<T> {
  readonly data: Data<T>;
  /** Takes no room while it loads. */
  readonly isQuiet?: boolean;
  children(value: T): ComponentChildren;
}

/** Draws the data once it has come. Until then it shows "Loading", or the error. */
export function Loaded<T>({ data: { value, error, isPrevious }, isQuiet, children }: LoadedProps<T>) {
  if (value !== undefined) {
    return (
      <div class="loaded" aria-busy={isPrevious || undefined}>
        {children(value)}
      </div>
    );
  }
  if (error instanceof Unfilled) return <p class="muted">{error.message}</p>;
  if (error) return <p class="notice bad">{isAnswer(error) ? explain(error) : words.trouble.retrying}</p>;
  if (isQuiet) return null;
  return (
    <div class="card empty loading" aria-busy="true">
      {words.common.loading}
    </div>
  );
}

/** For figures that are read seldom enough for their age to matter. */
export function ReadAt({ data: { loadedAt } }: { data: Data<unknown> }) {
  return loadedAt ? <span class="muted">{words.book.readAt(format.timeOfDay(loadedAt))}</span> : null;
}

export function Warning({ tone, text, to, link }: { tone: string; text: string; to?: string; link?: string }) {
  return (
    <p class={`notice ${tone}`}>
      <span>{text}</span> {to && <a href={to}>{link ?? words.book.see}</a>}
    </p>
  );
}

/** What the figures lack, and the resource that they are about unless it is the whole book. */
export interface Unapplied extends Gaps {
  readonly resource?: string;
}

export function UnappliedWarnings({ unapplied: { webhooks, rebuilds, resource } }: { unapplied: Unapplied }) {
  const { failed, waiting } = webhooks;
  const provider = resource ? undefined : 'veflow';
  const failedFilters = { resource, provider, status: 'FAILED', dismissed: resource ? undefined : false };
  const waitingFilters = { resource, provider, status: 'RECEIVED' };
  const { gaps } = words;
  return (
    <>
      {failed > 0 && <Warning tone="bad" text={gaps.failed(failed)} to={href('webhooks', failedFilters)} />}
      {waiting > 0 && <Warning tone="busy" text={gaps.waiting(waiting)} to={href('webhooks', waitingFilters)} />}
      {rebuilds.failed > 0 && <Warning tone="bad" text={gaps.notRebuilt(rebuilds.failed)} />}
      {rebuilds.left > 0 && <Warning tone="busy" text={gaps.rebuilding(rebuilds.left)} />}
      {rebuilds.left === 0 && rebuilds.counting && <Warning tone="busy" text={gaps.counting} />}
    </>
  );
}
