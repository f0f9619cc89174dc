import { useState } from 'preact/hooks';
import { statementFileName } from '../../client/bank.ts';
import type { StatementView } from '../../domain/bank/api.ts';
import { STATEMENT_COLUMNS } from '../../domain/bank/columns.ts';
import { useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { statusOf, Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import { go, type Params } from '../navigation/location.ts';
import type { Action, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { DayInput } from '../parts/day-input.tsx';
import { Download } from '../parts/download.tsx';
import { Warning } from '../parts/states.tsx';
import { fieldsOf } from '../parts/table.tsx';
import { asRefusal, type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { type Field, Fields } from '../parts/values.tsx';
import { decision, Given } from './decisions.tsx';
import { bankMonth } from './values.tsx';

/** The days have been checked, so the account's name is all that the API can find fault with. */
const unlessBadAccount = (error: unknown) =>
  Promise.reject(statusOf(error) === 400 ? new Unanswerable(words.statements.badAccount) : error);

/** What a file would be stored as. */
async function read(file: Dropped, details: Params) {
  const { from, to } = details;
  if (from && to && from > to) throw new Unanswerable(words.periods.backwards);
  const body = await file.bytes();
  const statement = await api.post('/statements', { ...details, dryRun: true, body }).catch(unlessBadAccount);
  const isKnown = (await api.all('/statements')).some(({ statementId }) => statementId === statement.statementId);
  return { ...statement, isKnown };
}

export const lastMonthOf = (statements: readonly StatementView[]): string | undefined =>
  statements
    .flatMap(({ to }) => to?.slice(0, 7) ?? [])
    .sort()
    .at(-1);

const coverText = ({ from, to }: StatementView) =>
  from && to ? words.statements.between(format.day(from), format.day(to)) : words.statements.noWholeDay;

const TOTALS = ['lines', 'creditCents', 'debitCents'] as const;

const statementFields = (statement: StatementView) =>
  fieldsOf(statement, [
    { field: 'account', value: ({ account, accountNumber }) => [account, accountNumber ?? []].flat().join(' · ') },
    { field: 'covers', cell: coverText },
    ...TOTALS,
  ]);

function upload(all: readonly ReadFile<StatementView>[], details: Params, onStored: () => void): Action {
  // One at a time, since a file's account depends on those before it.
  async function act({ reason }: Input, key: string) {
    for (const { file } of all) {
      await api
        .post('/statements', {
          ...details,
          reason: reason || undefined,
          body: await file.bytes(),
          key: `${key}:${file.id}`,
        })
        .catch((error) => {
          throw new Unanswerable(`${file.name}: ${asRefusal(error).faults[0]}`);
        });
    }
    onStored();
    const month = lastMonthOf(all.map(({ preview }) => preview));
    if (month) go(bankMonth(month));
  }
  const fields = all.map(({ file, preview }): Field => [file.name, `${preview.account}: ${coverText(preview)}`]);
  return { ...decision(words.bankVerbs.upload, fields, act), needsReason: false };
}

function Preview({ files, onClose }: { files: readonly Dropped[]; onClose(): void }) {
  const [details, setDetails] = useState<Params>({});
  const dayField = (name: 'from' | 'to') => (
    <label class="control">
      {words.fields[name]}
      <DayInput onDay={(day) => setDetails({ ...details, [name]: day })} />
    </label>
  );
  return (
    <Upload
      files={files}
      details={details}
      read={(file) => read(file, details)}
      summary={(one) => (
        <Fields
          fields={[
            [words.fields.format, one.format],
            ...statementFields(one),
            [words.statements.newLines, !one.isKnown && format.number(one.newLines)],
          ]}
        />
      )}
      toCheck={({ isKnown }) => isKnown && <Warning tone="warn" text={words.statements.known} />}
      actions={(all) => {
        const unknown = all.filter(({ preview }) => !preview.isKnown);
        return [unknown.length > 0 && upload(unknown, details, onClose)];
      }}
      onCancel={onClose}
    >
      <div class="side-by-side">
        <label class="control">
          {words.fields.account}
          <input
            onChange={({ currentTarget: { value } }) => setDetails({ ...details, account: value.trim() || undefined })}
          />
        </label>
        {dayField('from')}
        {dayField('to')}
      </div>
      <p class="secondary">{words.statements.asFileSays}</p>
    </Upload>
  );
}

export function StatementUpload() {
  const [files, setFiles] = useState<readonly Dropped[]>([]);
  return (
    <>
      <FileDrop label={words.statements.drop} takesMany onFiles={setFiles} />
      {files[0] && <Preview key={files[0].id} files={files} onClose={() => setFiles([])} />}
    </>
  );
}

const voidStatement = (one: StatementView) =>
  decision({ ...words.bankVerbs.voidStatement, name: words.verbs.void.name }, statementFields(one), ({ reason }, key) =>
    api.post('/statements/{id}/void', { id: one.statementId, body: { reason }, key }),
  );

async function fileOf(statement: StatementView) {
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
      columns={[{ field: 'covers', look: 'title', cell: coverText }, { field: 'account', look: 'words' }, ...TOTALS]}
      buttons={(one) => (
        <>
          {isOperator && <Download label={words.statements.file} make={() => fileOf(one)} />}
          {!one.voided && <ActionButton action={voidStatement(one)} />}
        </>
      )}
    />
  );
}
