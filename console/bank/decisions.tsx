import type { ComponentChildren } from 'preact';
import type { Column as FileColumn } from '../../domain/spreadsheets/columns.ts';
import type { Decision } from '../../domain/values/decision.ts';
import { words } from '../language/index.ts';
import type { Action, Input, Meanwhile } from '../operations/action.ts';
import { DownloadList } from '../parts/download.tsx';
import { FirstRows, type TableColumn } from '../parts/table.tsx';
import { asText, type Field, Fields, Sent, Time } from '../parts/values.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';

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

const FEW = 5;

interface Props<Row> {
  readonly name: string;
  readonly title: string;
  /** Oldest first. */
  readonly rows: readonly Row[];
  readonly columns: readonly TableColumn<Row>[];
  readonly fileColumns: readonly FileColumn<Row>[];
  load(): Promise<readonly Row[]>;
  keyOf(row: Row): string;
  buttons(row: Row): ComponentChildren;
}

/** Statements, assignments or stocks, newest first, including those that were voided. */
export function Given<Row extends Decision & { voided: Decision | null }>(props: Props<Row>) {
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
          { field: 'by', look: 'text', cell: by },
          { heading: words.actions.title, look: 'buttons', cell: buttons },
        ]}
      />
    </section>
  );
}

/** `arn:aws:iam::123456789012:user/ana` as `user/ana`. */
export const shortName = (name: string) => asText(name.replace(/^arn:([^:]*:){4}/, ''));

/** Why something was done, by whom and when. */
export function Decided({ decision: { reason, byName, at } }: { decision: Decision }) {
  return (
    <>
      {reason && <Sent value={reason} />}
      <div class="secondary">
        {shortName(byName)} · <Time instant={at} />
      </div>
    </>
  );
}
