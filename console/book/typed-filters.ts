import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import { api } from '../data/api.ts';
import type { Params } from '../navigation/location.ts';
import { cleanId } from '../search/pasted-id.ts';
import { withCnpjs } from './parties.ts';

/** An id may really have what looks like wrapping, as `Pedido 15` has. So it is cleaned only if nothing has it as it is. */
async function idIn(text: string | undefined, find: (id: string) => Promise<unknown>) {
  if (text === undefined || text === cleanId(text) || (await find(text))) return text;
  return cleanId(text) || text;
}

/** The filters of a list of URs or of entries, from what people type to what the API takes. */
export async function forApi(typed: Params): Promise<Params> {
  const contract = await idIn(typed.contract, (id) => ifFound(positionAt(api, { collection: 'contracts', id })));
  const findUr = async (urId: string) => (await api.list('/urs', { agenda: typed.agenda, contract, urId }, 1)).items[0];
  return { ...(await withCnpjs(typed)), contract, urId: await idIn(typed.urId, findUr) };
}
