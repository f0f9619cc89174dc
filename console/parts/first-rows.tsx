import { useFirstFew } from './paging.tsx';
import { type Column, Table } from './table.tsx';

interface Props<Row> {
  /** No other table of the page has it. */
  readonly name: string;
  readonly rows: readonly Row[];
  readonly few?: number;
  readonly columns: readonly (Column<NoInfer<Row>> | false)[];
  keyOf(row: NoInfer<Row>, index: number): string | number;
}

/** A table of a list that is held whole, and may be long. */
export function FirstRows<Row>({ name, rows, few = 10, ...table }: Props<Row>) {
  const [shown, showAll] = useFirstFew(name, rows, few);
  return (
    <>
      <Table rows={shown} {...table} />
      {showAll}
    </>
  );
}
