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

/** One route, or its handler, for each of some collections: `GET /contracts/{id}` and `GET /agendas/{id}`, say. */
export function under<Name extends string, Method extends 'GET' | 'POST', Rest extends string, Each>(
  collections: readonly Name[],
  method: Method,
  rest: Rest,
  make: (collection: Name) => Each,
) {
  const entries = collections.map((collection) => [`${method} /${collection}${rest}`, make(collection)]);
  return Object.fromEntries(entries) as Record<`${Method} /${Name}${Rest}`, Each>;
}

/** Where an access token lists a person's groups, and which of them have each role. */
export interface Groups {
  readonly claim: string;
  readonly names: Readonly<Partial<Record<Role, readonly string[]>>>;
}
