import { useState } from 'preact/hooks';
import { untilTried } from '../../client/operator-client.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { useRole } from '../account/caller.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { importBook, type Opening, takeBack } from '../opening/actions.tsx';
import { Example } from '../opening/example.tsx';
import { asRefusal, type Dropped, Faults, FileDrop, fieldsOfColumns } from '../parts/file-drop.tsx';
import { FirstRows } from '../parts/first-rows.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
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
            kind: 'title',
            cell: (one) => <Party cnpj={one.merchant} name={one.merchantName} />,
          },
          { heading: words.fields.urs, kind: 'number', cell: (one) => format.number(one.urs) },
          { heading: words.fields.owedCents, kind: 'number', cell: (one) => format.money(one.owedCents) },
        ]}
      />
      <span class="inline">
        {webhookIds.length < contracts && <ActionButton action={importBook(opening)} />}
        {webhookIds.length > 0 && <ActionButton action={takeBack(opening)} />}
      </span>
    </>
  );
}
