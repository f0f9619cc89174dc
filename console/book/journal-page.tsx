import type { EntryView } from '../../domain/book/api.ts';
import { MOVEMENTS, type Movement } from '../../domain/book/vocabulary.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { narrowed, type Params, pick } from '../navigation/location.ts';
import { Download } from '../parts/download.tsx';
import { type Filter, Filters, namesOf } from '../parts/filters.tsx';
import { cursorIn, PAGE_SIZE, Paged } from '../parts/paging.tsx';
import { Empty, Loaded, ReadAt } from '../parts/states.tsx';
import { Table } from '../parts/table.tsx';
import { IdLink, Party, WebhookTime } from '../parts/values.tsx';
import { UnappliedWarnings } from './totals.tsx';
import { forApi, partyFilter } from './typed-filters.ts';

const { fields } = words;
const { movement } = words.journal;

const FILTERS: Filter[] = [
  { kind: 'date', name: 'from', label: words.fields.from },
  { kind: 'date', name: 'to', label: words.fields.to },
  { kind: 'choice', name: 'movement', label: movement, choices: wordsFor(MOVEMENTS, fields) },
  partyFilter('merchant'),
  partyFilter('acquirer'),
  { kind: 'text', name: 'scheme', label: fields.scheme },
  { kind: 'text', name: 'contract', label: fields.contract, isAsTyped: true },
  { kind: 'text', name: 'urId', label: words.urs.id, isAsTyped: true },
];

const NOTHING_MATCHES = <Empty title={words.common.nothingMatches} />;

async function load(typed: Params, cursor: string | undefined) {
  const filters = await forApi(typed);
  const { movement: _, ...ofAllMovements } = filters;
  const [rolled, page] = await Promise.all([
    api.get('/roll-forward', ofAllMovements),
    api.list('/journal', { ...filters, cursor }, PAGE_SIZE),
  ]);
  return { rolled, page };
}

/** The entries behind a month's figures. */
export function JournalPage({ query }: { query: Params }) {
  const chosen = pick(query, namesOf(FILTERS));
  const cursor = cursorIn(query);
  const data = useData(['journal', chosen, cursor], () => load(chosen, cursor), { everyMs: SELDOM_MS });
  // With one movement chosen, the rows would not add up to the others.
  const totalledIn = (totals: Record<Movement, number>) =>
    MOVEMENTS.filter((name) => (chosen.movement ? chosen.movement === name : totals[name] !== 0));
  return (
    <>
      <h1>{words.journal.title}</h1>
      <Filters filters={FILTERS} query={query} />
      <Loaded data={data}>
        {({ rolled, page }) => (
          <>
            <UnappliedWarnings unapplied={rolled} />
            <div class="totals">
              {totalledIn(rolled.totals).map((name) => (
                <a key={name} class={`card ${name}`} href={narrowed({ movement: name })}>
                  <span class="name">{fields[name]}</span>
                  <strong>{format.money(rolled.totals[name])}</strong>
                </a>
              ))}
            </div>
            <Paged query={query} page={page} isPrevious={data.isPrevious} ifEmpty={NOTHING_MATCHES}>
              <header>
                <h2>{words.reports.entries}</h2>
                <ReadAt data={data} />
                <Download make={(files, onRows) => files.journalFile(chosen, onRows)} />
              </header>
              <EntryTable entries={page.items} />
            </Paged>
          </>
        )}
      </Loaded>
    </>
  );
}

const movementsOf = (entry: EntryView) =>
  MOVEMENTS.filter((name) => entry[name] !== 0).map((name) => (
    <div key={name}>
      <span class="muted">{fields[name]}</span> {format.money(entry[name])}
    </div>
  ));

function EntryTable({ entries }: { entries: readonly EntryView[] }) {
  const contractOf = ({ contractId }: EntryView) => ({ collection: 'contracts', id: contractId }) as const;
  return (
    <Table
      rows={entries}
      keyOf={(_, index) => index}
      columns={[
        { heading: fields.day, cell: ({ day }) => format.day(day) },
        { heading: movement, look: 'number', cell: movementsOf },
        {
          heading: fields.merchant,
          look: 'party',
          cell: (entry) => <Party cnpj={entry.merchant} name={entry.merchantName} />,
        },
        {
          heading: fields.acquirer,
          look: 'party',
          cell: (entry) => <Party cnpj={entry.acquirer} name={entry.acquirerName} />,
        },
        { heading: 'UR', look: 'id', cell: (entry) => <IdLink address={{ ...contractOf(entry), urId: entry.urId }} /> },
        { heading: fields.contract, look: 'id', cell: (entry) => <IdLink address={contractOf(entry)} /> },
        {
          heading: fields.recordedAt,
          cell: (entry) => <WebhookTime id={entry.webhookId} instant={entry.recordedAt} />,
        },
      ]}
    />
  );
}
