import type { Terms } from '../../domain/positions/notice.ts';
import { CONTRACT_STATUSES, UR_STATUSES } from '../../domain/positions/statuses.ts';
import { findUrs, placesIn } from '../../domain/senders/veflow/find-urs.ts';
import { labelKey, type ResolvedProfile } from '../../domain/senders/veflow/profile.ts';
import { type NotificationType, required, TYPE_FIELD } from '../../domain/senders/veflow/provider.ts';
import { merchantOf, TERM_ENTRIES, termsOf } from '../../domain/senders/veflow/terms.ts';
import { readUrs, statusFor } from '../../domain/senders/veflow/urs.ts';
import { firstField, ROOT, shortened, type Within, without } from '../../domain/values/fields.ts';
import { canonicalCnpj, hasCnpjForm } from '../../domain/values/ids.ts';
import { statedDate } from '../../domain/values/instant.ts';
import { InvalidPayload, unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { digitsOf, flatten, isObject, type Json, type JsonObject } from '../../domain/values/json.ts';
import { centsOf } from '../../domain/values/money.ts';

// The fields that a profile entry could name, judged by their values alone. Only a person knows which is meant.

export interface Candidate {
  /** As it is written in the profile. */
  readonly path: string;
  readonly samples: readonly string[];
}

/** A notification, split as the reader splits it. */
export interface Parts {
  readonly body: JsonObject;
  readonly urs: readonly Within[];
  /** The notification without its URs. */
  readonly rest: JsonObject;
  readonly profile: ResolvedProfile;
}

const SAMPLES = 3;

export const isDate = (text: string) => statedDate(text) !== undefined;
export const isAmount = (text: string) => centsOf(text) !== undefined;
const isCnpj = (text: string) => text.length >= 10 && !isDate(text) && hasCnpjForm(canonicalCnpj(text) ?? '');
const isCode = (text: string) => !isDate(text) && !/^[\d.]+[.,]\d+$/.test(text);

const FITS: Record<string, (text: string) => boolean> = {
  urId: () => true,
  urDate: isDate,
  urPaidOn: isDate,
  changedAt: isDate,
  urAmount: isAmount,
  urReceived: isAmount,
  urConstituted: isAmount,
  urAcquirer: isCnpj,
  merchant: isCnpj,
};

type PlainField = [path: string, text: string];

export function plainFields(block: Json, prefix = ''): PlainField[] {
  return flatten(block, prefix).flatMap(([path, value]): PlainField[] => {
    const text = typeof value === 'string' ? value : digitsOf(value);
    return text ? [[path, text]] : [];
  });
}

export function candidatesFor(entry: string, parts: Parts): Candidate[] {
  if (entry === 'urList') return placesOfUrs(parts);
  const fits = FITS[entry] ?? isCode;
  return grouped(fieldsFor(entry, parts)).filter(({ samples }) => samples.some(fits));
}

function fieldsFor(entry: string, { body, urs, rest, profile }: Parts): PlainField[] {
  if (entry === 'contractId' || entry === 'agendaId') {
    // Each UR may carry its owner's id, in place of the notification.
    const [first] = urs;
    const inFirstUr = first?.place ? plainFields(first.block, first.place.replace('[0]', '.0')) : [];
    return [...plainFields(rest), ...inFirstUr];
  }
  if (!entry.startsWith('ur')) return plainFields(rest);
  const own = urs.flatMap(({ block }) => plainFields(block));
  if (entry === 'urId') return own;
  const taken = new Set([
    ...[...Object.values(TERM_ENTRIES), 'urId' as const, 'urStatus' as const].flatMap((name) => profile[name].flat()),
    ...[...profile.contractId, ...profile.agendaId, ...profile.contractStatus].map((path) => `${ROOT}.${path}`),
  ]);
  const outside = urs[0]?.block === body ? [] : plainFields(rest, ROOT);
  return [...own, ...outside].filter(([path]) => !taken.has(path));
}

/** The lists and objects of a notification, each shown by the names of its fields. */
function placesOfUrs({ rest }: Parts): Candidate[] {
  const places = placesIn(rest).filter(({ path }) => !/\.\d+$/.test(path));
  return grouped(
    [...places, { path: ROOT, value: rest }].flatMap(({ path, value }): PlainField[] => {
      const item = Array.isArray(value) ? value[0] : value;
      return isObject(item) ? [[path.replace(/\.\d+(?=\.)/g, '.*'), `{${Object.keys(item).join(', ')}}`]] : [];
    }),
  );
}

function grouped(fields: PlainField[]): Candidate[] {
  return [...Map.groupBy(fields, ([path]) => path)].map(([path, same]) => ({
    path,
    samples: [...new Set(same.map(([, text]) => text))].slice(0, SAMPLES).map(shortened),
  }));
}

// All that is wrong with one VeFlow notification under one profile. The reader would stop at the first.

export interface Finding {
  /** A note is what a correct payload may well look like. */
  readonly level: 'problem' | 'warning' | 'note';
  readonly message: string;
  /** The profile entry that could mend it. */
  readonly entry?: string;
}

const STATUSES: Record<string, readonly string[]> = { contractStatuses: CONTRACT_STATUSES, urStatuses: UR_STATUSES };

/** A value may be left out. But if it is, and a field with such a name goes unread, someone should look. */
const TELLING_NAMES: Record<string, RegExp> = {
  urStatus: /status|situac/i,
  urDate: /liquidac|venc|due/i,
  urAmount: /garantid|(^|\.)(valor|amount)$/i,
  urReceived: /liquidad|pago|recebid|paid|received/i,
  urPaidOn: /pag|efetiv|paid/i,
  urAcquirer: /credenciad|adquirente|acquirer/i,
  urScheme: /arranjo|bandeira|scheme/i,
};

export function examine(notification: JsonObject, type: NotificationType, profile: ResolvedProfile) {
  const body = without(notification, [TYPE_FIELD]);
  const split = unlessInvalid(() => findUrs(body, type, profile));
  const rest = split?.rest ?? without(body, [...profile.ignoredLists, ...profile.urList]);
  // The reader takes the notification for a UR only once it knows the UR's id.
  const itself = type.code === '3' && profile.urList.includes(ROOT) ? [{ block: body, place: '' }] : [];
  const parts: Parts = { body, urs: split?.found ?? itself, rest, profile };
  const urs = parts.urs.map((within) => {
    const readStatus = () => {
      const field = firstField(body, profile.urStatus, within);
      return field ? statusFor(field, profile.urStatuses, 'urStatuses') : null;
    };
    const [status, terms] = [unlessInvalid(readStatus), termsOf(body, within, profile)];
    return { place: within.place || 'the notification', readStatus, status, terms };
  });
  const readContractStatus = () =>
    type.code === '2' &&
    statusFor(required(body, profile, 'contractStatus'), profile.contractStatuses, 'contractStatuses');

  const statusReadings = urs.map(({ readStatus }) => readStatus);
  const findings = [
    ...refusals(type.idEntry, [() => required(body, profile, type.idEntry)]),
    ...refusals('contractStatus', [readContractStatus]),
    ...refusals('urList', [() => findUrs(body, type, profile)]),
    ...refusals('urId', [() => readUrs(body, parts.urs, 'whole', { ...profile, urStatus: [] })]),
    ...refusals('urStatus', statusReadings),
    ...(split ? listsPassedOver(parts) : []),
    ...unreadable(urs),
    ...missing(parts, urs, type),
    ...wholeAmounts(parts, urs),
  ];
  return { findings, candidatesFor: (entry: string) => candidatesFor(entry, parts) };
}

/** What these steps of the reader refuse, with each unknown label once. */
function refusals(entry: string, steps: (() => unknown)[]): Finding[] {
  const byLabel = new Map<string | undefined, Finding>();
  for (const step of steps) {
    try {
      step();
    } catch (error) {
      if (!(error instanceof InvalidPayload)) throw error;
      if (byLabel.has(error.gap?.label)) continue;
      const statuses = STATUSES[error.gap?.entry ?? ''];
      const message = statuses ? `${error.message}. Add it as one of ${statuses.join(', ')}` : error.message;
      byLabel.set(error.gap?.label, { level: 'problem', message, entry: statuses ? undefined : entry });
    }
  }
  return [...byLabel.values()];
}

/** The reader knows a UR by the profile's names. Under other names, it is still a date beside an amount. */
function listsPassedOver({ rest, urs, body }: Parts): Finding[] {
  const hasDateAndAmount = (item: Json) =>
    [isDate, isAmount].every((fits) => plainFields(item).some(([, text]) => fits(text)));
  const list = placesIn(rest).find(({ value }) => Array.isArray(value) && value.some(hasDateAndAmount));
  if (!list || urs[0]?.block === body) return [];
  const message = `${list.path} has dates and amounts, and is not read: add it to urList or to ignoredLists`;
  return [{ level: 'problem', message, entry: 'urList' }];
}

interface Ur {
  readonly place: string;
  /** Undefined if it is stated and not understood. */
  readonly status: string | null | undefined;
  readonly terms: Terms;
}

/** Such as `titulos[2] and 3 more`. */
const naming = ([first, ...others]: readonly Ur[]) =>
  `${first?.place}${others.length > 0 ? ` and ${others.length} more` : ''}`;

const EXPECTED: Record<keyof Terms, string> = {
  dueDate: 'a date such as 2027-03-15',
  amountCents: "an amount in the profile's amountUnit, from 0 to R$ 10 billion",
  receivedCents: "an amount in the profile's amountUnit, from 0 to R$ 10 billion",
  paidOn: 'a date such as 2027-03-15',
  constitutedCents: "an amount in the profile's amountUnit, from 0 to R$ 10 billion",
  acquirer: 'a CNPJ',
  acquirerName: 'a name',
  scheme: "a scheme's code",
};

function unreadable(urs: readonly Ur[]): Finding[] {
  return (Object.keys(EXPECTED) as (keyof Terms)[]).flatMap((term): Finding[] => {
    const faulty = urs.filter(({ terms }) => typeof terms[term] === 'object');
    const fault = faulty[0]?.terms[term];
    if (typeof fault !== 'object') return [];
    const message = `${naming(faulty)}: ${fault.unreadable}, which cannot be read as ${EXPECTED[term]}`;
    return [{ level: 'problem', message, entry: TERM_ENTRIES[term] }];
  });
}

const NO_MERCHANT: Finding = { level: 'note', message: "no merchant's CNPJ was found", entry: 'merchant' };

function missing(parts: Parts, urs: readonly Ur[], { code }: NotificationType): Finding[] {
  const { body, profile } = parts;
  const isKnownLabel = (text: string) => /\p{L}/u.test(text) && profile.urStatuses.has(labelKey(text));
  /** `usual` is the level if nothing suggests that the value is elsewhere. Without it, nothing is said. */
  const lack = (entry: keyof ResolvedProfile, lacking: Ur[], usual?: Finding['level'], result = ''): Finding[] => {
    if (lacking.length === 0) return [];
    // A field of the whole contract, such as its total, is no sign of a UR's value.
    const isTelling = ({ path, samples }: Candidate) =>
      !/contra|agenda|total/i.test(path) &&
      (TELLING_NAMES[entry]?.test(path) || (entry === 'urStatus' && samples.some(isKnownLabel)));
    const level = candidatesFor(entry, parts).some(isTelling) ? 'problem' : usual;
    const paths = [profile[entry]].flat(2).join(' or ') || entry;
    return level ? [{ level, message: `${naming(lacking)}: ${paths} is missing${result}`, entry }] : [];
  };
  const lacking = (term: keyof Terms, status?: string) =>
    urs.filter((ur) => ur.terms[term] === undefined && (status ? ur.status === status : ur.status !== 'CANCELLED'));

  // A type 3 may state only what changed, and an agenda is not in the book. Only a contract's list has to be whole.
  const [level, result] =
    code === '2' ? (['problem', ', so the book would count it as unreadable'] as const) : (['note', ''] as const);
  const withoutStatus = urs.filter(({ status }) => status === null);
  return [
    ...lack('urStatus', withoutStatus, code === '3' ? 'note' : undefined),
    ...lack('urDate', lacking('dueDate'), level, result),
    ...lack('urAmount', lacking('amountCents'), level, result),
    ...lack('urReceived', lacking('receivedCents', 'PARTIALLY_SETTLED'), 'problem', ', so what it paid is not known'),
    ...lack('urReceived', lacking('receivedCents', 'SETTLED'), 'note', ', so it counts as paid in full'),
    ...lack('urPaidOn', lacking('paidOn', 'SETTLED')),
    ...lack('urAcquirer', lacking('acquirer'), code === '3' ? undefined : 'note'),
    ...lack('urScheme', lacking('scheme'), code === '3' ? undefined : 'note'),
    ...(code === '2' && !merchantOf(body, profile) ? [NO_MERCHANT] : []),
  ];
}

function wholeAmounts({ profile }: Parts, urs: readonly Ur[]): Finding[] {
  const amounts = urs
    .flatMap(({ terms }) => [terms.amountCents, terms.receivedCents])
    .filter((cents): cents is number => typeof cents === 'number' && cents > 0);
  if (profile.amountUnit === 'cents' || amounts.length === 0 || amounts.some((cents) => cents % 100 > 0)) return [];
  const message = 'every amount is a whole number, and was read as reais. If they are cents, set amountUnit to "cents"';
  return [{ level: 'warning', message }];
}
