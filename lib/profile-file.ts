import { readFileSync } from 'node:fs';
import type { VeflowApi } from '../domain/fetch/answer.ts';
import type { Senders } from '../domain/senders/configured.ts';
import { validateSenders } from '../domain/senders/senders-schema.ts';
import type { ProfileOverrides } from '../domain/senders/veflow/profile.ts';
import { validateProfile } from '../domain/senders/veflow/profile-schema.ts';
import type { IdentityProvider } from './console/props.ts';

export function readJsonFile(path: string): unknown {
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
}

/** A setting that the stack, the local runtime and `check` all take: the path of a JSON file, its text, or the object. */
function load<T>(source: unknown, validate: (input: unknown) => T): T {
  if (typeof source !== 'string') return validate(source ?? {});
  try {
    return validate(/^\s*\{/.test(source) ? JSON.parse(source) : readJsonFile(source));
  } catch (cause) {
    throw new Error(`${source}: ${(cause as Error).message}`);
  }
}

export const loadProfile = (source: unknown): ProfileOverrides => load(source, validateProfile);

export const loadSenders = (source: unknown): Senders => load(source, validateSenders);

/** The company's own provider in a `console` setting, which the construct checks. Cognito cannot run locally. */
export function loadProvider(source: unknown = false): IdentityProvider | undefined {
  if (['true', 'false'].includes(String(source))) return undefined;
  return load(source, (setting) => (typeof setting === 'boolean' ? undefined : (setting as IdentityProvider)));
}

/** The construct checks what is inside. */
export const loadVeflowApi = (source: unknown) =>
  source === undefined ? undefined : load(source, (api) => api as VeflowApi);
