import { v7 } from 'uuid';
import * as z from 'zod';
import { rebuildSchema } from '../../domain/api/schemas.ts';
import { pathOf, UR_OWNERS } from '../../domain/positions/address.ts';
import { readsDifferently } from '../../domain/positions/fingerprint.ts';
import { json, problem } from '../http/answers.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import { flag } from './parameters.ts';
import { idParams, NOT_HELD, notHeld } from './position-routes.ts';
import { type Route, route } from './route.ts';

export const rebuildRoutes: Route[] = UR_OWNERS.flatMap((collection) => [
  route({
    method: 'POST',
    path: `/${collection}/{id}/rebuild`,
    summary: "Fold its position again from its stored webhooks, with today's profile",
    params: idParams,
    query: z.strictObject({
      keep: flag
        .optional()
        .describe("Keeps what expired webhooks said as it was read, and goes on with today's profile"),
    }),
    answers: {
      202: z.object({ resource: z.string() }),
      404: NOT_HELD,
      409: 'The profile has changed, and some of its webhooks have expired.',
    },
    async handle(
      { positions, logs, readers, index, jobs, queue, telemetry },
      { params: { id }, query: { keep }, actor },
    ) {
      const owner = { collection, id };
      const resource = pathOf(owner);
      const { closedThrough, profile = {} } = await logs.get(owner);
      if (!keep && closedThrough && readsDifferently(profile, readers.fingerprintOf(collection))) {
        return problem(
          409,
          `Some webhooks of ${resource} have expired, so they cannot be read with a changed profile.`,
        );
      }
      // All of its webhooks may have failed, so any webhook about it is reason enough.
      const { entries } = await index.newest(partitions.about(resource), 1);
      if (entries.length === 0 && !(await positions.get(owner))) return notHeld(owner);
      telemetry.info('rebuild requested', { resource, keep, caller: actor.name, callerId: actor.id });
      const requestId = v7();
      await jobs.beginRebuild(resource, requestId);
      await queue.request({ kind: 'rebuild', resource, keep, requestId });
      return json(202, { resource });
    },
  }),

  route({
    method: 'GET',
    path: `/${collection}/{id}/rebuild`,
    summary: 'See how the latest rebuild that was asked for has ended',
    params: idParams,
    answers: { 200: rebuildSchema, 404: 'No rebuild has been asked for.' },
    async handle({ jobs }, { params: { id } }) {
      const resource = pathOf({ collection, id });
      const job = await jobs.rebuildOf(resource);
      if (!job) return problem(404, `No rebuild of ${resource} has been asked for.`);
      const error = job.status === 'FAILED' ? (job.lastCause ?? null) : null;
      return json(200, { resource, status: job.status, error });
    },
  }),
]);
