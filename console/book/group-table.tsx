import type { BookView } from '../../domain/book/api.ts';
import { type BookGroup, groupColumns } from '../../domain/book/columns.ts';
import { figureIn } from '../../domain/book/standing.ts';
import { AGES, COUNTS_IN, type CountsIn, type Grouping, NAME_FIELDS } from '../../domain/book/vocabulary.ts';
import { contractAt } from '../../domain/positions/address.ts';
import { columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import { dottedCompany } from '../../domain/words/formats.ts';
import { ageName, rangeOfAge } from '../../domain/words/sentences.ts';
import { format, NO_VALUE, words } from '../language/index.ts';
import { hrefWith, type Params } from '../navigation/location.ts';
import { DownloadList } from '../parts/download.tsx';
import { FirstRows, type Sort, Table } from '../parts/table.tsx';
import { Fields, IdLink, Party, Sent } from '../parts/values.tsx';
import { readBook } from './data.ts';
import { filtersOf, filtersOfAge, filtersOfFigure, type Presentation, periodName } from './figures.ts';

interface Grouped {
  readonly groupBy: Grouping;
  readonly presentation: Presentation;
  /** The filters with which the groups were read. */
  readonly filters?: Params;
}

/** The figure leads to its URs. A group with no key has no filter that would choose them. */
export function figureColumn<Row>(name: CountsIn, grouped: Grouped, groupOf: (row: Row) => BookGroup | undefined) {
  const { groupBy, presentation, filters } = grouped;
  function cell(row: Row) {
    const group = groupOf(row);
    if (!group) return NO_VALUE;
    const value = figureIn(group, name);
    const text = name === 'urs' ? format.number(value) : format.money(value);
    if (value === 0) return <span class="muted">{text}</span>;
    if (group.key === null) return text;
    const ofGroup = filtersOf(groupBy, group.key, filters);
    const to = presentation.hrefFor({ ...ofGroup, ...filtersOfFigure(name, { ...filters, ...ofGroup }) });
    return (
      <a class={`figure ${name}`} href={to}>
        {text}
      </a>
    );
  }
  return { field: name, heading: presentation.names[name], look: 'number', cell } as const;
}

function nameColumn({ groupBy, presentation, filters }: Grouped) {
  function cell({ key, name }: BookGroup) {
    if (key === null) return <span class="muted">{groupBy === 'age' ? words.ages.undated : words.book.notStated}</span>;
    if (groupBy === 'contract') return <IdLink address={contractAt(key)} />;
    if (groupBy in NAME_FIELDS) return <Party cnpj={groupBy === 'company' ? dottedCompany(key) : key} name={name} />;
    return <Sent value={groupBy === 'scheme' ? key : groupBy === 'age' ? ageName(key, words) : periodName(key)} />;
  }
  const href = ({ key }: BookGroup) =>
    key === null || groupBy === 'contract' ? undefined : presentation.hrefFor(filtersOf(groupBy, key, filters));
  return { field: groupBy, key: 'name', look: 'title', cell, href } as const;
}

const figureColumns = (grouped: Grouped) =>
  [...grouped.presentation.amounts, 'urs' as const].map((name) => figureColumn<BookGroup>(name, grouped, (row) => row));

export function GroupTable({ groups, ...grouped }: Grouped & { groups: readonly BookGroup[] }) {
  return <Table rows={groups} columns={[nameColumn(grouped), ...figureColumns(grouped)]} />;
}

type Exposure = BookGroup & { readonly owedCents: number; readonly share: number | null };

/** Each group with what it owes, and its share of all that is owed. `order` is a figure or `name`, after `-` if descending. */
function exposuresIn({ groups, totals }: BookView, order: string): Exposure[] {
  const allOwed = figureIn(totals, 'owedCents');
  const exposures = groups.map((group) => {
    const owedCents = figureIn(group, 'owedCents');
    return { ...group, owedCents, share: allOwed === 0 ? null : owedCents / allOwed };
  });

  const figure = COUNTS_IN.find((name) => name === order.replace(/^-/, ''));
  const { compare } = new Intl.Collator(format.locale, { numeric: true });
  const labelOf = ({ name, key }: Exposure) => name ?? key ?? '';
  const ascending = (a: Exposure, b: Exposure) => (figure ? a[figure] - b[figure] : compare(labelOf(a), labelOf(b)));
  const direction = order.startsWith('-') ? -1 : 1;
  return exposures.sort((a, b) => direction * ascending(a, b) || b.owedCents - a.owedCents);
}

/** Who owes most. Each table's order is in the address, as in `merchantSort=-overdueCents` for the largest first. */
export function ExposureTable({ book, query, ...grouped }: Grouped & { book: BookView; query: Params }) {
  const { groupBy, filters = {}, presentation } = grouped;
  const order = query[`${groupBy}Sort`] ?? '-owedCents';
  const title = words.book.by(words.fields[groupBy]);

  function sortOf(key: string): Sort | undefined {
    if (key === 'share') return undefined;
    const [first, second] = key === 'name' ? [key, `-${key}`] : [`-${key}`, key];
    const href = hrefWith({ [`${groupBy}Sort`]: order === first ? second : first });
    return { href, order: order === key ? 'ascending' : order === `-${key}` ? 'descending' : undefined };
  }
  const owed = figureColumn<Exposure>('owedCents', grouped, (row) => row);
  const columns = [nameColumn(grouped), owed, 'share' as const, ...figureColumns(grouped)];

  const all = [...groupColumns(groupBy), ...columnsOf<Exposure>('owedCents', 'share')];
  const inFile = pick<Exposure>(all, ['key', 'name', 'owedCents', 'share', ...presentation.amounts, 'urs']);
  async function load() {
    const fresh = await readBook(filters, groupBy);
    return { ...fresh, items: exposuresIn(fresh, order) };
  }

  return (
    <section class="card breakdown">
      <header>
        <h2>{title}</h2>
        {groupBy === 'merchant' && <a href={hrefWith({ by: 'company' })}>{words.book.by(words.fields.company)}</a>}
        {groupBy === 'company' && <a href={hrefWith({ by: undefined })}>{words.book.by(words.fields.merchant)}</a>}
        <DownloadList name={title} columns={inFile} load={load} />
      </header>
      <FirstRows name={groupBy} few={8} rows={exposuresIn(book, order)} columns={columns} sortOf={sortOf} />
    </section>
  );
}

/** Each total takes in all the older buckets, so "over 30 days" includes "over 60". */
const LONG_OVERDUE = ['OVERDUE_OVER_30', 'OVERDUE_OVER_60', 'OVERDUE_OVER_90'];

/** From the longest overdue to the furthest off. */
const AGE_ORDER = [
  ...AGES.filter((age) => age.startsWith('OVERDUE')).reverse(),
  ...AGES.filter((age) => age.startsWith('UPCOMING')),
  null,
];

const byAge = (groups: readonly BookGroup[]) => AGE_ORDER.flatMap((age) => groups.filter(({ key }) => key === age));

const partOf = (age: string, { key, overdueCents }: BookGroup): number =>
  key !== null && rangeOfAge(key).least >= rangeOfAge(age).least ? overdueCents : 0;

export function AgeTable({ book, ...grouped }: Grouped & { book: BookView }) {
  const { filters = {}, presentation } = grouped;
  const title = words.book.by(words.fields.age);
  const totals = LONG_OVERDUE.map((age) => {
    const cents = book.groups.reduce((sum, group) => sum + partOf(age, group), 0);
    const to = presentation.hrefFor({ countsIn: 'overdueCents', ...filtersOfAge(age, book.today) });
    return [ageName(age, words), <a href={to}>{format.money(cents)}</a>] as const;
  });
  // In the file each total is a column, since rows of totals would be counted twice in a sum.
  const inFile = columnsOf<BookGroup>(
    { field: 'age', width: 32, value: ({ key }) => ageName(key, words) },
    ...presentation.amounts,
    'urs',
    ...LONG_OVERDUE.map((age) => ({
      heading: `${ageName(age, words)} (R$)`,
      kind: 'cents' as const,
      value: (group: BookGroup) => partOf(age, group),
    })),
  );
  async function load() {
    const fresh = await readBook(filters, 'age');
    return { ...fresh, items: byAge(fresh.groups) };
  }
  return (
    <section class="card breakdown">
      <header>
        <h2>{title}</h2>
        <DownloadList name={title} columns={inFile} load={load} />
      </header>
      <Fields fields={totals} />
      <GroupTable groups={byAge(book.groups)} {...grouped} filters={{ ...filters, today: book.today }} />
    </section>
  );
}
