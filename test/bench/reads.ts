// What the book's routes and the sweeper read, as the book and its discrepancies grow.
import assert from 'node:assert/strict';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { fillBook } from '../support/large-book.ts';
import { createWorld } from '../support/world.ts';
import { heading, report, sum } from './figures.ts';

const today = dayInSaoPaulo(Date.now());

async function measure(contracts, missed) {
  const world = await createWorld();
  const { api, boundary } = world;
  await fillBook(world.aws, world.settings.TABLE_NAME, { contracts, today, missed });
  async function costOf(work) {
    boundary.calls = [];
    await work();
    return { calls: boundary.calls.length, items: sum(boundary.calls.map(({ itemsRead = 0 }) => itemsRead)) };
  }
  const everyPage = async () => assert.equal((await world.everyPage('/discrepancies', { limit: 50 })).length, missed);
  const costs = {
    contracts: await costOf(() => api.list('/contracts', {}, 50)),
    urs: await costOf(() => api.list('/urs', {}, 100)),
    discrepancies: await costOf(() => api.list('/discrepancies', {}, 50)),
    week: await costOf(() => api.get('/book', { from: today, to: addDays(today, 6) })),
    whole: await costOf(() => api.get('/book')),
    paging: await costOf(everyPage),
    sweep: await costOf(() => world.run('sweeper', {})),
  };
  await world.stop();
  return costs;
}

const [small, large] = [await measure(100, 600), await measure(400, 2400)];
function compare(measure, name, unit, mustNotGrow) {
  const [few, many] = [small[name][unit], large[name][unit]];
  report(measure, `${few} and ${many}`, mustNotGrow && 'no more', many <= few);
}
heading('The book: 10,000 URs with 600 discrepancies, and 40,000 with 2,400');
for (const name of ['contracts', 'urs', 'discrepancies']) compare(`Calls for a page of /${name}`, name, 'calls', true);
compare('Items read for the whole book', 'whole', 'items');
compare("Items read for one week's totals", 'week', 'items');
compare('Items read for a page of 50 discrepancies', 'discrepancies', 'items', true);
compare('Items read for all their pages', 'paging', 'items');
compare('Items read by the sweeper', 'sweep', 'items');
