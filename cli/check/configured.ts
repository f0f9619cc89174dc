import { configured, eventIdPaths, headerAt, type SenderProps } from '../../domain/senders/configured.ts';
import { firstField } from '../../domain/values/fields.ts';
import { InvalidPayload } from '../../domain/values/invalid-payload.ts';
import { type JsonObject, parseObjectBody } from '../../domain/values/json.ts';

/** Reads a configured sender's body as the stack would, and says which of its settings find nothing there. */
export function diagnoseConfigured(bytes: Uint8Array, name: string, props: SenderProps) {
  const [problems, notes]: [string[], string[]] = [[], []];
  function attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InvalidPayload)) throw error;
      problems.push(error.message);
      return undefined;
    }
  }

  function checkPaths(body: JsonObject, setting: string, paths: readonly string[] = []): void {
    const inBody = paths.filter((path) => !headerAt(path));
    if (paths.length === 0 || attempt(() => firstField(body, inBody))) return;
    if (inBody.length < paths.length) notes.push(`${setting} may come from a header, which a file does not have`);
    else problems.push(`${setting} finds nothing at ${paths.join(' or ')}`);
  }

  const body = attempt(() => parseObjectBody(bytes));
  const settings = { eventId: eventIdPaths(props), eventType: props.eventType, subject: props.subject };
  if (body) for (const [setting, paths] of Object.entries(settings)) checkPaths(body, setting, paths);
  if (settings.eventId.length === 0)
    notes.push('with no eventId, only an Idempotency-Key header tells a retry from a new event');

  const sender = configured(name, props);
  const { eventType, subject } = sender.describe(body ?? {});
  const found = { eventId: sender.eventId(body ?? {}, {}) ?? null, eventType, subject };
  return { found, urs: null, problems, warnings: [], notes, candidates: [] };
}
