// How long the console's pages take on a book of 100,000 URs, on the local runtime.

import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { en } from '../../domain/words/formats.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { launchChromium } from '../browser/chromium.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { median, report } from './figures.ts';

const RUNS = 5;
const AIM_SECONDS = 3;

const today = dayInSaoPaulo(Date.now());
const [local, browser] = await Promise.all([startLocal(), launchChromium()]);
const truth = await fillBook(localClientConfig(local.awsEndpoint), local.outputs.WebhooksTableName, {
  contracts: 1000,
  today,
});
const lastMonthsEnd = addDays(`${today.slice(0, 7)}-01`, -1);
const { totals: atItsEnd } = await local.api.get('/book', { today: lastMonthsEnd });

const secondsSince = (start) => (performance.now() - start) / 1000;

/** A first visit, with nothing in the browser's cache. It counts only once these cents and the chart are in view. */
async function open(place, selector, cents) {
  const page = await browser.newPage({ locale: 'en' });
  const started = performance.now();
  await page.goto(`${local.url}/#/${place}`);
  await page.locator(selector).getByText(en.money(cents)).waitFor();
  await page.locator('.chart').waitFor();
  return { page, started, seconds: secondsSince(started) };
}

async function visitBook() {
  const { page, started, seconds: book } = await open('book', '.totals', truth.receivedCents);
  await page.locator('.breakdown').nth(4).waitFor();
  const whole = secondsSince(started);
  const bytes = await page.evaluate(() =>
    performance.getEntriesByType('resource').reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );

  const clicked = performance.now();
  await page.locator('.totals .overdueCents').click();
  await page.locator('td.id').first().waitFor();
  const urs = secondsSince(clicked);
  await page.close();
  return { book, whole, bytes, urs };
}

async function visitMonth() {
  const { page, seconds } = await open('months', '.closingCents', atItsEnd.upcomingCents + atItsEnd.overdueCents);
  await page.close();
  return { month: seconds };
}

const visits = [];
for (let run = 0; run < RUNS; run++) visits.push({ ...(await visitBook()), ...(await visitMonth()) });
const all = (name) => visits.map((figures) => figures[name]);
const spread = (name) => `${median(all(name)).toFixed(1)} s, slowest of ${RUNS} ${Math.max(...all(name)).toFixed(1)} s`;
const againstAim = (name) => [spread(name), `under ${AIM_SECONDS} s`, Math.max(...all(name)) < AIM_SECONDS];

report('Book of 100,000 URs, totals and chart in', ...againstAim('book'));
report('With its five breakdowns', spread('whole'));
report('Sent to the browser, scripts included', `${(median(all('bytes')) / 1000).toFixed(0)} kB`);
report('From the overdue total to its URs', spread('urs'));
report('Last month, roll-forward and cash in', ...againstAim('month'));
await Promise.all([browser.close(), local.stop()]);
