import type { CloseChangeView, CloseView } from '../../domain/close/api.ts';
import { effectOfChange } from '../../domain/close/effect.ts';
import { changeColumns } from '../../domain/spreadsheets/columns.ts';
import { changeRowOf, whatChanged, whoAndWhyOf } from '../../domain/words/change-text.ts';
import { keyOfUr } from '../bank/values.tsx';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, language, words } from '../language/index.ts';
import { shortName } from '../parts/decision.tsx';
import { DownloadList } from '../parts/download-list.tsx';
import { FirstRows } from '../parts/first-rows.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { Fields, Sent, SubjectWithOwner, Time, WebhookTime } from '../parts/values.tsx';

const MOST_SHOWN = 200;

/** Its totals are those of all the changes. */
export const useChanges = (closeId: string, everyMs: number) =>
  useData(['changes since', closeId], () => api.get('/closes/{id}/changes', { id: closeId, limit: MOST_SHOWN }), {
    everyMs,
  });

function Cause({ cause }: { cause: CloseChangeView['causes'][number] }) {
  const { who, why } = whoAndWhyOf(cause, language);
  return (
    <div>
      <Sent value={why} />
      <div class="secondary">
        {shortName(who)} ·{' '}
        {cause.webhookId ? <WebhookTime id={cause.webhookId} instant={cause.at} /> : <Time instant={cause.at} />}
      </div>
    </div>
  );
}

/** The closing that was kept, and each change since, make the next month's opening. */
export function Changes({ close: { closeId, month, at, closingCents } }: { close: CloseView }) {
  const data = useChanges(closeId, SELDOM_MS);
  async function loadAll() {
    const all = await api.list('/closes/{id}/changes', { id: closeId });
    return { ...all, items: all.items.map((change) => changeRowOf(change, language)) };
  }
  return (
    <section class="card">
      <header>
        <h2>{words.closes.changesSince(format.time(at))}</h2>
        {Boolean(data.value?.urs) && (
          <DownloadList
            name={words.closes.changes}
            columns={changeColumns(words)}
            filters={{ month, close: closeId }}
            load={loadAll}
          />
        )}
      </header>
      <Loaded data={data}>
        {({ items, urs, effectCents }) =>
          urs === 0 ? (
            <p class="muted">{words.closes.unchanged}</p>
          ) : (
            <>
              <Fields
                fields={[
                  [words.closes.kept, format.money(closingCents ?? 0)],
                  [words.fields.effectCents, format.signedMoney(effectCents)],
                  [words.closes.now, <strong>{format.money((closingCents ?? 0) + effectCents)}</strong>],
                  [words.fields.changedUrs, format.number(urs)],
                ]}
              />
              <FirstRows
                name="changes"
                rows={items}
                keyOf={keyOfUr}
                columns={[
                  {
                    heading: words.fields.urId,
                    kind: 'title',
                    cell: (change) => <SubjectWithOwner path={keyOfUr(change)} />,
                  },
                  {
                    heading: words.monthChanges.what,
                    kind: 'text',
                    cell: (change) =>
                      whatChanged(change, language).map((text) => (
                        <p key={text}>
                          <Sent value={text} />
                        </p>
                      )),
                  },
                  {
                    heading: words.fields.effectCents,
                    kind: 'number',
                    cell: (change) => format.signedMoney(effectOfChange(change)),
                  },
                  {
                    heading: words.monthChanges.why,
                    kind: 'text',
                    cell: ({ causes }) => causes.map((cause, place) => <Cause key={place} cause={cause} />),
                  },
                ]}
              />
              {urs > items.length && <Warning tone="warn" text={words.closes.restInFile(urs - items.length)} />}
            </>
          )
        }
      </Loaded>
    </section>
  );
}
