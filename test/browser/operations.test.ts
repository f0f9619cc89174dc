import { randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, describe, expect, test } from 'vitest';
import { positionAt } from '../../client/reads.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import { serveVeflowApi } from '../../tools/demo/veflow-api.ts';
import { CLI, run, start } from '../support/processes.ts';
import { agendaListed } from '../support/samples.ts';
import { IDENTITIES, startSignedStage } from '../support/signed-stage.ts';
import { useConsole } from './visit.ts';

const veflow = await serveVeflowApi();
afterAll(veflow.stop);
const { local, visit, alter, importOn } = await useConsole({ veflowApi: veflow.setting });
const stage = await startSignedStage(local, { indexLagMs: 1500 });

async function serveAs(identity) {
  const server = start(process.execPath, [CLI, '--stage', 'prod', 'console'], { env: stage.envOf(identity) });
  const [link, origin] = await server.printed(/(http:\S+)\/#key=\w+/);
  return { link, origin, kill: server.kill };
}
const [onCall, finance] = await Promise.all([IDENTITIES.onCall, IDENTITIES.finance].map(serveAs));
afterAll(() => Promise.all([onCall.kill(), finance.kill()]).then(stage.stop));

test('an empty stage gives a command that works as pasted', async () => {
  const { page, shown } = await visit('', onCall);
  await shown('nav :is(small, a)').toMatch(
    /^FINANCE Book .* Journal FOLLOW-UP Contracts Discrepancies Activity INTEGRATION .* Failures$/,
  );
  const [npx, name, ...words] = (await page.locator('pre').innerText()).split(' ');
  expect([npx, name]).toEqual(['npx', 'veflow-webhooks']);
  const { stdout } = await run(process.execPath, [CLI, ...words], { env: stage.env });
  expect(stdout).toContain(local.tokens.get('veflow'));
});

test('VeFlow is asked from a discrepancy, a contract and the book, and what it changed can be undone', async () => {
  const owed = ur('lost', { dataLiquidacao: '2025-03-14', valorGarantido: 700 });
  const listed = contractUpdated('asked', LIFE[2], [owed]);
  await local.deliver(listed);
  await local.deliver(agendaListed(id(), []));
  const received = async () => (await local.api.get('/book', { contract: 'asked' })).totals.receivedCents;
  const { page, shown, open, button, confirm, dialog } = await visit('discrepancies?contract=asked');
  await shown('nav :is(small, a)').toMatch(/Failures Agendas$/);
  await button('Ask VeFlow').click();
  await confirm('overdue');
  await shown('dialog').toContain('The stack has no token for VeFlow’s API.');
  await new SecretsManagerClient(local.aws).send(
    new PutSecretValueCommand({
      SecretId: outputAt(local.outputs, OUTPUTS.tokenSecret('veflow_api')),
      SecretString: JSON.stringify({ current: veflow.token }),
    }),
  );
  await button('Ask VeFlow', dialog).click();
  await shown('[role=status] .bad').toContain('An answer did not come');
  await page.getByRole('link', { name: 'Open', exact: true }).click();
  await shown().toMatch(/Failed 0 of 1 done .* Contract asked VeFlow does not find this contract/);
  await page.locator('td summary').click();
  await shown('td details').toContain('VeFlow answered 404');
  const inPortuguese = await visit(new URL(page.url()).hash.slice(2), { locale: 'pt-BR' });
  await inPortuguese.shown('tbody').toContain('Contrato asked A VeFlow não encontra este contrato');

  veflow.contracts.set('asked', listed);
  await open('book');
  await shown('h1').toBe('Book');
  await button('Ask VeFlow').click();
  await confirm('');
  await shown('[role=status]').toBe('Nothing changed. VeFlow has nothing new. Open Close');

  veflow.contracts.set('asked', { ...listed, titulos: [{ ...owed, status: 'Liquidada' }] });
  await open('contracts/asked');
  await shown().toContain('Last checked with VeFlow');
  await button('Ask VeFlow').first().click();
  await confirm('paid, they say');
  await shown('[role=status] .good').toContain('VeFlow’s answer is recorded. Contract asked');
  expect(await received()).toBe(70_000);
  await button('Undo').click();
  await confirm('not in the bank');
  await shown('[role=status] .good').toContain('Undone.');
  expect([await received(), await button('Undo').count()]).toEqual([0, 0]);
  await open('activity?kind=FETCH');
  await shown('tbody').toMatch(/paid, they say .* Contract asked Undone .* Done .* overdue .* Failed/);
});

test('the opening lists past imports, and undoing a report names its URs', async () => {
  const urIds = ['a', 'b', 'c', 'd', 'e'];
  const rows = ['Contract;UR;Due date;Amount', ...urIds.map((urId) => `old;${urId};15/03/2025;10,00`)];
  const opened = await local.api.post('/imports/book', {
    on: '2025-01-31',
    reason: 'first book',
    body: new TextEncoder().encode(rows.join('\n')),
  });
  for (const webhookId of opened.webhookIds) await local.ended(webhookId);
  const { items } = await local.api.list('/contracts/{id}/urs', { id: 'old' });
  const reports = items.map(({ id: urId, revision }) => ({
    contractId: 'old',
    urId,
    revision,
    status: 'SETTLED',
    on: '2025-03-17',
  }));
  await local.api.post('/reports', { body: { reason: 'by phone', reports } });

  const { shown, open, button, confirm } = await visit('activity?kind=REPORT');
  await shown('tbody').toMatch(/^Report by phone .* UR a, UR b, UR c and 2 more Done Undo$/);
  await button('Undo').click();
  await shown('.preview').toContain('Received, in all -R$50.00');
  await confirm('another contract');
  await shown('[role=status] .good').toMatch(/^Undone. UR \w, UR \w, UR \w and 2 more/);
  await open('opening');
  await shown('tbody').toMatch(/^Import of a book first book .* Contract old Done Undo$/);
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

test('in Portuguese, no button or year is cut off on a desktop, and no CNPJ or minus is split on a phone', async () => {
  const [contract, key, cedente] = [id(), id(), { cnpj: '11222333000181', nome: 'Padaria São João Ltda.' }];
  const missed = ur(id(), { dataLiquidacao: '2025-03-14' });
  const paidInPart = { ...missed, guid: id(), status: 'Liquidada parcialmente', valorLiquidado: 7 };
  await importOn('2025-03-14', contractUpdated(contract, LIFE[2], [paidInPart, missed], { cedente }));
  const body = { status: 'SETTLED', on: '2025-03-17', reason: 'por engano' };
  const { webhookId } = await local.api.post('/contracts/{id}/urs/{urId}/report', {
    id: contract,
    urId: missed.guid,
    body,
  });
  await local.ended(webhookId);
  await local.api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason: 'outra UR' } });
  await local.deliver(contractUpdated(contract, 'Em disputa'), { key });
  const { page, shown, open, button, dialog } = await visit('failures', { locale: 'pt-BR' });
  const hiddenWidth = () =>
    page
      .locator('.scrolls')
      .first()
      .evaluate((box) => box.scrollWidth - box.clientWidth);
  await shown('tbody').toContain(key);
  expect.soft(await hiddenWidth(), 'failures').toBe(0);
  await open(`webhooks/${webhookId}`);
  await shown('tbody').toContain('outra UR');
  expect.soft(await hiddenWidth(), 'trail').toBe(0);
  await open('activity');
  await shown('tbody').toContain('Importação de notificação');
  expect.soft(await page.locator('th').nth(1).innerText()).toBe('Quem, quando e por quê');
  await open(`discrepancies?contract=${contract}`);
  await shown('tbody').toContain('Consultar a VeFlow');
  expect.soft(await hiddenWidth(), 'discrepancies').toBe(0);
  await open(`contracts/${contract}/urs/${paidInPart.guid}`);
  await shown('h1').toContain(paidInPart.guid);
  await button('Informar').click();
  await dialog.locator('li input:not([type])').fill('5');
  expect.soft((await dialog.locator('[type=date]').boundingBox()).width, 'date').toBeGreaterThan(125);
  await shown('.preview').toContain('Recebido: -R$ 2,00');

  await page.setViewportSize({ width: 360, height: 740 });
  /** Whether the text is on two lines at any width of its block. */
  const isEverSplit = (block, text) =>
    dialog
      .locator(block, { hasText: text })
      .last()
      .evaluate((element, text) => {
        getSelection().collapse(element);
        find(text);
        return [...Array(150).keys()].some((more) => {
          element.style.width = `${80 + 4 * text.length + more}px`;
          return getSelection().getRangeAt(0).getClientRects().length > 1;
        });
      }, text);
  expect.soft(await isEverSplit('dd', '11.222.333/0001-81'), 'CNPJ').toBe(false);
  expect.soft(await isEverSplit('dd', '-R$'), 'minus').toBe(false);
  await open(`discrepancies?contract=${contract}`);
  const widthOf = async (cell) => (await page.locator(cell).first().boundingBox()).width;
  expect.soft(await widthOf('[data-heading^="Cedente e"]'), 'parties').toBe(await widthOf('td.text'));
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
