import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { WebhookButtons } from '../actions/buttons.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { useFirstFew } from '../parts/paging.tsx';
import { NO_VALUE } from '../parts/sent-values.ts';
import { Empty, Loaded, Warning } from '../parts/states.tsx';
import type { TableColumn } from '../parts/table.tsx';
import { Sent } from '../parts/values.tsx';
import { byCause } from './causes.ts';
import { MOST_LOADED, useFailures } from './failure-hint.tsx';
import { Mended } from './repeats.tsx';
import { aboutColumn, WebhookTable } from './table.tsx';

const SHOWN_AT_FIRST = 5;

export function FailuresPage() {
  const failed = useFailures(OFTEN_MS);
  return (
    <>
      <header>
        <h1>{words.failures.title}</h1>
        <a href={href('webhooks', { dismissed: true })}>{words.common.seeDismissed}</a>
      </header>
      <UnreviewedRepeats />
      <Loaded data={failed}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && <NoneOpen />}
            {nextCursor && (
              <p class="notice">
                {words.failures.partial(items.length)} <code>veflow-webhooks replay --status FAILED</code>
              </p>
            )}
            {byCause(items).map(([cause, webhooks]) => (
              <Group key={cause} cause={cause} webhooks={webhooks} />
            ))}
          </>
        )}
      </Loaded>
    </>
  );
}

/** Dismissing a webhook takes it off this page, and must not take its repeat out of view. */
function UnreviewedRepeats() {
  const filters = { unreviewedRepeat: true };
  const found = useData(['unreviewed repeats'], () => api.list('/webhooks', filters, MOST_LOADED), {
    everyMs: 3 * OFTEN_MS,
  }).value;
  if (!found?.items.length) return null;
  return <Warning tone="warn" text={words.repeats.unreviewed(found.items.length)} to={href('webhooks', filters)} />;
}

/** It never says that nothing has failed, which an index that lags could not tell. */
function NoneOpen() {
  const { noneOpen, noneOpenBut, explanation } = words.failures;
  const dismissed = useData(['dismissed'], () => api.list('/webhooks', { dismissed: true }, MOST_LOADED), {
    everyMs: ({ items }) => (items.length < 100 ? OFTEN_MS : 10 * OFTEN_MS),
  }).value;
  return (
    <Empty
      title={dismissed?.items.length ? noneOpenBut(dismissed.items.length, dismissed.nextCursor !== null) : noneOpen}
    >
      <p>{explanation}</p>
    </Empty>
  );
}

const COLUMNS: TableColumn<WebhookSummaryView>[] = [
  aboutColumn((webhook) => <Mended webhook={webhook} />, NO_VALUE),
  { heading: words.actions.title, look: 'buttons', cell: (webhook) => <WebhookButtons webhooks={[webhook]} /> },
];

function Group({ cause, webhooks }: { cause: string; webhooks: readonly WebhookSummaryView[] }) {
  const [shown, showAll] = useFirstFew(cause, webhooks, SHOWN_AT_FIRST);
  return (
    <section class="card">
      <header>
        <h2>
          <span class="badge bad">{format.number(webhooks.length)}</span> <Sent value={cause} />
        </h2>
        {webhooks.length > 1 && <WebhookButtons webhooks={webhooks} />}
      </header>
      <WebhookTable webhooks={shown} columns={COLUMNS} />
      {showAll}
    </section>
  );
}
