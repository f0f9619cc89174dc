import { ifFound } from '../../client/operator-client.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';

/** For a failed webhook, says so if one of its repeats was imported and counts in its place. */
export function Mended({ webhook: { status, dismissal, trail } }: { webhook: WebhookSummaryView }) {
  const ids = status === 'FAILED' ? trail.flatMap(({ importedAs }) => importedAs ?? []) : [];
  const load = () =>
    Promise.all(ids.map((id) => ifFound(api.get('/webhooks/{webhookId}', { webhookId: id, payload: false }))));
  const imports = useData(['imported repeats', ids], load, {
    isEnabled: ids.length > 0,
    everyMs: (found) => (found.some((one) => !one || one.status === 'RECEIVED') ? OFTEN_MS : SELDOM_MS),
  });
  const mending = imports.value?.findLast((one) => one?.status === 'PROCESSED' && !one.voided);
  if (!mending || imports.isPrevious) return null;
  return (
    <p class="notice good">
      <span>
        {words.repeats.mended} {!dismissal && words.repeats.dismissMended}
      </span>
      <a href={href(`webhooks/${mending.webhookId}`)}>{words.repeats.seeImport}</a>
    </p>
  );
}
