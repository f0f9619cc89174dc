import { BookParties, bookUrOf } from '../../domain/bank/book-ur.ts';
import { daysOf, isBreak } from '../../domain/bank/days.ts';
import { bankLinesOf } from '../../domain/bank/lines.ts';
import { proposalsOf } from '../../domain/bank/proposals.ts';
import { stepsOf } from '../../domain/positions/rules/timeline.ts';
import { viewOfUr } from '../../domain/positions/view.ts';

const NAMES = { '01027058000191': 'CIELO', '01425787000104': 'REDE', '10440482000154': 'GETNET' };

/** What a bank shows of some true payments: a line for each day, acquirer and scheme, and for reversals one of their own. */
export function trueLines(payments) {
  const groups = Map.groupBy(payments, ({ day, acquirer, scheme, cents }) => [day, acquirer, scheme, cents > 0].join());
  return [...groups.values()].map((all) => ({
    day: all[0].day,
    cents: all.reduce((sum, { cents }) => sum + cents, 0),
    description: `${NAMES[all[0].acquirer]} ${all[0].cents > 0 ? 'VDA' : 'ESTORNO'} ${all[0].scheme}`,
  }));
}

/** The days and the breaks of some folded contracts, by id, with no storage. A statement is `{from, to, lines}`. */
export function plainBank(folded, statements, records) {
  const urs = Object.entries(folded).flatMap(([contractId, { urs }]) =>
    [...urs].map(([id, ur]) => bookUrOf(contractId, { id, ...viewOfUr(ur), steps: stepsOf(ur) })),
  );
  return bankOfUrs(urs, statements, records);
}

export function bankOfUrs(urs, statements, { assignments = [], explanations = [] } = {}) {
  const parties = new BookParties();
  for (const ur of urs) parties.add(ur, ur.lastDay);
  const given = statements.map((statement) => ({ account: 'main', ...statement }));
  const lines = bankLinesOf(given, assignments, parties);
  const days = daysOf(lines, urs, { statements: given, assignments, explanations });
  const proposals = proposalsOf(days, urs);
  const breaks = days
    .flatMap(({ rows }) => rows.filter(isBreak))
    .map((row) => ({ ...row, proposals: proposals.get(row) ?? [] }));
  return { urs, lines, days, breaks };
}
