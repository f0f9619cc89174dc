import { gapsOf } from '../../client/reads.ts';
import type { Standing } from '../../domain/book/vocabulary.ts';
import { type Address, ownsUrs, pathOf, resourceOf } from '../../domain/positions/address.ts';
import type { PositionView, UrView } from '../../domain/positions/api.ts';
import { CONTRACT_STAGES, CONTRACT_STATUSES, type ContractStatus } from '../../domain/positions/statuses.ts';
import { flatten, type Json } from '../../domain/values/json.ts';
import { api } from '../data/api.ts';
import { paymentText } from '../history/sentences.ts';
import { asText, format, NO_VALUE, words } from '../language/index.ts';
import { profile, sentValue } from '../parts/sent-values.ts';
import { useFirstFew } from '../parts/table.tsx';
import {
  Badge,
  type Field,
  Fields,
  IdLink,
  moneyOrNothing,
  Party,
  Sent,
  statusNamesOf,
  Time,
  WebhookTime,
} from '../parts/values.tsx';
import { FailureHint } from '../webhooks/table.tsx';

const FIRST_FIELDS = 24;

/** Any position. Only a UR's has all of these. */
export type Shown = PositionView &
  Partial<UrView> & { readonly standing?: Standing; readonly checkedAt?: string | null };

function urFields(address: Address, ur: Shown): Field[] {
  const { fields, standings } = words;
  const figures: Field[] = [
    [fields.standing, ur.standing && <Badge state={ur.standing} names={standings} />],
    [fields.amountCents, moneyOrNothing(ur.amountCents ?? null)],
    [fields.receivedCents, moneyOrNothing(ur.receivedCents ?? null)],
  ];
  const isInBook = address.collection === 'contracts';
  return [
    ...(isInBook ? figures : []),
    [fields.dueDate, ur.dueDate ? format.day(ur.dueDate) : NO_VALUE],
    [fields.dueDay, isInBook && ur.dueDay && format.day(ur.dueDay)],
    [fields.acquirer, ur.acquirer && <Party cnpj={ur.acquirer} name={ur.acquirerName} />],
    [fields.scheme, ur.scheme && <Sent value={ur.scheme} />],
    [words.resources[address.collection], <IdLink address={resourceOf(address)} />],
  ];
}

interface Props {
  readonly address: Address;
  readonly position: Shown;
  /** The book has a UR's figures for any day, but only its latest revision. */
  readonly isOfOtherDay?: boolean;
}

export function PositionSummary({ address, position, isOfOtherDay }: Props) {
  const { status, removed, revision, webhookId, updatedAt, merchant, merchantName, payments = [] } = position;
  const isUr = address.urId !== undefined;
  const isContract = !isUr && address.collection === 'contracts';
  const isOwed = position.standing === 'OVERDUE' || position.standing === 'UPCOMING';
  const block = position.data as Json;
  const [sent, showAll] = useFirstFew(
    'fields',
    flatten(block ?? {}).filter(([, value]) => value !== null),
    FIRST_FIELDS,
  );

  return (
    <section class="card">
      {isContract && <Life status={status} />}
      <Fields
        fields={[
          [words.fields.status, !isContract && status && <Badge state={status} names={statusNamesOf(address)} />],
          [isUr ? words.urs.removed : words.position.deleted, removed && words.common.yes],
          ...(isUr ? urFields(address, position) : []),
          [words.fields.merchant, merchant && <Party cnpj={merchant} name={merchantName} />],
          [words.fields.lastChangeAt, !isOfOtherDay && <WebhookTime id={webhookId} instant={updatedAt} />],
          [words.askVeflow.checkedAt, position.checkedAt && <Time instant={position.checkedAt} />],
          [words.fields.revision, !isOfOtherDay && format.number(revision)],
        ]}
      />
      {payments.length > 0 && (
        <Fields
          fields={[
            [words.fields.payments, payments.map((payment, index) => <div key={index}>{paymentText(payment)}</div>)],
          ]}
        />
      )}
      {isOwed && <FailureHint resource={pathOf(resourceOf(address))} />}
      {sent.length > 0 && (
        <details open={isUr || !ownsUrs(address.collection)}>
          <summary>{words.position.asSent}</summary>
          <Fields fields={sent.map(([path, value]) => [asText(path), <bdi>{sentValue(path, value, block)}</bdi>])} />
          {showAll}
        </details>
      )}
    </section>
  );
}

function Life({ status }: { status: string | null }) {
  const steps = CONTRACT_STATUSES.filter((step) => step !== (status === 'CANCELLED' ? 'SETTLED' : 'CANCELLED'));
  // A contract can be cancelled at any point, so its earlier steps say nothing.
  const reached = status === 'CANCELLED' ? 0 : (CONTRACT_STAGES[status as ContractStatus] ?? 0);
  return (
    <>
      <ol class={`life ${status === 'CANCELLED' ? 'cancelled' : ''}`} aria-label={words.position.life}>
        {steps.map((step) => (
          <li
            key={step}
            class={CONTRACT_STAGES[step] <= reached ? 'reached' : undefined}
            aria-current={step === status ? 'step' : undefined}
          >
            {words.contractStatuses[step]}
          </li>
        ))}
      </ol>
      {status === null && <p class="muted">{words.position.noStatus}</p>}
    </>
  );
}

/** The unit of VeFlow's amounts comes with the book. If the book cannot be read, a position is still worth showing. */
export async function learnAmountUnit(): Promise<void> {
  profile.amountUnit ??= (await gapsOf(api).catch(() => undefined))?.amountUnit;
}
