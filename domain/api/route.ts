import type { z } from 'zod';

export const ROLES = ['viewer', 'operator'] as const;

export type Role = (typeof ROLES)[number];

/** A route as the gateway names it. */
export type RouteKey = `${'GET' | 'POST'} /${string}`;

/** Where people who have signed in call the same routes. */
export const CONSOLE_API = '/console/api';

/** Only there, and for either role. */
export const ME_ROUTE: RouteKey = 'GET /me';

/** All that is true of a route, but for how it is answered. */
export interface Route {
  readonly role: Role;
  readonly summary: string;
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  /** `bytes` leaves the body to the handler. */
  readonly body?: z.ZodType | 'bytes';
  /** Whether its answer would be wrong while an upgrade or a recovery is under way. */
  readonly needsAllPositions?: true;
  /** By status: the schema of a JSON answer, or a description of any other. */
  readonly answers: Readonly<Record<number, z.ZodType | string>>;
}

export type Routes = Readonly<Record<RouteKey, Route>>;

/** What a schema gives. A part that a route lacks, or that is no JSON, has nothing. */
export type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : never;

export const mayCall = (role: Role, route: Route): boolean => route.role === 'viewer' || route.role === role;

/** The same routes, or their handlers, under each of some collections: `GET /{id}` becomes `GET /contracts/{id}`, say. */
export function under<Name extends string, const Each extends object>(
  collections: readonly Name[],
  make: (collection: Name) => Each,
) {
  const entriesOf = (name: Name) =>
    Object.entries(make(name)).map(([key, one]) => [key.replace(' ', ` /${name}`), one]);
  return Object.fromEntries(collections.flatMap(entriesOf)) as {
    [Key in keyof Each as Key extends `${infer Method} ${infer Rest}` ? `${Method} /${Name}${Rest}` : never]: Each[Key];
  };
}

/** Where an access token lists a person's groups, and which of them have each role. */
export interface Groups {
  readonly claim: string;
  readonly names: Readonly<Partial<Record<Role, readonly string[]>>>;
}
