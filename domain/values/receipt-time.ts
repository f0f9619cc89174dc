/** The time in a UUIDv7, in epoch milliseconds. */
export function timeOf(id: string): number {
  return Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16);
}

export function isoTimeOf(id: string): string {
  return new Date(timeOf(id)).toISOString();
}

/** The highest UUIDv7 of a time. */
export const lastIdAt = (time: number): string => `${idBoundAt(time)}-7fff-bfff-ffffffffffff`;

/** Text that sorts after every UUIDv7 of an earlier time, and before every other one. */
export function idBoundAt(time: number): string {
  const hex = Math.max(0, time).toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}`;
}
