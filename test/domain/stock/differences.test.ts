import { expect, test } from 'vitest';
import { stockComparison } from '../../../domain/stock/differences.ts';
import { readStockFile } from '../../../domain/stock/file.ts';
import { runs, seeded } from '../../support/random.ts';

const DAY = '2025-10-31';
/** Each due day, with the dates that fall due on it. */
const DATES = {
  '2025-10-15': ['2025-10-15'],
  '2025-11-17': ['2025-11-15', '2025-11-16', '2025-11-17'],
  '2025-11-21': ['2025-11-20', '2025-11-21'],
};

test.each(runs(40))('the differences are those planted, and lead from the book to the stock: seed %i', async (seed) => {
  const { below, pick, chance, shuffled } = seeded(seed);
  const [book, lines, planted] = [[], [], []];
  const cnpjOf = (company) => `${company}000${1 + below(3)}81`;
  let owed = 0;

  for (const merchant of ['11222333', '12ABC345', null])
    for (const acquirer of ['01027058', '16501555'])
      for (const [dueDay, dates] of Object.entries(DATES)) {
        let bookCents = 0;
        for (let left = below(4); left > 0; left--) {
          const [cents, receivedCents] = [1 + below(90_000), pick([0, 500])];
          const open = {
            day: '2025-10-01',
            status: 'OPEN',
            dueDate: pick(dates),
            amountCents: cents + receivedCents,
            receivedCents,
          };
          const then = (day, change) => [open, { ...open, day, ...change }];
          const [steps, isOwed] = pick([
            [[open], true],
            [then('2025-11-01', { status: 'SETTLED' }), true],
            [then('2025-11-01', { dueDate: '2025-12-01', amountCents: 7 }), true],
            [then(DAY, { status: 'SETTLED' }), false],
            [then(DAY, { released: true }), false],
            [[{ ...open, day: '2025-11-01' }], false],
          ]);
          book.push({ merchant: merchant && cnpjOf(merchant), acquirer: cnpjOf(acquirer), steps });
          if (isOwed) bookCents += cents;
        }
        const wrong = pick([0, bookCents + 1, below(90_000)]);
        const stockCents = merchant ? (chance(0.3) ? wrong : bookCents) : 0;
        const part = below(stockCents);
        for (const cents of merchant ? [part, stockCents - part] : [])
          lines.push([cnpjOf(merchant), cnpjOf(acquirer), pick(dates), (cents / 100).toFixed(2)].join(';'));
        if (stockCents !== bookCents) planted.push({ merchant, acquirer, dueDay, bookCents, stockCents });
        owed += bookCents;
      }

  const file = ['docCedente;docSacado;dataVencimento;valorNominal', ...shuffled(lines)].join('\n');
  const stock = await readStockFile(Buffer.from(file), DAY, '2025-11-03');
  const comparison = stockComparison(DAY, stock);
  for (const row of shuffled(book)) comparison.offer(row);
  const { bookCents, differences } = comparison.result();

  expect(bookCents).toBe(owed);
  expect(differences.reduce((sum, one) => sum + one.stockCents - one.bookCents, owed)).toBe(stock.totals.nominalCents);
  expect(differences).toHaveLength(planted.length);
  expect(differences).toEqual(expect.arrayContaining(planted.map((one) => expect.objectContaining(one))));
});
