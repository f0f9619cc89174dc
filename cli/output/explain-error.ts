import { ApiError } from '../../client/operator-client.ts';
import { inert } from '../../domain/values/shown.ts';

/** One line that says what went wrong and, where it is known, what to do. */
export function explainError(thrown: unknown): string {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const isFromAws = !(error instanceof ApiError) || error.status === 403;
  if (isFromAws && (/^ExpiredToken/.test(error.name) || /(token|session)\b.* (is|has) expired/i.test(error.message))) {
    return 'Your AWS credentials have expired. Sign in again, for instance with `aws sso login`.';
  }
  if (error.name === 'CredentialsProviderError') return 'No AWS credentials were found. Set AWS_PROFILE, or sign in.';
  if (error instanceof ApiError && error.message === '403 Forbidden') {
    return 'AWS refused your identity on this route. It needs grantRead to look, and grantOperate to act.';
  }
  const cause = error.cause instanceof Error ? `: ${error.cause.message}` : '';
  return inert((error.message + cause).replace(/\s*\n\s*/g, ' '));
}
