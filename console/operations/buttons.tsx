import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { useRole } from '../account/account.tsx';
import { explain } from '../data/errors.ts';
import { words } from '../language/index.ts';
import { areDaysWhole } from '../parts/day-input.tsx';
import type { Action } from './action.ts';

/** Opens the dialog that confirms an action. */
export const Ask = createContext<(action: Action) => void>(() => {});

export function ActionButton({ action, isDisabled }: { action: Action; isDisabled?: boolean }) {
  const ask = useContext(Ask);
  const { wording, requests } = action;
  if (useRole() !== 'operator') return null;
  return (
    <button type="button" disabled={isDisabled} onClick={() => areDaysWhole() && ask(action)}>
      {requests.length > 1 ? words.actions.all(wording.name, requests.length) : wording.name}
    </button>
  );
}

/** For an action that needs more than its row holds. */
export function LoadingActionButton({ name, load }: { name: string; load(): Promise<Action> }) {
  const ask = useContext(Ask);
  const [error, setError] = useState<Error>();
  if (useRole() !== 'operator') return null;
  function open() {
    setError(undefined);
    load().then(ask, setError);
  }
  return (
    <>
      <button type="button" onClick={open}>
        {name}
      </button>
      {error && (
        <p class="error" role="alert">
          {explain(error)}
        </p>
      )}
    </>
  );
}
