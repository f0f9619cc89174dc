import { hash } from 'node:crypto';
import type { Notice, UrBlock } from '../../domain/positions/notice.ts';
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
import { createReaders } from '../../domain/senders/readers.ts';
import { createProviders, PROVIDER_NAMES, type ProviderName } from '../../domain/senders/registry.ts';
import { type ProfileOverrides, resolveProfile } from '../../domain/senders/veflow/profile.ts';
import { typeWith } from '../../domain/senders/veflow/provider.ts';
import { InvalidPayload, unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { type JsonObject, parseObjectBody } from '../../domain/values/json.ts';
import { examine, type Finding } from './findings.ts';

/** Reads a body as the stack would, and says what it finds and what the profile lacks for it. */
export function diagnose(bytes: Uint8Array, provider: ProviderName, profile: ProfileOverrides) {
  const body = unlessInvalid(() => parseObjectBody(bytes)) ?? {};
  const providers = createProviders(profile);
  const { eventType, action, resource } = providers[provider].describe(body);
  const { notice, refusal } = read(bytes, provider, profile);

  const type = provider === 'veflow' ? typeWith(eventType ?? undefined) : undefined;
  const examined = type && examine(body, type, resolveProfile(profile));
  const findings = examined?.findings ?? (refusal ? [] : billingFindings(notice));
  if (refusal && !findings.some(({ message }) => message.startsWith(refusal))) {
    findings.unshift({ level: 'problem', message: refusal });
  }
  const sender = PROVIDER_NAMES.find((name) => providers[name].describe(body).resource);
  if (!notice && sender && sender !== provider) {
    findings.push({ level: 'problem', message: `it looks like a payload of ${sender}: pass --provider ${sender}` });
  }
  const messages = (wanted: Finding['level']) =>
    findings.flatMap(({ level, message }) => (level === wanted ? message : []));
  const entries = [...new Set(findings.flatMap(({ entry }) => entry ?? []))];

  return {
    found: {
      eventType,
      action,
      id: resource?.id ?? null,
      status: notice?.block?.status ?? null,
      merchant: notice?.merchant?.cnpj ?? null,
      changedAt: notice?.changedAt ? new Date(notice.changedAt).toISOString() : null,
    },
    urs: type && notice ? notice.urs.map(asStated) : null,
    problems: messages('problem'),
    warnings: messages('warning'),
    notes: messages('note'),
    /** For each entry that found nothing it could read, the fields that it might name. */
    candidates: entries.flatMap((entry) => examined?.candidatesFor(entry).map((one) => ({ entry, ...one })) ?? []),
  };
}

export type Diagnosis = ReturnType<typeof diagnose>;

function read(bytes: Uint8Array, externalProvider: ProviderName, profile: ProfileOverrides) {
  try {
    return { notice: createReaders(profile).read({ externalProvider, externalEventId: '' }, parseObjectBody(bytes)) };
  } catch (error) {
    if (error instanceof InvalidPayload) return { refusal: error.message };
    throw error;
  }
}

function asStated({ id, status, terms = {} }: UrBlock) {
  const shown = ['dueDate', 'amountCents', 'receivedCents', 'paidOn', 'acquirer', 'scheme'] as const;
  // A term that cannot be read is an object.
  const values = shown.map((name) => [name, typeof terms[name] === 'object' ? null : (terms[name] ?? null)]);
  return { id, status, ...(Object.fromEntries(values) as Record<(typeof shown)[number], string | number | null>) };
}

function billingFindings(notice: Notice | undefined): Finding[] {
  if (!notice)
    return [{ level: 'note', message: 'this event is about nothing that has a position, so it is only kept' }];
  const { status, phase } = notice.block ?? {};
  if (notice.resource.collection !== 'payments' || !status || phase) return [];
  const message = `${status} is not a payment status that we know, so it would count as neither paid nor unpaid`;
  return [{ level: 'problem', message }];
}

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
