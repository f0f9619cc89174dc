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
import { asText, format, words } from '../language/index.ts';
import { go, type Params } from '../navigation/location.ts';
import type { Input } from '../operations/action.ts';
import { DayInput } from '../parts/day-input.tsx';
import { Download } from '../parts/download.tsx';
import { Warning } from '../parts/states.tsx';
import { fieldsOf, type TableColumn } from '../parts/table.tsx';
import { type Dropped, FileDrop, type ReadFile, Upload } from '../parts/upload.tsx';
import { type Field, Fields, Sent } from '../parts/values.tsx';
import { decision, type GivenKind } from './decisions.tsx';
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
  // In Portuguese the main account is shown as "principal", so whoever types that means the main account.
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

const accountText = ({ account, accountNumber }: StatementView) =>
  [accountName(account, words), accountNumber].filter(Boolean).join(' · ');

const SUMMARY: TableColumn<StatementView>[] = [
  { field: 'account', value: accountText },
  { field: 'covers', cell: coverText },
  ...TOTALS,
];

/** Each file was tried alone, so two new accounts' files may both have been given the same name. */
const clash = (a: StatementView, b: StatementView) =>
  a.account === b.account && a.accountNumber && b.accountNumber && !isSameNumber(a.accountNumber, b.accountNumber);

const namesOf = (files: readonly Dropped[]) => files.map(({ name }) => asText(name)).join(', ');

/** Stores the files in turn. If one fails, the message names it, and those that were stored before it. */
async function store(files: readonly ReadFile<StatementView>[], details: Params, key: string) {
  const stored: Dropped[] = [];
  for (const { file, preview } of files) {
    const given = { ...details, account: details.account && preview.account, fileName: file.name };
    await api.post('/statements', { ...given, body: await file.bytes(), key: `${key}:${file.id}` }).catch((error) => {
      if (stored.length === 0 && statusOf(error) !== 422) throw error;
      const before = stored.length > 0 ? words.statements.stored(namesOf(stored)) : '';
      throw new Unanswerable(`${before} ${namesOf([file])}: ${explain(error)}`);
    });
    stored.push(file);
  }
}

interface Props {
  readonly files: readonly Dropped[];
  /** Takes all but these files off the page. */
  leave(files: readonly Dropped[]): void;
}

/** Stores the files that can go together, and leaves the rest on the page. */
function upload({ files, leave }: Props, all: ReadFile<StatementView & { isKnown: boolean }>[], details: Params) {
  const fresh = all.filter(({ preview }) => !preview.isKnown);
  const going = fresh.filter((one, place) => !fresh.slice(0, place).some(({ preview }) => clash(preview, one.preview)));
  const settled = all.filter((one) => one.preview.isKnown || going.includes(one)).map(({ file }) => file);
  const left = files.filter((file) => !settled.includes(file));

  async function act({ reason }: Input, key: string) {
    await store(going, { ...details, reason: reason || undefined }, key);
    leave(left);
    const month = lastMonthOf(going.map(({ preview }) => preview));
    if (month) go(bankMonth(month));
  }
  const fields = going.map(
    ({ file, preview }): Field => [asText(file.name), `${accountName(preview.account, words)}: ${coverText(preview)}`],
  );
  const warnings = [
    going.length < fresh.length && words.statements.severalAccounts,
    left.length > 0 && words.statements.left(namesOf(left)),
  ];
  return going.length > 0 && { ...decision(words.bankVerbs.upload, fields, act), needsReason: false, warnings };
}

function Preview({ files, leave }: Props) {
  const [details, setDetails] = useState<Params>({});
  const set = (name: string) => (value: string | undefined) => setDetails({ ...details, [name]: value || undefined });
  const summaryOf = (one: StatementView & { isKnown: boolean }): Field[] => [
    ...fieldsOf(one, ['format', ...SUMMARY]),
    [words.statements.newLines, !one.isKnown && format.number(one.newLines)],
  ];
  return (
    <Upload
      files={files}
      details={details}
      read={(file) => read(file, details)}
      summary={(one) => <Fields fields={summaryOf(one)} />}
      toCheck={({ isKnown }) => isKnown && <Warning tone="warn" text={words.statements.known} />}
      actions={(all) => [upload({ files, leave }, all, details)]}
      onCancel={() => leave([])}
    >
      <div class="side-by-side">
        <label class="control">
          {words.fields.account}
          <input onInput={({ currentTarget }) => set('account')(currentTarget.value.trim())} />
        </label>
        <DayInput label={words.fields.from} onDay={set('from')} />
        <DayInput label={words.fields.to} onDay={set('to')} />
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

function FileButton({ statement }: { statement: StatementView }) {
  const make = async () => ({
    name: statementFileName(statement),
    file: new Blob([await api.bytes('/statements/{id}/file', { id: statement.statementId })]),
  });
  return useRole() === 'operator' && <Download label={words.statements.file} make={make} />;
}

const fileOf = ({ fileName, format }: StatementView) => (
  <span class="from-bank">
    <Sent value={[fileName, format].filter(Boolean).join(' · ')} />
  </span>
);

export const STATEMENTS: GivenKind<StatementView> = {
  path: '/statements',
  title: words.statements.title,
  columns: [
    { field: 'covers', look: 'title', cell: coverText, note: fileOf },
    { ...ACCOUNT_COLUMN, look: 'words' },
    ...TOTALS,
  ],
  fileColumns: STATEMENT_COLUMNS,
  voiding: words.bankVerbs.voidStatement,
  summary: SUMMARY,
  all: () => api.all('/statements'),
  idOf: ({ statementId }) => statementId,
  button: (statement) => <FileButton statement={statement} />,
};
