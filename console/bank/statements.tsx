import pMap from 'p-map';
import { useState } from 'preact/hooks';
import { statementFileName } from '../../client/bank.ts';
import type { StatementView } from '../../domain/bank/api.ts';
import { STATEMENT_COLUMNS } from '../../domain/bank/columns.ts';
import { dateIn } from '../../domain/values/instant.ts';
import { useRole } from '../account/account.tsx';
import type { Action, Input } from '../actions/action.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { api } from '../data/api.ts';
import { statusOf, Unanswerable } from '../data/errors.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { go, type Params } from '../navigation/location.ts';
import { Download } from '../parts/download.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { asRefusal, type Dropped, Faults, FileDrop, fieldsOfColumns } from '../parts/upload.tsx';
import { type Field, Fields, Sent } from '../parts/values.tsx';
import { decision, Given } from './decisions.tsx';
import { bankMonth, coverText, statementFields } from './values.tsx';

/** The days have been checked, so the account's name is all that the API can find fault with. */
const unlessBadAccount = (error: unknown) =>
  Promise.reject(statusOf(error) === 400 ? new Unanswerable(words.statements.badAccount) : error);

/** What each file would be stored as, or why it would not be. */
async function read(files: readonly Dropped[], details: Params) {
  const { from, to } = details;
  if (from && to && from > to) throw new Unanswerable(words.periods.backwards);
  const known = new Set((await api.all('/statements')).map(({ statementId }) => statementId));
  async function readOne(file: Dropped) {
    const statement = await api
      .post('/statements', { ...details, dryRun: true, body: await file.bytes() })
      .catch(unlessBadAccount);
    return { statement, isKnown: known.has(statement.statementId) };
  }
  return pMap(files, async (file) => ({ file, found: await readOne(file).catch(asRefusal) }), { concurrency: 2 });
}

interface Read {
  readonly file: Dropped;
  readonly statement: StatementView;
}

function upload(all: readonly Read[], details: Params, onStored: () => void): Action {
  // One at a time, since a file's account depends on those before it.
  async function act({ reason }: Input) {
    for (const { file } of all) {
      const stored = await api
        .post('/statements', { ...details, reason: reason || undefined, body: await file.bytes() })
        .catch(asRefusal);
      if ('faults' in stored) throw new Unanswerable(`${file.name}: ${stored.faults[0]}`);
    }
    onStored();
    const lastDay = all
      .flatMap(({ statement }) => statement.to ?? [])
      .sort()
      .at(-1);
    if (lastDay) go(bankMonth(lastDay.slice(0, 7)));
  }
  const fields = all.map(({ file, statement }): Field => [file.name, `${statement.account}: ${coverText(statement)}`]);
  return { ...decision(words.bankVerbs.upload, fields, act), needsReason: false };
}

function Preview({ files, onClose }: { files: readonly Dropped[]; onClose(): void }) {
  const [details, setDetails] = useState<Params>({});
  const data = useData(['statement preview', files.map(({ id }) => id), details], () => read(files, details));
  const news = (data.value ?? []).flatMap(({ file, found }) =>
    'faults' in found || found.isKnown ? [] : { file, ...found },
  );

  const field = (name: 'account' | 'from' | 'to', type: 'text' | 'date') => (
    <label class="control">
      {words.fields[name]}
      <input
        {...({ type } as { type: 'text' })}
        onChange={({ currentTarget: { value } }) =>
          setDetails({ ...details, [name]: (type === 'date' ? dateIn(value) : value.trim()) || undefined })
        }
      />
    </label>
  );

  return (
    <section class="card">
      <Loaded data={data}>
        {(all) =>
          all.map(({ file, found }) => (
            <div key={file.id} class="stack">
              <h2>
                <Sent value={file.name} />
              </h2>
              {'faults' in found ? (
                <Faults {...found} />
              ) : (
                <>
                  <Fields
                    fields={[
                      [words.fields.format, found.statement.format],
                      ...statementFields(found.statement),
                      [words.statements.newLines, !found.isKnown && format.number(found.statement.newLines)],
                    ]}
                  />
                  {found.statement.columns && <Fields fields={fieldsOfColumns(found.statement.columns)} />}
                  {found.isKnown && <Warning tone="warn" text={words.statements.known} />}
                </>
              )}
            </div>
          ))
        }
      </Loaded>
      <div class="side-by-side">
        {field('account', 'text')}
        {field('from', 'date')}
        {field('to', 'date')}
      </div>
      <p class="secondary">{words.statements.asFileSays}</p>
      <span class="inline">
        {news.length > 0 && (
          <fieldset disabled={data.isPrevious}>
            <ActionButton action={upload(news, details, onClose)} />
          </fieldset>
        )}
        <button type="button" onClick={onClose}>
          {words.common.cancel}
        </button>
      </span>
    </section>
  );
}

/** Takes the bank's files, and shows what was read before anything is stored. */
export function Upload() {
  const [files, setFiles] = useState<readonly Dropped[]>([]);
  return (
    <>
      <FileDrop label={words.statements.drop} takesMany onFiles={setFiles} />
      {files[0] && <Preview key={files[0].id} files={files} onClose={() => setFiles([])} />}
    </>
  );
}

export const voidStatement = (one: StatementView) =>
  decision({ ...words.bankVerbs.voidStatement, name: words.verbs.void.name }, statementFields(one), ({ reason }) =>
    api.post('/statements/{id}/void', { id: one.statementId, body: { reason } }),
  );

export async function fileOf(statement: StatementView) {
  return {
    name: statementFileName(statement),
    file: new Blob([await api.bytes('/statements/{id}/file', { id: statement.statementId })]),
  };
}

export function Statements({ statements }: { statements: readonly StatementView[] }) {
  const isOperator = useRole() === 'operator';
  return (
    <Given
      name="statements"
      title={words.statements.title}
      rows={statements}
      load={() => api.all('/statements')}
      fileColumns={STATEMENT_COLUMNS}
      keyOf={({ statementId }) => statementId}
      columns={[
        { heading: words.statements.covers, look: 'title', cell: coverText },
        { heading: words.fields.account, look: 'words', cell: ({ account }) => <Sent value={account} /> },
        { heading: words.fields.lines, look: 'number', cell: ({ lines }) => format.number(lines) },
        { heading: words.fields.creditCents, look: 'number', cell: (one) => format.money(one.creditCents) },
        { heading: words.fields.debitCents, look: 'number', cell: (one) => format.money(one.debitCents) },
      ]}
      buttons={(one) => (
        <>
          {isOperator && <Download label={words.statements.file} make={() => fileOf(one)} />}
          {!one.voided && <ActionButton action={voidStatement(one)} />}
        </>
      )}
    />
  );
}
