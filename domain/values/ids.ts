const GUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** GUIDs compare without case. Any other id is opaque. */
export function canonicalId(id: string): string {
  return GUID.test(id) ? id.toLowerCase() : id;
}

/** An id as it is written in a route. HTTP API decodes paths before routing, so percent-encoding cannot serve. */
export function toSegment(id: string): string {
  if (/^[\w-]+$/.test(id)) return id;
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(id)));
  return `~${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** The id that a route segment stands for. Throws if the segment starts with `~` and is not base64url of UTF-8. */
export function fromSegment(segment: string): string {
  if (!segment.startsWith('~')) return canonicalId(segment);
  const binary = atob(segment.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return canonicalId(new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes));
}

/**
 * A CNPJ as fourteen characters with no punctuation, or undefined if the text cannot be one. It may hold letters, and
 * its check digits are not to be relied on. One that was taken for a number gets its leading zeros back.
 */
export function canonicalCnpj(text: string): string | undefined {
  const hasLostDigits = /\dE\+\d/i.test(text);
  const bare = text
    .normalize('NFKC')
    .replace(/^\s*(\d+)\.0\s*$/, '$1')
    .replace(/[^a-z0-9]/gi, '');
  if (bare === '' || hasLostDigits) return undefined;
  return /^\d+$/.test(bare) ? bare.padStart(14, '0') : bare.toUpperCase();
}

/** Whether a canonical CNPJ has the form of a real one, and so is no name or other id. */
export const hasCnpjForm = (canonical: string): boolean => /^[A-Z0-9]{12}\d\d$/.test(canonical);

/** The first eight characters of a canonical CNPJ, which all of a company's branches share. Any other id is kept whole. */
export const companyOf = (cnpj: string): string => (hasCnpjForm(cnpj) ? cnpj.slice(0, 8) : cnpj);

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
