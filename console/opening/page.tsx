import { useState } from 'preact/hooks';
import { sendVoids, tryVoids } from '../../client/opening.ts';
import { untilTried } from '../../client/operator-client.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import { columnOf } from '../../domain/spreadsheets/columns.ts';
import { addDays } from '../../domain/values/calendar.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { useRole } from '../account/account.tsx';
import type { Action, Input, Receipt } from '../actions/action.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { allOf, ifProcessed, repeatable, requeued, submitted } from '../actions/receipts.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { DownloadList } from '../parts/download.tsx';
import { FirstRows } from '../parts/paging.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { asRefusal, type Dropped, Faults, FileDrop, fieldsOfColumns } from '../parts/upload.tsx';
import { Fields, Party, Sent } from '../parts/values.tsx';

export function OpeningPage() {
  const [file, setFile] = useState<Dropped>();
  const [on, setDay] = useState<string>();
  const { title, about, toTakeBack, drop, day, whichDay } = words.opening;
  const role = useRole();
  return (
    <>
      <header>
        <h1>{title}</h1>
        <Example />
      </header>
      <section class="card">
        <p>{about}</p>
        <p class="muted">{toTakeBack}</p>
        {role === 'viewer' && <Warning tone="warn" text={words.trouble.byStatus[403]} />}
        {role === 'operator' && (
          <>
            <label class="control narrow">
              {day}
              <input type="date" max={today()} onChange={({ currentTarget }) => setDay(dateIn(currentTarget.value))} />
            </label>
            <FileDrop label={drop} onFiles={([first]) => setFile(first)} />
          </>
        )}
      </section>
      {file && (
        <section class="card">
          <h2>
            <Sent value={file.name} />
          </h2>
          {on && on <= today() ? (
            <Preview key={file.id + on} file={file} on={on} />
          ) : (
            <Warning tone="warn" text={whichDay} />
          )}
        </section>
      )}
    </>
  );
}

function Preview({ file, on }: Omit<Opening, 'preview'>) {
  const load = () =>
    untilTried(async () => api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() })).catch(
      asRefusal,
    );
  return (
    <Loaded data={useData(['opening', file.id, on], load)}>
      {(found) => ('faults' in found ? <Faults {...found} /> : <Totals file={file} on={on} preview={found} />)}
    </Loaded>
  );
}

function Totals(opening: Opening) {
  const { contracts, urs, owedCents, passedOver, merchants, webhookIds, columns } = opening.preview;
  const doubts = ['withoutAcquirer', 'withoutMerchant', 'overpaid'] as const;
  return (
    <>
      <Fields
        fields={[
          [words.fields.owedCents, <strong>{format.money(owedCents)}</strong>],
          [words.fields.urs, format.number(urs)],
          [words.collections.contracts, format.number(contracts)],
          [words.opening.imported, format.number(webhookIds.length)],
          [words.opening.passedOver, format.number(passedOver)],
        ]}
      />
      <Fields fields={doubts.map((doubt) => [words.openingDoubts[doubt], format.number(opening.preview[doubt])])} />
      <Fields fields={fieldsOfColumns(columns)} />
      <h3>{words.opening.check}</h3>
      <FirstRows
        name="merchants"
        rows={merchants}
        keyOf={(_, index) => index}
        columns={[
          {
            heading: words.fields.merchant,
            look: 'title',
            cell: (one) => <Party cnpj={one.merchant} name={one.merchantName} />,
          },
          { heading: words.fields.urs, look: 'number', cell: (one) => format.number(one.urs) },
          { heading: words.fields.owedCents, look: 'number', cell: (one) => format.money(one.owedCents) },
        ]}
      />
      <span class="inline">
        {webhookIds.length < contracts && <ActionButton action={importBook(opening)} />}
        {webhookIds.length > 0 && <ActionButton action={takeBack(opening)} />}
      </span>
    </>
  );
}

/** A file, the day at whose end it was true, and what was read from it. */
export interface Opening {
  readonly file: Dropped;
  readonly on: string;
  readonly preview: OpeningPreviewView;
}

type Run = NonNullable<Action['dryRun']>['run'];

function onOpening(
  wording: Action['wording'],
  { file, on, preview }: Opening,
  run: Run,
  send: (input: Input) => Promise<Receipt[]>,
): Action {
  const target = (
    <Fields
      fields={[
        [words.opening.file, <Sent value={file.name} />],
        [words.opening.day, format.day(on)],
        [words.fields.owedCents, format.money(preview.owedCents)],
      ]}
    />
  );
  return {
    wording,
    target,
    about: <Sent value={file.name} />,
    needsReason: true,
    dryRun: { run, ifNothing: words.actions.nothing.atAll, needsChange: false },
    requests: [repeatable(async (input) => allOf(await send(input), 'book'))],
  };
}

export function importBook(opening: Opening): Action {
  const { file, on } = opening;
  async function send({ reason }: Input) {
    const { webhookIds } = await api.post('/imports/book', { on, reason, body: await file.bytes() });
    return webhookIds.map((webhookId) => submitted({ webhookId }, ifProcessed));
  }
  const run = async () => ({
    ...(await api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() })),
    changes: [],
  });
  return onOpening(words.opening.import, opening, run, send);
}

export function takeBack(opening: Opening): Action {
  const { file, on, preview } = opening;
  // An earlier try may have voided some of them.
  async function send({ reason }: Input) {
    const { webhookIds } = await api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() });
    const left = webhookIds.filter((id) => preview.webhookIds.includes(id));
    return (await sendVoids(api, left, reason)).map((webhook) => requeued(webhook, ifProcessed));
  }
  return onOpening(words.opening.takeBack, opening, ({ reason }) => tryVoids(api, preview.webhookIds, reason), send);
}

const CONTRACT = '3b8e1c70-52d4-4f19-a6c3-9d0e7f214b85';

const ROWS = [
  { urId: 'a1f4c9e2-07b3-4d58-8e61-5c2d9b7a3f10', dueIn: -45, amountCents: 250_000, receivedCents: 75_050 },
  { urId: 'b7d2e5a8-91c4-4a36-b0f7-2e8c6d4a1953', dueIn: 15, amountCents: 120_003, receivedCents: 0 },
];

const COLUMNS = [
  columnOf<(typeof ROWS)[number]>({ field: 'contract', value: () => CONTRACT }),
  columnOf<(typeof ROWS)[number]>({ field: 'urId', value: ({ urId }) => urId }),
  columnOf<(typeof ROWS)[number]>({ field: 'dueDate', value: ({ dueIn }) => addDays(today(), dueIn) }),
  columnOf<(typeof ROWS)[number]>({ field: 'amountCents', value: ({ amountCents }) => amountCents }),
  columnOf<(typeof ROWS)[number]>({ field: 'receivedCents', value: ({ receivedCents }) => receivedCents }),
  columnOf<(typeof ROWS)[number]>({ field: 'merchant', value: () => '11.222.333/0001-81' }),
  columnOf<(typeof ROWS)[number]>({ field: 'merchantName', value: () => 'Padaria Exemplo Ltda.' }),
  columnOf<(typeof ROWS)[number]>({ field: 'acquirer', value: () => '01.027.058/0001-91' }),
  columnOf<(typeof ROWS)[number]>({ field: 'acquirerName', value: () => 'Cielo' }),
  columnOf<(typeof ROWS)[number]>({ field: 'scheme', value: () => 'VCC' }),
];

/** A made-up book, with its headings in the reader's language. */
export function Example() {
  const { title, example } = words.opening;
  return <DownloadList name={title} label={example} columns={COLUMNS} load={async () => ({ items: ROWS })} />;
}
