import type { EntryView, RollForwardView } from '../../domain/book/api.ts';
import { JOURNAL_COLUMNS } from '../../domain/book/columns.ts';
import { MOVEMENTS } from '../../domain/book/vocabulary.ts';
import { ENTRY_FIGURES, MOVEMENTS_AND_PARTS, PART_OF } from '../../domain/positions/statuses.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { narrowed, type Params } from '../navigation/location.ts';
import { DownloadList, type OnRows } from '../parts/download.tsx';
import { type Filter, Filters } from '../parts/filters.tsx';
import { Paged, useList } from '../parts/paging.tsx';
import { UnappliedWarnings } from '../parts/states.tsx';
import { Table, type TableColumn } from '../parts/table.tsx';
import { WebhookTime } from '../parts/values.tsx';
import { forApi, partyFilter, wholeList } from './data.ts';

const { fields } = words;

const FILTERS: Filter[] = [
  { kind: 'date', name: 'from', label: fields.from },
  { kind: 'date', name: 'to', label: fields.to },
  { kind: 'choice', name: 'movement', label: fields.movement, choices: wordsFor(MOVEMENTS_AND_PARTS, fields) },
  partyFilter('merchant'),
  partyFilter('acquirer'),
  { kind: 'text', name: 'scheme', label: fields.scheme },
  { kind: 'text', name: 'contract', label: fields.contract, isAsTyped: true },
  { kind: 'text', name: 'urId', label: words.urs.id, isAsTyped: true },
];

async function load({ cursor, ...typed }: Params, most: number) {
  const { movement, ...filters } = await forApi(typed);
  const [rolled, page] = await Promise.all([
    api.get('/roll-forward', filters),
    api.list('/journal', { ...filters, movement, cursor }, most),
  ]);
  // With one movement chosen, the rows would not add up to the others.
  const totalled = movement
    ? ENTRY_FIGURES.filter((name) => name === movement)
    : MOVEMENTS.filter((name) => rolled.totals[name] !== 0);
  return { ...page, rolled, totalled };
}

function partIn(figures: EntryView | RollForwardView['totals'], movement: string) {
  const part = PART_OF[movement];
  return part && figures[part] !== 0 && <div class="secondary">{`${fields[part]} ${format.money(figures[part])}`}</div>;
}

const totalsOf = ({ rolled, totalled }: Awaited<ReturnType<typeof load>>) => (
  <>
    <UnappliedWarnings unapplied={rolled} />
    <div class="totals">
      {totalled.map((name) => (
        <a key={name} class={`card ${name}`} href={narrowed({ movement: name })}>
          <span class="name">{fields[name]}</span>
          <strong>{format.money(rolled.totals[name])}</strong>
          {partIn(rolled.totals, name)}
        </a>
      ))}
    </div>
  </>
);

const movementsOf = (entry: EntryView) =>
  MOVEMENTS.filter((name) => entry[name] !== 0).map((name) => (
    <div key={name}>
      <span class="muted">{fields[name]}</span> {format.money(entry[name])}
      {partIn(entry, name)}
    </div>
  ));

const COLUMNS: TableColumn<EntryView>[] = [
  'day',
  { field: 'movement', look: 'number', cell: movementsOf },
  'merchant',
  'acquirer',
  'urId',
  'contractId',
  { field: 'recordedAt', cell: (entry) => <WebhookTime id={entry.webhookId} instant={entry.recordedAt} /> },
];

/** The entries behind a month's figures. */
export function JournalPage({ query }: { query: Params }) {
  const { title } = words.journal;
  const list = useList('journal', query, FILTERS, load, { everyMs: SELDOM_MS });
  const loadAll = (onRows: OnRows) => wholeList('/journal', list.chosen, onRows);
  return (
    <>
      <h1>{title}</h1>
      <Filters filters={FILTERS} query={query}>
        <DownloadList name={title} columns={JOURNAL_COLUMNS} load={loadAll} />
      </Filters>
      <Paged list={list} ifNone={words.common.nothingMatches} title={words.reports.entries} above={totalsOf}>
        {({ items }) => <Table rows={items} columns={COLUMNS} />}
      </Paged>
    </>
  );
}
