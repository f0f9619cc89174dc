import { shortDigest } from '../../client/operator-client.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { asText, NO_VALUE } from '../parts/sent-values.ts';
import { Table } from '../parts/table.tsx';
import { Id, Sent, SubjectLink, Time } from '../parts/values.tsx';

type Entry = WebhookSummaryView['trail'][number];

export type Act = Pick<Entry, 'action' | 'at' | 'by' | 'byName' | 'reason' | 'subject' | 'on'>;

/** `arn:aws:iam::123456789012:user/ana` as `user/ana`. */
const nameOf = ({ by, byName }: Pick<Act, 'by' | 'byName'>) =>
  asText(byName?.replace(/^arn:([^:]*:){4}/, '') ?? by ?? words.trail.system);

function Who({ entry }: { entry: Pick<Act, 'by' | 'byName'> }) {
  return <span title={entry.byName ?? undefined}>{nameOf(entry)}</span>;
}

const whatOf = ({ action, on }: Act) =>
  on ? `${words.trailActions[action]} ${words.trail.forDay(format.day(on))}` : words.trailActions[action];

/** Such as `Dismissed by ana on 3 Apr 2027 10:15:00: “paid by transfer”.` */
export function sentenceForAct(act: Act): string {
  const done = words.trail.act(whatOf(act), nameOf(act), format.time(act.at));
  return act.reason ? `${done}: “${asText(act.reason)}”.` : `${done}.`;
}

/** The stack's own words, which are English and are what its log says. */
export function RecordedError({ error }: { error: string | null }) {
  if (!error) return null;
  return (
    <details>
      <summary>{words.failures.asRecorded}</summary>
      <p lang="en">
        <Sent value={error} />
      </p>
    </details>
  );
}

function Before({ entry: { previousStatus, previousOutcome, previousError } }: { entry: Entry }) {
  if (!previousStatus) return NO_VALUE;
  return (
    <>
      {words.webhookStates[previousOutcome ?? previousStatus]}
      <RecordedError error={previousError} />
    </>
  );
}

/** The one UR, or the one repeat, that an act was for. */
function About({ entry: { subject, repeat, importedAs } }: { entry: Entry }) {
  if (!repeat) return subject ? <SubjectLink path={subject} /> : NO_VALUE;
  return (
    <>
      {words.repeats.one} <Id id={shortDigest(repeat)} />{' '}
      {importedAs && <a href={href(`webhooks/${importedAs}`)}>{words.repeats.seeImport}</a>}
    </>
  );
}

export function Trail({ entries }: { entries: readonly Entry[] }) {
  const { title, what, who, before } = words.trail;
  return (
    <section class="card">
      <h2>{title}</h2>
      <Table<Entry>
        rows={entries}
        keyOf={(_, index) => index}
        columns={[
          { heading: words.common.when, cell: ({ at }) => <Time instant={at} /> },
          { heading: what, look: 'words', cell: whatOf },
          entries.some(({ subject, repeat }) => subject ?? repeat) && {
            heading: words.common.about,
            look: 'text',
            cell: (entry) => <About entry={entry} />,
          },
          { heading: who, look: 'text', cell: (entry) => <Who entry={entry} /> },
          { heading: words.common.reason, look: 'text', cell: (entry) => <Sent value={entry.reason ?? NO_VALUE} /> },
          entries.some(({ previousStatus }) => previousStatus) && {
            heading: before,
            look: 'text',
            cell: (entry) => <Before entry={entry} />,
          },
        ]}
      />
    </section>
  );
}
