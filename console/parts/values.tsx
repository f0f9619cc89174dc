import type { ComponentChildren } from 'preact';
import { type Address, addressAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { type Names, wordFor } from '../../domain/values/language.ts';
import { inert } from '../../domain/values/shown.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { asText, format, NO_VALUE, words } from '../language/index.ts';
import { addressOrNothing, href, hrefOfPosition } from '../navigation/location.ts';

export const namedCnpj = (cnpj: string, name: string): string => `${asText(name)} (${punctuatedCnpj(cnpj)})`;

export const moneyOrNothing = (cents: number | null): string => (cents === null ? NO_VALUE : format.money(cents));

export function Time({ instant }: { instant: string }) {
  return (
    <time dateTime={instant} title={instant}>
      {format.time(instant)}
    </time>
  );
}

/** A time that leads to the webhook of that time. */
export function WebhookTime({ id, instant }: { id: string; instant: string }) {
  return (
    <a href={href(`webhooks/${id}`)}>
      <Time instant={instant} />
    </a>
  );
}

/** A sender's value. Preact already keeps markup as text, and this also shows what would be invisible or reorder the line. */
export function Sent({ value }: { value: unknown }) {
  return <bdi>{asText(value)}</bdi>;
}

export function Id({ id }: { id: string }) {
  return (
    <code title={asText(id)}>
      <Sent value={id} />
    </code>
  );
}

/** A merchant or an acquirer. */
export function Party({ cnpj = null, name = null }: { cnpj?: string | null; name?: string | null }) {
  const number = <Sent value={cnpj === null ? NO_VALUE : punctuatedCnpj(cnpj)} />;
  if (name === null) return number;
  return (
    <span class="named" title={asText(name)}>
      <Sent value={name} /> <span class="secondary whole">{number}</span>
    </span>
  );
}

export const nounOf = ({ collection, urId }: Address): string =>
  urId === undefined ? words.resources[collection] : 'UR';

export function IdLink({ address }: { address: Address }) {
  return (
    <a href={hrefOfPosition(pathOf(address))}>
      <Id id={address.urId ?? address.id} />
    </a>
  );
}

/** `path` is that of a resource or a UR, or else another sender's subject, which has no page. */
export function SubjectName({ path }: { path: string }) {
  const address = addressOrNothing(path);
  return (
    <>
      {address && nounOf(address)} <Id id={address?.urId ?? address?.id ?? path} />
    </>
  );
}

export const hrefOfSubject = (path: string): string =>
  isSenderSubject(path) ? href('webhooks', { resource: path }) : hrefOfPosition(path);

export function SubjectLink({ path }: { path: string }) {
  return (
    <a href={hrefOfSubject(path)}>
      <SubjectName path={path} />
    </a>
  );
}

export function SubjectWithOwner({ path }: { path: string }) {
  const owner = pathOf(resourceOf(addressAt(path)));
  return (
    <>
      <SubjectLink path={path} />
      {owner !== path && (
        <div class="secondary">
          <SubjectLink path={owner} />
        </div>
      )}
    </>
  );
}

export type Field = readonly [name: string, value: ComponentChildren];

/** A UR and its contract, or a resource, as fields. */
export function namesOfSubject(path: string): Field[] {
  const { collection, id, urId } = addressAt(path);
  return [
    ['UR', urId !== undefined && <Id id={urId} />],
    [words.resources[collection], <Id id={id} />],
  ];
}

/** Fields without a value are left out. */
export function Fields({ fields }: { fields: readonly Field[] }) {
  return (
    <dl class="fields">
      {fields
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** The kinds of discrepancy that put a figure in doubt, without saying that money is missing. */
const DOUBTS = ['STEP_BACK', 'UNREADABLE', 'UNLISTED', 'INCONSISTENT', 'POSTPONED', 'UNKNOWN_CONTRACT', 'UNCOVERED'];

const TONES = {
  good: ['APPLIED', 'SETTLED', 'RECEIVED', 'CONFIRMED', 'DONE', 'PAID', 'APPROVED'],
  bad: ['FAILED', 'UNSETTLED', 'OVERDUE', 'REJECTED', 'MISSED', 'DROPPED'],
  warn: ['STALE', 'PARTIALLY_SETTLED', 'REFUNDED', ...DOUBTS],
  busy: ['UPCOMING', 'OPEN', 'PENDING', 'REGISTERING', 'AWAITING_SETTLEMENT', 'SETTLING'],
};

const toneOf = (state: string) => Object.entries(TONES).find(([, states]) => states.includes(state))?.[0] ?? '';

export function Badge({ state, names, tone = toneOf(state) }: { state: string; names: Names; tone?: string }) {
  return <span class={`badge ${tone}`}>{inert(wordFor(names, state))}</span>;
}

const NAMED_SUBJECTS = 3;

export function FirstSubjects({ paths }: { paths: readonly string[] }) {
  const all = [...new Set(paths)];
  return (
    <>
      {all.slice(0, NAMED_SUBJECTS).map((path, index) => (
        <span key={path}>
          {index > 0 && ', '}
          <SubjectName path={path} />
        </span>
      ))}{' '}
      {all.length > NAMED_SUBJECTS && words.activity.more(all.length - NAMED_SUBJECTS)}
    </>
  );
}

/** The options of a `select`, from each value's name. */
export const Options = ({ names }: { names: Names }) =>
  Object.entries(names).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));

/** A line must not end at a minus, or the amount on the next would seem positive. */
const withWholeAmounts = (text: string) =>
  text.split(/(-R\$\s?[\d.,]+)/).map((part, index) => (index % 2 ? <span class="whole">{part}</span> : part));

export const List = ({ items }: { items: readonly ComponentChildren[] }) => (
  <ul>
    {items.map((item, index) => (
      <li key={index}>{typeof item === 'string' ? withWholeAmounts(item) : item}</li>
    ))}
  </ul>
);

export function statusNamesOf({ collection, urId }: Omit<Address, 'id'>): Names {
  if (urId !== undefined) return words.urStatuses;
  if (collection === 'contracts') return words.contractStatuses;
  // In Portuguese an order's status has another gender than a payment's.
  const { billingStatuses } = words;
  return collection === 'orders' ? { ...billingStatuses, CANCELLED: billingStatuses.CANCELED } : billingStatuses;
}

/** The word for a status of the position at `path`. */
export const statusName = (path: string, status: string): string => wordFor(statusNamesOf(addressAt(path)), status);

export const WebhookLink = ({ id, children = <Id id={id} /> }: { id: string; children?: ComponentChildren }) => (
  <a href={href(`webhooks/${id}`)}>{children}</a>
);
