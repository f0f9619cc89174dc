// npm run screenshots -- FOLDER: fills a runtime with made-up data, and takes a picture of each page, in each
// language and at a phone's width. The docs show the ones named console.png and bank.png.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { startIssuer } from '../support/issuer.ts';
import { startLocal } from '../support/local-runtime.ts';
import { launchChromium } from './chromium.ts';
import { fillBank, fillShowcase, fillTrouble, PROPS } from './showcase.ts';

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
const issuer = await startIssuer();
issuer.signInAs({ email: 'finance@example.com', groups: ['operator'] });
const local = await startLocal({ ...PROPS, console: issuer.console });
const browser = await launchChromium();

const [DESK, PHONE] = [
  { width: 1280, height: 900 },
  { width: 390, height: 844 },
];
const views = {
  en: await browser.newPage({ locale: 'en-US', viewport: DESK }),
  pt: await browser.newPage({ locale: 'pt-BR', viewport: DESK }),
  'en-phone': await browser.newPage({ locale: 'en-US', viewport: PHONE, colorScheme: 'dark' }),
  'pt-phone': await browser.newPage({ locale: 'pt-BR', viewport: PHONE }),
};

async function open(page, place) {
  await page.goto('about:blank');
  await page.goto(`${local.consoleUrl}#/${place}`, { waitUntil: 'commit' });
  await page.locator('h1').waitFor();
  await page.waitForLoadState('networkidle');
  await page.waitForFunction(() => !document.querySelector('[aria-busy]'));
}

const inEachView = (name, show, fullPage = true) =>
  Promise.all(
    Object.entries(views).map(async ([view, page]) => {
      await show(page);
      await page.screenshot({ path: join(folder, `${name}-${view}.png`), fullPage });
    }),
  );

await inEachView('welcome', (page) => open(page, 'book'));
const places = await fillShowcase(local);
await open(views.en, 'book');
await views.en.screenshot({ path: join(folder, 'console.png') });
const bank = await fillBank(local);
await open(views.en, 'bank');
await views.en.screenshot({ path: join(folder, 'bank.png') });
for (const [name, place] of Object.entries({ ...places, ...bank.places, ...(await fillTrouble(local)) }))
  await inEachView(name, (page) => open(page, place));

async function report(page) {
  await open(page, 'discrepancies?kind=MISSED');
  await page.locator('td button').first().click();
  await page.locator('dialog select').selectOption('SETTLED');
  await page.locator('.payments .apart button').first().click();
  await page.locator('.payments [type=date]').last().fill(dayInSaoPaulo(Date.now()));
  await page.locator('.preview').waitFor();
}
await inEachView('dialog', report, false);

async function upload(page) {
  await open(page, 'bank');
  const file = (name, buffer) => ({ name, mimeType: 'text/csv', buffer });
  const cut = bank.statement.subarray(0, -12);
  await page.locator('[type=file]').setInputFiles([file('extrato.csv', bank.statement), file('cortado.csv', cut)]);
  await page.locator('.faults').waitFor();
}
await inEachView('upload', upload);

async function opening(page) {
  await open(page, 'opening');
  await page.locator('[type=date]').fill('2025-10-31');
  await page.locator('[type=file]').setInputFiles('examples/opening-book.csv');
  await page.locator('table').waitFor();
}
await inEachView('opening', opening);
await Promise.all([browser.close(), local.stop(), issuer.stop()]);
