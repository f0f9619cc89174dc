/** Whether an invocation should stop taking on work. */
export type OutOfTime = (reserveMs?: number) => boolean;

/** By default this leaves time for one AWS call to run into its deadline, and for reporting it. */
export function outOfTimeFor(context: { getRemainingTimeInMillis(): number }, usualReserveMs = 20_000): OutOfTime {
  return (reserveMs = usualReserveMs) => context.getRemainingTimeInMillis() < reserveMs;
}

/** Work that has not failed, and that the next invocation goes on with. */
export class RanOutOfTime extends Error {
  override readonly message = 'ran out of time, and the next attempt goes on from here';
}
