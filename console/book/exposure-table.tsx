import type { BookView } from '../../domain/book/api.ts';
import type { CountsIn } from '../../domain/book/vocabulary.ts';
import { format, words } from '../language/index.ts';
import { hrefWith, type Params } from '../navigation/location.ts';
import { Download } from '../parts/download.tsx';
import { useFirstFew } from '../parts/paging.tsx';
import { NO_VALUE } from '../parts/sent-values.ts';
import { Table, type TableColumn } from '../parts/table.tsx';
import { type Exposure, exposuresIn } from './exposure.ts';
import type { AmountName } from './figures.ts';
import { figureColumn, type Grouped, keyOfGroup, nameColumn } from './group-table.tsx';

const FIRST_GROUPS = 8;

interface Props extends Grouped {
  readonly book: BookView;
  readonly names: readonly AmountName[];
  readonly query: Params;
}

/** Who owes most. Each table's order is in the address, as in `merchantSort=-overdueCents` for the largest first. */
export function ExposureTable({ book, names, query, ...grouped }: Props) {
  const { groupBy, filters = {} } = grouped;
  const param = `${groupBy}Sort`;
  const chosen = query[param] ?? '-owedCents';
  const order = { sort: chosen.replace(/^-/, ''), isDescending: chosen.startsWith('-') };
  const [rows, showAll] = useFirstFew(groupBy, exposuresIn(book, order), FIRST_GROUPS);

  function sortBy(field: string, first: string, second: string): Extract<TableColumn<Exposure>, object>['sort'] {
    const way = order.isDescending ? 'descending' : 'ascending';
    return {
      href: hrefWith({ [param]: chosen === first ? second : first }),
      order: order.sort === field ? way : undefined,
    };
  }
  const figure = (name: CountsIn) => ({
    ...figureColumn(name, grouped, (row: Exposure) => row),
    sort: sortBy(name, `-${name}`, name),
  });

  return (
    <section class="card breakdown">
      <header>
        <h2>{words.book.by(words.fields[groupBy])}</h2>
        {groupBy === 'merchant' && <a href={hrefWith({ by: 'company' })}>{words.book.by(words.fields.company)}</a>}
        {groupBy === 'company' && <a href={hrefWith({ by: undefined })}>{words.book.by(words.fields.merchant)}</a>}
        <Download make={(files) => files.exposureFile(groupBy, filters, names, order)} />
      </header>
      <Table<Exposure>
        rows={rows}
        keyOf={keyOfGroup}
        columns={[
          { ...nameColumn(grouped), sort: sortBy('name', 'name', '-name') },
          figure('owedCents'),
          {
            heading: words.fields.share,
            look: 'number',
            cell: ({ share }) => (share === null ? NO_VALUE : format.share(share)),
          },
          ...names.map(figure),
          figure('urs'),
        ]}
      />
      {showAll}
    </section>
  );
}
