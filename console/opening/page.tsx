import { useState } from 'preact/hooks';
import { sendVoids, tryVoids } from '../../client/opening.ts';
import { untilTried } from '../../client/operator-client.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import type { ChangesView } from '../../domain/operations/api.ts';
import { columnsOf, PARTIES } from '../../domain/spreadsheets/columns.ts';
import { addDays } from '../../domain/values/calendar.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { useRole } from '../account/account.tsx';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import type { Action, Input } from '../operations/action.ts';
import { allOf, ifProcessed, repeatable, requeued, submitted } from '../operations/receipts.ts';
import { DownloadList } from '../parts/download.tsx';
import { FirstRows } from '../parts/paging.tsx';
import { Warning } from '../parts/states.tsx';
import { type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { type Field, Fields, Party, Sent } from '../parts/values.tsx';

export function OpeningPage() {
  const [file, setFile] = useState<Dropped>();
  const [on, setDay] = useState<string>();
  const { title, about, toTakeBack, drop, day, whichDay } = words.opening;
  const role = useRole();
  const isPast = on !== undefined && on <= today();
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
      {file && !isPast && <Warning tone="warn" text={whichDay} />}
      {file && isPast && (
        <Upload
          key={file.id + on}
          files={[file]}
          details={on}
          read={() => untilTried(() => tryImport(file, on))}
          summary={(preview) => <Totals {...preview} />}
          toCheck={(preview) => <Merchants {...preview} />}
          actions={(all) => all.flatMap((one) => actionsOn(one, on))}
        />
      )}
    </>
  );
}

const tryImport = async (file: Dropped, on: string) =>
  api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() });

function Totals(preview: OpeningPreviewView) {
  const { contracts, urs, owedCents, passedOver, webhookIds } = preview;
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
      <Fields fields={doubts.map((doubt) => [words.openingDoubts[doubt], format.number(preview[doubt])])} />
    </>
  );
}

function Merchants({ merchants }: OpeningPreviewView) {
  return (
    <>
      <h3>{words.opening.check}</h3>
      <FirstRows
        name="merchants"
        rows={merchants}
        keyOf={(_, index) => index}
        columns={[
          { field: 'merchant', look: 'title', cell: (one) => <Party cnpj={one.merchant} name={one.merchantName} /> },
          'urs',
          'owedCents',
        ]}
      />
    </>
  );
}

/** A file can be imported while any of its contracts is not, and taken back once any is. */
function actionsOn({ file, preview }: ReadFile<OpeningPreviewView>, on: string) {
  async function importBook({ reason }: Input) {
    const { webhookIds } = await api.post('/imports/book', { on, reason, body: await file.bytes() });
    return webhookIds.map((webhookId) => submitted({ webhookId }, ifProcessed));
  }
  async function takeBack({ reason }: Input) {
    // An earlier try may have voided some of them.
    const left = (await tryImport(file, on)).webhookIds.filter((id) => preview.webhookIds.includes(id));
    return (await sendVoids(api, left, reason)).map((webhook) => requeued(webhook, ifProcessed));
  }

  const about = <Sent value={file.name} />;
  const fields: Field[] = [
    [words.opening.file, about],
    [words.opening.day, format.day(on)],
    [words.fields.owedCents, format.money(preview.owedCents)],
  ];
  const action = (
    wording: Action['wording'],
    run: (input: Input) => Promise<ChangesView>,
    send: typeof takeBack,
  ): Action => ({
    wording,
    target: <Fields fields={fields} />,
    about,
    needsReason: true,
    dryRun: { run, ifNothing: words.actions.nothing.atAll, needsChange: false },
    requests: [repeatable(async (input) => allOf(await send(input), 'book'))],
  });

  const imported = preview.webhookIds;
  const tryImporting = async () => ({ ...(await tryImport(file, on)), changes: [] });
  return [
    imported.length < preview.contracts && action(words.opening.import, tryImporting, importBook),
    imported.length > 0 && action(words.opening.takeBack, ({ reason }) => tryVoids(api, imported, reason), takeBack),
  ];
}

const EXAMPLE_CONTRACT = {
  contract: '3b8e1c70-52d4-4f19-a6c3-9d0e7f214b85',
  merchant: '11.222.333/0001-81',
  merchantName: 'Padaria Exemplo Ltda.',
  acquirer: '01.027.058/0001-91',
  acquirerName: 'Cielo',
  scheme: 'VCC',
};

const EXAMPLE = [
  { urId: 'a1f4c9e2-07b3-4d58-8e61-5c2d9b7a3f10', dueIn: -45, amountCents: 250_000, receivedCents: 75_050 },
  { urId: 'b7d2e5a8-91c4-4a36-b0f7-2e8c6d4a1953', dueIn: 15, amountCents: 120_003, receivedCents: 0 },
].map((ur) => ({ ...EXAMPLE_CONTRACT, ...ur }));

const EXAMPLE_COLUMNS = columnsOf<(typeof EXAMPLE)[number]>(
  'contract',
  'urId',
  { field: 'dueDate', value: ({ dueIn }) => addDays(today(), dueIn) },
  'amountCents',
  'receivedCents',
  ...PARTIES,
);

/** A made-up book, with its headings in the reader's language. */
function Example() {
  const { title, example } = words.opening;
  return (
    <DownloadList name={title} label={example} columns={EXAMPLE_COLUMNS} load={async () => ({ items: EXAMPLE })} />
  );
}
