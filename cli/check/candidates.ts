import { placesIn } from '../../domain/senders/veflow/other-urs.ts';
import type { ResolvedProfile } from '../../domain/senders/veflow/profile.ts';
import { TERM_ENTRIES } from '../../domain/senders/veflow/terms.ts';
import { ROOT, shortened, type Within } from '../../domain/values/fields.ts';
import { canonicalCnpj, hasCnpjForm } from '../../domain/values/ids.ts';
import { statedDate } from '../../domain/values/instant.ts';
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
