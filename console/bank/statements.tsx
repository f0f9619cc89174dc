import { useState } from 'preact/hooks';
import { statementFileName } from '../../client/bank.ts';
import { ApiError } from '../../client/operator-client.ts';
import type { StatementView } from '../../domain/bank/api.ts';
import { ACCOUNT_COLUMN, accountName, STATEMENT_COLUMNS } from '../../domain/bank/columns.ts';
import { isSameNumber, MAIN_ACCOUNT } from '../../domain/bank/cover.ts';
import { notVoid } from '../../domain/values/lists.ts';
import { useRole } from '../account/account.tsx';
import { api } from '../data/api.ts';
import { explain, statusOf, Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import { go, type Params } from '../navigation/location.ts';
import type { Action, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { DayInput } from '../parts/day-input.tsx';
import { Download } from '../parts/download.tsx';
import { Warning } from '../parts/states.tsx';
import { fieldsOf } from '../parts/table.tsx';
import { asRefusal, type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { asText, type Field, Fields, Sent } from '../parts/values.tsx';
import { decision, Given } from './decisions.tsx';
import { bankMonth } from './values.tsx';

/** Puts an error in the page's words. The days have been checked, so a 400 can only be about the account's name. */
function reworded(error: unknown): never {
  if (statusOf(error) === 400) throw new Unanswerable(words.statements.badAccount);
  for (const fault of error instanceof ApiError ? error.faults : [])
    Object.assign(fault, { other: fault.other?.replace(/(?<=^|, )main(?=$|,| \()/, words.accounts.main) });
  throw error;
}

/** What a file would be stored as. */
async function read(file: Dropped, details: Params) {
  const { from, to } = details;
  if (from && to && from > to) throw new Unanswerable(words.periods.backwards);
  const all = await api.all('/statements');
  // Whoever types the word that the page shows for the main account means that one.
  const isMain =
    details.account?.toLowerCase() === words.accounts.main &&
    !notVoid(all).some(({ account }) => account === words.accounts.main);
  const account = isMain ? MAIN_ACCOUNT : details.account;
  const statement = await api
    .post('/statements', { from, to, account, dryRun: true, body: await file.bytes() })
    .catch(reworded);
  return { ...statement, isKnown: all.some(({ statementId }) => statementId === statement.statementId) };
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
    {
      field: 'account',
      value: ({ account, accountNumber }) => [accountName(account, words), accountNumber ?? []].flat().join(' · '),
    },
    { field: 'covers', cell: coverText },
    ...TOTALS,
  ]);

/** Each file was tried alone, so two new accounts' files may both have been given the same name. */
const clash = (a: StatementView, b: StatementView) =>
  a.account === b.account && a.accountNumber && b.accountNumber && !isSameNumber(a.accountNumber, b.accountNumber);

const namesOf = (files: readonly Dropped[]) => files.map(({ name }) => asText(name)).join(', ');

/** Stores the files that can go together, and leaves the rest on the page. */
function upload(
  files: readonly Dropped[],
  all: readonly ReadFile<StatementView & { isKnown: boolean }>[],
  details: Params,
  leave: (files: readonly Dropped[]) => void,
): Action | false {
  const unknown = all.filter(({ preview }) => !preview.isKnown);
  const going = unknown.filter(
    (one, place) => !unknown.slice(0, place).some(({ preview }) => clash(preview, one.preview)),
  );
  const left = files.filter(
    (file) => !all.some((one) => one.file === file && (one.preview.isKnown || going.includes(one))),
  );

  async function act({ reason }: Input, key: string) {
    for (const [place, { file, preview }] of going.entries()) {
      const given = {
        ...details,
        account: details.account && preview.account,
        fileName: file.name,
        reason: reason || undefined,
      };
      await api.post('/statements', { ...given, body: await file.bytes(), key: `${key}:${file.id}` }).catch((error) => {
        if (place === 0 && statusOf(error) !== 422) throw error;
        const stored = place > 0 ? words.statements.stored(namesOf(going.slice(0, place).map(({ file }) => file))) : '';
        throw new Unanswerable(
          `${stored} ${namesOf([file])}: ${statusOf(error) === 422 ? asRefusal(error).faults[0] : explain(error)}`,
        );
      });
    }
    leave(left);
    const month = lastMonthOf(going.map(({ preview }) => preview));
    if (month) go(bankMonth(month));
  }
  const fields = going.map(
    ({ file, preview }): Field => [asText(file.name), `${accountName(preview.account, words)}: ${coverText(preview)}`],
  );
  const warnings = [
    going.length < unknown.length && words.statements.severalAccounts,
    left.length > 0 && words.statements.left(namesOf(left)),
  ];
  return going.length > 0 && { ...decision(words.bankVerbs.upload, fields, act), needsReason: false, warnings };
}

function Preview({ files, leave }: { files: readonly Dropped[]; leave(files: readonly Dropped[]): void }) {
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
      actions={(all) => [upload(files, all, details, leave)]}
      onCancel={() => leave([])}
    >
      <div class="side-by-side">
        <label class="control">
          {words.fields.account}
          <input
            onInput={({ currentTarget: { value } }) => setDetails({ ...details, account: value.trim() || undefined })}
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
      {files[0] && <Preview key={files.map(({ id }) => id).join()} files={files} leave={setFiles} />}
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
  const covers = (one: StatementView) => (
    <>
      {coverText(one)}
      <div class="secondary from-bank">
        <Sent value={[one.fileName, one.format].filter(Boolean).join(' · ')} />
      </div>
    </>
  );
  return (
    <Given
      name="statements"
      title={words.statements.title}
      rows={statements}
      load={() => api.all('/statements')}
      fileColumns={STATEMENT_COLUMNS}
      keyOf={({ statementId }) => statementId}
      columns={[
        { field: 'covers', look: 'title', cell: covers },
        { ...ACCOUNT_COLUMN, look: 'words' },

        ...TOTALS,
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
