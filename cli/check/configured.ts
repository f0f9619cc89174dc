import { hash } from 'node:crypto';
import {
  BODY_DIGEST,
  configured,
  eventIdPaths,
  headerAt,
  payloadOf,
  type SenderProps,
  senderSubject,
  textAt,
} from '../../domain/senders/configured.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import type { JsonObject } from '../../domain/values/json.ts';

/** Reads a configured sender's body as the stack would, and says which of its settings find nothing there. */
export function diagnoseConfigured(bytes: Uint8Array, name: string, props: SenderProps) {
  const [problems, notes]: [string[], string[]] = [[], []];
  const sender = configured(name, props);
  const settings = { eventId: eventIdPaths(props), eventType: props.eventType, subject: props.subject };
  let body: JsonObject = {};
  try {
    body = { ...payloadOf(bytes, sender.isForm) } as JsonObject;
    const isThere = (path: string) => path === BODY_DIGEST || textAt(path, body) !== undefined;
    for (const [setting, candidates = []] of Object.entries(settings)) {
      const all = candidates.map((candidate) => [candidate].flat());
      if (all.length === 0 || all.some((paths) => paths.every(isThere))) continue;
      if (all.some((paths) => paths.every((path) => headerAt(path) || isThere(path))))
        notes.push(`${setting} may come from a header, which a file does not have`);
      else problems.push(`${setting} finds no text or number at ${all.map((paths) => paths.join(' + ')).join(' or ')}`);
    }
  } catch (error) {
    if (!(error instanceof InvalidPayload)) throw error;
    problems.push(error.message);
  }
  if (settings.eventId.length === 0)
    notes.push('with no eventId, only an Idempotency-Key header tells a retry from a new event');

  const { eventType, subject } = sender.describe(body);
  const found = { eventId: sender.eventId(body, {}, () => hash('sha256', bytes)) ?? null, eventType, subject };
  const isIdOfSubject = found.eventId !== null && subject === senderSubject(name, found.eventId);
  const warnings = isIdOfSubject
    ? ['eventId is the id of its subject, so a second event about that would count as a repeat']
    : [];
  return { found, urs: null, problems, warnings, notes, candidates: [] };
}
