import * as z from 'zod';

// What the operator API and the change events give to other programs.

export const time = z.iso.datetime();

export const merchant = { merchant: z.string().nullable(), merchantName: z.string().nullable() };

export const parties = {
  ...merchant,
  acquirer: z.string().nullable(),
  acquirerName: z.string().nullable(),
  scheme: z.string().nullable(),
};

export const cents = z.int().nullable();

export const dueDay = z.iso.date().nullable().describe('Its dueDate, or the next banking day');

/** What the figures lack, whatever the filters. */
export const missing = {
  webhooks: z
    .object({ waiting: z.int(), failed: z.int() })
    .describe("VeFlow's webhooks that have not been applied. Dismissed ones are not counted"),
  rebuilds: z
    .object({ left: z.int(), failed: z.int(), counting: z.boolean() })
    .describe('The contracts and agendas left to fold again, those that cannot be, and whether more may yet be found'),
};

export const movements = {
  addedCents: z.int(),
  raisedCents: z.int(),
  reducedCents: z.int(),
  receivedCents: z.int(),
  shortCents: z.int(),
  releasedCents: z.int(),
  excessCents: z.int(),
  boughtBackCents: z.int().describe('The part of receivedCents that merchants paid'),
  writtenOffCents: z.int().describe('The part of releasedCents that was given up as lost'),
};

export const fileColumnsSchema = z
  .object({ used: z.array(z.string()).readonly(), unused: z.array(z.string()).readonly() })
  .meta({ id: 'FileColumns', description: "A file's headings, as it writes them" });

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

export interface Page<T> {
  readonly items: T[];
  readonly nextCursor: string | null;
}

/** A view's fields, of which those that may be null may also be absent. */
type Sparse<View> = { readonly [Key in keyof View as null extends View[Key] ? never : Key]: View[Key] } & Partial<View>;

/** The fields of `value` that a schema has, and no others. One that is absent is null, if the schema allows that. */
export function viewOf<Schema extends z.ZodObject>(schema: Schema, value: Sparse<z.output<Schema>>) {
  const fields = Object.entries(schema.shape).map(([name, field]) => [
    name,
    Reflect.get(value, name) ?? (field instanceof z.ZodNullable ? null : undefined),
  ]);
  return Object.fromEntries(fields) as z.output<Schema>;
}
