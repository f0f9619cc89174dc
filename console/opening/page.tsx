import { useState } from 'preact/hooks';
import { ApiError, untilTried } from '../../client/operator-client.ts';
import { webhookAt } from '../../client/reads.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import { columnsOf, PARTIES } from '../../domain/spreadsheets/columns.ts';
import { addDays } from '../../domain/values/calendar.ts';
import { useRole } from '../account/account.tsx';
import { undo } from '../activity/actions.tsx';
import { Operations } from '../activity/page.tsx';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import type { Action, Input } from '../operations/action.ts';
import { LoadingActionButton } from '../operations/buttons.tsx';
import { voidWebhook } from '../operations/on-webhooks.tsx';
import { DayInput } from '../parts/day-input.tsx';
import { DownloadList } from '../parts/download.tsx';
import { Warning } from '../parts/states.tsx';
import { FirstRows } from '../parts/table.tsx';
import { type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { type Field, Fields, Sent } from '../parts/values.tsx';

export function OpeningPage({ query }: { query: Params }) {
  const [file, setFile] = useState<Dropped>();
  const [on, setDay] = useState<string>();
  const { title, about, past, drop, day, whichDay, example } = words.opening;
  const role = useRole();
  const isPast = on !== undefined && on <= today();
  return (
    <>
      <header>
        <h1>{title}</h1>
        <DownloadList name={title} label={example} columns={EXAMPLE_COLUMNS} load={async () => ({ items: EXAMPLE })} />
      </header>
      <section class="card">
        <p>{about}</p>
        {role === 'viewer' && <Warning tone="warn" text={words.trouble.byStatus[403]} />}
        {role === 'operator' && (
          <>
            <DayInput label={day} look="narrow" max={today()} onDay={setDay} />
            <FileDrop label={drop} onFiles={([first]) => setFile(first)} />
          </>
        )}
      </section>
      {file && !isPast && <Warning tone="warn" text={whichDay} />}
      {file && isPast && (
        <Upload
          key={file.id}
          files={[file]}
          details={on}
          read={() => untilTried(() => tryImport(file, on))}
          summary={(preview) => <Totals {...preview} />}
          toCheck={(preview) => <Merchants {...preview} />}
          actions={(all) =>
            all.map((one) => one.preview.webhookIds.length < one.preview.contracts && importing(one, on))
          }
          buttons={([one], error) => <TakeBack webhookId={otherOpeningIn(error) ?? one?.preview.webhookIds[0]} />}
        />
      )}
      <h2>{past}</h2>
      <Operations kind="OPENING" query={query} ifNone={words.opening.noneYet} />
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
        columns={[{ field: 'merchant', look: 'title' }, 'urs', 'owedCents']}
      />
    </>
  );
}

function importing({ file, preview }: ReadFile<OpeningPreviewView>, on: string): Action {
  async function send({ reason }: Input, key: string) {
    const { operationId } = await api.post('/imports/book', { on, reason, body: await file.bytes(), key });
    return { operationIds: [operationId], path: 'book' };
  }
  const about = <Sent value={file.name} />;
  const fields: Field[] = [
    [words.opening.file, about],
    [words.opening.day, format.day(on)],
    [words.fields.owedCents, format.money(preview.owedCents)],
  ];
  return {
    wording: words.opening.import,
    target: <Fields fields={fields} />,
    about,
    needsReason: true,
    dryRun: { run: async () => ({ ...(await tryImport(file, on)), changes: [] }) },
    requests: [{ send }],
  };
}

const otherOpeningIn = (error: Error | undefined) =>
  error instanceof ApiError && error.refusal?.code === 'OTHER_OPENING' ? error.refusal.webhookId : undefined;

/** Undoes the import that made one contract's opening. An import by 0.4.0 has no operation, so only that contract's is voided. */
function TakeBack({ webhookId }: { webhookId: string | undefined }) {
  if (!webhookId) return null;
  const load = async () => {
    const webhook = await webhookAt(api, webhookId);
    const id = webhook.trail[0]?.operationId;
    return id ? undo(await api.get('/operations/{id}', { id }), words.opening.takeBack) : voidWebhook(webhook);
  };
  return <LoadingActionButton name={words.opening.takeBack.name} load={load} />;
}

// A made-up book, which is downloaded with its headings in the reader's language.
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
