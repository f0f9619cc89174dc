import pMap from 'p-map';
import type { ChangesView } from '../../domain/api/schemas.ts';
import { isAnswer } from '../data/errors.ts';
import type { Action, Ending, Receipt, Request } from './action.ts';

// For an action whose one request stores many records.

/** It has ended when all have, and has failed if any has. */
export function allOf(receipts: readonly Receipt[], path?: string): Receipt {
  const endings = new Map<Receipt, Ending>();
  async function ending(stop: AbortSignal) {
    async function look(receipt: Receipt) {
      const found = !endings.has(receipt) && !stop.aborted && (await receipt.ending(stop));
      if (found) endings.set(receipt, found);
    }
    await pMap(receipts, look, { concurrency: 4 });
    if (endings.size < receipts.length) return undefined;
    return endings.values().find(({ state }) => state !== 'done') ?? ({ state: 'done' } as const);
  }
  return { path, ending };
}

/**
 * For a request that the API takes twice as once. If its answer is lost, some or all of it may be stored, and a new look
 * would take that for someone else's doing. So it is sent again as it was shown.
 */
export function repeatable({ dryRun, requests, ...action }: Action): Action {
  let shown: ChangesView | undefined;
  let isInDoubt = false;
  const again = ({ meanwhile, send }: Request): Request => ({
    meanwhile: async () => (isInDoubt ? undefined : meanwhile()),
    send: (input) =>
      send(input).catch((error) => {
        isInDoubt = !isAnswer(error);
        throw error;
      }),
  });
  return {
    ...action,
    requests: requests.map(again),
    dryRun: dryRun && {
      ...dryRun,
      async run(input) {
        if (!isInDoubt || !shown) shown = await dryRun.run(input);
        return shown;
      },
    },
  };
}
