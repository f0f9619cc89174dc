import { useContext } from 'preact/hooks';
import { session } from '../data/api.ts';
import { refreshAll } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { Empty } from '../parts/states.tsx';
import { Sent } from '../parts/values.tsx';
import { Caller } from './caller.ts';

/** Without this mark, a provider that keeps its own session would sign the person straight back in. */
const SIGNED_OUT = 'signed out';

export const wasSignedOut = (): boolean => sessionStorage.getItem(SIGNED_OUT) !== null;

function signOut() {
  sessionStorage.setItem(SIGNED_OUT, 'true');
  void session?.signOut();
}

function startAgain() {
  sessionStorage.removeItem(SIGNED_OUT);
  location.reload();
}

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
      <button type="button" onClick={signOut}>
        {words.signIn.signOut}
      </button>
    </>
  );
}

/** A popup that is blocked or given up leaves the button as it was. */
export function SignInAgain({ onDone }: { onDone?(): void }) {
  async function signIn() {
    await session?.signInAgain();
    onDone?.();
    await refreshAll();
  }
  return (
    <button type="button" onClick={() => signIn().catch(console.error)}>
      {words.signIn.again}
    </button>
  );
}

/** The whole page, while there is no way to the API. */
export function Outside({ title, button }: { title: string; button: string }) {
  return (
    <main>
      <Empty title={title}>
        <button type="button" class="primary" onClick={startAgain}>
          {button}
        </button>
      </Empty>
    </main>
  );
}
