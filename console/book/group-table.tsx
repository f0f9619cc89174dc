import type { BookGroup } from '../../domain/book/columns.ts';
import { figureIn } from '../../domain/book/standing.ts';
import { type CountsIn, type Grouping, NAME_FIELDS } from '../../domain/book/vocabulary.ts';
import { dottedCompany } from '../../domain/words/formats.ts';
import { ageName } from '../../domain/words/sentences.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import { NO_VALUE } from '../parts/sent-values.ts';
import { Table, type TableColumn } from '../parts/table.tsx';
import { IdLink, Party, Sent } from '../parts/values.tsx';
import { type AmountName, filtersOf, filtersOfFigure, type Presentation, periodName } from './figures.ts';

export interface Grouped {
  readonly groupBy: Grouping;
  readonly presentation: Presentation;
  /** The filters that the groups were asked for with. */
  readonly filters?: Params;
}

/** The figure leads to its URs. A group with no key has no filter that would choose them. */
export function figureColumn<Row>(
  name: CountsIn,
  { groupBy, presentation, filters }: Grouped,
  groupOf: (row: Row) => BookGroup | undefined,
): Extract<TableColumn<Row>, object> {
  function figure(group: BookGroup | undefined) {
    if (!group) return NO_VALUE;
    const value = figureIn(group, name);
    const text = name === 'urs' ? format.number(value) : format.money(value);
    if (value === 0) return <span class="muted">{text}</span>;
    if (group.key === null) return text;
    const ofGroup = filtersOf(groupBy, group.key, filters);
    return (
      <a
        class={`figure ${name}`}
        href={presentation.hrefFor({ ...ofGroup, ...filtersOfFigure(name, { ...filters, ...ofGroup }) })}
      >
        {text}
      </a>
    );
  }
  return { heading: presentation.names[name], look: 'number', cell: (row) => figure(groupOf(row)) };
}

export function nameColumn({ groupBy, presentation, filters }: Grouped): Extract<TableColumn<BookGroup>, object> {
  function cell({ key, name }: BookGroup) {
    if (key === null) return <span class="muted">{groupBy === 'age' ? words.ages.undated : words.book.notStated}</span>;
    if (groupBy === 'contract') return <IdLink address={{ collection: 'contracts', id: key }} />;
    const cnpj = groupBy === 'company' ? dottedCompany(key) : key;
    const text = () => (groupBy === 'scheme' ? key : groupBy === 'age' ? ageName(key, words) : periodName(key));
    return (
      <a href={presentation.hrefFor(filtersOf(groupBy, key, filters))}>
        {groupBy in NAME_FIELDS ? <Party cnpj={cnpj} name={name} /> : <Sent value={text()} />}
      </a>
    );
  }
  return { heading: words.fields[groupBy], look: 'title', cell };
}

export const keyOfGroup = ({ key }: BookGroup): string => JSON.stringify(key);

interface Props extends Grouped {
  readonly groups: readonly BookGroup[];
  readonly names: readonly AmountName[];
}

export function GroupTable({ groups, names, ...grouped }: Props) {
  const figures = [...names, 'urs' as const].map((name) => figureColumn(name, grouped, (group: BookGroup) => group));
  return <Table rows={groups} keyOf={keyOfGroup} columns={[nameColumn(grouped), ...figures]} />;
}
