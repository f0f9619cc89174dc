import { useContext, useState } from 'preact/hooks';
import { session } from '../data/api.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { Empty } from '../parts/states.tsx';
import { Sent } from '../parts/values.tsx';
import { Caller } from './caller.ts';
import { Failure } from './failure.tsx';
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
