import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PreviewProgress } from '../../client/operator-client.ts';
import { worded } from '../../domain/values/language.ts';
import { SignInAgain } from '../account/account.tsx';
import { explain, SignInExpired, Unanswerable } from '../data/errors.ts';
import { queries, refreshAll, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { Loaded, Warning } from '../parts/states.tsx';
import { type Action, type Input, senderOf } from './action.ts';
import { changeLeft, Preview, previewOf } from './preview.tsx';
import type { Sending } from './result.tsx';

interface Props {
  readonly action: Action;
  onSent(sending: Sending): void;
  onClose(): void;
}

const warn = (texts: Action['warnings']) =>
  texts?.map((text) => text && <Warning key={text} tone="warn" text={text} />);

/** If a request fails, the dialog stays open with all that was typed. Confirming again sends only the failed ones. */
export function Confirmation({ action, onSent, onClose }: Props) {
  const { wording, target, requests, needsReason, warnings, fields, dryRun } = action;
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const [{ receipts, mayHaveArrived, sendUnsent }] = useState(() => senderOf(action));
  const [typed, setTyped] = useState<Input>({ reason: '' });
  const [changed, setChanged] = useState({});
  const input = { ...typed, ...changed };
  const [restoreFocus] = useState(markFocus);

  const [progress, setProgress] = useState<number>();
  const [tried, setTried] = useState<PreviewProgress>();
  const [error, setError] = useState<Error>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(readInput, []);

  const previewKey = ['preview', title, { ...input, reason: undefined }];
  const preview = useData(previewKey, () => previewOf(action, input, setTried), { isEnabled: dryRun !== undefined });
  const isRetry = mayHaveArrived(input);
  const isReady = !dryRun || isRetry || (preview.value?.canGoAhead && !preview.isPrevious);

  function readInput() {
    const values = [...new FormData(dialog.current?.querySelector('form') ?? undefined)];
    setTyped(Object.fromEntries(values.map(([name, value]) => [name, String(value).trim()])) as Input);
  }

  /** The operator agrees to the change that is shown, and to no other. */
  async function checkPreview() {
    if (!dryRun) return;
    const now = await (isRetry ? changeLeft : previewOf)(action, input, setTried);
    if (!now || JSON.stringify(now) === JSON.stringify(preview.value)) return;
    queries.setQueryData(previewKey, now);
    const { notDone, lookAgain } = words.actions;
    throw new Unanswerable(isRetry ? lookAgain : `${notDone} ${lookAgain}`);
  }

  async function act(event: SubmitEvent) {
    event.preventDefault();
    if (isBusy) return;
    setError(undefined);
    setProgress(receipts.size);
    const thrown: Error | undefined = await checkPreview()
      .then(() => sendUnsent(input, setProgress))
      .catch((error) => error);
    setProgress(undefined);
    setError(thrown instanceof AggregateError ? thrown.errors[0] : thrown);
    // Back may have closed the dialog meanwhile, and the result must be told all the same.
    if (receipts.size > 0 || !dialog.current)
      onSent({ id: crypto.randomUUID(), action, receipts: [...receipts.values()], restoreFocus });
    if (thrown) dialog.current?.showModal();
    else close();
  }

  function close() {
    if (!dialog.current) return;
    dialog.current.close();
    onClose();
    restoreFocus();
  }

  const isBusy = progress !== undefined;
  function cancel(event: Event) {
    event.preventDefault();
    if (isBusy) return;
    close();
    // The dialog may have found that the page behind it is out of date.
    if (error || preview.error || preview.value?.news) void refreshAll();
  }

  const trouble = error ?? (preview.error instanceof SignInExpired ? preview.error : undefined);
  return (
    <dialog ref={dialog} aria-labelledby={title} closedby={isBusy ? 'none' : undefined} onCancel={cancel}>
      <form onSubmit={act} onInput={readInput}>
        <h2 id={title}>{worded(wording.question, requests.length)}</h2>
        {target}
        <p>{wording.explanation}</p>
        {warn(warnings)}
        {fields?.(input, (values) => setChanged({ ...changed, ...values }))}
        {tried && (!preview.value || preview.isPrevious) && !preview.error && (
          <progress value={tried.done} max={tried.total} aria-label={words.actions.trying} />
        )}
        {dryRun && (
          <Loaded data={preview}>{(value) => [value.isChange && <Preview {...value} />, warn(value.warnings)]}</Loaded>
        )}
        <label class="control">
          {needsReason ? words.common.reason : words.actions.optionalReason}
          <input name="reason" required={needsReason} pattern={needsReason ? '.*\\S.*' : undefined} maxLength={500} />
        </label>
        {isBusy && <progress value={progress} max={requests.length} />}
        {trouble && (
          <p class="notice bad" role="alert">
            <span>
              {requests.length > 1 && words.actions.refused(requests.length - receipts.size, requests.length)}{' '}
              {explain(trouble)} {isRetry && words.actions.mayHaveArrived}
            </span>
            {trouble instanceof SignInExpired && <SignInAgain onDone={() => setError(undefined)} />}
          </p>
        )}
        <span class="inline">
          {/* A button that is disabled would lose the focus. */}
          <button
            type="submit"
            class="primary"
            disabled={!isReady || action.isReady?.(input) === false}
            aria-disabled={isBusy}
          >
            {wording.name}
          </button>
          <button type="button" disabled={isBusy} onClick={cancel}>
            {words.common.cancel}
          </button>
        </span>
      </form>
    </dialog>
  );
}

/**
 * Notes where the focus is. The function that it returns puts it back there, and moves it to the nearest link or button
 * if a refresh takes that place away, so that whoever works down a list by keyboard goes on with the next row.
 */
function markFocus(): () => void {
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
