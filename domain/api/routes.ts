import { bankRoutes } from '../bank/api.ts';
import { bookRoutes } from '../book/api.ts';
import { closeRoutes } from '../close/api.ts';
import { digestRoutes } from '../digest/api.ts';
import { discrepancyRoutes } from '../discrepancies/api.ts';
import { fetchRoutes } from '../fetch/api.ts';
import { historyRoutes } from '../history/api.ts';
import { openingRoutes } from '../opening/api.ts';
import { operationRoutes } from '../operations/api.ts';
import { positionRoutes } from '../positions/api.ts';
import { stockRoutes } from '../stock/api.ts';
import { webhookRoutes } from '../webhooks/api.ts';
import type { Today } from './parameters.ts';
import type { Route, RouteKey } from './route.ts';

/** The operator API. The router, the gateway's routes, the grants, the OpenAPI file and the client all derive from this. */
export const routesOn = (today: Today) => ({
  ...webhookRoutes(),
  ...operationRoutes(today),
  ...openingRoutes(today),
  ...fetchRoutes(),
  ...positionRoutes(),
  ...historyRoutes(),
  ...bookRoutes(today),
  ...discrepancyRoutes(today),
  ...bankRoutes(),
  ...stockRoutes(),
  ...closeRoutes(today),
  ...digestRoutes(today),
});

export type Api = ReturnType<typeof routesOn>;

/** For whoever describes the routes, and checks no request. */
export const allRoutes = () => Object.entries(routesOn(() => '')) as [RouteKey, Route][];
