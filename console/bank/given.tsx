import { statementFileName } from '../../client/bank.ts';
import type { AssignmentView, StatementView } from '../../domain/api/bank-schemas.ts';
import { assignmentColumns, statementColumns } from '../../domain/spreadsheets/bank-columns.ts';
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

const GIVEN: Column<StatementView | AssignmentView> = {
  heading: words.fields.by,
  kind: 'text',
  cell: (one) => (
    <>
      <Decided decision={one} />
      {one.voided && <p class="error">{sentenceForAct({ action: 'VOID', ...one.voided })}</p>}
    </>
  ),
};

async function fileOf(statement: StatementView) {
  return { name: statementFileName(statement), file: new Blob([await api.bank.file(statement.statementId)]) };
}

export function Statements({ statements }: { statements: readonly StatementView[] }) {
  const isOperator = useRole() === 'operator';
  const { title } = words.statements;
  if (statements.length === 0) return null;
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <DownloadList
          name={title}
          columns={statementColumns(words)}
          load={async () => ({ items: await api.bank.statements() })}
        />
      </header>
      <FirstRows
        name="statements"
        few={FEW}
        rows={statements.toReversed()}
        keyOf={({ statementId }) => statementId}
        columns={[
          { heading: words.statements.covers, kind: 'title', cell: coverText },
          { heading: words.fields.account, kind: 'words', cell: ({ account }) => <Sent value={account} /> },
          { heading: words.fields.lines, kind: 'number', cell: ({ lines }) => format.number(lines) },
          { heading: words.fields.creditCents, kind: 'number', cell: (one) => format.money(one.creditCents) },
          { heading: words.fields.debitCents, kind: 'number', cell: (one) => format.money(one.debitCents) },
          GIVEN,
          {
            heading: words.actions.title,
            kind: 'buttons',
            cell: (one) => (
              <>
                {isOperator && <Download label={words.statements.file} make={() => fileOf(one)} />}
                {!one.voided && <ActionButton action={voidStatement(one)} />}
              </>
            ),
          },
        ]}
      />
    </section>
  );
}

export function Assignments() {
  const { value: all = [] } = useData(['assignments'], api.bank.assignments, { everyMs: SELDOM_MS });
  const { title, which, whose } = words.assignments;
  if (all.length === 0) return null;
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <DownloadList
          name={title}
          columns={assignmentColumns(words)}
          load={async () => ({ items: await api.bank.assignments() })}
        />
      </header>
      <FirstRows
        name="assignments"
        few={FEW}
        rows={all.toReversed()}
        keyOf={({ assignmentId }) => assignmentId}
        columns={[
          { heading: which, kind: 'text', cell: (one) => <Sent value={linesText(one)} /> },
          { heading: whose, kind: 'words', cell: whoseText },
          GIVEN,
          {
            heading: words.actions.title,
            kind: 'buttons',
            cell: (one) => !one.voided && <ActionButton action={voidAssignment(one)} />,
          },
        ]}
      />
    </section>
  );
}
