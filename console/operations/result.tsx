import pMap from 'p-map';
import { useEffect, useRef, useState } from 'preact/hooks';
import { follow, type Progress } from '../../client/wait.ts';
import { api } from '../data/api.ts';
import { explain } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { addressOrNothing, href, usePlace } from '../navigation/location.ts';
import { FirstSubjects } from '../parts/values.tsx';
import { type Action, type Ending, type Receipt, textFor } from './action.ts';
import { ActionButton, LoadingActionButton } from './buttons.tsx';
import { undo } from './undo.tsx';

const MOST_REASONS = 3;

export interface Sending {
  readonly id: string;
  readonly action: Action;
  readonly receipts: readonly Receipt[];
  /** Puts the focus back where the action was asked for. */
  restoreFocus?(): void;
}

/** Follows the operations, and then says how each request ended. The reader can close the result at any time. */
async function endingsOf(receipts: readonly Receipt[], stop: AbortSignal, onProgress: (progress: Progress) => void) {
  const patience = { seconds: Infinity, stop };
  const operationIds = receipts.flatMap((receipt) => receipt.operationIds ?? []);
  const progress = await follow(api, operationIds, patience, onProgress);
  const usual: Ending = { state: progress?.status === 'FAILED' ? 'failed' : 'done' };
  return pMap(receipts, async ({ ending }) => (await ending?.(patience)) ?? usual, { concurrency: 4, signal: stop });
}

/** How far the last action has got, and then how it ended. */
export function Result({
  sending: { action, receipts, restoreFocus },
  onClose,
}: {
  sending: Sending;
  onClose(): void;
}) {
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

  // It goes with the page on which it ended. Until it has ended it follows the reader, since it may yet fail.
  const { path: page } = usePlace();
  const lastPage = useRef(page);
  useEffect(() => {
    if (page !== lastPage.current && endings) onClose();
    lastPage.current = page;
  }, [page]);

  function close() {
    onClose();
    restoreFocus?.();
  }

  const { wording, requests } = action;
  const urs = progress?.subjects.filter((path) => addressOrNothing(path)?.urId !== undefined) ?? [];
  const about = urs.length > 0 ? <FirstSubjects paths={urs} /> : action.about;
  const [id, another] = endings && progress?.undoable ? receipts.flatMap(({ operationIds = [] }) => operationIds) : [];
  const count = (wanted: Ending['state']) => endings?.filter(({ state }) => state === wanted).length ?? 0;
  const [done, unchanged, failed, overtaken] = [count('done'), count('unchanged'), count('failed'), count('overtaken')];
  const unsent = requests.length - receipts.length;
  const ofMany = !endings && progress && progress.total > 1;
  const counts = [
    failed > 0 && textFor(wording.failed ?? '', failed),
    done > 0 && textFor(wording.done, done),
    unchanged > 0 && words.actions.unchanged(unchanged, requests.length),
    overtaken > 0 && words.actions.overtaken(overtaken, requests.length),
    !endings && (ofMany ? words.actions.progress(progress.done, progress.total) : words.actions.waiting),
  ].filter(Boolean);
  const sentences = [
    counts.length > 0 && `${counts.join(', ')}.`,
    ...[...new Set(endings?.map(({ why }) => why))].filter(Boolean).slice(0, MOST_REASONS),
    unsent > 0 && words.actions.refused(unsent, requests.length),
    error && explain(error),
  ];
  const tone = failed + unsent > 0 || error ? 'bad' : !endings ? 'busy' : done < requests.length ? 'warn' : 'good';
  const path = requests.length === 1 && receipts[0]?.path;
  const next = requests.length === 1 && endings?.[0]?.next;

  return (
    <div class={`notice result ${tone}`}>
      <span>
        {sentences.filter(Boolean).join(' ')} {about && <span class="about">{about}</span>}
      </span>
      {error && (
        <button type="button" onClick={() => setError(undefined)}>
          {words.trouble.tryAgain}
        </button>
      )}
      {next && <ActionButton action={next} />}
      {id && !another && (
        <LoadingActionButton
          name={words.activity.undo.name}
          load={async () => undo(await api.get('/operations/{id}', { id }))}
        />
      )}
      {another && <a href={href('activity')}>{words.activity.undoEach}</a>}
      {path && <a href={href(path)}>{words.actions.open}</a>}
      <button type="button" onClick={close}>
        {words.common.close}
      </button>
    </div>
  );
}
