import * as z from 'zod';
import { billingPositionSchema, contractSchema, pageOf, positionSchema, urSchema } from '../../domain/api/schemas.ts';
import { allowsMerchant } from '../../domain/book/filters.ts';
import {
  type Address,
  COLLECTIONS,
  type Collection,
  ownsUrs,
  pathOf,
  UR_OWNERS,
  type UrOwner,
} from '../../domain/positions/address.ts';
import { blankFieldsOf, type Position } from '../../domain/positions/position.ts';
import { CONTRACT_STATUSES } from '../../domain/positions/statuses.ts';
import { usualSpelling } from '../../domain/senders/billing/statuses.ts';
import { chunksFrom } from '../../domain/values/chunks.ts';
import { toSegment } from '../../domain/values/ids.ts';
import { parseJson } from '../../domain/values/json.ts';
import { json, problem } from '../http/answers.ts';
import { page } from './page.ts';
import { cursor, flag, idSegment, instant, keyText, limit, party } from './parameters.ts';
import { presentPosition, presentUr } from './position-view.ts';
import { type Route, type RouteDeps, route } from './route.ts';

export const idParams = z.strictObject({ id: idSegment });
export const NOT_HELD = 'Nothing is held under this id.';
export const notHeld = (address: Address) => problem(404, `Nothing is held at ${pathOf(address)}.`);

const atQuery = z.strictObject({ at: instant('end').optional() });

async function show<View>(
  { positions, history }: RouteDeps,
  address: Address,
  present: (position: Position) => View,
  at = Infinity,
) {
  const position = await positions.get(address);
  if (!position) return notHeld(address);
  if (Date.parse(position.updatedAt) <= at) return json(200, present(position));
  const earlier = await history.positionAt(address, at);
  return earlier
    ? json(200, { ...blankFieldsOf(address), ...(parseJson(earlier) as View) })
    : problem(404, `The history of ${pathOf(address)} starts after that time.`);
}

function resourceRoutes(collection: Collection): Route[] {
  const name = collection.replace('-', ' ');
  const ownSchema = collection === 'contracts' ? contractSchema : positionSchema;
  const schema = ownsUrs(collection) ? ownSchema : billingPositionSchema;
  const status = collection === 'contracts' ? z.enum(CONTRACT_STATUSES) : z.string().min(1);
  const query = z.strictObject({ status: status.optional(), limit, cursor: cursor(keyText) });
  return [
    route({
      method: 'GET',
      path: `/${collection}`,
      summary: `List the ${name}, in order of id`,
      query: collection === 'contracts' ? query.extend({ merchant: party('merchant').optional() }) : query,
      needsAllPositions: true,
      answers: { 200: pageOf(schema) },
      handle({ positions }, { query }) {
        const merchant = 'merchant' in query ? (query.merchant as string | undefined) : undefined;
        async function* candidates() {
          const resources = positions.resourcesAfter(collection, query.cursor, query.limit + 1);
          for await (const some of chunksFrom(resources, Math.min(query.limit + 1, 100), 100)) {
            const byId = new Map((await positions.getMany(some)).map((position) => [position.address.id, position]));
            for (const { id } of some) {
              const position = byId.get(id);
              const isWanted =
                position &&
                allowsMerchant(merchant, position.view.merchant) &&
                usualSpelling(query.status ?? position.view.status) === usualSpelling(position.view.status);
              yield {
                place: toSegment(id),
                item: isWanted ? presentPosition(position) : undefined,
                bytesRead: position?.view.data.length,
              };
            }
          }
        }
        return page(candidates(), query.limit);
      },
    }),

    route({
      method: 'GET',
      path: `/${collection}/{id}`,
      summary: `Read the position of one of the ${name}, as it is or as it was`,
      params: idParams,
      query: atQuery,
      answers: { 200: schema, 404: NOT_HELD },
      handle: (deps, { params: { id }, query }) => show(deps, { collection, id }, presentPosition, query.at),
    }),
  ];
}

const urRoutes = (collection: UrOwner): Route[] => [
  route({
    method: 'GET',
    path: `/${collection}/{id}/urs`,
    summary: 'List its URs',
    params: idParams,
    query: z.strictObject({ includeRemoved: flag.optional(), limit, cursor: cursor(keyText) }),
    answers: { 200: pageOf(urSchema), 404: NOT_HELD },
    async handle({ positions }, { params: { id }, query }) {
      const owner = { collection, id };
      if (!(await positions.get(owner))) return notHeld(owner);
      async function* candidates() {
        for await (const ur of positions.ursAfter(owner, query.cursor, query.limit + 1)) {
          const item = query.includeRemoved || !ur.view.removed ? presentUr(ur) : undefined;
          yield { place: toSegment(ur.address.urId ?? ''), item, bytesRead: ur.view.data.length };
        }
      }
      return page(candidates(), query.limit);
    },
  }),

  route({
    method: 'GET',
    path: `/${collection}/{id}/urs/{urId}`,
    summary: 'Read one UR, removed or not',
    params: idParams.extend({ urId: idSegment }),
    query:
      collection === 'contracts'
        ? atQuery
        : z.strictObject({ at: z.never("an agenda's URs have no history").optional() }),
    answers: { 200: urSchema, 404: NOT_HELD },
    handle: (deps, { params, query }) => show(deps, { collection, ...params }, presentUr, query.at),
  }),
];

export const positionRoutes: Route[] = [...COLLECTIONS.flatMap(resourceRoutes), ...UR_OWNERS.flatMap(urRoutes)];
