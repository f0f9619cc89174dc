import type { Merchant } from '../positions/notice.ts';
import type { Opening, OpeningUr } from '../senders/opening.ts';
import { canonicalScheme } from '../senders/veflow/terms.ts';
import { STOCK_LAYOUT } from '../stock/file.ts';
import { CUSTODIAN_HEADINGS, type Layout, plain } from '../tables/headings.ts';
import { TABLE_LIMITS } from '../tables/limits.ts';
import { readEach, refusal, tryEach } from '../tables/refusal.ts';
import type { Row } from '../tables/row.ts';
import { isTotal, readTable } from '../tables/table.ts';
import { unpacked } from '../tables/unpack.ts';
import { statedDate } from '../values/instant.ts';
import { LIMITS } from '../values/invalid-payload.ts';
import { compare } from '../values/lists.ts';
import { fromInert } from '../values/shown.ts';
import { headingsOf, WORDS } from '../words/words.ts';

// A fund's existing book, in the columns of our own list of URs, in either language and either format.

const COLUMNS = {
  contract: headingsOf('contractId'),
  urId: headingsOf('urId', 'id'),
  dueDate: headingsOf('dueDate', 'Data de vencimento'),
  amountCents: headingsOf('amountCents'),
  receivedCents: headingsOf('receivedCents', 'Valor recebido', 'Valor pago', 'Valor liquidado'),
  merchant: headingsOf('merchant'),
  merchantName: headingsOf('merchantName'),
  acquirer: headingsOf('acquirer'),
  acquirerName: headingsOf('acquirerName'),
  scheme: headingsOf('scheme'),
  standing: headingsOf('standing'),
  status: headingsOf('status'),
  removed: headingsOf('removed'),
  custodianStatus: ['Situação recebível', 'Situação do recebível', 'Situação do título'],
};

type Name = keyof typeof COLUMNS;

const LAYOUT: Layout<Name> = {
  columns: COLUMNS,
  fallbacks: CUSTODIAN_HEADINGS,
  needed: ['contract', 'urId', 'dueDate', 'amountCents'],
};

const meaning = (isOpen: boolean, words: string) => words.split(' ').map((word) => [word, isOpen] as const);

const STATUS_COLUMNS = ['standing', 'status', 'custodianStatus'] as const;

const ENDED = ['SETTLED', 'CANCELLED', 'RELEASED'];

/** Whether a standing or a status is that of an open UR, by its `plain` form: our own words, and then a custodian's. */
const IS_OPEN = new Map([
  ...[WORDS.en, WORDS.pt]
    .flatMap(({ standings, urStatuses, contractStatuses }) => [standings, urStatuses, contractStatuses])
    .flatMap((names) => Object.entries(names))
    .map(([code, name]) => [plain(name), !ENDED.includes(code)] as const),
  ...meaning(true, 'aberto aberta ativo ativa vencido vincendo vincenda pendente ematraso emdia naoliquidado'),
  ...meaning(false, 'liberado pago paga quitado quitada baixado baixada recomprado recomprada paid canceled'),
]);

const IS_HELD = new Map([...meaning(true, 'false no nao falso 0'), ...meaning(false, 'true yes sim verdadeiro 1')]);

const PARTLY_SETTLED = [WORDS.en, WORDS.pt].map(({ urStatuses }) => plain(urStatuses.PARTIALLY_SETTLED));

/** What the rows so far say of one contract. */
interface Contract {
  merchant?: Merchant & { readonly row: number };
  readonly open: Map<string, { ur: OpeningUr; row: number }>;
  readonly ended: Set<string>;
}

/** Throws a `TableRefusal` that names every bad row. `passedOver` counts the rows that say settled or released. */
export async function readOpeningFile(bytes: Uint8Array, on: string) {
  const table = await readTable(bytes, LAYOUT).catch(async (error) => {
    throw (await isStock(bytes).catch(() => false)) ? refusal('STOCK_AS_OPENING') : error;
  });
  const rows = table.rows.filter((row) => !isTotal(row, 'dueDate'));
  // What was paid is then under a heading that is not known, and would count as owed.
  if (!table.has('receivedCents') && rows.some(isPartlySettled))
    throw refusal('MISSING_COLUMN', { column: WORDS.en.fields.receivedCents });

  const contracts = new Map<string, Contract>();
  function contractOf(row: Row<Name>): Contract {
    const id = idIn(row, 'contract');
    const contract = contracts.get(id) ?? { open: new Map(), ended: new Set() };
    contracts.set(id, contract);
    return contract;
  }
  const ended: Row<Name>[] = [];
  readEach(rows, (row) => (isOpen(row) ? addOpen(contractOf(row), row) : ended.push(row)));
  if (ended.length === rows.length) throw refusal('NO_OPEN_URS');
  // A row that has ended is no fault if its ids cannot be read.
  for (const [id, contract] of tryEach(ended, (row) => [idIn(row, 'urId'), contractOf(row)] as const).values)
    if (!contract.open.has(id)) contract.ended.add(id);

  const openings = Array.from(contracts, ([contractId, contract]) => openingOf(contractId, contract, on));
  return { openings, passedOver: ended.length, columns: table.columns };
}

function addOpen(contract: Contract, row: Row<Name>): void {
  const ur = urIn(row);
  const earlier = contract.open.get(ur.id);
  if (earlier) throw row.refusal('UR_TWICE', 'urId', earlier.row);
  contract.open.set(ur.id, { ur, row: row.number });

  const [cnpj, known] = [row.cnpj('merchant'), contract.merchant];
  if (cnpj && known && cnpj !== known.cnpj) throw row.refusal('TWO_MERCHANTS', 'merchant', known.row);
  if (cnpj && !known?.name) contract.merchant = { cnpj, name: nameIn(row, 'merchantName') ?? null, row: row.number };
}

/** Its URs are sorted, so that the same rows in another order are the same opening. */
function openingOf(contractId: string, { merchant: known, open, ended }: Contract, on: string): Opening {
  if (open.size + ended.size > LIMITS.ursPerNotification) throw refusal('TOO_MANY_URS', { value: contractId });
  const urs = Array.from(open.values(), ({ ur }) => ur).sort((a, b) => compare(a.id, b.id));
  const merchant = known && { cnpj: known.cnpj, name: known.name };
  return { contractId, on, merchant, urs, ended: ended.size > 0 ? [...ended].sort(compare) : undefined };
}

/** A custodian's file that has been given VeFlow's ids is an opening. */
async function isStock(bytes: Uint8Array): Promise<boolean> {
  const columns = { ...STOCK_LAYOUT.columns, contract: COLUMNS.contract, urId: COLUMNS.urId };
  const { has } = await readTable<string>(
    await unpacked(bytes),
    { ...STOCK_LAYOUT, columns },
    TABLE_LIMITS.unpackedBytes,
  );
  return !has('contract') || !has('urId');
}

const wordIn = (row: Row<Name>, name: Name) => plain(row.text(name) ?? '');

/** A word that is not known, such as `Liquidada com atraso`, must not pass for money that is owed. */
function isOpen(row: Row<Name>): boolean {
  const names = [...STATUS_COLUMNS, 'removed' as const].filter((name) => wordIn(row, name));
  const saysOpen = (name: Name) => (name === 'removed' ? IS_HELD : IS_OPEN).get(wordIn(row, name));
  if (names.some((name) => saysOpen(name) === false)) return false;
  const unknown = names.find((name) => saysOpen(name) === undefined);
  if (unknown) throw row.refusal('UNKNOWN_STANDING', unknown);
  return true;
}

const isPartlySettled = (row: Row<Name>) =>
  STATUS_COLUMNS.some((name) => PARTLY_SETTLED.includes(plain(row.peek(name))));

function idIn(row: Row<Name>, name: Name): string {
  const id = row.id(name) ?? row.lacks(name);
  if (new TextEncoder().encode(id).length > LIMITS.idBytes) throw row.refusal('ID_TOO_LONG', name);
  return id;
}

const nameIn = (row: Row<Name>, name: Name) =>
  fromInert(row.peek(name)).slice(0, LIMITS.idBytes).toWellFormed() || undefined;

function centsIn(row: Row<Name>, name: Name): number | undefined {
  const cents = row.cents(name);
  if (cents !== undefined && cents < 0) throw row.refusal('NEGATIVE', name);
  if (cents !== undefined && cents > LIMITS.amountCents) throw row.refusal('NOT_AN_AMOUNT', name);
  return cents;
}

function urIn(row: Row<Name>): OpeningUr {
  const dueDate = row.day('dueDate') ?? row.lacks('dueDate');
  if (!statedDate(dueDate)) throw row.refusal('NOT_A_DATE', 'dueDate');
  const scheme = nameIn(row, 'scheme');
  return {
    id: idIn(row, 'urId'),
    dueDate,
    amountCents: centsIn(row, 'amountCents') ?? row.lacks('amountCents'),
    receivedCents: centsIn(row, 'receivedCents') || undefined,
    acquirer: row.cnpj('acquirer'),
    acquirerName: nameIn(row, 'acquirerName'),
    scheme: scheme && canonicalScheme(scheme),
  };
}

/** The file's own totals, to check against the custodian's. */
export function summaryOf({ openings, passedOver, columns }: Awaited<ReturnType<typeof readOpeningFile>>) {
  const allUrs = openings.flatMap(({ urs }) => urs);
  const owedOn = ({ amountCents, receivedCents = 0 }: OpeningUr) => Math.max(0, amountCents - receivedCents);
  const totalsOf = (some: readonly Opening[]) => {
    const urs = some.flatMap((opening) => opening.urs);
    return { urs: urs.length, owedCents: urs.reduce((sum, ur) => sum + owedOn(ur), 0) };
  };
  const withUrs = openings.filter(({ urs }) => urs.length > 0);
  const merchants = [...Map.groupBy(withUrs, ({ merchant }) => merchant?.cnpj ?? null)].map(([merchant, own]) => {
    return { merchant, merchantName: own.find((one) => one.merchant?.name)?.merchant?.name ?? null, ...totalsOf(own) };
  });
  return {
    contracts: openings.length,
    ...totalsOf(openings),
    passedOver,
    withoutAcquirer: allUrs.filter(({ acquirer }) => !acquirer).length,
    withoutMerchant: totalsOf(openings.filter(({ merchant }) => !merchant)).urs,
    overpaid: allUrs.filter(({ amountCents, receivedCents = 0 }) => receivedCents > amountCents).length,
    columns,
    merchants: merchants.sort((a, b) => b.owedCents - a.owedCents),
  };
}
