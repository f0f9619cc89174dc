import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, UpdateCommand } from '@aws-sdk/lib-dynamodb';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, expect, onTestFinished } from 'vitest';
import { recordKey } from '../../lambdas/webhooks/webhook-index.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { bytesOf } from '../support/bytes.ts';
import { startLocal } from '../support/local-runtime.ts';
import { launchChromium } from './chromium.ts';

const plain = (text) => text.replace(/\s+/g, ' ').trim();

/** The rows of each sheet of a workbook. */
export const sheetsIn = async (path) => (await readXlsx(readFileSync(path))).sheets.map(({ rows }) => rows);

/** A local runtime and a browser, for one file of tests. */
export async function useConsole(props) {
  const [local, browser] = await Promise.all([startLocal(props), launchChromium()]);
  afterAll(() => Promise.all([browser.close(), local.stop()]));

  /** Opens a place in a new browser profile. An error in the page, or a breach of its policy, fails the test. */
  async function visit(place, { link = local.consoleUrl, prepare, ...options } = {}) {
    // A time zone far from São Paulo, so that a time in the browser's own would show.
    const page = await browser.newPage({ locale: 'en-US', timezoneId: 'Asia/Tokyo', ...options });
    page.setDefaultTimeout(60_000);
    const surprises = [];
    page.on('pageerror', (error) => surprises.push(error.message));
    page.on('dialog', (dialog) => surprises.push(dialog.message()));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && surprises.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });

    const { origin, pathname, hash } = new URL(link);
    // A page that signs in leaves for the provider before it has loaded.
    const open = (to) => page.goto(`${origin}${pathname}#/${to}`, { waitUntil: 'commit' });
    await prepare?.(page);
    if (hash) await page.goto(link);
    await open(place);

    const button = (name, within = page) => within.getByRole('button', { name, exact: true });
    const dialog = page.getByRole('dialog');
    return {
      page,
      open,
      button,
      dialog,
      shown: (selector = 'main') =>
        expect.poll(async () => plain((await page.locator(selector).allInnerTexts()).join(' '))),
      section: (name) => page.locator('section').filter({ has: page.getByRole('heading', { name }) }),
      field: (label) => page.getByLabel(label, { exact: true }),
      /** The ids in the table of URs, from the top. */
      urIds: () => expect.poll(() => page.locator('td[data-heading=UR]').allInnerTexts()),
      async confirm(reason) {
        await dialog.locator('[name=reason]').fill(reason);
        await dialog.locator('[type=submit]').click();
      },
      async download(name, within) {
        const [file] = await Promise.all([page.waitForEvent('download'), button(name, within).click()]);
        return file.path();
      },
    };
  }

  /** Puts a record in a state that would take an outage, or an hour of retries, to reach. */
  async function alter(webhook, name, value) {
    const client = DynamoDBDocumentClient.from(new DynamoDBClient(localClientConfig(local.awsEndpoint)));
    await client.send(
      new UpdateCommand({
        TableName: local.outputs.WebhooksTableName,
        Key: recordKey(webhook),
        UpdateExpression: 'SET #name = :value',
        ExpressionAttributeNames: { '#name': name },
        ExpressionAttributeValues: { ':value': value },
      }),
    );
  }

  const importOn = async (on, body) =>
    local.ended(
      (await local.api.post('/imports/{provider}', { provider: 'veflow', on, body: bytesOf(body), key: randomUUID() }))
        .webhookId,
    );

  return { local, visit, alter, importOn };
}
