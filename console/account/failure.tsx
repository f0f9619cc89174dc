import { explain, statusOf } from '../data/errors.ts';
import { words } from '../language/index.ts';
import { Sent } from '../parts/values.tsx';

/** Its message is in the reader's language. */
export class SignInFailed extends Error {
  /** What the provider or the browser said, for whoever has to mend it. */
  readonly detail: string | undefined;

  constructor(message: string, detail?: string) {
    super(message);
    this.detail = detail;
  }
}

function failureOf(error: Error): SignInFailed {
  if (error instanceof SignInFailed) return error;
  // The stack's answer when it cannot read the provider's configuration.
  if (statusOf(error) === 502) return new SignInFailed(words.signIn.providerFailed, error.message);
  return new SignInFailed(explain(error));
}

/** Why the person is not signed in. */
export function Failure({ error }: { error: Error }) {
  const { message, detail } = failureOf(error);
  return (
    <span class="sign-in-failure">
      {message}{' '}
      {detail && (
        <small>
          <Sent value={detail} />
        </small>
      )}
    </span>
  );
}
