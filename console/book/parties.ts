import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';
import type { Filter } from '../parts/filters.tsx';
import { asText, namedCnpj } from '../text/sent-values.ts';

// Merchants and acquirers. The API filters by CNPJ, and people know them by name.

const PARTIES = ['merchant', 'acquirer'] as const;

type Party = (typeof PARTIES)[number];

const MOST_OFFERED = 5;

/** Digits and punctuation, or the newer kind: twelve letters or digits, and two check digits. */
const isCnpj = (text: string) => /^(\d+|\w{12}\d\d)$/.test(text.replace(/[\s./-]/g, ''));

/** Without case, accents or punctuation. */
const plain = (text: string) =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

async function partiesIn(agenda: string | undefined, groupBy: Party) {
  const { groups } = await api.book({ agenda, groupBy });
  return groups.flatMap(({ key, name }) => (key === null ? [] : { cnpj: key, name: name ?? '' }));
}

async function cnpjOf(party: Party, { agenda, [party]: text }: Params): Promise<string | undefined> {
  if (text === undefined || isCnpj(text)) return text;
  const alike = (await partiesIn(agenda, party)).filter(({ name }) => plain(name).includes(plain(text)));
  const same = alike.filter(({ name }) => plain(name) === plain(text));
  const found = same.length > 0 ? same : alike;
  if (found.length === 1) return found[0]?.cnpj;
  const choices = found.slice(0, MOST_OFFERED).map(({ cnpj, name }) => namedCnpj(cnpj, name));
  const { noSuchName, whichName } = words.book;
  throw new Unanswerable(found.length === 0 ? noSuchName(asText(text)) : whichName(found.length, choices.join(', ')));
}

/** The same filters, with a CNPJ in place of each name or part of one. */
export async function withCnpjs(filters: Params): Promise<Params> {
  const [merchant, acquirer] = await Promise.all(PARTIES.map((party) => cnpjOf(party, filters)));
  return { ...filters, merchant, acquirer };
}

export const partyFilter = (party: Party, agenda?: string): Filter => ({
  kind: 'text',
  name: party,
  label: words.fields[party],
  example: words.book.nameOrCnpj,
  suggest: async () =>
    Object.fromEntries((await partiesIn(agenda, party)).map(({ cnpj, name }) => [punctuatedCnpj(cnpj), asText(name)])),
});
