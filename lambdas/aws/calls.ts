/** How long one AWS call may take, retries included, and how often the SDK may try it. */
export interface CallLimits {
  readonly deadlineMs: number;
  readonly maxAttempts: number;
}

/** For the ingress: any one service can hang twice and the sender still hears back within five seconds. */
export const INGRESS_LIMITS: CallLimits = { deadlineMs: 1500, maxAttempts: 2 };

/** For everything else: long enough to sit out the throttling of one busy partition. */
export const DEFAULT_LIMITS: CallLimits = { deadlineMs: 15_000, maxAttempts: 6 };

type Call = <T>(send: (options: { abortSignal: AbortSignal }) => Promise<T>) => Promise<T>;

/**
 * Runs calls to one service under a deadline, and names the service in what they throw.
 * The signal alone is not enough: the SDK does not watch it while it sleeps between attempts.
 */
export function callsTo(service: string, { deadlineMs }: CallLimits): Call {
  return (send) =>
    new Promise((resolve, reject) => {
      const abortSignal = AbortSignal.timeout(deadlineMs);
      const giveUp = () => reject(new Error(`${service} did not answer within ${deadlineMs} ms`));
      abortSignal.addEventListener('abort', giveUp);
      send({ abortSignal })
        .then(resolve, (cause: Error) =>
          reject(new Error(`${service} failed with ${cause.name}: ${cause.message}`, { cause })),
        )
        .finally(() => abortSignal.removeEventListener('abort', giveUp));
    });
}

/** A client's own `send`, with that deadline. */
export function sendOf<Client extends { send(command: never, options: object): Promise<unknown> }>(
  service: string,
  client: Client,
  limits: CallLimits,
) {
  const call = callsTo(service, limits);
  return ((command: never) => call((options) => client.send(command, options))) as Client['send'];
}

/** Whether a call failed with the SDK error of this name. */
export function failedWith(error: unknown, name: string): boolean {
  return error instanceof Error && error.cause instanceof Error && error.cause.name === name;
}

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
