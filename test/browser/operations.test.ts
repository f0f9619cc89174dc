import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { positionAt } from '../../client/reads.ts';
import { agendaListed, contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { CLI, run, start } from '../support/processes.ts';
import { IDENTITIES, startSignedStage } from '../support/signed-stage.ts';
import { useConsole } from './visit.ts';

const { local, visit, alter } = await useConsole();
const stage = await startSignedStage(local, { indexLagMs: 1500 });

async function serveAs(identity) {
  const server = start(process.execPath, [CLI, '--stage', 'prod', 'console'], { env: stage.envOf(identity) });
  const [link, origin] = await server.printed(/(http:\S+)\/#key=\w+/);
  return { link, origin, kill: server.kill };
}
const [onCall, finance] = await Promise.all([IDENTITIES.onCall, IDENTITIES.finance].map(serveAs));
afterAll(() => Promise.all([onCall.kill(), finance.kill()]).then(stage.stop));

test('an empty stage gives a command that works as pasted', async () => {
  const { page } = await visit('', onCall);
  const [npx, name, ...words] = (await page.locator('pre').innerText()).split(' ');
  expect([npx, name]).toEqual(['npx', 'veflow-webhooks']);
  const { stdout } = await run(process.execPath, [CLI, ...words], { env: stage.env });
  expect(stdout).toContain(local.tokens.get('veflow'));
});

describe.each([
  ['under npm start', { link: local.url }, 'user/local'],
  ['on a signed stage whose index lags', onCall, 'user/on-call'],
])('%s', (_, { link }, caller) => {
  test('a group that fails again says so, and is dismissed with its cause in view', async () => {
    const before = (await local.api.list('/webhooks', { dismissed: true })).items.length;
    const failed = [];
    for (const urs of [[{}], [ur('a'), {}]]) failed.push(await local.deliver(ursReconciled(id(), urs)));
    const { page, shown, button, dialog, confirm, field } = await visit('failures', { link });
    await button('Replay all 2').click();
    await confirm('');
    await shown('[role=status] .bad').toContain('2 failed again.');

    await alter(failed[0], 'failureKind', 'RETRIES_EXHAUSTED');
    await page.reload();
    await button('Dismiss all 2').press('Enter');
    await shown('dialog').toMatch(/Cause titulos\[…\].guid is missing.* 1 webhook ran out of retries/);
    await page.route(`**/${failed[1].webhookId}/dismiss`, (route) => route.abort(), { times: 3 });
    await page.keyboard.type('sent by mistake');
    await page.keyboard.press('Enter');
    await shown('dialog').toContain('1 of 2 could not be done.');
    expect(await dialog.getByRole('textbox').inputValue()).toBe('sent by mistake');
    await button('Dismiss', dialog).click();
    await shown('[role=status] .good').toContain('2 dismissed.');
    await shown().toContain(`None open, ${before + 2} dismissed`);
    for (const { webhookId } of failed) {
      const { trail } = await local.api.get('/webhooks/{webhookId}', { webhookId });
      expect(trail.map(({ action, reason }) => [action, reason])).toEqual([
        ['REPLAY', null],
        ['DISMISS', 'sent by mistake'],
      ]);
    }

    await page.getByRole('link', { name: 'See the dismissed ones' }).click();
    await field('Status').selectOption('Processed');
    await shown().toContain('Nothing matches these filters');
    expect(await field('Dismissed').inputValue()).toBe('true');
  });

  test('a differing repeat is shown and imported', async () => {
    const [key, contract] = [id(), id()];
    const whole = JSON.stringify(contractUpdated(contract, LIFE[1]));
    const { webhookId } = await local.deliver(whole.slice(0, 30), { key });
    await local.deliver(whole, { key });
    const { page, shown, button, confirm } = await visit(`webhooks/${webhookId}`, { link });
    await button(`Show (${Buffer.byteLength(whole)} bytes)`).click();
    await shown().toContain(`"identificador": "${contract}"`);
    await button('Import').click();
    await confirm('the first was cut short');
    await shown('[role=status]').toContain('Imported and processed.');
    await page.getByRole('link', { name: 'Open', exact: true }).click();
    await shown().toContain(`Imported ${caller} the first was cut short`);
    expect((await positionAt(local.api, { collection: 'contracts', id: contract })).status).toBe('AWAITING_SETTLEMENT');
    await local.api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'imported' } });
  });

  test('a body of 4.7 MB is downloaded', async () => {
    const body = JSON.stringify(agendaListed(id(), [])).padEnd(4_700_000);
    const { webhookId } = await local.deliver(body);
    const { download } = await visit(`webhooks/${webhookId}`, { link });
    expect(readFileSync(await download('Download'), 'utf8') === body).toBe(true);
  });
});

test('the trail keeps what each of two operators did, why, and the error before', async () => {
  const { webhookId, error } = await local.deliver(contractUpdated(id(), 'Em disputa'));
  const first = await visit(`webhooks/${webhookId}`, finance);
  await first.button('Dismiss').click();
  await first.confirm('not our contract');
  await first.shown('h1').toContain('Dismissed');

  const second = await visit(`webhooks/${webhookId}`, onCall);
  await second.button('Replay').click();
  await second.confirm('it is ours');
  await second.shown('[role=status]').toContain('1 failed again.');
  const before = 'Failed As the log has it';
  await first
    .shown('td:not(:first-child)')
    .toBe(
      `Dismissed assumed-role/Finance/treasury not our contract ${before} Replayed user/on-call it is ours ${before}`,
    );
  await first.page.locator('td summary').first().click();
  await first.shown('td details[open] p').toBe(error);
});

test('a stage works only through its link, and says when its server has gone', async () => {
  const { page, shown } = await visit('webhooks', { link: finance.origin });
  await shown('[role=alert]').toContain('Open the link that `veflow-webhooks console` printed.');
  await page.goto(finance.link);
  await shown('.totals').toContain('Received');
  expect(page.url()).toBe(`${finance.origin}/`);

  await finance.kill();
  await shown('[role=alert]').toContain('The server does not answer.');
});
