import { ifFound, type Query } from '../../client/operator-client.ts';
import { dismissalsOf, positionAt, urAt } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import type { DetailParts } from '../../domain/discrepancies/words.ts';
import { addressAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { type Sentence, worded } from '../../domain/values/language.ts';
import { AskVeflow } from '../activity/actions.tsx';
import { api } from '../data/api.ts';
import { queries, SELDOM_MS, useData } from '../data/use-data.ts';
import { format, NO_VALUE, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import type { Action, Ending, Input, Receipt } from '../operations/action.ts';
import { ActionButton, LoadingActionButton } from '../operations/buttons.tsx';
import { lastChangeOf, report } from '../operations/on-urs.tsx';
import { acceptance, receiptOfReopened } from '../operations/on-webhooks.tsx';
import { Table, type TableColumn } from '../parts/table.tsx';
import {
  Badge,
  Fields,
  namesOfSubject,
  Party,
  Sent,
  SubjectName,
  SubjectWithOwner,
  statusName,
  WebhookLink,
} from '../parts/values.tsx';
import { FailureHint } from '../webhooks/table.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';

function Detail({ discrepancy }: { discrepancy: DiscrepancyView }) {
  const { subject, webhookId, dismissal } = discrepancy;
  const address = addressAt(subject);
  return (
    <div class="sentences">
      <p>
        <Sent value={detailOf(discrepancy)} />{' '}
        {webhookId && <WebhookLink id={webhookId}>{words.fields.webhookId}</WebhookLink>}
      </p>
      {dismissal && <p class="muted">{sentenceForAct({ action: 'DISMISS', ...dismissal })}</p>}
      {!dismissal && address.urId !== undefined && <FailureHint resource={pathOf(resourceOf(address))} />}
      {!dismissal && <Buttons discrepancy={discrepancy} />}
    </div>
  );
}

function Buttons({ discrepancy }: { discrepancy: DiscrepancyView }) {
  const address = addressAt(discrepancy.subject);
  const loadReport = async () => report(address, await urAt(api, address), () => sinceDiscrepancy(discrepancy));
  return (
    <div class="inline">
      {discrepancy.kind === 'STEP_BACK' && <ActionButton action={acceptDiscrepancy(discrepancy)} />}
      {address.urId !== undefined && <LoadingActionButton name={words.verbs.report.name} load={loadReport} />}
      <AskVeflow address={address} />
      <ActionButton action={dismissDiscrepancy(discrepancy)} />
    </div>
  );
}

const COLUMNS: TableColumn<DiscrepancyView>[] = [
  {
    field: 'kind',
    href: ({ id }) => href(`discrepancies/${id}`),
    cell: ({ kind, dismissal }) => (
      <Badge state={kind} names={words.discrepancyKinds} tone={dismissal ? '' : undefined} />
    ),
  },
  'amountCents',
  { heading: words.common.about, look: 'text', cell: (row) => <SubjectWithOwner path={row.subject} /> },
  {
    heading: words.discrepancies.parties,
    look: 'party',
    cell: (row) => <Party cnpj={row.merchant} name={row.merchantName} />,
    note: (row) => row.acquirer && <Party cnpj={row.acquirer} name={row.acquirerName} />,
  },
  { field: 'detail', look: 'text', cell: (row) => <Detail discrepancy={row} /> },
];

export function DiscrepancyTable({ discrepancies }: { discrepancies: readonly DiscrepancyView[] }) {
  return <Table rows={discrepancies} keyOf={({ id }) => id} columns={COLUMNS} />;
}

const MOST_COUNTED = 99;
const DISCREPANCY_COUNT = ['discrepancy count'];

export function useDiscrepancyCount() {
  return useData(DISCREPANCY_COUNT, () => api.list('/discrepancies', {}, MOST_COUNTED), { everyMs: SELDOM_MS });
}

/** Reads the menu's count again too, so that it never differs from the list. */
export function listDiscrepancies(filters: Query, most?: number) {
  void queries.refetchQueries({ queryKey: DISCREPANCY_COUNT }, { cancelRefetch: false });
  return api.list('/discrepancies', filters, most);
}

/** What is wrong, in the reader's language. */
function detailOf(discrepancy: DiscrepancyView): string {
  const { kind, reason, lapsed, unreadable, subject, dueDate } = discrepancy;
  const fieldText = ({ field, value }: { field: string; value: string | null }) =>
    value === null ? `${words.faults.MISSING(field)}.` : words.discrepancies.illegible(field, value);
  if (kind === 'UNREADABLE' && !lapsed) return (unreadable ?? []).map(fieldText).join(' ');
  const details: Partial<Record<string, Sentence<DetailParts>>> = words.discrepancyDetails;
  return worded(details[lapsed ? 'LAPSED' : (reason ?? kind)] ?? NO_VALUE, {
    dueDate: dueDate ? format.day(dueDate) : NO_VALUE,
    heldStatus: statusName(subject, discrepancy.status ?? NO_VALUE),
    statedStatus: statusName(subject, discrepancy.statedStatus ?? NO_VALUE),
    received: format.money(discrepancy.receivedCents ?? 0),
    stated: format.money(discrepancy.statedCents ?? 0),
  });
}

/** What has happened to a discrepancy since the page showed it. */
async function sinceDiscrepancy({ id, subject, since }: DiscrepancyView): Promise<string | undefined> {
  const now = await ifFound(api.get('/discrepancies/{id}', { id }));
  if (now) return now.dismissal ? sentenceForAct({ action: 'DISMISS', ...now.dismissal }) : undefined;
  const position = await ifFound(positionAt(api, addressAt(subject)));
  const cause = position && position.updatedAt > since ? ` ${await lastChangeOf(position)}` : '';
  return words.discrepancies.closed + cause;
}

const namesOfDiscrepancy = (discrepancy: DiscrepancyView) => ({
  about: <SubjectName path={discrepancy.subject} />,
  target: (
    <Fields
      fields={[
        ...namesOfSubject(discrepancy.subject),
        [words.fields.amountCents, discrepancy.amountCents !== null && format.money(discrepancy.amountCents)],
        [words.fields.detail, <Sent value={detailOf(discrepancy)} />],
      ]}
    />
  ),
});

function dismissDiscrepancy(discrepancy: DiscrepancyView): Action {
  const { id } = discrepancy;
  const meanwhile = () => sinceDiscrepancy(discrepancy);
  async function send({ reason }: Input, key: string): Promise<Receipt> {
    const { at } = await api.post('/discrepancies/{id}/dismiss', { id, body: { reason }, key });
    // Whatever was ahead of it in the queue may have closed the discrepancy.
    async function look(): Promise<Ending | undefined> {
      const why = await meanwhile();
      if ((await dismissalsOf(api, id)).some((one) => one.at === at)) return { state: 'done' };
      return why ? { state: 'overtaken', why } : undefined;
    }
    return { path: `discrepancies/${id}`, ending: (patience) => waitFor(look, () => 'ended', patience) };
  }
  return {
    ...namesOfDiscrepancy(discrepancy),
    wording: words.verbs.dismissDiscrepancy,
    needsReason: true,
    requests: [{ meanwhile, send }],
  };
}

function acceptDiscrepancy(discrepancy: DiscrepancyView): Action {
  const path = '/discrepancies/{id}/accept';
  const { id } = discrepancy;
  const send = ({ reason }: Input, key: string) =>
    api.post(path, { id, body: { reason }, key }).then(receiptOfReopened);
  return {
    ...namesOfDiscrepancy(discrepancy),
    wording: words.verbs.acceptDiscrepancy,
    needsReason: true,
    dryRun: { ...acceptance, run: ({ reason }) => api.dryRun(path, { id, body: { reason } }) },
    requests: [{ meanwhile: () => sinceDiscrepancy(discrepancy), send }],
  };
}
