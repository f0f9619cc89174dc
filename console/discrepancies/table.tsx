import type { Query } from '../../client/operator-client.ts';
import { urAt } from '../../client/reads.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { addressAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { AskVeflow } from '../activity/ask-veflow.tsx';
import { api } from '../data/api.ts';
import { queries, SELDOM_MS, useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { ActionButton, LoadingActionButton } from '../operations/buttons.tsx';
import { acceptDiscrepancy, detailOf, dismissDiscrepancy, sinceDiscrepancy } from '../operations/on-discrepancies.tsx';
import { report } from '../operations/on-urs.tsx';
import { Table, type TableColumn } from '../parts/table.tsx';
import { Badge, Party, Sent, SubjectWithOwner } from '../parts/values.tsx';
import { FailureHint } from '../webhooks/failure-hint.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';

const kindOf = ({ id, kind, dismissal }: DiscrepancyView) => (
  <a href={href(`discrepancies/${id}`)}>
    <Badge state={kind} names={words.discrepancyKinds} tone={dismissal ? '' : undefined} />
  </a>
);

function Detail({ discrepancy }: { discrepancy: DiscrepancyView }) {
  const { subject, webhookId, dismissal } = discrepancy;
  const address = addressAt(subject);
  return (
    <>
      <Sent value={detailOf(discrepancy)} />{' '}
      {webhookId && <a href={href(`webhooks/${webhookId}`)}>{words.fields.webhookId}</a>}
      {dismissal && <p class="muted">{sentenceForAct({ action: 'DISMISS', ...dismissal })}</p>}
      {!dismissal && address.urId !== undefined && <FailureHint resource={pathOf(resourceOf(address))} />}
    </>
  );
}

function Buttons({ discrepancy }: { discrepancy: DiscrepancyView }) {
  const address = addressAt(discrepancy.subject);
  if (discrepancy.dismissal) return null;
  const loadReport = async () => report(address, await urAt(api, address), () => sinceDiscrepancy(discrepancy));
  return (
    <>
      {discrepancy.kind === 'STEP_BACK' && <ActionButton action={acceptDiscrepancy(discrepancy)} />}
      {address.urId !== undefined && <LoadingActionButton name={words.verbs.report.name} load={loadReport} />}
      <AskVeflow address={address} />
      <ActionButton action={dismissDiscrepancy(discrepancy)} />
    </>
  );
}

const partiesOf = ({ merchant, merchantName, acquirer, acquirerName }: DiscrepancyView) => (
  <>
    <div>
      <Party cnpj={merchant} name={merchantName} />
    </div>
    {acquirer && (
      <div>
        <Party cnpj={acquirer} name={acquirerName} />
      </div>
    )}
  </>
);

const COLUMNS: TableColumn<DiscrepancyView>[] = [
  { field: 'kind', cell: kindOf },
  'amountCents',
  { heading: words.common.about, look: 'text', cell: (row) => <SubjectWithOwner path={row.subject} /> },
  { heading: words.discrepancies.parties, look: 'party', cell: partiesOf },
  { field: 'detail', look: 'text', cell: (row) => <Detail discrepancy={row} /> },
  { heading: words.actions.title, look: 'buttons', cell: (row) => <Buttons discrepancy={row} /> },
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
