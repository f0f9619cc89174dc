import type { CloseChangeView, CloseView } from '../../domain/close/api.ts';
import { effectOfChange } from '../../domain/close/close.ts';
import { CHANGE_COLUMNS } from '../../domain/close/columns.ts';
import { changeRowOf, whatChanged, whoAndWhyOf } from '../../domain/words/sentences.ts';
import { keyOfUr } from '../bank/values.tsx';
import { api } from '../data/api.ts';
import { OFTEN_MS, SELDOM_MS, useData } from '../data/use-data.ts';
import { asText, format, language, NO_VALUE, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Download, DownloadList, lazily } from '../parts/download.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { FirstRows, type TableColumn } from '../parts/table.tsx';
import { Badge, type Field, Fields, Sent, SubjectWithOwner, Time, WebhookTime } from '../parts/values.tsx';
import { Decided, RecordedError, shortName } from '../webhooks/trail.tsx';

/** Few closes are shown at first, since each costs a request that compares it with the book. */
const FEW = 6;

/** Newest first. */
export const useCloses = () =>
  useData(['closes'], async () => (await api.all('/closes')).reverse(), {
    everyMs: (all) => (all.some(({ status }) => status === 'PENDING') ? OFTEN_MS : SELDOM_MS),
  });

export const closeClient = () => lazily(import('../../client/close.ts'));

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

function KeptBy({ close }: { close: CloseView }) {
  return (
    <>
      <Decided decision={close} />
      <RecordedError error={close.error} />
      {(close.warningsIn?.[language] ?? close.warnings).map((text) => (
        <p key={text} class="secondary" lang={close.warningsIn ? undefined : close.language}>
          ⚠ {text}
        </p>
      ))}
    </>
  );
}

const workbookButton = (close: CloseView) =>
  close.status === 'DONE' && (
    <Download label={words.closes.workbook} make={async () => (await closeClient()).workbookOf(api, close)} />
  );

const CLOSE: TableColumn<CloseView>[] = [
  { field: 'month', look: 'title', cell: ({ month }) => <a href={href(`months/${month}`)}>{format.month(month)}</a> },
  { field: 'status', cell: ({ status }) => <Badge state={status} names={words.closeStatuses} /> },
  'closingCents',
  { field: 'changes', cell: (close) => (close.status === 'DONE' ? <Since close={close} /> : NO_VALUE) },
  { field: 'by', look: 'text', cell: (close) => <KeptBy close={close} /> },
  { look: 'buttons', cell: workbookButton },
];

export function CloseTable({ title, closes }: { title?: string; closes: readonly CloseView[] }) {
  return (
    <section class="card">
      {title && <h2>{title}</h2>}
      <FirstRows name="closes" few={FEW} rows={closes} keyOf={({ closeId }) => closeId} columns={CLOSE} />
    </section>
  );
}

const MOST_SHOWN = 200;

/** The first changes since a close, with the totals of all of them. */
const useChanges = (id: string, everyMs: number) =>
  useData(['changes since', id], () => api.get('/closes/{id}/changes', { id, limit: MOST_SHOWN }), { everyMs });

type Causes = CloseChangeView['causes'];

/** An entry that a later cause voided is struck out. */
function Cause({ cause, among }: { cause: Causes[number]; among: Causes }) {
  const { who } = whoAndWhyOf(cause, language);
  const isVoid = cause.cause === 'VOID';
  const wasVoided = !isVoid && among.some((other) => other.cause === 'VOID' && other.webhookId === cause.webhookId);
  const what = (
    <>
      <Badge state={cause.cause} names={words.restatementCauses} tone={isVoid ? 'bad' : ''} />{' '}
      {cause.reason && <Sent value={cause.reason} />}
    </>
  );
  return (
    <div>
      {wasVoided ? [<s>{what}</s>, ` (${words.closes.voided})`] : what}
      <div class="secondary">
        {shortName(who)} ·{' '}
        {cause.webhookId ? <WebhookTime id={cause.webhookId} instant={cause.at} /> : <Time instant={cause.at} />}
      </div>
    </div>
  );
}

const whatOf = (change: CloseChangeView) => whatChanged(change, language).map((text) => <p>{asText(text)}</p>);

const CHANGE: TableColumn<CloseChangeView>[] = [
  { field: 'urId', look: 'title', cell: (change) => <SubjectWithOwner path={keyOfUr(change)} /> },
  { field: 'what', look: 'text', cell: whatOf },
  { field: 'effectCents', cell: (change) => format.signedMoney(effectOfChange(change)) },
  { field: 'why', look: 'text', cell: ({ causes }) => causes.map((cause) => <Cause cause={cause} among={causes} />) },
];

/** The closing that was kept, and each change since, make the next month's opening. */
export function Changes({ close: { closeId, month, at, closingCents } }: { close: CloseView }) {
  const data = useChanges(closeId, SELDOM_MS);
  async function load() {
    const all = await api.list('/closes/{id}/changes', { id: closeId });
    return { ...all, items: all.items.map((change) => changeRowOf(change, language)) };
  }
  const list = { name: words.fields.changes, columns: CHANGE_COLUMNS, filters: { month, close: closeId }, load };

  function draw({ items, urs, effectCents }: NonNullable<typeof data.value>) {
    if (urs === 0) return <p class="muted">{words.closes.unchanged}</p>;
    const sums: Field[] = [
      [words.closes.kept, format.money(closingCents ?? 0)],
      [words.fields.effectCents, format.signedMoney(effectCents)],
      [words.closes.now, <strong>{format.money((closingCents ?? 0) + effectCents)}</strong>],
      [words.fields.changedUrs, format.number(urs)],
    ];
    return (
      <>
        <Fields fields={sums} />
        <FirstRows name="changes" rows={items} columns={CHANGE} />
        {urs > items.length && <Warning tone="warn" text={words.closes.restInFile(urs - items.length)} />}
      </>
    );
  }
  return (
    <section class="card">
      <header>
        <h2>{words.closes.changesSince(format.time(at))}</h2>
        {Boolean(data.value?.urs) && <DownloadList {...list} />}
      </header>
      <Loaded data={data}>{draw}</Loaded>
    </section>
  );
}
