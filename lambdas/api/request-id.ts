import { hash } from 'node:crypto';
import { v7 } from 'uuid';
import type { Api } from '../../domain/api/routes.ts';
import type { Actor } from '../../domain/webhooks/webhook.ts';
import { OPERATION_PREFIX } from '../aws/layout.ts';
import { IS_NEW, type Table } from '../aws/table.ts';
import { bodyOf, Refusal } from '../http/answers.ts';
import type { OperatorRequest } from './handler.ts';

/** On these routes, the key is also an event id, so another body under it is a differing repeat. */
const KEY_IS_EVENT_ID: readonly (keyof Api)[] = ['POST /imports/{provider}', 'POST /contracts/{id}/urs/{urId}/report'];

/**
 * The id of whatever a request makes: a UUIDv7 of its time. With an Idempotency-Key, every try gets the first one's id,
 * and each handler writes only what is not yet there under it.
 */
export async function idOfRequest(table: Table, route: keyof Api, request: OperatorRequest, actor: Actor) {
  const id = v7({ msecs: request.requestContext.timeEpoch });
  const key = request.headers['idempotency-key'];
  const query = new URLSearchParams(request.rawQueryString);
  if (!key || !route.startsWith('POST') || query.get('dryRun') === 'true') return id;

  query.sort();
  const digestOf = (...parts: unknown[]) => hash('sha256', JSON.stringify(parts), 'base64url');
  const asked = digestOf(request.pathParameters, String(query), hash('sha256', bodyOf(request)));
  const name = digestOf(actor.id, route, key, KEY_IS_EVENT_ID.includes(route) && asked);
  const claim = { pk: `${OPERATION_PREFIX}key#${name}`, sk: 'key', id, asked };
  if (await table.put(claim, IS_NEW)) return id;

  const first = await table.get<typeof claim>({ pk: claim.pk, sk: claim.sk });
  if (first?.asked !== asked) throw new Refusal(422, 'This Idempotency-Key has been used for a different request.');
  return first.id;
}
