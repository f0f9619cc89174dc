import { randomUUID } from 'node:crypto';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addDays, dueDayOf, overdueThrough } from '../../domain/values/calendar.ts';
import { monthBefore } from '../../domain/values/periods.ts';

const MERCHANTS = [
  { cnpj: '11222333000181', nome: 'Padaria Imaginária Ltda.' },
  { cnpj: '04555666000172', nome: 'Farmácia Fictícia S.A.' },
  { cnpj: '77888999000163', nome: 'Ótica Modelo Ltda.' },
];
const ACQUIRERS = [
  { cnpj: '12ABC34501DE35', nome: 'Adquirente Exemplo S.A.' },
  { cnpj: '01234567000189', nome: 'Maquininha Fictícia Ltda.' },
  { cnpj: '98765432000110', nome: 'Pagamentos Modelo S.A.' },
];
const SCHEMES = [
  { sigla: 'VCC', nome: 'Visa Crédito' },
  { sigla: 'MCC', nome: 'Mastercard Crédito' },
  { sigla: 'ECC', nome: 'Elo Crédito' },
];

const MONTHS = 3;

/** A contract's URs fall due this many days after it is signed. */
const TERMS = [12, 19, 40, 75, 130];

const SETTLED = { status: 'Liquidada' };

/**
 * What VeFlow says on the day of each merchant's first two URs of the last month. With null it says nothing.
 * Every other UR is settled in full.
 */
const MISHAPS: readonly (readonly (object | null)[])[] = [
  [SETTLED, null],
  [{ ...SETTLED, valorLiquidado: 900 }, { status: 'Não liquidada' }],
  [{ status: 'Liquidada parcialmente', valorLiquidado: 1000 }, SETTLED],
];

export interface Notification {
  readonly day: string;
  readonly body: object;
}

const firstOf = (day: string, monthsBack: number): string =>
  monthsBack === 0 ? `${day.slice(0, 7)}-01` : firstOf(monthBefore(day.slice(0, 7)), monthsBack - 1);

function madeUpContract(merchant: number, monthsBack: number, today: string) {
  const [id, signedOn] = [randomUUID(), dueDayOf(firstOf(today, monthsBack))];
  const urs = TERMS.map((term, step) => {
    const cents = (merchant + 1) * 150_000 + 41_317 * ((3 * monthsBack + 7 * step) % 10);
    return ur(randomUUID(), {
      credenciadora: ACQUIRERS[(merchant + step) % ACQUIRERS.length],
      arranjo: SCHEMES[(monthsBack + step) % SCHEMES.length],
      dataLiquidacao: dueDayOf(addDays(firstOf(today, monthsBack), term)),
      valorConstituido: (cents + 50_000) / 100,
      valorLivre: 500,
      valorGarantido: cents / 100,
    });
  });
  const mishaps = monthsBack === 1 ? (MISHAPS[merchant] ?? []) : [];
  const reconciled = urs.flatMap(({ guid, dataLiquidacao }, step) => {
    const said = step < mishaps.length ? mishaps[step] : SETTLED;
    return said ? { day: dataLiquidacao, body: ursReconciled(id, [{ guid, ...said }]) } : [];
  });
  const chargeback = {
    day: addDays(signedOn, 15),
    body: ursReconciled(id, [{ guid: urs.at(-1)?.guid, valorGarantido: 1000 }]),
  };
  const listed = { day: signedOn, body: contractUpdated(id, LIFE[2], urs, { cedente: MERCHANTS[merchant] }) };
  return { id, urs, notifications: [listed, chargeback, ...reconciled] };
}

/** Each merchant signs a contract in each of the last three whole months. */
export function madeUpFund(today: string) {
  const contracts = MERCHANTS.flatMap((_, merchant) =>
    Array.from({ length: MONTHS }, (_, index) => madeUpContract(merchant, MONTHS - index, today)),
  );
  const past: Notification[] = contracts
    .flatMap(({ notifications }) => notifications)
    .filter(({ day }) => day <= overdueThrough(today))
    .sort((a, b) => a.day.localeCompare(b.day));
  const [rejection] = contracts.map(({ id, urs }) =>
    ursReconciled(id, [{ guid: urs[0]?.guid, status: 'Não liquidada' }]),
  );
  return { contractIds: contracts.map(({ id }) => id), past, rejection, lastMonth: firstOf(today, 1).slice(0, 7) };
}
