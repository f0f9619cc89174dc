import { hash, randomUUID as id } from 'node:crypto';
import { globSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { newToken } from '../../cli/stack/sender.ts';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { NEW_TOKEN_DELAY_MS } from '../../domain/senders/tokens.ts';
import { narrate } from '../../local/narrate.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, scratchFolder, start } from '../support/processes.ts';
import { agendaListed } from '../support/samples.ts';

const local = await startLocal();
const scratch = scratchFolder();
afterAll(() => local.stop().then(scratch.remove));

const cli = cliAt(local.url);
const json = async (...words) => JSON.parse((await cli(...words, '--json')).stdout);

test('no control character of a sender reaches the terminal, and JSON still holds them', async () => {
  const hostile = '\u001b]0;x\u0007\u009b2J\u202e\r';
  const body = contractUpdated(hostile, LIFE[1], [ur(hostile, { [`valor${hostile}`]: hostile })], {
    [hostile]: hostile,
  });
  const { webhookId } = await local.deliver(body);
  const failed = scratch.file('failed.json', contractUpdated(hostile, hostile));
  for (const words of [
    ['send', failed],
    ['check', failed],
    ['list'],
    ['list', '--csv'],
    ['list', '--json'],
    ['show', webhookId],
    ['show', hostile],
    ['contract', hostile],
    ['contract', hostile, '--csv'],
    ['contracts'],
    ['urs', '--csv'],
    ['urs', '--json'],
    ['book', '--by', 'contract'],
    ['history', 'contract', hostile],
    ['journal'],
    ['digest'],
    ['import', failed, '--dry-run'],
    ['void', webhookId, '--reason', 'x', '--dry-run'],
  ]) {
    const { stdout, stderr } = await cli(...words);
    expect(stdout + stderr, words[0]).toMatch(/^(?:\n|[^\p{C}])+$/u);
  }
  expect(local.logs.map((line) => narrate('consumer', line) ?? '').join('')).not.toMatch(/\p{C}/u);
  expect((await json('show', webhookId)).payload).toEqual(body);
  expect((await cli('show', webhookId, '--raw')).stdout).toBe(JSON.stringify(body));
});

test('no formula reaches a CSV, and what was sent keeps its digits', async () => {
  const agenda = id();
  const body = JSON.stringify(
    agendaListed(agenda, [{ guid: '=1+1', arranjo: { sigla: 'x;=2' }, valorGarantido: 0 }]),
  ).replace(':0}', ':-10.50}');
  await local.deliver(body);
  const [header, row] = (await cli('agenda', agenda, '--csv')).stdout.split('\n');
  expect(header).toContain(
    'id,status,revision,webhookId,updatedAt,removed,ownerId,dueDate,amountCents,receivedCents,acquirer,scheme,constitutedCents,freeCents,data',
  );
  expect(row).toMatch(/^'=1\+1,,1,.*,,,0,,X;'=2,,,"\{.*:-10\.50\}",/);
});

test('send, dismiss and replay by id', async () => {
  const [sent] = await json('send', scratch.file('broken.json', '{'));
  expect(sent).toMatchObject({ state: 'FAILED', error: expect.stringContaining('not valid JSON') });
  expect((await cli('dismiss', sent.webhookId, '--reason', 'my typo')).code).toBe(0);
  expect(await json('list', '--dismissed', 'true')).toMatchObject([{ dismissal: { reason: 'my typo' } }]);
  expect((await json('replay', '--status', 'FAILED', '--dry-run')).map(({ webhookId }) => webhookId)).not.toContain(
    sent.webhookId,
  );
  expect(await cli('replay', sent.webhookId, '--reason', 'one more try')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\n1 FAILED\n$/),
  });
  const [{ operationId }] = await json('operations', '--kind', 'replay');
  expect((await cli('operations', operationId)).stdout).toMatch(/ failed: .*not valid JSON.*\n0 of 1 done\.\n$/);
  expect((await cli('show', sent.webhookId)).stdout).toMatch(
    /DISMISS by arn:.*why: +my typo.*REPLAY by arn:.*why: +one more try\n +before: FAILED, the body is not valid JSON/s,
  );
});

test('a whole body that followed a truncated one is shown, printed and imported', async () => {
  const [key, whole] = [id(), JSON.stringify(contractUpdated('whole', LIFE[3]))];
  const { webhookId } = await local.deliver(whole.slice(0, 20), { key });
  await local.post(whole, { key });
  const digest = hash('sha256', whole).slice(0, 12);
  expect((await cli('show', webhookId)).stdout).toContain(`${digest}  ${whole.length}`);
  expect((await cli('show', webhookId, '--repeat', digest)).stdout).toBe(whole);
  expect((await cli('import-repeat', webhookId, 'zz')).stderr).toContain(`differing repeats: ${digest}`);
  expect(await json('list', '--unreviewed-repeat')).toMatchObject([{ webhookId }]);
  expect((await cli('dismiss-repeat', webhookId, '--reason', 'not sure')).stdout).toBe(`Dismissed ${digest}.\n`);
  expect(await json('list', '--unreviewed-repeat')).toEqual([]);
  expect(await json('import-repeat', webhookId, '--yes')).toMatchObject({
    state: 'APPLIED',
    resource: 'contracts/whole',
  });
});

test('an import under a used key is the same operation if it is the same, and an error if it is not', async () => {
  const key = id();
  const [first, other] = [0, 1].map((step) => scratch.file(`${step}.json`, contractUpdated(key, LIFE[step])));
  const [{ operationId, webhookId }] = await json('import', first, '--key', key, '--yes');
  expect(await cli('import', first, '--key', key, '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(`^This changes no status.*\nOperation ${operationId}\n.* ${webhookId} `),
  });
  expect(await cli('import', other, '--key', key, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was not applied'),
  });
});

test('a preview with too many changes to list shows their count and effect, and the command goes on', async () => {
  // It takes some ten thousand URs to outgrow an answer, so a short preview is turned into that refusal on its way.
  const real = fetch;
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (...given) => {
    const response = await real(...given);
    if (!response.url.includes('dryRun=true')) return response;
    const { changes: _, ...effect } = await response.json();
    return Response.json({ refusal: { code: 'TOO_MANY_CHANGES', count: 12_000, effect } }, { status: 422 });
  });
  onTestFinished(() => spy.mockRestore());
  const file = scratch.file('many.json', contractUpdated(id(), LIFE[2], [ur('u', { valorGarantido: 70 })]));

  expect(await cli('import', file, '--on', '03/02/2025')).toEqual({
    code: 1,
    stdout: 'This changes 12000 positions, which are too many to list.\nFebruary 2025: added +70,00\n',
    stderr: expect.stringContaining('no terminal to ask on'),
  });
  const [{ state, operationId }] = await json('import', file, '--yes');
  expect(state).toBe('APPLIED');
  expect(await json('undo', operationId, '--reason', 'x', '--yes')).toMatchObject([
    { status: 'DONE', unlisted: 12_000 },
  ]);
});

test('check passes every example, and tells one provider from the other', async () => {
  const billing = 'examples/billing/payment-received.json';
  expect((await cli('check', ...globSync('examples/veflow/*.json'))).code).toBe(0);
  expect((await cli('check', billing, '--provider', 'billing_interface')).code).toBe(0);
  expect((await cli('check', billing)).stdout).toContain('pass --provider billing_interface');
});

test('tail prints a webhook when it ends', async () => {
  const contract = id();
  const tail = start(process.execPath, [CLI, '--url', local.url, 'tail', '--contract', contract.toUpperCase()]);
  onTestFinished(() => tail.kill());
  await local.post(contractUpdated(contract, LIFE[1]));
  expect((await tail.printed(/APPLIED {2}(\S+)/))[1]).toBe(`contracts/${contract}`);
});

test('a rotation keeps both tokens valid, and is not repeated before the old one is retired', async () => {
  const statusWith = async (token) =>
    (
      await fetch(`${local.url}/webhook/billing_interface`, {
        method: 'POST',
        headers: { 'asaas-access-token': token },
      })
    ).status;
  const { current: old } = await json('token', 'show', 'billing_interface');
  expect(await statusWith(old)).toBe(200);
  const { current, previous } = await json('token', 'rotate', 'billing_interface');
  expect([previous, await statusWith(current), await statusWith(old)]).toEqual([old, 200, 200]);
  expect((await cli('token', 'rotate', 'billing_interface')).stderr).toContain('Retire that one first');
  expect(await json('token', 'retire', 'billing_interface')).toMatchObject({ current, previous: null });
  await sleep(NEW_TOKEN_DELAY_MS);
  // An unknown token makes the ingress read the secret now, rather than within the minute.
  expect([await statusWith('unknown'), await statusWith(old), await statusWith(current)]).toEqual([401, 401, 200]);
});

test('a new token works once it is shown, even while strangers keep the ingress reading, and can be cancelled', async () => {
  const statusWith = async (token) =>
    (await fetch(`${local.url}/webhook/veflow`, { method: 'POST', headers: { authorization: `Bearer ${token}` } }))
      .status;
  const strangers = setInterval(() => statusWith('unknown'), 50);
  const { current, previous } = await json('token', 'rotate').finally(() => clearInterval(strangers));
  expect(await statusWith(current)).toBe(200);

  expect(await json('token', 'rotate', '--cancel')).toMatchObject({ current: previous, previous: null });
  await sleep(NEW_TOKEN_DELAY_MS);
  expect([await statusWith('unknown'), await statusWith(current), await statusWith(previous)]).toEqual([401, 401, 200]);
  expect((await cli('token', 'rotate', '--cancel')).stderr).toContain('no rotation to cancel');
});

test('no generated token has a sequence of digits or four repeated letters, which Asaas refuses', () => {
  const tokens = Array.from({ length: 5000 }, newToken);
  expect(tokens.filter((token) => token.length < 32 || /\d\d|(.)\1{3}/i.test(token))).toEqual([]);
  expect(new Set(tokens).size).toBe(tokens.length);
});

test.each([
  [['rebuild'], 'Give either a kind and ids, or --all'],
  [['urs', '--csv', '--from', '02/03/2027', '--to', '01/03/2027'], 'later than to'],
  [['book', '--xlsx', `${scratch.path}/no/book.xlsx`], 'book.xlsx cannot be written'],
  [['list', '--status', 'broken'], 'status'],
  [['list', '--limit', 'all'], 'whole number'],
  [['replay'], 'Give either webhook ids, or filters'],
  [['contract', 'none'], 'Nothing is held at contracts/none'],
  [['send', 'missing.json'], 'missing.json cannot be read'],
  [['import', scratch.file('cut.json', '{'), '--yes'], 'would fail: the body is not valid JSON'],
  [['report', 'c', 'u', '--status', 'settled', '--reason', 'x', '--received', '1.200'], 'It must be reais'],
  [['close', '2199-01'], 'is not over yet'],
  [['list', '--region', 'us-east-1'], '--region needs --stage'],
  [['dismiss', 'typo', '--reason', 'x'], 'typo: There is no such webhook.'],
  [['accept', 'contracts/c/u', '--reason', 'x'], 'or a subject such as contracts/c1/urs/u1'],
  [['void', 'contracts/c/urs/u', '--reason', 'x'], "must be a webhook's id"],
  [['show', '..'], "must be a webhook's id"],
  [['undo', 'a/b', '--reason', 'x'], "must be an operation's id"],
  [['operations', 'typo'], 'There is no such operation'],
  [['discrepancies', 'dismiss', 'contracts/c', '--reason', 'x'], "must be a discrepancy's id"],
  [['bank', 'show', '15/05/2025'], "must be a break's id"],
  [['closes', 'closes/2025'], "must be a close's id"],
  [['list', '--url', 'http://127.0.0.1:9'], 'Nothing answers at http://127.0.0.1:9'],
])('%j fails in one line', async (words, message) => {
  const { code, stdout, stderr } = await cli(...words);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^error: .+\n$/);
  expect(stderr).toContain(message);
});
