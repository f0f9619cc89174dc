import { firstField } from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { InvalidPayload, unlessInvalid } from '../../values/invalid-payload.ts';
import { digitsOf, isObject, type JsonObject } from '../../values/json.ts';
import { NO_ACTION, type Provider } from '../provider.ts';
import { EVENT_FAMILIES, type EventFamily } from './events.ts';

export const eventOf = (body: JsonObject) => firstField(body, ['event'])?.text;

export const familyOf = (event: string) => EVENT_FAMILIES.find(({ names }) => names.test(event.trim().toUpperCase()));

export function subjectOf(body: JsonObject, { blocks, collection }: EventFamily) {
  for (const [name, statusField] of Object.entries(blocks)) {
    const block = body[name] ?? null;
    if (block === null) continue;
    if (!isObject(block)) throw new InvalidPayload(`${name} must be an object`, { kind: 'MALFORMED', field: name });
    const id = firstField(body, [`${name}.id`]);
    if (!id) throw new InvalidPayload(`${name}.id is missing`, { kind: 'MISSING', field: `${name}.id` });
    return { name, block, statusPath: `${name}.${statusField}`, resource: { collection, id: canonicalId(id.text) } };
  }
  throw new InvalidPayload(`${Object.keys(blocks).join(' or ')} is missing`, {
    kind: 'MISSING',
    field: Object.keys(blocks)[0],
  });
}

/** Bodies of the form `{id?, event, dateCreated?, <resource>}`, as Asaas sends them. */
export const billing: Provider = {
  actions: [...new Set(EVENT_FAMILIES.map(({ action }) => action))],

  auth: { type: 'token', header: 'asaas-access-token' },

  eventId: ({ id }, headers) =>
    typeof id === 'string' && id.trim() ? id : (digitsOf(id) ?? headers['idempotency-key']),

  describe(body) {
    const eventType = unlessInvalid(() => eventOf(body)) ?? null;
    const family = familyOf(eventType ?? '');
    const resource = unlessInvalid(() => family && subjectOf(body, family).resource) ?? null;
    return { eventType, action: family?.action ?? NO_ACTION, resource };
  },
};
