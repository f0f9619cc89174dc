import type { Query } from '../../client/operator-client.ts';
import type { Column } from '../../domain/spreadsheets/sheet.ts';
import { type Gaps, warningsOf } from '../../domain/words/warnings.ts';
import { Download } from '../book/download.tsx';
import { words } from '../language/index.ts';

interface Props<Row> {
  readonly name: string;
  readonly label?: string;
  readonly columns: readonly Column<Row>[];
  readonly filters?: Query;
  /** The whole list, with what its figures lack if it says. */
  load(): Promise<{ items: readonly Row[] } & (Gaps | object)>;
}

export function DownloadList<Row>({ name, label, columns, filters = {}, load }: Props<Row>) {
  async function make() {
    const [{ fileNameOf, toXlsx }, list] = await Promise.all([import('../../client/list-file.ts'), load()]);
    const about = { name, stack: location.host, filters, warnings: 'webhooks' in list ? warningsOf(list, words) : [] };
    return { name: fileNameOf(name, filters), file: await toXlsx(columns, list.items, about, words) };
  }
  return <Download label={label} make={make} />;
}
