import { extractOf } from '../../client/extract.ts';
import { ifFound, type Listed } from '../../client/operator-client.ts';
import { gapsOf, positionAt } from '../../client/reads.ts';
import { type Party, TYPED_PARTIES } from '../../domain/bank/typed-parties.ts';
import type { BookView } from '../../domain/book/api.ts';
import { allowsMerchant } from '../../domain/book/filters.ts';
import type { Grouping } from '../../domain/book/vocabulary.ts';
import { contractAt } from '../../domain/positions/address.ts';
import { plain } from '../../domain/tables/headings.ts';
import { canonicalCnpj, hasCnpjForm } from '../../domain/values/ids.ts';
import { wordFor } from '../../domain/values/language.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { asText, words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import type { OnRows } from '../parts/download.tsx';
import type { Filter } from '../parts/filters.tsx';
import { namedCnpj } from '../parts/values.tsx';
import { cleanId } from '../search/pasted-id.ts';
import { schemes } from './words.ts';

// Reads of the book, with filters as people type them: the API takes a party's CNPJ, and people know its name.

const MOST_OFFERED = 5;

/** A newer CNPJ has letters, so "Supermercado 24" could be one. Only a text that cannot be a name skips the look-up. */
const SURELY_CNPJ = /^(\d\d\w{10}|\w\w\.\w{3}\.\w{3}\/\w{4}-)\d\d$/;

async function loadParties(agenda: string | undefined, groupBy: Party) {
  const { groups } = await api.get('/book', { agenda, groupBy });
  return groups.flatMap(({ key, name, otherNames = [] }) =>
    key === null ? [] : { cnpj: key, names: name === null ? [] : [name, ...otherNames] },
  );
}

/** The book lacks the merchant of a contract that has no URs yet. */
export async function merchantsOfContracts(): ReturnType<typeof loadParties> {
  return [...Map.groupBy(await api.all('/contracts'), ({ merchant }) => merchant)].flatMap(([cnpj, some]) =>
    cnpj ? { cnpj, names: [...new Set(some.flatMap(({ merchantName }) => merchantName ?? []))] } : [],
  );
}

/** The CNPJ for a name or a part of one, among the parties that `load` gives. */
export async function cnpjOf(
  party: Party,
  { agenda, [party]: text }: Params,
  load = () => loadParties(agenda, party),
): Promise<string | undefined> {
  if (text === undefined) return undefined;
  const clean = cleanId(text);
  const meant = TYPED_PARTIES[party].read(clean);
  if (meant && SURELY_CNPJ.test(clean)) return clean;

  const [parties, wanted] = [await load(), plain(text)];
  const same = parties.filter(({ cnpj, names }) => cnpj === canonicalCnpj(clean) || names.map(plain).includes(wanted));
  // A company, or an acquirer by its well-known name.
  if (meant && same.length === 0 && parties.some(({ cnpj }) => allowsMerchant(meant, cnpj))) return clean;

  const alike = parties.filter(({ names }) => names.some((name) => plain(name).includes(wanted)));
  const found = same.length > 0 ? same : alike;
  const only = found.length === 1 ? found[0]?.cnpj : undefined;
  if (only && !hasCnpjForm(only)) throw new Unanswerable(words.book.noCnpj(asText(only)));
  if (only) return only;
  const choices = found.slice(0, MOST_OFFERED).map(({ cnpj, names }) => namedCnpj(cnpj, names.join(' / ')));
  const { noSuchName, whichName } = words.book;
  throw new Unanswerable(found.length === 0 ? noSuchName(asText(text)) : whichName(found.length, choices.join(', ')));
}

/** The code of the book's scheme whose usual name has this text in it, such as VCC for "Visa". Any other text is a code. */
async function schemeOf({ agenda, scheme: text }: Params): Promise<string | undefined> {
  const wanted = plain(text ?? '');
  const named = Object.entries(schemes).filter(([, { en, pt }]) =>
    [en, pt].some((name) => plain(name).includes(wanted)),
  );
  if (!wanted || named.length === 0) return text;
  const codes = (await api.get('/book', { agenda, groupBy: 'scheme' })).groups.map(({ key }) => key);
  if (codes.some((code) => plain(code ?? '') === wanted)) return text;
  const found = named.map(([code]) => code).filter((code) => codes.includes(code));
  if (found.length <= 1) return found[0] ?? text;
  throw new Unanswerable(
    words.book.whichScheme(found.map((code) => `${code} (${wordFor(words.schemes, code)})`).join(', ')),
  );
}

export const partyFilter = (party: Party, agenda?: string, load = () => loadParties(agenda, party)): Filter => ({
  kind: 'text',
  name: party,
  label: words.fields[party],
  isAsTyped: true,
  example: words.book.nameOrCnpj,
  suggest: async () =>
    Object.fromEntries((await load()).map(({ cnpj, names }) => [punctuatedCnpj(cnpj), asText(names.join(' / '))])),
});

/** Cleaning would make `15` of `Pedido 15`, which may be a real id. So an id is cleaned only if it is not found as typed. */
async function idIn(text: string | undefined, find: (id: string) => Promise<unknown>) {
  if (text === undefined || text === cleanId(text) || (await find(text))) return text;
  return cleanId(text) || text;
}

/** The filters of a list of URs or of entries, from what people type to what the API takes. */
export async function forApi(typed: Params): Promise<Params> {
  const contract = await idIn(typed.contract, (id) => ifFound(positionAt(api, contractAt(id))));
  const findUr = async (urId: string) => (await api.list('/urs', { agenda: typed.agenda, contract, urId }, 1)).items[0];
  const [merchant, acquirer, scheme] = await Promise.all([
    cnpjOf('merchant', typed),
    cnpjOf('acquirer', typed),
    schemeOf(typed),
  ]);
  return { ...typed, merchant, acquirer, scheme, contract, urId: await idIn(typed.urId, findUr) };
}

/** All of a list, in its usual order whatever the table's, for a download. */
export async function wholeList<Path extends '/urs' | '/journal'>(path: Path, typed: Params, onRows: OnRows) {
  const filters = await forApi(typed);
  const gaps = await gapsOf(api);
  const items: Listed<Path>[] = [];
  for await (const page of extractOf(api, path, filters)) {
    items.push(...page.items);
    onRows(page.items.length);
  }
  return { ...gaps, filters, items };
}

/** Totals and groups, with the filters of their request. Each figure's link starts from those filters. */
export type Book = BookView & { readonly filters: Params };

export const readBook = async (filters: Params, groupBy?: Grouping): Promise<Book> => ({
  ...(await api.get('/book', { ...filters, groupBy })),
  filters,
});
