import pMap from 'p-map';
import type { CloseView } from '../../domain/close/api.ts';
import { closeColumns, listedClose } from '../../domain/spreadsheets/close-columns.ts';
import { CloseTable, useCloses } from '../close/close-table.tsx';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { DownloadList } from '../parts/download-list.tsx';
import { Empty, Loaded } from '../parts/states.tsx';

const compared = async (close: CloseView) =>
  listedClose(
    close,
    close.status === 'DONE' ? await api.get('/closes/{id}/changes', { id: close.closeId, limit: 1 }) : undefined,
  );

export function ClosesPage() {
  const { title, none } = words.closes;
  const load = async () => ({ items: await pMap((await api.all('/closes')).reverse(), compared, { concurrency: 2 }) });
  return (
    <>
      <header>
        <h1>{title}</h1>
        <DownloadList name={title} columns={closeColumns(words)} load={load} />
      </header>
      <Loaded data={useCloses()}>
        {(closes) =>
          closes.length === 0 ? (
            <Empty title={none} />
          ) : (
            <section class="card">
              <CloseTable closes={closes} />
            </section>
          )
        }
      </Loaded>
    </>
  );
}
