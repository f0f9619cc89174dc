import type { Senders } from '../domain/senders/configured.ts';

/** Lambda's limit on all of a function's variables. */
const ENVIRONMENT_BYTES = 4096;

// The ingress has the most. Names and ARNs are made only at deploy, so these two are generous.
const OTHER_VARIABLES_BYTES = 1000;
const BYTES_PER_SECRET = 190;

export function checkEnvironmentSize(senders: Senders, profile: object, secrets: number): void {
  // Lambda measures the variables as JSON, in which each of their quotes takes two bytes.
  const [sendersBytes, profileBytes] = [senders, profile].map((value) =>
    Buffer.byteLength(JSON.stringify(JSON.stringify(value))),
  ) as [number, number];
  const room = ENVIRONMENT_BYTES - OTHER_VARIABLES_BYTES - secrets * BYTES_PER_SECRET - profileBytes;
  if (Object.keys(senders).length > 0 && sendersBytes > room) {
    throw new Error(
      `senders is ${sendersBytes - room} bytes more than fits in a function's environment of 4 KB. ` +
        `Each sender takes its JSON and ${BYTES_PER_SECRET} bytes, and veflowProfile takes ${profileBytes}`,
    );
  }
}
