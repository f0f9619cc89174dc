import type { ComponentChildren } from 'preact';
import { statementFileName } from '../../client/bank.ts';
import type { AssignmentView, StatementView } from '../../domain/bank/api.ts';
import { assignmentColumns, statementColumns } from '../../domain/spreadsheets/bank-columns.ts';
import type { Column as FileColumn } from '../../domain/spreadsheets/sheet.ts';
import { useRole } from '../account/caller.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { Download } from '../book/download.tsx';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { Decided } from '../parts/decision.tsx';
import { DownloadList } from '../parts/download-list.tsx';
import { FirstRows } from '../parts/first-rows.tsx';
import type { Column } from '../parts/table.tsx';
import { sentenceForAct } from '../parts/trail.tsx';
import { Sent } from '../parts/values.tsx';
import { linesText, voidAssignment, voidStatement, whoseText } from './decisions.tsx';
import { coverText } from './values.tsx';

// What people have given, newest first, with what was taken back.

const FEW = 5;

interface Props<Row> {
  readonly name: string;
  readonly title: string;
  /** Oldest first. */
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly fileColumns: readonly FileColumn<Row>[];
  load(): Promise<Row[]>;
  keyOf(row: Row): string;
  buttons(row: Row): ComponentChildren;
}

function Given<Row extends StatementView | AssignmentView>(props: Props<Row>) {
  const { name, title, rows, columns, fileColumns, load, keyOf, buttons } = props;
  if (rows.length === 0) return null;
  const by = (one: Row) => (
    <>
      <Decided decision={one} />
      {one.voided && <p class="error">{sentenceForAct({ action: 'VOID', ...one.voided })}</p>}
    </>
  );
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <DownloadList name={title} columns={fileColumns} load={async () => ({ items: await load() })} />
      </header>
      <FirstRows
        name={name}
        few={FEW}
        rows={rows.toReversed()}
        keyOf={keyOf}
        columns={[
          ...columns,
          { heading: words.fields.by, kind: 'text', cell: by },
          { heading: words.actions.title, kind: 'buttons', cell: buttons },
        ]}
      />
    </section>
  );
}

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
      fileColumns={statementColumns(words)}
      keyOf={({ statementId }) => statementId}
      columns={[
        { heading: words.statements.covers, kind: 'title', cell: coverText },
        { heading: words.fields.account, kind: 'words', cell: ({ account }) => <Sent value={account} /> },
        { heading: words.fields.lines, kind: 'number', cell: ({ lines }) => format.number(lines) },
        { heading: words.fields.creditCents, kind: 'number', cell: (one) => format.money(one.creditCents) },
        { heading: words.fields.debitCents, kind: 'number', cell: (one) => format.money(one.debitCents) },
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

export function Assignments() {
  const { value: all = [] } = useData(['assignments'], () => api.all('/bank/assignments'), { everyMs: SELDOM_MS });
  const { title, which, whose } = words.assignments;
  return (
    <Given
      name="assignments"
      title={title}
      rows={all}
      load={() => api.all('/bank/assignments')}
      fileColumns={assignmentColumns(words)}
      keyOf={({ assignmentId }) => assignmentId}
      columns={[
        { heading: which, kind: 'text', cell: (one) => <Sent value={linesText(one)} /> },
        { heading: whose, kind: 'words', cell: whoseText },
      ]}
      buttons={(one) => !one.voided && <ActionButton action={voidAssignment(one)} />}
    />
  );
}
