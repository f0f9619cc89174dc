import { COLLECTIONS, UR_OWNERS } from '../positions/address.ts';

// The stack and the console's page import this, so it must import no route.

export const ROLES = ['viewer', 'operator'] as const;

export type Role = (typeof ROLES)[number];

/** A route as the gateway names it. */
export type RouteKey = `${'GET' | 'POST'} /${string}`;

/** Where people who have signed in call the same routes. */
export const CONSOLE_API = '/console/api';

/** Only there, and for either role. */
export const ME_ROUTE: RouteKey = 'GET /me';

const NEED_VIEWER: RouteKey[] = [
  'GET /senders',
  'GET /webhooks',
  'GET /webhooks/{webhookId}',
  'GET /events',
  'GET /urs',
  'GET /book',
  'GET /digest',
  'GET /journal',
  'GET /roll-forward',
  'GET /restatements',
  'GET /discrepancies',
  'GET /discrepancies/{id}',
  'GET /discrepancies/{id}/dismissals',
  'GET /statements',
  'GET /bank/lines',
  'GET /bank/assignments',
  'GET /bank/days',
  'GET /bank/breaks',
  'GET /bank/breaks/{id}',
  'GET /closes',
  'GET /closes/{id}',
  'GET /closes/{id}/workbook',
  'GET /closes/{id}/changes',
  // It changes nothing that lasts.
  'POST /drafts',
  ...COLLECTIONS.flatMap((collection) => [`GET /${collection}`, `GET /${collection}/{id}`] as const),
  ...UR_OWNERS.flatMap(
    (owner) => [`GET /${owner}/{id}/urs`, `GET /${owner}/{id}/urs/{urId}`, `GET /${owner}/{id}/rebuild`] as const,
  ),
];

const NEED_OPERATOR: RouteKey[] = [
  // A body's exact bytes may hold a token that can charge a card.
  'GET /webhooks/{webhookId}/payload',
  'GET /webhooks/{webhookId}/repeats/{digest}',
  'POST /webhooks/{webhookId}/replay',
  'POST /webhooks/{webhookId}/dismiss',
  'POST /webhooks/{webhookId}/accept',
  'POST /webhooks/{webhookId}/void',
  'POST /webhooks/{webhookId}/repeats/{digest}/import',
  'POST /webhooks/{webhookId}/repeats/{digest}/dismiss',
  'POST /discrepancies/{id}/dismiss',
  'POST /discrepancies/{id}/accept',
  'POST /contracts/{id}/urs/{urId}/report',
  'POST /reports',
  'POST /statements',
  'GET /statements/{id}/file',
  'POST /statements/{id}/void',
  'POST /bank/assignments',
  'POST /bank/assignments/{id}/void',
  'POST /bank/breaks/{id}/explain',
  'POST /bank/breaks/{id}/reopen',
  'POST /closes',
  'POST /imports/book',
  'POST /imports/{provider}',
  ...UR_OWNERS.map((owner) => `POST /${owner}/{id}/rebuild` as const),
];

/** The role that each route needs. The gateway's routes, the IAM grants and the router's check all come from it. */
export const ROUTE_ROLES: ReadonlyMap<RouteKey, Role> = new Map([
  ...NEED_VIEWER.map((key) => [key, 'viewer'] as const),
  ...NEED_OPERATOR.map((key) => [key, 'operator'] as const),
]);

/** Nobody may call a route that states no role. */
export function mayCall(role: Role, key: RouteKey): boolean {
  const needed = ROUTE_ROLES.get(key);
  return needed === 'viewer' || needed === role;
}
