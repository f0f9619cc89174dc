import { hash } from 'node:crypto';
import { canonicalId } from '../../domain/values/ids.ts';
import { LIMITS } from '../../domain/values/limits.ts';
import type { WebhookKey } from '../../domain/webhooks/webhook.ts';
import { RECORD_PREFIX } from '../aws/layout.ts';
import type { Key } from '../aws/table.ts';

/** The record's key in the table. */
export function recordKey({ externalProvider, externalEventId }: WebhookKey): Key {
  return { pk: `${RECORD_PREFIX}${externalProvider}#${externalEventId}`, sk: 'RECORD' };
}

export function webhookKeyAt(pk: string): WebhookKey {
  const [externalProvider = '', ...eventId] = pk.slice(RECORD_PREFIX.length).split('#');
  return { externalProvider, externalEventId: eventId.join('#') };
}

/** A joined id, followed by a digest that depends on where its parts were cut. */
export const exactEventIdOf = (parts: readonly string[]): string =>
  storedEventId(`${parts.join('_')}~${hash('sha256', JSON.stringify(parts)).slice(0, 16)}`);

/** A sender's event id as it is stored. One that cannot be a key is shortened, never refused, and still deduplicates. */
export function storedEventId(sent: string): string {
  if (sent.isWellFormed() && Buffer.byteLength(sent) <= LIMITS.idBytes) return canonicalId(sent);
  return `${sent.slice(0, 64).toWellFormed()}…${hash('sha256', JSON.stringify(sent))}`;
}
