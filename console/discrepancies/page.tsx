import { ifFound } from '../../client/operator-client.ts';
import { dismissalsOf } from '../../client/reads.ts';
import { api } from '../data/api.ts';
import { OFTEN_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { addressOrNothing, type Params } from '../navigation/location.ts';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { Loaded } from '../parts/states.tsx';
import { SubjectWithOwner } from '../parts/values.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';
import { DiscrepancyTable, listDiscrepancies } from './table.tsx';

const FILTERS: Filter[] = [
  { kind: 'choice', name: 'kind', label: words.fields.kind, choices: words.discrepancyKinds },
  { kind: 'text', name: 'contract', label: words.resources.contracts },
  {
    kind: 'choice',
    name: 'dismissed',
    label: words.common.show,
    unset: words.discrepancies.openOnes,
    choices: { true: words.discrepancies.dismissedOnes },
  },
];

export function DiscrepanciesPage({ query }: { query: Params }) {
  const list = useList('discrepancies', query, FILTERS, listDiscrepancies, { everyMs: 3 * OFTEN_MS });
  return (
    <>
      <h1>{words.discrepancies.title}</h1>
      <Filters filters={FILTERS} query={query} />
      <Paged list={list} ifNone={words.discrepancies.none}>
        {({ items }) => <DiscrepancyTable discrepancies={items} />}
      </Paged>
    </>
  );
}

/** One discrepancy: open, dismissed or since closed. */
export function DiscrepancyPage({ id }: { id: string }) {
  const load = () => Promise.all([ifFound(api.get('/discrepancies/{id}', { id })), dismissalsOf(api, id)]);
  const data = useData(['discrepancy', id], load, { everyMs: OFTEN_MS });
  // An id names its subject, as in `MISSED.1f0c9e2a.contracts.c1.urs.u1`.
  const subject = id.split('.').slice(2).join('/');
  return (
    <>
      <h1>{words.discrepancies.one}</h1>
      <Loaded data={data}>
        {([discrepancy, dismissals]) => (
          <section class="card">
            {discrepancy ? <DiscrepancyTable discrepancies={[discrepancy]} /> : <h2>{words.discrepancies.closed}</h2>}
            {!discrepancy && addressOrNothing(subject) && (
              <div>
                <SubjectWithOwner path={subject} />
              </div>
            )}
            {dismissals
              .filter(({ at }) => at !== discrepancy?.dismissal?.at)
              .map((earlier) => (
                <p key={earlier.at} class="muted">
                  {sentenceForAct({ action: 'DISMISS', ...earlier })}
                </p>
              ))}
          </section>
        )}
      </Loaded>
    </>
  );
}
