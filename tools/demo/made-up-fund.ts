import { stringify } from 'csv-stringify/sync';
import { v5 } from 'uuid';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addBankingDays, addDays, dueDayOf, monthBefore, overdueThrough } from '../../domain/values/calendar.ts';
import { reais } from '../../domain/values/shown.ts';
import { pt, punctuatedCnpj } from '../../domain/words/formats.ts';
import { statementOf } from './statement.ts';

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

/** The same parts give the same id, so a second run in a month adds no second fund that the statement would lack. */
export const idFor = (...parts: unknown[]): string => v5(JSON.stringify(parts), '0b9f6c52-3d0e-4a57-8c1d-5e7a24f9b6d3');

/** What becomes of a UR on its due day. */
interface Fate {
  /** With null, VeFlow says nothing. */
  readonly said: object | null;
  /** By default the bank gets all of it. */
  readonly paidCents?: number;
  readonly daysLate?: number;
}

/** Of each merchant's first two URs of the last month. Every other UR is settled in full, on its day. */
const MISHAPS: readonly (readonly Fate[])[] = [
  [{ said: SETTLED, daysLate: 1 }, { said: null }],
  [
    { said: { ...SETTLED, valorLiquidado: 900 }, paidCents: 90_000 },
    { said: { status: 'Não liquidada' }, paidCents: 0 },
  ],
  [{ said: { status: 'Liquidada parcialmente', valorLiquidado: 1000 }, paidCents: 100_000 }],
];

const firstOf = (day: string, monthsBack: number): string =>
  monthsBack === 0 ? `${day.slice(0, 7)}-01` : firstOf(monthBefore(day.slice(0, 7)), monthsBack - 1);

function madeUpContract(merchant: number, monthsBack: number, today: string) {
  const id = idFor(today.slice(0, 7), merchant, monthsBack);
  const signedOn = dueDayOf(firstOf(today, monthsBack));
  const lives = TERMS.map((term, step) => {
    const cents = (merchant + 1) * 150_000 + 41_317 * ((3 * monthsBack + 7 * step) % 10);
    const [guid, day] = [idFor(id, step), dueDayOf(addDays(firstOf(today, monthsBack), term))];
    const acquirer = ACQUIRERS[(merchant + step) % ACQUIRERS.length];
    const mishap = monthsBack === 1 ? MISHAPS[merchant]?.[step] : undefined;
    const { said, paidCents = cents, daysLate = 0 }: Fate = mishap ?? { said: SETTLED };
    const description = `TED ${punctuatedCnpj(acquirer?.cnpj ?? '')} ${acquirer?.nome.toUpperCase()}`;
    return {
      block: ur(guid, {
        credenciadora: acquirer,
        arranjo: SCHEMES[(monthsBack + step) % SCHEMES.length],
        dataLiquidacao: day,
        valorConstituido: (cents + 50_000) / 100,
        valorLivre: 500,
        valorGarantido: cents / 100,
      }),
      reconciled: said
        ? [{ day, body: ursReconciled(id, [{ guid, ...said, ...(daysLate > 0 && { dataPagamento: day }) }]) }]
        : [],
      owed: {
        merchant: MERCHANTS[merchant],
        acquirer,
        day,
        cents: monthsBack > 1 && step === TERMS.length - 1 ? 100_000 : cents,
      },
      credits: paidCents > 0 ? [{ day: addBankingDays(day, daysLate), cents: paidCents, description }] : [],
    };
  });
  const urs = lives.map(({ block }) => block);
  const chargeback = {
    day: addDays(signedOn, 15),
    body: ursReconciled(id, [{ guid: urs.at(-1)?.guid, valorGarantido: 1000 }]),
  };
  const listed = { day: signedOn, body: contractUpdated(id, LIFE[2], urs, { cedente: MERCHANTS[merchant] }) };
  const notifications = [listed, chargeback, ...lives.flatMap(({ reconciled }) => reconciled)];
  return {
    id,
    urs,
    notifications,
    credits: lives.flatMap(({ credits }) => credits),
    owed: lives.map(({ owed }) => owed),
  };
}

/** The custodian's CSV of last month's 10th: after that month's contracts were signed, and before their chargebacks and mishaps. */
function stockOf(lastMonth: string, contracts: readonly ReturnType<typeof madeUpContract>[]): string {
  const on = `${lastMonth}-10`;
  const unheardOf = {
    merchant: { cnpj: '55666777000181', nome: 'Livraria Inventada Ltda.' },
    acquirer: ACQUIRERS[0],
    day: dueDayOf(addDays(on, 30)),
    cents: 480_000,
  };
  const rows = [...contracts.flatMap(({ owed }) => owed), unheardOf]
    .filter(({ day }) => day > on)
    .map(({ merchant, acquirer, day, cents }) => ({
      DATA_REFERENCIA: pt.day(on),
      NOME_CEDENTE: merchant?.nome,
      DOC_CEDENTE: merchant?.cnpj,
      NOME_SACADO: acquirer?.nome,
      DOC_SACADO: acquirer?.cnpj,
      DATA_VENCIMENTO_AJUSTADA: pt.day(day),
      VALOR_NOMINAL: reais(cents),
    }));
  return stringify(rows, { delimiter: ';', bom: true, header: true });
}

/** Each merchant signs a contract in each of the last three whole months. */
export function madeUpFund(today: string) {
  const contracts = MERCHANTS.flatMap((_, merchant) =>
    Array.from({ length: MONTHS }, (_, index) => madeUpContract(merchant, MONTHS - index, today)),
  );
  const past = contracts
    .flatMap(({ notifications }) => notifications)
    .filter(({ day }) => day <= overdueThrough(today))
    .sort((a, b) => a.day.localeCompare(b.day));
  const [rejection] = contracts.map(({ id, urs }) =>
    ursReconciled(id, [{ guid: urs[0]?.guid, status: 'Não liquidada' }]),
  );
  const lastMonth = firstOf(today, 1).slice(0, 7);
  const credits = contracts.flatMap(({ credits }) => credits);
  const [statement, stock] = [statementOf(lastMonth, credits), stockOf(lastMonth, contracts)];
  return { contractIds: contracts.map(({ id }) => id), past, rejection, lastMonth, statement, stock };
}
