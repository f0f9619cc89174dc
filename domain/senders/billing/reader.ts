import { blockText, firstField } from '../../values/fields.ts';
import { instantOf } from '../../values/instant.ts';
import { LIMITS, missingField } from '../../values/invalid-payload.ts';
import { isObject, type Json, type JsonObject } from '../../values/json.ts';
import type { Reader } from '../provider.ts';
import { eventOf, familyOf, subjectOf } from './provider.ts';
import { placeInLife, STATUS_OF_EVENT } from './statuses.ts';

export const readBilling: Reader = (body, eventId) => {
  const event = eventOf(body);
  if (event === undefined) throw missingField(['event']);
  const family = familyOf(event);
  if (!family) return undefined;
  const { name, block, statusPath, resource } = subjectOf(body, family);
  const stated = firstField(body, [statusPath])?.text;
  const status = stated ?? STATUS_OF_EVENT.get(event.trim().toUpperCase()) ?? null;
  const sequence = /&(\d{1,15})\s*$/.exec(eventId)?.[1];
  return {
    resource,
    changedAt: instantOf(firstField(body, ['dateCreated'])),
    sequence: sequence === undefined ? undefined : Number(sequence),
    block: {
      kind: stated === undefined ? 'partial' : 'whole',
      status,
      ...placeInLife(resource.collection, status),
      data: blockText(withoutCardTokens(block) as JsonObject, name, LIMITS.positionBytes),
    },
    urs: [],
    isCompleteList: false,
  };
};

/** Whoever has a `creditCardToken` can charge the card, so it stays in the payload, at whatever depth it is. */
export function withoutCardTokens(value: Json): Json {
  if (typeof value === 'string') return textWithoutCardTokens(value);
  if (Array.isArray(value)) return value.map(withoutCardTokens);
  if (!isObject(value)) return value;
  const others = Object.entries(value).filter(([key]) => !/creditcardtoken/i.test(key));
  return Object.fromEntries(others.map(([key, child]) => [key, withoutCardTokens(child)]));
}

/** A sender that encodes its JSON twice puts it in a text. One that names a token is hidden whole, in any encoding. */
function textWithoutCardTokens(text: string): string {
  const unescaped = text.replace(/\\+u00(\w\w)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return /creditcardtoken/i.test(unescaped) ? '(hidden, because it holds a card token)' : text;
}
