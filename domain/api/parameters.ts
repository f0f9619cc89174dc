import * as z from 'zod';
import { type Party, TYPED_PARTIES } from '../bank/typed-parties.ts';
import { addressAt, pathOf, resourceAt } from '../positions/address.ts';
import { senderSubject } from '../senders/configured.ts';
import { canonicalCnpj, canonicalId, fromSegment } from '../values/ids.ts';
import { dateIn, parseInstant } from '../values/instant.ts';
import { LIMITS } from '../values/invalid-payload.ts';
import type { Route } from './route.ts';

/** A parameter that `read` turns into a value. It is refused with `expected` if `read` throws or gives undefined. */
export function parsed<T>(expected: string, read: (text: string) => T | undefined) {
  return z
    .string()
    .describe(expected)
    .transform((text, context) => {
      try {
        const value = read(text);
        if (value !== undefined) return value;
      } catch {
        // Refused below.
      }
      context.addIssue(`expected ${expected}`);
      return z.NEVER;
    });
}

const withinLimit = (id: string) => (id !== '' && Buffer.byteLength(id) <= LIMITS.idBytes ? id : undefined);

export const idSegment = parsed(
  'an id, written as ~ and its UTF-8 in base64url if it has a character outside A-Za-z0-9_-',
  (segment) => withinLimit(fromSegment(segment)),
);

function senderSubjectAt(path: string): string | undefined {
  const [, name, segment] = /^\/?senders\/([\w-]{1,30})(?:\/([^/]+))?$/.exec(path) ?? [];
  const id = segment && fromSegment(segment);
  return name && (id === undefined || withinLimit(id)) ? senderSubject(name, id) : undefined;
}

export const resourcePath = parsed(
  'the path of a resource, such as contracts/c1 or senders/bank/a1',
  (path) => senderSubjectAt(path) ?? pathOfResourceAt(path),
);

function pathOfResourceAt(path: string) {
  const resource = resourceAt(path.replace(/^\//, ''));
  return withinLimit(resource.id) && pathOf(resource);
}

function subjectAt(path: string) {
  const address = addressAt(path.replace(/^\//, ''));
  return withinLimit(address.id) && withinLimit(address.urId ?? address.id) ? address : undefined;
}

export const subject = parsed('the path of a resource or a UR, such as contracts/c1/urs/u1', subjectAt);

export const eventSubject = parsed(
  'the path of a resource, a UR or a sender, such as contracts/c1 or senders/bank',
  (path) => {
    const own = senderSubjectAt(path) ?? subjectAt(path);
    return typeof own === 'object' ? pathOf(own) : own;
  },
);

/** In a query, an id needs no special form. */
export const plainId = parsed('an id, as the sender writes it', (id) => withinLimit(canonicalId(id)));

export const cnpj = parsed('a CNPJ, with or without punctuation', canonicalCnpj);

export const party = (name: Party) => parsed(TYPED_PARTIES[name].expected, TYPED_PARTIES[name].read);

export const day = parsed('a date such as 2027-03-15', (text) =>
  text.trim().length === 10 ? dateIn(text) : undefined,
);

export const month = parsed('a month such as 2027-03', (text) =>
  /^2\d{3}-(0[1-9]|1[0-2])$/.test(text) ? text : undefined,
);

/** Gives the day in São Paulo. A schema that depends on it takes this, since there is no clock here. */
export type Today = () => string;

export const pastDay = (today: Today) => day.refine((given) => given <= today(), 'is later than today');

/** In a query string, a + that was not encoded arrives as a space. */
export const instant = (edge: 'start' | 'end') =>
  parsed('an ISO 8601 instant, or a date for a whole day in São Paulo', (text) =>
    parseInstant(text.replace(/(:\d\d(?:\.\d+)?) (?=\d)/, '$1+'), edge),
  );

export const flag = z.enum(['true', 'false']).transform((text) => text === 'true');

export const limit = z.coerce.number().int().min(1).max(1000).default(100);

export const cursor = <T>(place: z.ZodType<T>) =>
  parsed('the nextCursor of the page before', (text) =>
    place.parse(JSON.parse(Buffer.from(text, 'base64url').toString())[0]),
  ).optional();

/** For a cursor that becomes part of a key. */
export const keyText = z.string().regex(/^[!-~]{1,700}$/);

/** For one that is a whole sort key. */
export const sortKeyText = z.string().regex(/^[!-~]{1,1024}$/);

/** For a query with `from` and `to`. */
export const fromBeforeTo = [
  ({ from, to }: { from?: string | number; to?: string | number }) =>
    from === undefined || to === undefined || from <= to,
  { path: ['from'], error: 'is later than to' },
] satisfies [unknown, z.core.$ZodCustomParams];

/** Such as the id of a line or of a break. */
export const startsWithDay = (id: string): boolean => dateIn(id.slice(0, 10)) === id.slice(0, 10);

export const paging = z.strictObject({ limit, cursor: cursor(sortKeyText) });

export const daysQuery = paging
  .extend({ from: day.optional(), to: day.optional(), cursor: cursor(sortKeyText.refine(startsWithDay)) })
  .refine(...fromBeforeTo);

export const reason = z
  .string()
  .trim()
  .min(1, 'cannot be blank')
  .max(500, 'is longer than 500 characters')
  .overwrite((text) => text.toWellFormed());

export const withReason = z.strictObject({ reason });

export const TOO_MUCH = 'The book is too large to answer this whole. The detail says how to ask for less.';

/** A viewer's route that works its answer out from the book, which may be incomplete for now, or too large. */
export function fromBook<Rest extends object, Answers extends Route['answers']>(route: Rest & { answers: Answers }) {
  const answers = { ...route.answers, 422: TOO_MUCH };
  return { ...(route as Omit<Rest, 'answers'>), role: 'viewer', needsAllPositions: true, answers } as const;
}

export const dryRunQuery = z.strictObject({
  dryRun: flag.default(false).describe('Stores nothing, and answers 200 with what would change'),
});

export const recordParams = z.strictObject({ id: z.string().max(100).toLowerCase() });
