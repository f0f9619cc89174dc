import type { Grouping, TotalName } from '../../domain/book/vocabulary.ts';
import type { BookGroup } from '../../domain/spreadsheets/columns.ts';
import { ageName } from '../../domain/words/ages.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { type Column, Table } from '../parts/table.tsx';
import { IdLink, Party, Sent } from '../parts/values.tsx';
import { NO_VALUE } from '../text/sent-values.ts';
import { type AmountName, filtersOf, type Presentation, periodName } from './figures.ts';

interface Grouped {
  readonly groupBy: Grouping;
  readonly presentation: Presentation;
  /** The filters that the groups were asked for with. */
  readonly filters?: Params;
}

/** Each figure leads to its URs. A group with no key has no filter that would choose them. */
export function figureColumns<Row>(
  names: readonly AmountName[],
  { groupBy, presentation, filters }: Grouped,
  groupOf: (row: Row) => BookGroup | undefined,
): Column<Row>[] {
  function figure(group: BookGroup | undefined, name: TotalName) {
    if (!group) return NO_VALUE;
    const text = name === 'urs' ? format.number(group.urs) : format.money(group[name]);
    if (group[name] === 0) return <span class="muted">{text}</span>;
    if (group.key === null) return text;
    return (
      <a
        class={`figure ${name}`}
        href={presentation.hrefFor({ ...filtersOf(groupBy, group.key, filters), countsIn: name })}
      >
        {text}
      </a>
    );
  }
  return [...names, 'urs' as const].map((name) => ({
    heading: presentation.names[name],
    kind: 'number',
    cell: (row) => figure(groupOf(row), name),
  }));
}

interface Props extends Grouped {
  readonly groups: readonly BookGroup[];
  readonly names: readonly AmountName[];
}

export function GroupTable({ groups, names, ...grouped }: Props) {
  const { groupBy, presentation, filters } = grouped;
  function nameOf({ key, name }: BookGroup) {
    if (key === null) return <span class="muted">{groupBy === 'age' ? words.ages.undated : words.book.notStated}</span>;
    if (groupBy === 'contract') return <IdLink address={{ collection: 'contracts', id: key }} />;
    const isParty = groupBy === 'merchant' || groupBy === 'acquirer';
    const text = () => (groupBy === 'scheme' ? key : groupBy === 'age' ? ageName(key, words) : periodName(key));
    return (
      <a href={presentation.hrefFor(filtersOf(groupBy, key, filters))}>
        {isParty ? <Party cnpj={key} name={name} /> : <Sent value={text()} />}
      </a>
    );
  }
  return (
    <Table
      rows={groups}
      keyOf={({ key }) => JSON.stringify(key)}
      columns={[
        { heading: words.fields[groupBy], kind: 'title', cell: nameOf },
        ...figureColumns(names, grouped, (group: BookGroup) => group),
      ]}
    />
  );
}
