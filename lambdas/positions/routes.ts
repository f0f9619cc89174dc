import { v7 } from 'uuid';
import { under } from '../../domain/api/route.ts';
import type { Api } from '../../domain/api/routes.ts';
import { allowsMerchant } from '../../domain/book/filters.ts';
import { type Address, COLLECTIONS, type Collection, pathOf, UR_OWNERS } from '../../domain/positions/address.ts';
import type { positionRoutes, UrView } from '../../domain/positions/api.ts';
import { blankFieldsOf, type Position } from '../../domain/positions/position.ts';
import { usualSpelling } from '../../domain/senders/billing/statuses.ts';
import { readsDifferently } from '../../domain/senders/veflow/fingerprint.ts';
import { toSegment } from '../../domain/values/ids.ts';
import { parseJson } from '../../domain/values/json.ts';
import { chunksFrom } from '../../domain/values/lists.ts';
import type { Handlers, Input } from '../api/handler.ts';
import { page } from '../api/page.ts';
import { json, problem } from '../http/answers.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import type { RouteDeps } from '../wiring/stores.ts';
import { presentPosition } from './position-store.ts';

export const notHeld = (address: Address) => problem(404, `Nothing is held at ${pathOf(address)}.`);

async function show({ positions, history, operations }: RouteDeps, address: Address, at = Infinity) {
  const position = await positions.get(address);
  if (!position) return notHeld(address);
  if (at === Infinity && address.collection === 'contracts' && address.urId === undefined)
    return json(200, { ...presentPosition(position), checkedAt: (await operations.checkedAt(address.id)) ?? null });
  if (Date.parse(position.updatedAt) <= at) return json(200, presentPosition(position));
  const earlier = await history.positionAt(address, at);
  return earlier
    ? json(200, { ...blankFieldsOf(address), ...(parseJson(earlier) as unknown as UrView) })
    : problem(404, `The history of ${pathOf(address)} starts after that time.`);
}

type ListQuery = { status?: string; merchant?: string; limit: number; cursor?: string };

function list({ positions }: RouteDeps, collection: Collection, { status, merchant, limit, cursor }: ListQuery) {
  const isWanted = ({ view }: Position) =>
    allowsMerchant(merchant, view.merchant) && usualSpelling(status ?? view.status) === usualSpelling(view.status);
  async function* candidates() {
    const resources = positions.resourcesAfter(collection, cursor, limit + 1);
    for await (const some of chunksFrom(resources, Math.min(limit + 1, 100), 100)) {
      const byId = new Map((await positions.getMany(some)).map((position) => [position.address.id, position]));
      for (const { id } of some) {
        const position = byId.get(id);
        const item = position && isWanted(position) ? presentPosition(position) : undefined;
        yield { place: toSegment(id), item, bytesRead: position?.view.data.length };
      }
    }
  }
  return page(candidates(), limit);
}

/** Every collection's routes take what those of the contracts do. */
type InputOf<Rest extends string, Method extends string = 'GET'> = Input<
  Api[`${Method} /contracts${Rest}` & keyof Api]
>;

export const positionHandlers: Handlers<typeof positionRoutes> = {
  ...under(COLLECTIONS, (collection) => ({
    'GET ': (deps: RouteDeps, { query }: { query: ListQuery }) => list(deps, collection, query),

    'GET /{id}': (deps: RouteDeps, { params, query }: InputOf<'/{id}'>) =>
      show(deps, { collection, ...params }, query.at),
  })),

  ...under(UR_OWNERS, (collection) => ({
    async 'GET /{id}/urs'({ positions }: RouteDeps, { params: { id }, query }: InputOf<'/{id}/urs'>) {
      const owner = { collection, id };
      if (!(await positions.get(owner))) return notHeld(owner);
      async function* candidates() {
        for await (const ur of positions.ursAfter(owner, query.cursor, query.limit + 1)) {
          const item = query.includeRemoved || !ur.view.removed ? presentPosition(ur) : undefined;
          yield { place: toSegment(ur.address.urId ?? ''), item, bytesRead: ur.view.data.length };
        }
      }
      return page(candidates(), query.limit);
    },

    'GET /{id}/urs/{urId}': (deps: RouteDeps, { params, query }: InputOf<'/{id}/urs/{urId}'>) =>
      show(deps, { collection, ...params }, query.at),

    async 'POST /{id}/rebuild'(deps: RouteDeps, { params, query: { keep }, actor }: InputOf<'/{id}/rebuild', 'POST'>) {
      const owner = { collection, ...params };
      const resource = pathOf(owner);
      const { closedThrough, profile = {} } = await deps.logs.get(owner);
      if (!keep && closedThrough && readsDifferently(profile, deps.readers.fingerprintOf(collection))) {
        return problem(
          409,
          `Some webhooks of ${resource} have expired, so they cannot be read with a changed profile.`,
        );
      }
      // All of its webhooks may have failed, so any webhook about it is reason enough.
      const { entries } = await deps.index.newest(partitions.about(resource), 1);
      if (entries.length === 0 && !(await deps.positions.get(owner))) return notHeld(owner);
      deps.telemetry.info('rebuild requested', { resource, keep, caller: actor.name, callerId: actor.id });
      const requestId = v7();
      await deps.jobs.beginRebuild(resource, requestId);
      await deps.queue.request({ kind: 'rebuild', resource, keep, requestId });
      return json(202, { resource });
    },

    async 'GET /{id}/rebuild'({ jobs }: RouteDeps, { params }: InputOf<'/{id}/rebuild'>) {
      const resource = pathOf({ collection, ...params });
      const job = await jobs.rebuildOf(resource);
      if (!job) return problem(404, `No rebuild of ${resource} has been asked for.`);
      const error = job.status === 'FAILED' ? (job.lastCause ?? null) : null;
      return json(200, { resource, status: job.status, error });
    },
  })),
};
