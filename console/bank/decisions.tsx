import type { ComponentChildren } from 'preact';
import type { Column as FileColumn } from '../../domain/spreadsheets/columns.ts';
import type { Given } from '../../domain/values/decision.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import type { Action, Input, Meanwhile } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { DownloadList } from '../parts/download.tsx';
import { FirstRows, fieldsOf, type TableColumn } from '../parts/table.tsx';
import { type Field, Fields } from '../parts/values.tsx';
import { Decided, sentenceForAct } from '../webhooks/trail.tsx';

// What an operator decides about statements, lines and breaks. None of it moves money, and the API does it at once.

export function decision(
  wording: Action['wording'],
  fields: readonly Field[],
  act: (input: Input, key: string) => Promise<unknown>,
  meanwhile?: Meanwhile,
): Action {
  return {
    wording,
    target: <Fields fields={fields} />,
    about: fields[0]?.[1],
    needsReason: true,
    requests: [{ meanwhile, send: (input, key) => act(input, key).then(() => ({})) }],
  };
}

/** How statements, assignments or stocks are listed and voided. */
export interface GivenKind<Row> {
  readonly path: '/statements' | '/bank/assignments' | '/stocks';
  readonly title: string;
  readonly columns: readonly TableColumn<Row>[];
  readonly fileColumns: readonly FileColumn<Row>[];
  /** What the dialog that voids a record says, and what it shows of the record. */
  readonly voiding: Omit<Action['wording'], 'name'>;
  readonly summary: readonly TableColumn<Row>[];
  /** Oldest first, including those that were voided. */
  all(): Promise<Row[]>;
  idOf(row: Row): string;
  /** Any button besides Void. */
  button?(row: Row): ComponentChildren;
}

export const useGiven = <Row,>({ path, all }: GivenKind<Row>) => useData([path], all, { everyMs: SELDOM_MS });

export function GivenTable<Row extends Given>({ kind }: { kind: GivenKind<Row> }) {
  const { path, title, columns, fileColumns, voiding, summary, idOf, button } = kind;
  const rows = useGiven(kind).value ?? [];
  if (rows.length === 0) return null;

  const voidOne = (row: Row) =>
    decision({ ...voiding, name: words.verbs.void.name }, fieldsOf(row, summary), ({ reason }, key) =>
      api.post(`${path}/{id}/void`, { id: idOf(row), body: { reason }, key }),
    );
  const by = (row: Row) => [
    <Decided decision={row} />,
    row.voided && <p class="error">{sentenceForAct({ action: 'VOID', ...row.voided })}</p>,
  ];
  const buttons = (row: Row) => [button?.(row), !row.voided && <ActionButton action={voidOne(row)} />];
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <DownloadList name={title} columns={fileColumns} load={async () => ({ items: await kind.all() })} />
      </header>
      <FirstRows
        name={path}
        few={5}
        rows={rows.toReversed()}
        keyOf={idOf}
        columns={[...columns, { field: 'by', look: 'text', cell: by }, { look: 'buttons', cell: buttons }]}
      />
    </section>
  );
}
