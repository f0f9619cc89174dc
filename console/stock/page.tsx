import { useState } from 'preact/hooks';
import { stockBody } from '../../client/stock.ts';
import type { BookView } from '../../domain/book/api.ts';
import type { StockDifferenceView, StockView } from '../../domain/stock/api.ts';
import { causeOfDifference, DIFFERENCE_COLUMNS, DIFFERENCE_SUMS, STOCK_COLUMNS } from '../../domain/stock/columns.ts';
import { latestStock, STOCK_VALUES } from '../../domain/stock/stock.ts';
import { companyOf } from '../../domain/values/ids.ts';
import { dottedCompany } from '../../domain/words/formats.ts';
import { useRole } from '../account/account.tsx';
import { decision, Given } from '../bank/decisions.tsx';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { go, href } from '../navigation/location.ts';
import type { Action, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { DayInput } from '../parts/day-input.tsx';
import { DownloadList } from '../parts/download.tsx';
import { Empty, Loaded, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { FirstRows, fieldsOf } from '../parts/table.tsx';
import { type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { Fields } from '../parts/values.tsx';

const useStocks = () => useData(['stocks'], () => api.all('/stocks'), { everyMs: SELDOM_MS });

const stockFields = (stock: StockView) => fieldsOf(stock, ['day', 'rows', ...STOCK_VALUES]);

/** The stock with this id, or else the latest, beside the book of its day. */
export function StockPage({ id }: { id?: string }) {
  return (
    <>
      <header>
        <h1>{words.stock.title}</h1>
      </header>
      {useRole() === 'operator' && <StockUpload />}
      <Loaded data={useStocks()}>
        {(stocks) => {
          const shown = id ? stocks.find(({ stockId }) => stockId === id) : latestStock(stocks);
          return (
            <>
              {shown ? <Differences key={shown.stockId} stock={shown} /> : <Empty title={words.stock.none} />}
              <Stocks stocks={stocks} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function StockUpload() {
  const [[file], setFiles] = useState<readonly Dropped[]>([]);
  const [on, setOn] = useState<string>();
  const stocks = useStocks().value ?? [];
  const isKnown = (one: StockView) => stocks.some(({ stockId }) => stockId === one.stockId);

  function keep({ file, preview }: ReadFile<StockView>): Action {
    async function act({ reason }: Input, key: string) {
      const { stockId } = await api.post('/stocks', { on, reason: reason || undefined, body: await file.bytes(), key });
      setFiles([]);
      go(href(`stocks/${stockId}`));
    }
    return { ...decision(words.stock.upload, stockFields(preview), act), needsReason: false };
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
          summary={(one) => <Fields fields={stockFields(one)} />}
          toCheck={(one) =>
            isKnown(one) && <Warning tone="warn" text={words.stock.known} to={href(`stocks/${one.stockId}`)} />
          }
          actions={(all) => all.map((one) => !isKnown(one.preview) && keep(one))}
          onCancel={() => setFiles([])}
        >
          <label class="control">
            {words.stock.day}
            <DayInput onDay={setOn} />
          </label>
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

function Differences({ stock }: { stock: StockView }) {
  const load = () => api.list('/stocks/{id}/differences', { id: stock.stockId });
  const data = useData(['differences', stock.stockId], load, { everyMs: SELDOM_MS });
  const title = words.stock.of(format.day(stock.day));
  const owed = { today: stock.day, countsIn: 'owedCents', groupBy: 'acquirer' } as const;
  const acquirers = useData(['owed', owed], () => api.get('/book', owed), { everyMs: SELDOM_MS }).value?.groups ?? [];
  function ours(one: StockDifferenceView) {
    const to = hrefOfUrs(stock.day, one, acquirers);
    return to ? <a href={to}>{format.money(one.bookCents)}</a> : format.money(one.bookCents);
  }
  return (
    <Loaded data={data}>
      {(found) => (
        <>
          {stock.voided && <Warning tone="warn" text={words.stock.isVoid} />}
          <UnappliedWarnings unapplied={found} />
          <section class="card">
            <header>
              <h2>{title}</h2>
              <DownloadList name={title} columns={DIFFERENCE_COLUMNS} load={load} />
            </header>
            <Fields
              fields={[
                ...fieldsOf({ ...found, stockCents: stock.nominalCents }, DIFFERENCE_SUMS),
                ...fieldsOf(stock, STOCK_VALUES.slice(1)),
              ]}
            />
            <Warning tone={found.differences === 0 ? 'good' : 'warn'} text={tieText(found.differences)} />
            {found.items.length > 0 && (
              <FirstRows
                name="differences"
                few={25}
                rows={found.items}
                columns={[
                  'merchant',
                  'acquirer',
                  'dueDay',
                  { field: 'bookCents', cell: ours },
                  ...DIFFERENCE_SUMS.slice(1),
                  { field: 'cause', look: 'text', value: (one) => causeOfDifference(one, words, format.day) },
                ]}
              />
            )}
          </section>
        </>
      )}
    </Loaded>
  );
}

export const tieText = (differences: number) =>
  differences === 0 ? words.stock.ties : words.stock.differs(differences);

const voidStock = (one: StockView) =>
  decision(words.stock.void, stockFields(one), ({ reason }, key) =>
    api.post('/stocks/{id}/void', { id: one.stockId, body: { reason }, key }),
  );

function Stocks({ stocks }: { stocks: readonly StockView[] }) {
  return (
    <Given
      name="stocks"
      title={words.stock.all}
      rows={stocks}
      load={() => api.all('/stocks')}
      fileColumns={STOCK_COLUMNS}
      keyOf={({ stockId }) => stockId}
      columns={[
        {
          field: 'day',
          look: 'title',
          cell: (one) => <a href={href(`stocks/${one.stockId}`)}>{format.day(one.day)}</a>,
        },
        'rows',
        'nominalCents',
      ]}
      buttons={(one) => !one.voided && <ActionButton action={voidStock(one)} />}
    />
  );
}
