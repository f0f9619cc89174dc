import type { CloseView } from '../../domain/close/api.ts';
import { Download } from '../book/download.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Badge } from '../parts/badges.tsx';
import { Decided } from '../parts/decision.tsx';
import { FirstRows } from '../parts/first-rows.tsx';
import { RecordedError } from '../parts/trail.tsx';
import { moneyOrNothing } from '../parts/values.tsx';
import { NO_VALUE } from '../text/sent-values.ts';
import { useChanges } from './changes.tsx';

const TONES = { PENDING: 'busy', DONE: 'good', FAILED: 'bad' };

/** Each row that is shown is compared with the book. */
const FEW = 6;

/** Newest first. */
export const useCloses = () =>
  useData(['closes'], async () => (await api.all('/closes')).reverse(), {
    everyMs: (all) => (all.some(({ status }) => status === 'PENDING') ? OFTEN_MS : SELDOM_MS),
  });

const workbookOf = async (close: CloseView) => (await import('../../client/close.ts')).workbookOf(api, close);

function Since({ close: { closeId, month } }: { close: CloseView }) {
  const { value, error } = useChanges(closeId, 5 * SELDOM_MS);
  if (!value) return error ? NO_VALUE : words.common.loading;
  if (value.urs === 0) return <span class="muted">{words.closes.noChanges}</span>;
  return (
    <a href={href(`months/${month}`, { close: closeId })}>
      {words.proposalParts.urs(value.urs)}, {format.signedMoney(value.effectCents)}
    </a>
  );
}

export function CloseTable({ closes }: { closes: readonly CloseView[] }) {
  return (
    <FirstRows
      name="closes"
      few={FEW}
      rows={closes}
      keyOf={({ closeId }) => closeId}
      columns={[
        {
          heading: words.fields.month,
          kind: 'title',
          cell: ({ month }) => <a href={href(`months/${month}`)}>{format.month(month)}</a>,
        },
        {
          heading: words.fields.status,
          cell: ({ status }) => <Badge state={status} names={words.closeStatuses} tone={TONES[status]} />,
        },
        {
          heading: words.fields.closingCents,
          kind: 'number',
          cell: ({ closingCents }) => moneyOrNothing(closingCents),
        },
        {
          heading: words.closes.changes,
          cell: (close) => (close.status === 'DONE' ? <Since close={close} /> : NO_VALUE),
        },
        {
          heading: words.fields.by,
          kind: 'text',
          cell: (close) => (
            <>
              <Decided decision={close} />
              <RecordedError error={close.error} />
              {close.warnings.map((text) => (
                <p key={text} class="secondary" lang={close.language}>
                  ⚠ {text}
                </p>
              ))}
            </>
          ),
        },
        {
          heading: words.actions.title,
          kind: 'buttons',
          cell: (close) =>
            close.status === 'DONE' && <Download label={words.closes.workbook} make={() => workbookOf(close)} />,
        },
      ]}
    />
  );
}
