import pMap from 'p-map';
import { changeOf } from '../../client/changes.ts';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import type { ChangeEvent } from '../../domain/history/api.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { useFirstFew } from '../parts/table.tsx';
import { SubjectLink } from '../parts/values.tsx';
import { sentencesFor } from './sentences.ts';

const FIRST_CHANGES = 4;
/** Each takes a request. For more than these, loading more of the history costs less. */
const MOST_LOOKED_UP = 200;

async function revisionBefore({ id, subject, time, data }: ChangeEvent) {
  const found = await ifFound(positionAt(api, addressAt(subject), new Date(Date.parse(time) - 1).toISOString()));
  return [id, found?.revision === data.revision - 1 ? found : undefined] as const;
}

export interface Revision {
  readonly event: ChangeEvent;
  /** The revision before, if its event is among those that were loaded. */
  readonly previous?: ChangeEvent['data'];
}

interface Props {
  /** The path of the page's own position, whose change comes first. */
  readonly subject: string;
  readonly revisions: readonly Revision[];
}

export function Changes({ subject, revisions }: Props) {
  const isOwn = ({ event }: Revision) => Number(event.subject === subject);
  const ownFirst = revisions.toSorted((a, b) => isOwn(b) - isOwn(a));
  const [shown, showAll] = useFirstFew(`changes ${revisions[0]?.event.id}`, ownFirst, FIRST_CHANGES);

  // In a large contract, a UR's event before is often thousands of events back.
  const lacking = shown
    .flatMap(({ event, previous }) => (previous || event.data.revision === 1 ? [] : event))
    .slice(0, MOST_LOOKED_UP);
  const lookUp = async () => new Map(await pMap(lacking, revisionBefore, { concurrency: 4 }));
  const found = useData(['revisions before', lacking.map(({ id }) => id)], lookUp, { isEnabled: lacking.length > 0 });

  function sentencesOf({ event, previous }: Revision): string[] {
    if (lacking.includes(event) && !found.value?.has(event.id)) return [words.common.loading];
    const before = previous ?? found.value?.get(event.id);
    // An agenda's URs have no events, so its own says what became of them.
    const ofUrs = 'urs' in event.data && event.data.urs ? [words.history.urs(event.data.urs)] : [];
    return [...sentencesFor(changeOf(event, before), { before, after: event.data }), ...ofUrs];
  }

  return (
    <>
      {shown.map((revision) => (
        <div key={revision.event.id}>
          {!isOwn(revision) && <SubjectLink path={revision.event.subject} />}
          <ul>
            {sentencesOf(revision).map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </div>
      ))}
      {showAll}
    </>
  );
}
