import { createReaders } from '../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ursReconciled } from '../../domain/senders/samples.ts';
import { dayAfter } from './dated-life.ts';
import { plainBank } from './plain-bank.ts';
import { foldReceived } from './plain-fold.ts';
import { seeded } from './random.ts';

// Made-up months in which amounts often coincide. The third quarter of 2025 has no banking holiday on a weekday.

const readers = createReaders();
const MONTH = { from: '2025-08-01', to: '2025-08-31' };
const WEEKDAYS = Array.from({ length: 60 }, (_, number) => dayAfter('2025-07-21', number)).filter(
  (day) => new Date(day).getUTCDay() % 6 !== 0,
);
const isInMonth = ({ day }) => MONTH.from <= day && day <= MONTH.to;

const UNNAMED = '11222333000181';
const WORDINGS = {
  '01027058000191': ['CIELO VDA CREDITO'],
  '01425787000104': ['RECEBIMENTO REDE'],
  '16501555000157': ['STONE PAGAMENTOS'],
  [UNNAMED]: ['VENDA CARTAO DE CREDITO', 'TED RECEBIDA LIQUIDANTE'],
};

/** What an operator says of the unknown credits. */
export const ASSIGNMENTS = [
  { contains: 'APORTE COTISTA', kind: 'ASIDE', acquirer: null, merchant: null },
  { contains: 'LIQUIDANTE', kind: 'CARD', acquirer: UNNAMED, merchant: null },
];

const roundCents = (random) => 50_000 * (1 + random.below(10));

/** Equal instalments, every one to five banking days. Each is paid on its day, a little later or never. */
function trueContract(random, contractId) {
  const cents = random.chance(0.5) ? roundCents(random) : 10_000 + random.below(500_000);
  const [acquirer, scheme] = [random.pick(Object.keys(WORDINGS)), random.pick(['VISA', 'MASTER', 'ELO'])];
  const step = random.pick([1, 2, 5, 5, 5]);
  const first = random.below(step);
  return WEEKDAYS.slice(0, -8).flatMap((dueDate, place) => {
    if (place % step !== first) return [];
    const day = random.chance(0.04) ? undefined : WEEKDAYS[place + (random.chance(0.05) ? 1 + random.below(3) : 0)];
    const fate = random.pick(['lost', 'late', ...Array(18).fill('prompt')]);
    const news = day
      ? { status: 'Liquidada', on: dayAfter(day, fate === 'late' ? 1 + random.below(3) : 0) }
      : { status: 'Não liquidada', on: dayAfter(dueDate, 1) };
    const isTold = day ? fate !== 'lost' : random.chance(0.5);
    return { contractId, guid: `${contractId}-${place}`, acquirer, scheme, dueDate, cents, day, news: isTold && news };
  });
}

function foldedOf(contractId, urs) {
  const titulos = urs.map(({ guid, acquirer, scheme, dueDate, cents }) => ({
    guid,
    credenciadora: { cnpj: acquirer },
    arranjo: { sigla: scheme },
    dataLiquidacao: dueDate,
    valorGarantido: cents / 100,
  }));
  const told = urs
    .filter(({ news }) => news)
    .map(({ guid, news }, place) => ({
      at: Date.parse(`${news.on}T15:00Z`) + place,
      body: ursReconciled(contractId, [{ guid, status: news.status }]),
    }));
  return foldReceived(readers, [
    { at: Date.parse('2025-07-01T15:00Z'), body: contractUpdated(contractId, LIFE[2], titulos) },
    ...told,
  ]);
}

/** The book of 30 contracts, the month's statement, and what was truly paid. */
export function trueMonth(seed) {
  const random = seeded(seed);
  const contracts = Array.from({ length: 30 }, (_, number) => trueContract(random, `c${number}`));
  const paid = contracts.flat().filter(isInMonth);
  const wordings = Object.fromEntries(Object.entries(WORDINGS).map(([cnpj, all]) => [cnpj, random.pick(all)]));
  const cards = [...Map.groupBy(paid, ({ day, acquirer, scheme }) => day + acquirer + scheme).values()].map((all) => ({
    day: all[0].day,
    cents: all.reduce((sum, { cents }) => sum + cents, 0),
    description: `${wordings[all[0].acquirer]} ${all[0].scheme}`,
  }));
  const own = WEEKDAYS.filter(() => random.chance(0.2)).map((day) => ({
    day,
    cents: roundCents(random),
    description: 'PIX RECEBIDO APORTE COTISTA',
  }));
  const folded = Object.fromEntries(contracts.map((urs, number) => [`c${number}`, foldedOf(`c${number}`, urs)]));
  return {
    urs: plainBank(folded, []).urs,
    statements: [{ ...MONTH, lines: [...cards, ...own].filter(isInMonth) }],
    paid,
  };
}

/** How some rules do on some months. A proposal is right if each of its URs was truly paid on its day. */
export function scoreOf(months, bankOfUrs, assignments = []) {
  const score = { right: 0, wrong: 0, tied: 0, hiding: 0 };
  for (const { urs, statements, paid } of months) {
    const { days, breaks } = bankOfUrs(urs, statements, { assignments });
    const paidOn = new Map(paid.map(({ guid, day }) => [guid, day]));
    const areTrue = (all, day) => all.every(({ ur }) => paidOn.get(ur.urId) === day);
    for (const { day, proposals } of breaks)
      for (const { members } of proposals.filter(({ isClear }) => isClear))
        score[areTrue(members, day) ? 'right' : 'wrong']++;
    for (const { day, payments } of days.filter(({ state }) => state === 'TIED')) {
      score.tied++;
      if (!areTrue(payments, day) || payments.length !== paid.filter((ur) => ur.day === day).length) score.hiding++;
    }
  }
  return score;
}
