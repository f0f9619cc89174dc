import { useState } from 'preact/hooks';
import { stockBody } from '../../client/bank.ts';
import { shortNameOf, WELL_KNOWN_ACQUIRERS } from '../../domain/bank/acquirers.ts';
import type { BookView } from '../../domain/book/api.ts';
import type { StockDifferenceView, StockView } from '../../domain/stock/api.ts';
import { causeOfDifference, DIFFERENCE_COLUMNS, DIFFERENCE_SUMS, STOCK_COLUMNS } from '../../domain/stock/columns.ts';
import { latestStock, STOCK_VALUES } from '../../domain/stock/stock.ts';
import { companyOf } from '../../domain/values/ids.ts';
import { dottedCompany } from '../../domain/words/formats.ts';
import { useRole } from '../account/account.tsx';
import { decision, type GivenKind, GivenTable, useGiven } from '../bank/decisions.tsx';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { go, href } from '../navigation/location.ts';
import type { Action, Input } from '../operations/action.ts';
import { DayInput } from '../parts/day-input.tsx';
import { DownloadList } from '../parts/download.tsx';
import { Empty, Loaded, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { FirstRows, fieldsOf, type TableColumn } from '../parts/table.tsx';
import { type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { Fields, Party } from '../parts/values.tsx';

const SUMMARY = ['day', 'rows', ...STOCK_VALUES] as const;

const hrefOfStock = ({ stockId }: StockView) => href(`stocks/${stockId}`);

const STOCKS: GivenKind<StockView> = {
  path: '/stocks',
  title: words.stock.all,
  columns: [{ field: 'day', look: 'title', href: hrefOfStock }, 'rows', 'nominalCents'],
  fileColumns: STOCK_COLUMNS,
  voiding: words.stock.void,
  summary: SUMMARY,
  all: () => api.all('/stocks'),
  idOf: ({ stockId }) => stockId,
};

/** The stock with this id, or else the latest, beside the book of its day. */
export function StockPage({ id }: { id?: string }) {
  function draw(stocks: StockView[]) {
    const shown = id ? stocks.find(({ stockId }) => stockId === id) : latestStock(stocks);
    return shown ? <Differences key={shown.stockId} stock={shown} /> : <Empty title={words.stock.none} />;
  }
  return (
    <>
      <h1>{words.stock.title}</h1>
      {useRole() === 'operator' && <StockUpload />}
      <Loaded data={useGiven(STOCKS)}>{draw}</Loaded>
      <GivenTable kind={STOCKS} />
    </>
  );
}

function StockUpload() {
  const [[file], setFiles] = useState<readonly Dropped[]>([]);
  const [on, setOn] = useState<string>();
  const stocks = useGiven(STOCKS).value ?? [];
  const isKnown = (one: StockView) => stocks.some(({ stockId }) => stockId === one.stockId);

  function keep({ file, preview }: ReadFile<StockView>): Action {
    async function act({ reason }: Input, key: string) {
      const stock = await api.post('/stocks', { on, reason: reason || undefined, body: await file.bytes(), key });
      setFiles([]);
      go(hrefOfStock(stock));
    }
    return { ...decision(words.stock.upload, fieldsOf(preview, SUMMARY), act), needsReason: false };
  }

  return (
    <>
      <FileDrop label={words.stock.drop} pack={stockBody} onFiles={(files) => [setFiles(files), setOn(undefined)]} />
      {file && (
        <Upload
          key={file.id}
          files={[file]}
          details={on}
          read={async () => api.dryRun('/stocks', { on, body: await file.bytes() })}
          summary={(one) => <Fields fields={fieldsOf(one, SUMMARY)} />}
          toCheck={(one) => isKnown(one) && <Warning tone="warn" text={words.statements.known} to={hrefOfStock(one)} />}
          actions={(all) => all.map((one) => !isKnown(one.preview) && keep(one))}
          onCancel={() => setFiles([])}
        >
          <DayInput label={words.stock.day} look="narrow" onDay={setOn} />
        </Upload>
      )}
    </>
  );
}

/** Our URs behind a sum, as they stood on the stock's day. No filter finds what URs lack, or all of an acquirer's branches. */
function hrefOfUrs(day: string, one: StockDifferenceView, acquirers: BookView['groups']): string | undefined {
  const { merchant, acquirer, acquirerCnpj, dueDay, bookCents } = one;
  const branches = acquirers.filter(({ key }) => key && companyOf(key) === acquirer);
  if (!bookCents || !dueDay || merchant?.length !== 8 || !acquirerCnpj || branches.length !== 1) return undefined;
  const parties = { merchant: dottedCompany(merchant), acquirer: acquirerCnpj };
  return href('urs', { today: day, countsIn: 'owedCents', ...parties, from: dueDay, to: dueDay });
}

/** A stock is compared by company, so a party has only the first eight characters of its CNPJ. */
const companyCell = (company: string | null, name?: string | null) => (
  <Party cnpj={company && dottedCompany(company)} name={name} />
);

const wellKnownName = (company: string | null) =>
  shortNameOf(WELL_KNOWN_ACQUIRERS.find((cnpj) => companyOf(cnpj) === company) ?? '');

function Differences({ stock }: { stock: StockView }) {
  const load = () => api.list('/stocks/{id}/differences', { id: stock.stockId });
  const data = useData(['differences', stock.stockId], load, { everyMs: SELDOM_MS });
  const file = { name: words.stock.title, filters: { day: stock.day }, columns: DIFFERENCE_COLUMNS, load };
  const owed = { today: stock.day, countsIn: 'owedCents', groupBy: 'acquirer' } as const;
  const acquirers = useData(['owed', owed], () => api.get('/book', owed), { everyMs: SELDOM_MS }).value?.groups ?? [];
  const columns: TableColumn<StockDifferenceView>[] = [
    { field: 'merchant', cell: (one) => companyCell(one.merchant, one.merchantName) },
    { field: 'acquirer', cell: (one) => companyCell(one.acquirer, one.acquirerName ?? wellKnownName(one.acquirer)) },
    'dueDay',
    { field: 'bookCents', href: (one) => hrefOfUrs(stock.day, one, acquirers) },
    ...DIFFERENCE_SUMS.slice(1),
    { field: 'cause', look: 'text', value: (one) => causeOfDifference(one, words, format.day) },
  ];
  const totals = [...DIFFERENCE_SUMS, ...STOCK_VALUES.slice(1)];
  return (
    <Loaded data={data}>
      {(found) => (
        <>
          {stock.voided && <Warning tone="warn" text={words.stock.isVoid} />}
          <UnappliedWarnings unapplied={found} />
          <section class="card">
            <header>
              <h2>{words.stock.of(format.day(stock.day))}</h2>
              <DownloadList {...file} />
            </header>
            <Fields fields={fieldsOf({ ...stock, ...found, stockCents: stock.nominalCents }, totals)} />
            <Warning tone={found.differences === 0 ? 'good' : 'warn'} text={tieText(found.differences)} />
            {found.items.length > 0 && <FirstRows name="differences" few={25} rows={found.items} columns={columns} />}
          </section>
        </>
      )}
    </Loaded>
  );
}

export const tieText = (differences: number) =>
  differences === 0 ? words.stock.ties : words.stock.differs(differences);
