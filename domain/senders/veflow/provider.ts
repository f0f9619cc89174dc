import { type Field, firstField } from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { missingField, unlessInvalid } from '../../values/invalid-payload.ts';
import type { JsonObject } from '../../values/json.ts';
import { OPENING_ACTION } from '../opening.ts';
import { NO_ACTION, type Provider } from '../provider.ts';
import { REPORT_ACTION } from '../report.ts';
import { DEFAULT_PROFILE, type Profile, type ProfileOverrides } from './profile.ts';

export const TYPE_FIELD = 'tipoNotificacao';

const TYPES = [
  { code: '1', action: 'LIST_URS', collection: 'agendas', idEntry: 'agendaId' },
  { code: '2', action: 'UPDATE_CONTRACT', collection: 'contracts', idEntry: 'contractId' },
  { code: '3', action: 'UPDATE_UR', collection: 'contracts', idEntry: 'contractId' },
] as const;

export type NotificationType = (typeof TYPES)[number];

type RequiredEntry = NotificationType['idEntry'] | 'contractStatus';

/** 2, "2" and 2.0 are all type 2. */
export function codeOf(body: JsonObject): string | undefined {
  return firstField(body, [TYPE_FIELD])
    ?.text.trim()
    .replace(/^(\d+)\.0+$/, '$1');
}

export const typeWith = (code: string | undefined) => TYPES.find((type) => type.code === code);

export function required(body: JsonObject, profile: Pick<Profile, RequiredEntry>, entry: RequiredEntry): Field {
  const field = firstField(body, profile[entry]);
  if (!field) throw missingField(profile[entry], { entry });
  return field;
}

export function resourceIn(body: JsonObject, type: NotificationType, profile: Pick<Profile, RequiredEntry>) {
  return { collection: type.collection, id: canonicalId(required(body, profile, type.idEntry).text) };
}

export function veflow(overrides: ProfileOverrides): Provider {
  const profile = { ...DEFAULT_PROFILE, ...overrides };
  return {
    actions: [...TYPES.map(({ action }) => action), REPORT_ACTION, OPENING_ACTION],

    eventId: (_body, headers) => headers['idempotency-key'],

    auth: { type: 'token' },

    describe(body) {
      const code = unlessInvalid(() => codeOf(body));
      const type = typeWith(code);
      const resource = unlessInvalid(() => type && resourceIn(body, type, profile)) ?? null;
      return { eventType: code ?? null, action: type?.action ?? NO_ACTION, resource };
    },
  };
}
