import { expect, test } from 'vitest';
import { reportsFor } from '../../../domain/bank/proposed-reports.ts';
import { fold } from '../../../domain/positions/rules/fold.ts';
import { faultOfReport } from '../../../domain/positions/rules/report-check.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';
import { lastIdAt } from '../../../domain/values/ids.ts';
import { ACQUIRERS, dayAfter, SCHEMES } from '../../support/dated-life.ts';
import { plainBank, trueLines } from '../../support/plain-bank.ts';
import { statementFor } from '../../support/plain-fold.ts';
import { runs, seeded } from '../../support/random.ts';

// The third quarter of 2025, which has no banking holiday on a weekday.

const readers = createReaders();
const QUARTER = Array.from({ length: 92 }, (_, number) => dayAfter('2025-07-01', number));
const WEEKDAYS = QUARTER.filter((day) => new Date(day).getUTCDay() % 6 !== 0);

/** Each UR is truly paid on its day, a little later or never. The news of that is prompt, late, lost or false. */
function trueQuarter(random) {
  const isAlwaysLate = random.chance(0.25);
  return Array.from({ length: 240 }, (_, number) => {
    const place = random.below(WEEKDAYS.length - 8);
    const paidOn = random.chance(0.05) ? undefined : WEEKDAYS[place + (random.chance(0.05) ? 1 + random.below(3) : 0)];
    const fate = random.pick(['lost', 'late', ...Array(12).fill(isAlwaysLate ? 'late' : 'prompt')]);
    const delay = fate === 'prompt' ? 0 : isAlwaysLate ? 1 : 1 + random.below(3);
    const falselyOn = random.chance(0.3) ? WEEKDAYS[place] : undefined;
    return {
      contractId: `c${number % 3}`,
      guid: `u${number}`,
      acquirer: random.pick(ACQUIRERS),
      scheme: random.pick(SCHEMES),
      dueDate: WEEKDAYS[place],
      cents: 1000 + random.below(5_000_000),
      paidOn,
      toldOn: paidOn ? fate !== 'lost' && dayAfter(paidOn, delay) : falselyOn,
    };
  });
}

/** They overlap, come in any order, and together cover the quarter. */
function statementsOf(lines, random) {
  const statements = [];
  for (let start = 0; start < QUARTER.length; start += 1 + random.below(20)) {
    const [from, to] = [QUARTER[Math.max(0, start - random.below(10))], QUARTER[Math.min(91, start + 20)]];
    statements.push({ from, to, lines: random.shuffled(lines.filter(({ day }) => from <= day && day <= to)) });
  }
  return random.shuffled(statements);
}

function sumsOf(payments) {
  const sums = {};
  for (const { day, acquirer, cents } of payments)
    sums[`${day} ${acquirer}`] = (sums[`${day} ${acquirer}`] ?? 0) + cents;
  return sums;
}

test('the breaks are exactly the rows that are wrong, and confirming the clear proposals books no wrong UR', () => {
  const confirmed = { PAID: 0, MOVED: 0 };
  for (const seed of runs(25)) {
    const random = seeded(seed);
    const urs = trueQuarter(random);
    const news = { c0: [], c1: [], c2: [] };
    let count = 0;
    const statementOn = (day, body, isReport) =>
      statementFor(
        readers,
        { webhookId: lastIdAt(Date.parse(`${day}T15:00Z`) + count++), externalProvider: 'veflow', isReport },
        body,
      );
    for (const [contractId, own] of Map.groupBy(urs, ({ contractId }) => contractId)) {
      const titulos = own.map(({ guid, acquirer, scheme, dueDate, cents }) => {
        return {
          guid,
          credenciadora: { cnpj: acquirer },
          arranjo: { sigla: scheme },
          dataLiquidacao: dueDate,
          valorGarantido: cents / 100,
        };
      });
      news[contractId].push(statementOn('2025-06-02', contractUpdated(contractId, LIFE[2], titulos)));
      for (const { guid, toldOn } of own.filter(({ toldOn }) => toldOn)) {
        news[contractId].push(statementOn(toldOn, ursReconciled(contractId, [{ guid, status: 'Liquidada' }])));
      }
    }
    const paid = urs.flatMap((ur) => (ur.paidOn ? { ...ur, day: ur.paidOn } : []));
    const fees = QUARTER.filter(() => random.chance(0.2)).map((day) => ({ day, cents: -990, description: 'TARIFA' }));
    const statements = statementsOf([...trueLines(paid), ...fees], random);
    const bookedOn = new Map(urs.map(({ guid, toldOn }) => [guid, toldOn]));

    for (let round = 0, isBusy = true; isBusy; round++) {
      const folded = Object.fromEntries(Object.entries(news).map(([id, all]) => [id, fold(all)]));
      const { breaks } = plainBank(folded, statements);

      const [bank, book] = [
        sumsOf(paid),
        sumsOf(urs.flatMap((ur) => (bookedOn.get(ur.guid) ? { ...ur, day: bookedOn.get(ur.guid) } : []))),
      ];
      const wrong = Object.keys({ ...bank, ...book }).filter((row) => bank[row] !== book[row]);
      expect(
        breaks.map((one) => [`${one.day} ${one.acquirer}`, one.bankCents, one.bookCents]),
        `seed ${seed}, round ${round}`,
      ).toEqual(wrong.sort().map((row) => [row, bank[row] ?? 0, book[row] ?? 0]));

      const clear = breaks.flatMap(({ day, proposals }) =>
        proposals.filter(({ isClear }) => isClear).map((proposal) => [proposal, day]),
      );
      for (const [proposal, day] of clear) {
        for (const report of reportsFor(proposal, day)) {
          expect(day, `seed ${seed}: ${proposal.kind} ${report.urId}`).toBe(
            urs.find(({ guid }) => guid === report.urId).paidOn,
          );
          const statement = statementOn('2025-10-06', report, true);
          expect(faultOfReport(folded[report.contractId].urs.get(report.urId), statement)).toBeUndefined();
          news[report.contractId].push(statement);
          bookedOn.set(report.urId, day);
          confirmed[proposal.kind]++;
        }
      }
      isBusy = clear.length > 0;
    }
  }
  expect(Math.min(confirmed.PAID, confirmed.MOVED)).toBeGreaterThan(100);
});
