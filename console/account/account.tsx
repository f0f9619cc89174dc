import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { ME_PATH, type Me } from '../../domain/api/console-settings.ts';
import { getFromConsole, session } from '../data/api.ts';
import { explain, statusOf } from '../data/errors.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { Empty } from '../parts/states.tsx';
import { Sent } from '../parts/values.tsx';
import { SignInFailed } from './round-trip.ts';
import { startAgain } from './signed-out.ts';

/** Who is signed in, and the way out. */
export function Account() {
  const me = useContext(Caller);
  if (!session) return null;
  return (
    <>
      {me && (
        <span class="muted account">
          <Sent value={me.name} /> · {words.signIn.roles[me.role]}
        </span>
      )}
      <button type="button" onClick={session.signOut}>
        {words.signIn.signOut}
      </button>
    </>
  );
}

export function SignInAgain({ onDone }: { onDone?(): void }) {
  const [error, setError] = useState<Error>();
  async function signIn() {
    setError(undefined);
    await session?.signInAgain();
    onDone?.();
    await refreshAll();
  }
  return (
    <>
      <button type="button" onClick={() => signIn().catch(setError)}>
        {words.signIn.again}
      </button>
      {error && <Failure error={error} />}
    </>
  );
}

/** The whole page, while there is no way to the API. */
export function Outside({ title, error, button }: { title: string; error?: Error; button?: string }) {
  return (
    <main>
      <Empty title={title}>
        {error && <Failure error={error} />}
        {button && (
          <button type="button" class="primary" onClick={startAgain}>
            {button}
          </button>
        )}
      </Empty>
    </main>
  );
}

export const loadMe = async (): Promise<Me> => (await getFromConsole(ME_PATH)).json();

/** Who is using the console, once the server has said. */
export const Caller = createContext<Me | undefined>(undefined);

export const useRole = () => useContext(Caller)?.role;

function failureOf(error: Error): SignInFailed {
  if (error instanceof SignInFailed) return error;
  // The stack's answer when it cannot read the provider's configuration.
  if (statusOf(error) === 502) return new SignInFailed(words.signIn.providerFailed, { cause: error.message });
  return new SignInFailed(explain(error));
}

/** Why the person is not signed in. */
function Failure({ error }: { error: Error }) {
  const { message, cause } = failureOf(error);
  return (
    <span class="stack">
      {message}{' '}
      {cause !== undefined && (
        <small>
          <Sent value={cause} />
        </small>
      )}
    </span>
  );
}
