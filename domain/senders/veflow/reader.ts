import type { Notice } from '../../positions/notice.ts';
import { CONTRACT_STAGES } from '../../positions/statuses.ts';
import { blockText, firstField, unknownValue, valueAt, without } from '../../values/fields.ts';
import { canonicalId } from '../../values/ids.ts';
import { instantOf } from '../../values/instant.ts';
import { InvalidPayload, LIMITS, missingField } from '../../values/invalid-payload.ts';
import type { JsonObject } from '../../values/json.ts';
import { findUrs } from './find-urs.ts';
import type { ResolvedProfile } from './profile.ts';
import { codeOf, type NotificationType, required, resourceIn, TYPE_FIELD, typeWith } from './provider.ts';
import { merchantOf } from './terms.ts';
import { readUrs, statusFor } from './urs.ts';

/** Type 1 lists an agenda's URs. Type 2 gives a contract's status, and perhaps its URs. Type 3 reconciles some of them. */
export function readVeflow(body: JsonObject, profile: ResolvedProfile): Notice {
  const code = codeOf(body);
  if (code === undefined) throw missingField([TYPE_FIELD]);
  const type = typeWith(code);
  if (!type) throw unknownValue({ place: TYPE_FIELD, text: code }, 'and only 1, 2 and 3 are known');

  const resource = resourceIn(body, type, profile);
  checkOneOwner(body, type, profile);
  const status =
    code === '2'
      ? statusFor(required(body, profile, 'contractStatus'), profile.contractStatuses, 'contractStatuses')
      : null;
  const { found, rest } = findUrs(without(body, [TYPE_FIELD]), type, profile);
  const urs = readUrs(body, found, code === '3' ? 'partial' : 'whole', profile);
  const changedAt = instantOf(firstField(body, profile.changedAt));
  if (code === '3') return { resource, changedAt, urs, isCompleteList: false };

  const data = blockText(rest, 'the notification without its URs', LIMITS.positionBytes);
  return {
    resource,
    changedAt,
    merchant: code === '2' ? merchantOf(body, profile) : undefined,
    block: { kind: 'whole', status, stage: status ? CONTRACT_STAGES[status] : 0, data },
    urs,
    isCompleteList: profile.lists === 'complete' && urs.length > 0,
  };
}

/** With an id at a path such as `titulos.0.contrato`, the other URs must not be filed under the first one's contract. */
function checkOneOwner(body: JsonObject, { idEntry }: NotificationType, profile: ResolvedProfile): void {
  const first = required(body, profile, idEntry);
  const [, listPath = '', inner] = /^(.+?)\.\d+\.(.+)$/.exec(first.place) ?? [];
  const list = inner === undefined ? undefined : valueAt(body, listPath);
  for (const index of Array.isArray(list) ? list.keys() : []) {
    const other = firstField(body, [`${listPath}.${index}.${inner}`]);
    if (other && canonicalId(other.text) !== canonicalId(first.text)) {
      const message = `${first.place} and ${other.place} differ, and a notification can be about only one`;
      throw new InvalidPayload(message, { kind: 'CONFLICT', field: other.place });
    }
  }
}
