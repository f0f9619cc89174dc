import { type Located, quoted, ROOT, shortened, valuesAt, type Within, without } from '../../values/fields.ts';
import { InvalidPayload, LIMITS } from '../../values/invalid-payload.ts';
import { holdsObjects, isObject, type JsonObject } from '../../values/json.ts';
import { placesIn, unreadUrsIn } from './other-urs.ts';
import type { ResolvedProfile } from './profile.ts';
import type { NotificationType } from './provider.ts';
import { idPathsOf } from './urs.ts';

/**
 * Splits a notification into its URs and everything else. Null and `[]` name no UR. This throws rather than pass
 * over what may be URs.
 */
export function findUrs(body: JsonObject, { code }: NotificationType, profile: ResolvedProfile) {
  const listPaths = profile.urList.filter((path) => path !== ROOT);
  const wanted = without(body, profile.ignoredLists);
  const lists = new Map(listPaths.flatMap((path) => valuesAt(wanted, path)).map((list) => [list.path, list]));
  const rest = without(wanted, listPaths);

  const found = [...lists.values()].flatMap(blocksIn);
  if (found.length > LIMITS.ursPerNotification) {
    const place = lists.size === 1 ? [...lists.keys()] : 'the notification';
    throw new InvalidPayload(`${place} has ${found.length} URs, over the limit of ${LIMITS.ursPerNotification}`, {
      kind: 'TOO_LARGE',
      field: profile.urList[0],
    });
  }
  const mayBeUr = code === '3' && profile.urList.includes(ROOT);
  const itself = { block: body, place: '' };
  if (mayBeUr && found.length === 0 && idPathsOf(body, itself, profile)) found.push(itself);

  const [unread] = unreadUrsIn(rest, code, profile, found.length === 0);
  // A type 2 may have only a status to report. The others exist for their URs.
  if (!unread && (found.length > 0 || lists.size > 0 || code === '2')) return { found, rest };
  if (unread && (found.length > 0 || lists.size > 0)) {
    const remedy = 'add it to urList or to ignoredLists';
    throw new InvalidPayload(
      `${quoted(unread)} may hold URs, and the profile does not read it: ${remedy}`,
      { kind: 'UNREAD_LIST', field: shortened(unread) },
      {
        entry: 'urList',
      },
    );
  }
  const suspect = unread ?? placesIn(rest).find(({ value }) => holdsObjects(value))?.path;
  const hint = suspect ? `, and ${quoted(suspect)} may hold the URs` : '';
  const tried = [...listPaths, ...(mayBeUr ? ["a UR's id in the notification itself"] : [])];
  throw new InvalidPayload(
    `${tried.join(' or ') || 'a list of URs'} is missing${hint}`,
    { kind: 'MISSING', field: tried[0] ?? 'urList' },
    { entry: 'urList' },
  );
}

function blocksIn({ path, value }: Located): Within[] {
  if (value === null) return [];
  if (isObject(value)) return [{ block: value, place: path }];
  if (!Array.isArray(value))
    throw new InvalidPayload(`${path} must be a list of URs`, { kind: 'MALFORMED', field: path }, { entry: 'urList' });
  return value.map((block, index) => {
    const place = `${path}[${index}]`;
    if (!isObject(block)) throw new InvalidPayload(`${place} must be an object`, { kind: 'MALFORMED', field: place });
    return { block, place };
  });
}
