import pMap from 'p-map';
import type { Ending, Meanwhile, Receipt, Request } from './action.ts';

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

/** For a request that the API takes twice as once. If its answer is lost, it is sent again as it was shown. */
export const repeatable = (send: Request['send'], meanwhile: Meanwhile = async () => undefined): Request => ({
  meanwhile,
  send,
  find: send,
});
