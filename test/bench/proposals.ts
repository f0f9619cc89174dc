// How often a clear proposal is wrong in 300 made-up months, by today's rules and by 0.4.0's.
import { join } from 'node:path';
import { bankOfUrs } from '../support/plain-bank.ts';
import { ASSIGNMENTS, scoreOf, trueMonth } from '../support/true-months.ts';
import { heading, report } from './figures.ts';
import { releasedFolder } from './released.ts';

const released = await import(join(releasedFolder(), 'test/support/plain-bank.ts'));
const months = Array.from({ length: 300 }, (_, seed) => trueMonth(seed));
const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
const inWords = ({ right, wrong, tied, hiding }) =>
  `${right} right, ${share(wrong, right + wrong)} wrong. Tied days that hide a wrong UR: ${share(hiding, tied)}`;

heading('Clear proposals');
for (const [when, assignments] of Object.entries({ 'as uploaded': [], assigned: ASSIGNMENTS })) {
  const [old, now] = [released.bankOfUrs, bankOfUrs].map((rules) => scoreOf(months, rules, assignments));
  report(`0.4.0, ${when}`, inWords(old));
  report(`Today, ${when}`, inWords(now), '0.1% wrong', now.wrong <= (now.right + now.wrong) / 1000);
  if (assignments.length > 0)
    report("Right ones, beside 0.4.0's", share(now.right, old.right), '80%', now.right >= 0.8 * old.right);
}
