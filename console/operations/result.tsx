import pMap from 'p-map';
import { useEffect, useState } from 'preact/hooks';
import { follow, type Progress } from '../../client/wait.ts';
import { worded } from '../../domain/values/language.ts';
import { undo } from '../activity/actions.tsx';
import { api } from '../data/api.ts';
import { explain } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { addressOrNothing, href, usePlace } from '../navigation/location.ts';
import { FirstSubjects } from '../parts/values.tsx';
import type { Action, Ending, Receipt } from './action.ts';
import { ActionButton, LoadingActionButton } from './buttons.tsx';

const MOST_REASONS = 3;

export interface Sending {
  readonly id: string;
  readonly action: Action;
  readonly receipts: readonly Receipt[];
  /** Puts the focus back where the action was asked for. */
  restoreFocus(): void;
}

/** Follows the operations, and then says how each request ended. The reader can close the result at any time. */
async function endingsOf(receipts: readonly Receipt[], stop: AbortSignal, onProgress: (progress: Progress) => void) {
  const patience = { seconds: Infinity, stop };
  const progress = await follow(api, operationsOf(receipts), patience, onProgress);
  const usual: Ending = { state: progress?.status === 'FAILED' ? 'failed' : 'done' };
  return pMap(receipts, async ({ ending }) => (await ending?.(patience)) ?? usual, { concurrency: 4, signal: stop });
}

const operationsOf = (receipts: readonly Receipt[]) => receipts.flatMap(({ operationIds = [] }) => operationIds);

/** Such as "1 failed again, 2 processed.", and then the first few reasons. */
function outcomeOf({ wording, requests }: Action, endings: readonly Ending[]): { tone: string; text: string } {
  const { done, unchanged, failed, overtaken } = Object.groupBy(endings, ({ state }) => state);
  const counts = [
    failed && worded(wording.failed ?? '', failed.length),
    done && worded(wording.done, done.length),
    unchanged && words.actions.unchanged(unchanged.length, requests.length),
    overtaken && words.actions.overtaken(overtaken.length, requests.length),
  ].filter(Boolean);
  const reasons = [...new Set(endings.flatMap(({ why }) => why ?? []))].slice(0, MOST_REASONS);
  const tone = failed ? 'bad' : unchanged || overtaken ? 'warn' : 'good';
  return { tone, text: counts.length > 0 ? [`${counts.join(', ')}.`, ...reasons].join(' ') : '' };
}

/** How far the last action has got, and then how it ended. */
export function Result({ action, receipts, restoreFocus, onClose }: Sending & { onClose(): void }) {
  const [progress, setProgress] = useState<Progress>();
  const [endings, setEndings] = useState<readonly Ending[]>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    if (error) return;
    const left = new AbortController();
    void refreshAll();
    endingsOf(receipts, left.signal, setProgress)
      .then(setEndings, setError)
      .then(() => (left.signal.aborted ? undefined : refreshAll()));
    return () => left.abort();
  }, [error]);

  // A result that has ended closes when the reader leaves the page. One that has not stays, since it may yet fail.
  const { path: page } = usePlace();
  useEffect(() => void (endings && onClose()), [page]);

  const { length: asked } = action.requests;
  const unsent = asked - receipts.length;
  const soFar = progress && progress.total > 1 && words.actions.progress(progress.done, progress.total);
  const { tone, text } = endings
    ? outcomeOf(action, endings)
    : { tone: 'busy', text: `${soFar || words.activity.states.PENDING}.` };
  const urs = progress?.subjects.filter((path) => addressOrNothing(path)?.urId !== undefined) ?? [];
  const about = urs.length > 0 ? <FirstSubjects paths={urs} /> : action.about;
  const [id, another] = endings && progress?.undoable ? operationsOf(receipts) : [];

  return (
    <div class={`notice result ${unsent > 0 || error ? 'bad' : tone}`}>
      <span>
        {text} {unsent > 0 && words.actions.refused(unsent, asked)} {error && explain(error)}{' '}
        {about && <span class="about">{about}</span>}
      </span>
      {error && (
        <button type="button" onClick={() => setError(undefined)}>
          {words.trouble.tryAgain}
        </button>
      )}
      {asked === 1 && endings?.[0]?.next && <ActionButton action={endings[0].next} />}
      {id && !another && (
        <LoadingActionButton
          name={words.activity.undo.name}
          load={() => api.get('/operations/{id}', { id }).then(undo)}
        />
      )}
      {another && <a href={href('activity')}>{words.activity.undoEach}</a>}
      {asked === 1 && receipts[0]?.path && <a href={href(receipts[0].path)}>{words.actions.open}</a>}
      <button type="button" onClick={() => [onClose(), restoreFocus()]}>
        {words.common.close}
      </button>
    </div>
  );
}
