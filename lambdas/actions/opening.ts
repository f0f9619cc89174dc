import { hash } from 'node:crypto';
import pMap from 'p-map';
import type { Revised } from '../../domain/positions/revise.ts';
import { type Opening, readOpening } from '../../domain/senders/opening.ts';
import { withRank } from '../../domain/webhooks/ranking.ts';
import { writeAll } from '../aws/table.ts';
import { receive } from '../intake/receive.ts';
import { describeOpening } from '../webhooks/describe.ts';
import type { Act } from '../webhooks/trail.ts';
import { type ActionDeps, draftOf, isBeforeBase, logAct, type Refused } from './actions.ts';
import { type ActionRequest, type Changes, changesIn, type Preview, tryOut } from './preview.ts';

export interface OpeningRequest extends ActionRequest {
  readonly act: Act;
  readonly receivedAt: number;
  /** The receipt by which it ranks, if its day is over. */
  readonly firstReceipt?: string;
}

/** Takes each contract's part of an opening as an import. Those that are there already are left as they are. */
export async function submitOpening(
  deps: ActionDeps,
  openings: readonly Opening[],
  { act, receivedAt, firstReceipt, dryRun, outOfTime }: OpeningRequest,
): Promise<({ webhookIds: string[] } & ({ kind: 'opened' } | Changes)) | Exclude<Preview, Changes> | Refused> {
  const parts = await pMap(openings, (opening) => placeOf(deps, opening), { concurrency: 16 });
  const storedIds = parts.flatMap(({ stored }) => stored?.webhookId ?? []);
  const arrivals = parts.flatMap(({ opening, body, eventId, stored }) =>
    stored
      ? []
      : {
          provider: 'veflow',
          headers: {},
          body,
          receivedAt,
          act,
          firstReceipt,
          eventId,
          description: describeOpening(opening),
          opening,
        },
  );
  const isTooOld = (arrival: (typeof arrivals)[number]) =>
    isBeforeBase(deps, withRank(draftOf(deps, arrival), readOpening(arrival.opening)));
  if ((await pMap(arrivals, isTooOld, { concurrency: 16 })).includes(true)) return { kind: 'too-old' };

  if (dryRun) {
    const tryOne = (arrival: (typeof arrivals)[number]) =>
      tryOut(deps, draftOf(deps, arrival), arrival.body, { dryRun, outOfTime });
    const tried = await pMap(arrivals, tryOne, { concurrency: 8 });
    const failure = tried.find((one) => !Array.isArray(one)) as Exclude<Preview, Changes> | undefined;
    return failure ?? { ...(await changesIn(deps, (tried as Revised[][]).flat())), webhookIds: storedIds };
  }
  const received = await writeAll(arrivals, async (arrival) => (await receive(deps, arrival)).webhookId);
  for (const webhookId of received) logAct(deps, 'opening imported', webhookId, act);
  return { kind: 'opened', webhookIds: [...storedIds, ...received] };
}

/** The same rows and day have the same event id. Once that record is void, they can be imported again under the next. */
async function placeOf({ webhooks }: ActionDeps, opening: Opening) {
  const body = Buffer.from(JSON.stringify(opening));
  for (let number = 1; ; number++) {
    const eventId = `opening:${hash('sha256', body, 'base64url')}:${number}`;
    const stored = await webhooks.get({ externalProvider: 'veflow', externalEventId: eventId });
    if (!stored?.voided) return { opening, body, eventId, stored };
  }
}
