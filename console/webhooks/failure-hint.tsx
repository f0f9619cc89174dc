import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';

/** Points to the failed notifications of a contract, one of which may hold what a UR lacks. */
export function FailureHint({ resource }: { resource: string }) {
  const failed = useFailures().value?.items.filter((webhook) => webhook.resource === resource) ?? [];
  const [newest] = failed;
  if (!newest) return null;
  const to =
    failed.length === 1 ? href(`webhooks/${newest.webhookId}`) : href('webhooks', { resource, status: 'FAILED' });
  return (
    <p class="error">
      {words.position.failedNews(failed.length, format.time(newest.createdAt))}{' '}
      <a href={to}>{words.position.seeFailure}</a>
    </p>
  );
}

export const MOST_LOADED = 1000;

/** The failed webhooks that nobody has dismissed, newest first. */
export function useFailures(everyMs = 3 * OFTEN_MS) {
  return useData(['failures'], () => api.list('/webhooks', { status: 'FAILED', dismissed: false }, MOST_LOADED), {
    everyMs: ({ items }) => everyMs * Math.max(1, Math.ceil(items.length / 100)),
  });
}
