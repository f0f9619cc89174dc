/** The entry of a profile that could make a body readable, and the label that it lacks if it is a map. */
export interface ProfileGap {
  readonly entry: string;
  readonly label?: string;
}

export const FAULT_KINDS = [
  'NOT_JSON',
  'MISSING',
  'MALFORMED',
  'UNKNOWN_VALUE',
  'TOO_LARGE',
  'TOO_OLD',
  'CONFLICT',
  'UNREAD_LIST',
] as const;

/** What a message says, as fields, so that a program can group failures or word them in another language. */
export interface Fault {
  readonly kind: (typeof FAULT_KINDS)[number];
  /** Its place, such as `titulos[3].status`. Without one, the fault is the whole body's. */
  readonly field?: string;
  readonly value?: string;
}

/** A body that no retry can process. The message names the place and is safe to log. */
export class InvalidPayload extends Error {
  override readonly name = 'InvalidPayload';

  readonly fault: Fault;
  readonly gap: ProfileGap | undefined;

  constructor(message: string, fault: Fault, gap?: ProfileGap) {
    super(message);
    this.fault = fault;
    this.gap = gap;
  }
}

/** The fault of one field. Its message is the field's place, followed by `what`. */
export const faultAt = (field: string, kind: Fault['kind'], what: string, gap?: ProfileGap) =>
  new InvalidPayload(`${field} ${what}`, { kind, field }, gap);

/** For a body that has none of these fields. */
export const missingField = (fields: readonly string[], gap?: ProfileGap) =>
  new InvalidPayload(`${fields.join(' or ')} is missing`, { kind: 'MISSING', field: fields[0] }, gap);

export const notJson = (what: string) => new InvalidPayload(`the body is ${what}`, { kind: 'NOT_JSON' });

/** For callers that need whatever can be read, and leave the verdict to the consumer. */
export function unlessInvalid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidPayload) return undefined;
    throw error;
  }
}

/** What one body may hold. Each is far above what the senders produce; docs/data-model.md compares them. */
export const LIMITS = {
  nesting: 64,
  values: 750_000,
  idBytes: 512,
  positionBytes: 350_000,
  /** One item holds at least two blocks of this size, and DynamoDB allows it 400 KB. */
  urBytes: 150_000,
  ursPerNotification: 50_000,
  /** R$ 10 billion. */
  amountCents: 1_000_000_000_000,
  firstYear: 2000,
  lastYear: 2199,
} as const;
