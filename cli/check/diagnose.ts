import type { Notice, Term, UrBlock } from '../../domain/positions/notice.ts';
import { createReaders } from '../../domain/senders/readers.ts';
import { createProviders, PROVIDER_NAMES, type ProviderName } from '../../domain/senders/registry.ts';
import { type ProfileOverrides, resolveProfile } from '../../domain/senders/veflow/profile.ts';
import { typeWith } from '../../domain/senders/veflow/provider.ts';
import { InvalidPayload, unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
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

const readable = <T extends string | number>(term: Term<T> | undefined) =>
  term === undefined || typeof term === 'object' ? null : term;

function asStated({ id, status, terms = {} }: UrBlock) {
  return {
    id,
    status,
    dueDate: readable(terms.dueDate),
    amountCents: readable(terms.amountCents),
    receivedCents: readable(terms.receivedCents),
    paidOn: readable(terms.paidOn),
    acquirer: readable(terms.acquirer),
    scheme: readable(terms.scheme),
  };
}

function billingFindings(notice: Notice | undefined): Finding[] {
  if (!notice)
    return [{ level: 'note', message: 'this event is about nothing that has a position, so it is only kept' }];
  const { status, phase } = notice.block ?? {};
  if (notice.resource.collection !== 'payments' || !status || phase) return [];
  const message = `${status} is not a payment status that we know, so it would count as neither paid nor unpaid`;
  return [{ level: 'problem', message }];
}
