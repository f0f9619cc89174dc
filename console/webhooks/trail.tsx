import { shortDigest } from '../../client/operator-client.ts';
import type { Decision } from '../../domain/values/decision.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { asText, format, NO_VALUE, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Table, type TableProps } from '../parts/table.tsx';
import { Id, Sent, SubjectLink, Time } from '../parts/values.tsx';

type Entry = WebhookSummaryView['trail'][number];

type Act = Pick<Entry, 'action' | 'at' | 'by' | 'byName' | 'reason' | 'subject' | 'on'>;

const nameOf = ({ by, byName }: Pick<Act, 'by' | 'byName'>) => shortName(byName ?? by ?? words.trail.system);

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

function stateBefore({ previousStatus, previousOutcome, previousError }: Entry) {
  if (!previousStatus) return NO_VALUE;
  return [words.webhookStates[previousOutcome ?? previousStatus], <RecordedError error={previousError} />];
}

/** The one UR, or the one repeat, that an act was for. */
function aboutOf({ subject, repeat, importedAs }: Entry) {
  if (!repeat) return subject ? <SubjectLink path={subject} /> : NO_VALUE;
  return (
    <>
      {words.repeats.one} <Id id={shortDigest(repeat)} />{' '}
      {importedAs && <a href={href(`webhooks/${importedAs}`)}>{words.repeats.seeImport}</a>}
    </>
  );
}

export function Trail({ entries }: { entries: readonly Entry[] }) {
  const { when, about, reason } = words.common;
  const look = entries.some(({ previousError }) => previousError) ? 'text' : 'words';
  const columns: TableProps<Entry>['columns'] = [
    { heading: when, key: 'at', kind: 'instant' },
    { field: 'act', look: 'words', value: whatOf },
    entries.some(({ subject, repeat }) => subject ?? repeat) && { heading: about, look: 'text', cell: aboutOf },
    { field: 'actor', look: 'text', cell: (entry) => <span title={entry.byName ?? undefined}>{nameOf(entry)}</span> },
    { heading: reason, key: 'reason', look: 'text' },
    entries.some(({ previousStatus }) => previousStatus) && { field: 'stateBefore', look, cell: stateBefore },
  ];
  return (
    <section class="card">
      <h2>{words.trail.title}</h2>
      <Table rows={entries} columns={columns} />
    </section>
  );
}

/** `arn:aws:iam::123456789012:user/ana` as `user/ana`. */
export const shortName = (name: string) => asText(name.replace(/^arn:([^:]*:){4}/, ''));

/** Why something was done, by whom and when. */
export function Decided({ decision: { reason, byName, at } }: { decision: Decision }) {
  return (
    <>
      {reason && <Sent value={reason} />}
      <div class="secondary">
        {shortName(byName)} · <Time instant={at} />
      </div>
    </>
  );
}
