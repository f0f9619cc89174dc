import * as z from 'zod';
import { headerAt, type SenderProps, type Senders } from './configured.ts';
import { PROVIDER_NAMES } from './registry.ts';

/** A name is part of a URL, of keys in the table and the bucket, and of an environment variable. */
const NAME = /^(?=.{1,30}$)[a-z][a-z0-9]*([_-][a-z0-9]+)*$/;

function strictObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = `The keys are ${Object.keys(shape).join(', ')}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? `has no key "${issue.keys[0]}". ${known}` : undefined),
  });
}

const header = z
  .string("expected a header's name")
  .regex(/^[\w-]+$/, "expected a header's name, such as x-signature")
  .toLowerCase();

const authSchema = z.discriminatedUnion(
  'type',
  [
    strictObject({ type: z.literal('token'), header: header.optional() }),
    strictObject({ type: z.literal('basic') }),
    strictObject({
      type: z.literal('hmac'),
      header,
      algorithm: z.enum(['sha256', 'sha1', 'sha512']).optional(),
      encoding: z.enum(['hex', 'base64']).optional(),
      prefix: z.string().optional(),
    }),
    strictObject({ type: z.literal('standard-webhooks') }),
    strictObject({ type: z.literal('stripe') }),
  ],
  'expected a type of token, basic, hmac, standard-webhooks or stripe',
);

const path = z
  .string()
  .regex(/^(header:[\w-]+|(?!headers?:)[^.*]+(\.[^.*]+)*)$/i, 'expected a path such as data.id, or header:NAME')
  .overwrite((text) => text.replace(/^header:/i, 'header:'));
const paths = z.array(path, 'expected a list of paths such as ["data.id"]').min(1).optional();

function storesItsSecret({ auth, eventId = [], eventType = [], subject = [] }: SenderProps): boolean {
  const secretHeaders = ['authorization', auth.type === 'token' ? auth.header : undefined].filter(Boolean);
  return [...eventId.flat(), ...eventType, ...subject].some((path) => secretHeaders.includes(headerAt(path)));
}

const senderSchema = strictObject({
  auth: authSchema,
  format: z.enum(['json', 'form']).optional(),
  eventId: z
    .array(
      z.union([path, z.array(path).min(1)], 'expected a path, or a list of paths'),
      'expected a list of paths such as ["data.id"]',
    )
    .min(1)
    .optional(),
  eventType: paths,
  subject: paths,
}).refine(
  (sender) => !storesItsSecret(sender),
  'a path names the header that holds its secret, which would then be stored',
);

const sendersSchema = z
  .record(z.string(), senderSchema, 'expected an object of senders by name')
  .superRefine((senders, context) => {
    // Logical ids and outputs leave out the punctuation, so my-bank and my_bank would be one sender there.
    const bare = (name: string) => name.replace(/[_-]/g, '');
    const taken: string[] = [...PROVIDER_NAMES];
    for (const name of Object.keys(senders)) {
      const refuse = (message: string) => context.addIssue({ code: 'custom', path: [name], message });
      const same = taken.find((other) => bare(other) === bare(name));
      if (same) refuse(`the name is taken by ${same}`);
      else if (!NAME.test(name) || name in Object.prototype) {
        refuse('a name is up to 30 lower-case letters and digits, starting with a letter, with - or _ between words');
      }
      taken.push(name);
    }
  });

/** The functions trust the result, which keeps zod out of the ingress. */
export function validated<T>(schema: z.ZodType<T>, input: unknown, verdict: string): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const describe = ({ path, message }: z.core.$ZodIssue) =>
    [z.core.toDotPath(path), message].filter(Boolean).join(': ');
  throw new Error(`${verdict} ${result.error.issues.map(describe).join('; ')}`);
}

export const validateSenders = (input: unknown): Senders =>
  validated(sendersSchema, input, 'The senders are not valid.');
