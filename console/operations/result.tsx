import pMap from 'p-map';
import { useEffect, useRef } from 'preact/hooks';
import { refreshAll, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href, usePlace } from '../navigation/location.ts';
import type { Action, Ending, Receipt } from './action.ts';
import { textFor } from './action.ts';
import { ActionButton } from './buttons.tsx';

/** The counts are brought up to date after each round of waiting. */
const ROUND_MS = 1500;
const MOST_REASONS = 3;

export interface Sending {
  readonly id: string;
  readonly action: Action;
  readonly receipts: readonly Receipt[];
  /** Puts the focus back where the action was asked for. */
  restoreFocus?(): void;
}

/** How the last action ended. */
export function Result({ sending, onClose }: { sending: Sending; onClose(): void }) {
  const { id, action, receipts, restoreFocus } = sending;
  const endings = useRef(new Map<Receipt, Ending>()).current;
  function lookAtAll() {
    const stop = AbortSignal.timeout(ROUND_MS);
    async function look(receipt: Receipt) {
      const ending = endings.get(receipt) ?? (await receipt.ending(stop));
      if (ending) endings.set(receipt, ending);
    }
    return pMap(receipts, look, { concurrency: 4 });
  }
  const waiting = receipts.length - endings.size;
  useData(['result', id], lookAtAll, { everyMs: waiting > 0 ? ROUND_MS : undefined });
  useEffect(() => void refreshAll(), [waiting === 0]);

  // It goes with the page on which it ended. Until it has ended it follows the reader, since it may yet fail.
  const { path: page } = usePlace();
  const lastPage = useRef(page);
  useEffect(() => {
    if (page !== lastPage.current && waiting === 0) onClose();
    lastPage.current = page;
  }, [page]);

  function close() {
    onClose();
    restoreFocus?.();
  }

  const { wording, about, requests } = action;
  const count = (wanted: Ending['state']) => [...endings.values()].filter(({ state }) => state === wanted).length;
  const [done, unchanged, failed, overtaken] = [count('done'), count('unchanged'), count('failed'), count('overtaken')];
  const unsent = requests.length - receipts.length;
  const counts = [
    failed > 0 && textFor(wording.failed ?? '', failed),
    done > 0 && textFor(wording.done, done),
    unchanged > 0 && words.actions.unchanged(unchanged, requests.length),
    overtaken > 0 && words.actions.overtaken(overtaken, requests.length),
    waiting > 0 && words.actions.waiting(waiting),
  ].filter(Boolean);
  const sentences = [
    counts.length > 0 && `${counts.join(', ')}.`,
    ...[...new Set(endings.values().map(({ why }) => why))].filter(Boolean).slice(0, MOST_REASONS),
    unsent > 0 && words.actions.refused(unsent, requests.length),
  ];
  const tone = failed + unsent > 0 ? 'bad' : waiting > 0 ? 'busy' : done < requests.length ? 'warn' : 'good';
  const path = requests.length === 1 && receipts[0]?.path;
  const next = requests.length === 1 && [...endings.values()][0]?.next;

  return (
    <div class={`notice result ${tone}`}>
      <span>
        {sentences.filter(Boolean).join(' ')} {about && <span class="about">{about}</span>}
      </span>
      {next && <ActionButton action={next} />}
      {path && <a href={href(path)}>{words.actions.open}</a>}
      <button type="button" onClick={close}>
        {words.common.close}
      </button>
    </div>
  );
}
