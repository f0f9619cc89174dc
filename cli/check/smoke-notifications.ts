import { type ProfileOverrides, resolveProfile } from '../../domain/senders/veflow/profile.ts';
import { TYPE_FIELD } from '../../domain/senders/veflow/provider.ts';
import { EVERY, keysOf, ROOT } from '../../domain/values/fields.ts';

export const SMOKE_CENTS = 100;

type Fields = readonly (readonly [path: string | undefined, value: unknown])[];

/** An object that has each value at its dotted path. */
function objectWith(fields: Fields): object {
  const root: Record<string, unknown> = {};
  for (const [path, value] of fields) {
    const keys = path === undefined ? [] : keysOf(path).map((key) => (key === EVERY ? '0' : key));
    let parent = root;
    for (const [place, key] of keys.entries()) {
      const next = keys[place + 1];
      parent[key] = next === undefined ? value : (parent[key] ?? (/^\d+$/.test(next) ? [] : {}));
      parent = parent[key] as Record<string, unknown>;
    }
  }
  return root;
}

const labelFor = (status: string, labels: ReadonlyMap<string, string>) =>
  [...labels].find(([, meaning]) => meaning === status)?.[0];

/** One notification of each type, as a profile reads them: an agenda and a contract with one UR, which is then paid. */
export function threeTypes(overrides: ProfileOverrides, id: string, today: string): object[] {
  const profile = resolveProfile(overrides);
  const terms: Fields = [
    ...[profile.urId[0] ?? []].flat().map((path) => [path, 'smoke'] as const),
    [profile.urDate[0], today],
    [profile.urAmount[0], profile.amountUnit === 'cents' ? SMOKE_CENTS : SMOKE_CENTS / 100],
  ];

  function notification(type: number, own: Fields, ofUr: Fields): object {
    const isOutside = ([path]: Fields[number]) => path?.startsWith(`${ROOT}.`);
    const list = profile.urList.find((path) => path !== ROOT);
    const ur = objectWith(ofUr.filter((field) => !isOutside(field)));
    return objectWith([[TYPE_FIELD, type], [list, [ur]], ...own, ...ofUr.filter(isOutside)]);
  }

  const contract = [profile.contractId[0], id] as const;
  const awaiting = [profile.contractStatus[0], labelFor('AWAITING_SETTLEMENT', profile.contractStatuses)] as const;
  const settled = [profile.urStatus[0], labelFor('SETTLED', profile.urStatuses)] as const;
  return [
    notification(1, [[profile.agendaId[0], id]], terms),
    notification(2, [contract, awaiting], terms),
    notification(3, [contract], [...terms, settled]),
  ];
}
