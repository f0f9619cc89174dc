import { columnMaker } from '../../domain/spreadsheets/columns.ts';
import { addDays } from '../../domain/values/calendar.ts';
import { today } from '../book/periods.ts';
import { words } from '../language/index.ts';
import { DownloadList } from '../parts/download-list.tsx';

const CONTRACT = '3b8e1c70-52d4-4f19-a6c3-9d0e7f214b85';

const ROWS = [
  { urId: 'a1f4c9e2-07b3-4d58-8e61-5c2d9b7a3f10', dueIn: -45, amountCents: 250_000, receivedCents: 75_050 },
  { urId: 'b7d2e5a8-91c4-4a36-b0f7-2e8c6d4a1953', dueIn: 15, amountCents: 120_003, receivedCents: 0 },
];

const column = columnMaker<(typeof ROWS)[number]>(words);

const COLUMNS = [
  column('contract', 'text', () => CONTRACT),
  column('urId', 'text', ({ urId }) => urId),
  column('dueDate', 'day', ({ dueIn }) => addDays(today(), dueIn)),
  column('amountCents', 'cents', ({ amountCents }) => amountCents),
  column('receivedCents', 'cents', ({ receivedCents }) => receivedCents),
  column('merchant', 'text', () => '11.222.333/0001-81'),
  column('merchantName', 'text', () => 'Padaria Exemplo Ltda.'),
  column('acquirer', 'text', () => '01.027.058/0001-91'),
  column('acquirerName', 'text', () => 'Cielo'),
  column('scheme', 'text', () => 'VCC'),
];

/** A made-up book, with its headings in the reader's language. */
export function Example() {
  const { title, example } = words.opening;
  return <DownloadList name={title} label={example} columns={COLUMNS} load={async () => ({ items: ROWS })} />;
}
