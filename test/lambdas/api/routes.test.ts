import { hash, randomUUID as id } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, expect, test } from 'vitest';
import { stateOf } from '../../../client/operator-client.ts';
import { positionAt } from '../../../client/reads.ts';
import { allRoutes } from '../../../domain/api/routes.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { toSegment } from '../../../domain/values/ids.ts';
import { DEFAULT_LIMITS } from '../../../lambdas/aws/calls.ts';
import { openTable } from '../../../lambdas/aws/table.ts';
import { packageVersion } from '../../../lib/package-root.ts';
import { openApiDocument } from '../../../tools/build/openapi.ts';
import { serveVeflowApi } from '../../../tools/demo/veflow-api.ts';
import { bytesOf } from '../../support/bytes.ts';
import { agendaListed } from '../../support/samples.ts';
import { stockFile } from '../../support/small-stock.ts';
import { failing, failingOnce, useWorld } from '../../support/use-world.ts';
import { FETCHING, MINUTE } from '../../support/world.ts';

const world = await useWorld(FETCHING);
const veflow = await serveVeflowApi();
afterAll(veflow.stop);
world.useVeflow(veflow.setting, veflow.token);
const { api } = world;
const UUID = expect.stringMatching(/^[0-9a-f-]{36}$/);

test('every route answers as its schema says, with nothing more', async () => {
  const odd = 'a/b ç#%2F';
  await world.deliver(contractUpdated(odd, LIFE[1], [ur(odd)]));
  await world.deliver(agendaListed(odd, [ur(odd)]));
  for (const [event, block] of Object.entries({
    PAYMENT_A: 'payment',
    ORDER_A: 'order',
    TRANSFER_A: 'transfer',
    BANK_ACCOUNT_A: 'bankAccount',
  })) {
    await world.deliver({ event, [block]: { id: odd } }, { provider: 'billing_interface' });
  }
  const key = id();
  const failed = await world.deliver({}, { key });
  const [{ digest }] = (await world.deliver('{ }', { key })).differingRepeats;
  const stale = await world.deliver(contractUpdated(odd, LIFE[0]));
  const doubted = id();
  await world.deliver(contractUpdated(doubted, LIFE[1], [{ guid: 'a' }]));
  world.boundary.now += 3_600_000;
  await world.deliver(contractUpdated(doubted, LIFE[0]));
  const [stepBack, unreadable] = (await api.list('/discrepancies', { contract: doubted })).items;
  const statement = 'Data;Histórico;Valor\n15/12/2026;PIX;1,00';
  const { statementId } = await api.post('/statements', { body: Buffer.from(`${statement}\n`) });
  const { assignmentId } = await api.post('/bank/assignments', {
    body: { contains: 'TED', acquirer: null, reason: 'a test' },
  });
  const { closeId } = await api.post('/closes', { body: { month: '2026-11', language: 'en' } });
  const { extractId } = await api.post('/extracts/urs', {});
  const { operationId } = await api.post('/imports/{provider}', {
    provider: 'veflow',
    body: bytesOf(agendaListed(id())),
  });
  await world.drain();
  const { stockId } = await api.post('/stocks', { body: stockFile([{}], '29/11/2026') });
  const files = {
    '/stocks': String(stockFile([{}], '30/11/2026')),
    '/statements': statement,
    '/imports/book': 'Contrato;UR;Vencimento;Valor\nc;u;01/02/2027;1,00',
  };
  const ids = {
    closes: closeId,
    extracts: extractId,
    operations: operationId,
    statements: statementId,
    stocks: stockId,
    'bank/assignments': assignmentId,
    'bank/breaks': '2026-12-15.unknown.100',
  };
  const bodies = {
    '/contracts/{id}/urs/{urId}/report': { status: 'SETTLED' },
    '/reports': { reports: [] },
    '/fetches': { contracts: ['c'] },
    '/closes': { month: '2026-11' },
    '/drafts': { month: '2026-11', reason: undefined },
    '/bank/assignments': { contains: 'DOC', acquirer: null },
  };
  const queries = {
    '/imports/book': '?on=2026-11-30&reason=x',
    '/events/history': `?subject=contracts/${toSegment(odd)}`,
  };
  const valuesFor = (path) => ({
    webhookId: (/accept|void/.test(path) ? stale : failed).webhookId.toUpperCase(),
    id:
      { ...ids, discrepancies: (path.endsWith('accept') ? stepBack : unreadable).id }[path.slice(1).split('/{')[0]] ??
      toSegment(odd),
    urId: toSegment(odd),
    provider: 'veflow',
    digest,
  });

  for (const [key, { answers }] of allRoutes()) {
    const [method, path] = key.split(' ');
    const url = path.replace(/\{(\w+)\}/g, (_, name) => valuesFor(path)[name]);
    const answer = await world.request(method, url + (queries[path] ?? ''), {
      body: files[path] ?? { reason: 'a test', ...bodies[path] },
    });
    expect(answer.status, path).toBeLessThan(300);
    const schema = answers[answer.status];
    if (typeof schema !== 'string') expect(schema.parse(answer.json()), path).toEqual(answer.json());
    await world.drain();
  }
});

test('docs/openapi.json is current, and valid OpenAPI 3.1', async () => {
  const published = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
  expect(published, 'run npm run openapi').toEqual(JSON.parse(JSON.stringify(openApiDocument(packageVersion()))));
  expect(await new Validator().validate(published)).toEqual({ valid: true });
});

test.each([
  ['/webhooks?provider=nobody', 'provider'],
  ['/webhooks?status=FAILED&status=RECEIVED', 'status'],
  ['/webhooks?externalEventId=x', 'externalEventId: needs provider'],
  ['/webhooks?from=2027-02-01&to=2027-01-01', 'from: is later than to'],
  ['/webhooks?to=01/02/2027', 'to'],
  ['/webhooks?limit=1001', 'limit'],
  ['/webhooks?resource=loans/1', 'resource'],
  [`/webhooks?resource=contracts/${'x'.repeat(3000)}`, 'resource'],
  ['/contracts/~_w', 'id'],
  ['/contracts?status=Liquidado', 'status'],
  ['/agendas/g/urs/a?at=2027-01-01', "at: an agenda's URs have no history"],
  ['/events?subject=payments/p/urs/a', 'subject'],
  ['/urs?from=2027-02-30', 'from'],
  ['/urs?from=2027-02-02&to=2027-02-01', 'from: is later than to'],
  ['/book?groupBy=week', 'groupBy'],
  ['/book?amountField=valorLivre', 'amountField: needs agenda'],
  ['/discrepancies?cursor=WyJhIl0', 'cursor'],
  [`/urs?cursor=${Buffer.from('[["é","",""]]').toString('base64url')}`, 'cursor'],
  ['/contracts/c/urs?includeRemoved=yes', 'includeRemoved'],
  ['/contracts/c?includeRemoved=true', 'includeRemoved: not known here'],
])('case %# is a 400 that names the parameter', async (url, detail) => {
  const answer = await world.request('GET', url);
  expect(answer).toMatchObject({ status: 400, headers: { 'content-type': 'application/problem+json' } });
  expect(answer.json().detail).toMatch(new RegExp(`^${detail}`));
});

test.each([
  '/webhooks?from=2027-01-01T00:00:00+03:00',
  '/webhooks?from=1900-01-01&to=9999-12-31',
  '/webhooks?to=1969-01-01',
  '/webhooks?resource=/contracts/c',
])('%s is understood', async (url) => {
  expect((await world.request('GET', url)).status).toBe(200);
});

test.each([
  '/webhooks/nonsense',
  '/discrepancies/nonsense/dismissals',
  '/contracts/none/rebuild',
  '/contracts/none',
  '/contracts/none/urs',
  '/agendas/none/urs/a',
])('%s is a 404', async (url) => {
  expect((await world.request('GET', url)).json()).toMatchObject({ status: 404 });
});

test('amounts keep their digits in the payload and in the data', async () => {
  const contract = id();
  const amounts = '"a":10.50,"b":12345678901234567890.10';
  const { webhookId } = await world.deliver(
    `{"tipoNotificacao":3,"contrato":{"identificador":"${contract}"},"titulos":[{"guid":"u",${amounts}}]}`,
  );
  await world.deliver(contractUpdated(contract, LIFE[1], [ur('u')]));
  for (const url of [`/webhooks/${webhookId}`, `/contracts/${contract}/urs`])
    expect(String((await world.request('GET', url)).bytes)).toContain(amounts);
});

test('URs page past removed ones, and large ones stay within the response limit', async () => {
  const contract = { collection: 'contracts', id: id() };
  const all = Array.from({ length: 90 }, (_, index) =>
    ur(`u${100 + index}`, index >= 40 && { nota: 'x'.repeat(100_000) }),
  );
  await world.deliver(contractUpdated(contract.id, LIFE[1], all.slice(0, 60)));
  await world.deliver(contractUpdated(contract.id, LIFE[1], all.slice(35)));
  expect(
    (await world.request('GET', `/contracts/${contract.id}/urs?limit=2`)).json().items.map(({ id }) => id),
  ).toEqual(['u135', 'u136']);
  expect([
    (await api.all('/contracts/{id}/urs', { id: contract.id })).length,
    (await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true })).length,
  ]).toEqual([55, 90]);
});

test('a dismissed webhook stays FAILED and stops counting, until it is replayed, and its trail keeps it all', async () => {
  const failedNow = async () => {
    await world.pass(MINUTE);
    return world.metric('FailedWebhooks').at(-1);
  };
  const { webhookId } = await world.deliver('broken');
  const before = await failedNow();
  await expect(api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: ' ' } })).rejects.toThrow(
    'reason',
  );
  expect(
    await api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'a test by the sender' } }),
  ).toMatchObject({
    status: 'FAILED',
    dismissal: { reason: 'a test by the sender', by: UUID },
  });
  expect(await failedNow()).toBe(before - 1);

  expect(await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} })).toMatchObject({
    status: 'RECEIVED',
    error: null,
    dismissal: null,
    updatedBy: UUID,
  });
  await expect(
    api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'too early' } }),
  ).rejects.toMatchObject({ status: 409 });
  await world.drain();
  expect(await failedNow()).toBe(before);
  await Promise.all([
    api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'again' } }),
    api.post('/webhooks/{webhookId}/dismiss', { webhookId, body: { reason: 'and again' } }),
  ]);
  world.boundary.fault = failingOnce({ operation: 'UpdateItem' }, 'lose');
  const { trail, operationId } = await api.post('/webhooks/{webhookId}/replay', {
    webhookId,
    body: { reason: 'the profile is mended' },
  });
  const entry = (action, reason) => ({
    action,
    reason,
    by: UUID,
    byName: expect.stringMatching(/^arn:aws:iam/),
    at: expect.any(String),
    previousStatus: 'FAILED',
    previousError: 'the body is not valid JSON',
  });
  expect(trail).toMatchObject([
    entry('DISMISS', 'a test by the sender'),
    entry('REPLAY', null),
    entry('DISMISS', 'again'),
    entry('DISMISS', 'and again'),
    entry('REPLAY', 'the profile is mended'),
  ]);
  expect(world.logs()).toContainEqual(
    expect.objectContaining({
      message: 'operation requested',
      kind: 'REPLAY',
      operationId,
      caller: expect.stringMatching(/^arn:/),
    }),
  );
});

test('an import takes the normal path, with createdBy set', async () => {
  const [body, key] = [bytesOf(contractUpdated(id(), LIFE[3])), id()];
  const { webhookId, operationId } = await api.post('/imports/{provider}', { provider: 'veflow', body, key });
  expect(await api.post('/imports/{provider}', { provider: 'veflow', body, key })).toEqual({
    webhookId,
    operationId,
    duplicate: true,
  });
  await world.drain();
  expect(await api.get('/webhooks/{webhookId}', { webhookId })).toMatchObject({ outcome: 'APPLIED', createdBy: UUID });
});

test('an import for a provider that is turned off is refused', async () => {
  await world.deploy({ PROVIDERS: 'veflow' });
  await expect(
    api.post('/imports/{provider}', { provider: 'billing_interface', body: bytesOf({}), key: id() }),
  ).rejects.toThrow('does not take webhooks from billing_interface');
  await world.deploy();
});

test.each([
  ['S3', () => undefined],
  ['the table, because S3 was down', failing({ service: 's3' })],
])('a differing repeat that is kept in %s can be read, and imported in its place in time', async (_, fault) => {
  const [contract, key] = [id(), id()];
  const whole = JSON.stringify(contractUpdated(contract, LIFE[1], [ur('a')], { valorTotal: 1 }));
  const { webhookId } = await world.deliver(whole.slice(0, 40), { key });
  world.boundary.fault = fault;
  await world.send(whole, { key });
  world.boundary.fault = () => undefined;
  await world.deliver(contractUpdated(contract, LIFE[1], undefined, { valorTotal: 2 }));

  const { differingRepeats } = await api.get('/webhooks/{webhookId}', { webhookId, payload: false });
  expect(differingRepeats).toMatchObject([{ digest: hash('sha256', whole), bytes: Buffer.byteLength(whole) }]);
  const [{ digest }] = differingRepeats;
  expect(String(Buffer.from(await api.bytes('/webhooks/{webhookId}/repeats/{digest}', { webhookId, digest })))).toBe(
    whole,
  );
  const imported = await api.post('/webhooks/{webhookId}/repeats/{digest}/import', {
    webhookId,
    digest,
    body: { reason: 'the first was cut short' },
  });
  expect(await api.post('/webhooks/{webhookId}/repeats/{digest}/import', { webhookId, digest, body: {} })).toEqual({
    ...imported,
    operationId: UUID,
    duplicate: true,
  });
  await world.drain();
  const owner = { collection: 'contracts', id: contract };
  expect([
    (await positionAt(api, owner)).data.contrato.valorTotal,
    (await api.all(`/${owner.collection}/{id}/urs`, { id: owner.id })).length,
  ]).toEqual([2, 1]);
  expect((await api.get('/webhooks/{webhookId}', { webhookId: imported.webhookId })).trail).toMatchObject([
    { action: 'IMPORT', reason: 'the first was cut short' },
  ]);
});

/** A contract's UR of R$ 100, and then other amounts under the same key. */
async function repeated(...amounts) {
  const [contract, key] = [id(), id()];
  const send = (valorGarantido, under = key) =>
    world.deliver(contractUpdated(contract, LIFE[1], [ur('a', { valorGarantido })]), { key: under });
  const { webhookId } = await send(100);
  for (const amount of amounts) await send(amount);
  const repeats = async () => (await api.get('/webhooks/{webhookId}', { webhookId })).differingRepeats;
  const held = async () => (await positionAt(api, { collection: 'contracts', id: contract, urId: 'a' })).amountCents;
  const isFlagged = async () => {
    const found = await api.list('/webhooks', { unreviewedRepeat: true });
    const { unreviewedRepeat } = await api.get('/webhooks/{webhookId}', { webhookId });
    expect(found.items.some((one) => one.webhookId === webhookId)).toBe(unreviewedRepeat);
    return unreviewedRepeat;
  };
  const dismiss = (digest) =>
    world.request('POST', `/webhooks/${webhookId}/repeats/${digest}/dismiss`, { body: { reason: 'the same' } });
  return { webhookId, key, send, repeats, held, isFlagged, dismiss };
}

test('differing repeats rank by when each first came, whenever they are imported', async () => {
  const { webhookId, send, repeats, held } = await repeated(200);
  await send(250, id());
  for (const amount of [300, 400, 200]) await send(amount);
  const [first, second, third] = await repeats();
  const heldAfter = async ({ digest }) => {
    await api.post('/webhooks/{webhookId}/repeats/{digest}/import', { webhookId, digest, body: {} });
    await world.drain();
    return held();
  };
  expect([await heldAfter(first), await heldAfter(third), await heldAfter(second)]).toEqual([25_000, 40_000, 40_000]);
  for (const { receivedAt, imported } of await repeats()) {
    expect((await api.get('/webhooks/{webhookId}', { webhookId: imported.webhookId })).firstReceivedAt).toBe(
      receivedAt,
    );
  }
});

test('a repeat that was stored with no time ranks after its record', async () => {
  const { webhookId, key, repeats, held } = await repeated(200);
  const [{ digest }] = await repeats();
  await openTable(world.settings.TABLE_NAME, DEFAULT_LIMITS).delete({
    pk: `webhook#veflow#${key}`,
    sk: `repeat#${digest}`,
  });
  await api.post('/webhooks/{webhookId}/repeats/{digest}/import', { webhookId, digest, body: {} });
  await world.drain();
  expect(await held()).toBe(20_000);
});

test('a record is flagged until each differing repeat is imported or dismissed, and says by whom', async () => {
  const { webhookId, send, repeats, isFlagged, dismiss } = await repeated(100);
  expect(await isFlagged()).toBe(false);
  for (const amount of [200, 300]) await send(amount);
  const [first, second] = await repeats();
  const imported = await api.post('/webhooks/{webhookId}/repeats/{digest}/import', {
    webhookId,
    digest: first.digest,
    body: { reason: 'the right one' },
  });
  expect([await isFlagged(), (await dismiss(first.digest)).status]).toEqual([true, 409]);
  for (const _ of ['once', 'again']) expect((await dismiss(second.digest)).status).toBe(200);
  await send(300);
  expect(await isFlagged()).toBe(false);

  const byName = expect.stringMatching(/^arn:/);
  expect(await repeats()).toMatchObject([
    { imported: { webhookId: imported.webhookId, byName, reason: 'the right one' }, dismissal: null },
    { imported: null, dismissal: { byName, reason: 'the same' } },
  ]);
  expect((await api.get('/webhooks/{webhookId}', { webhookId })).trail.map(({ action }) => action)).toEqual([
    'IMPORT_REPEAT',
    'DISMISS_REPEAT',
  ]);
  await send(400);
  expect(await isFlagged()).toBe(true);
});

test('a differing repeat that was parked half way is still flagged, with its own time', async () => {
  const { webhookId, key, repeats, isFlagged } = await repeated();
  world.boundary.fault = ({ input }) => (input?.UpdateExpression?.includes('unreviewedRepeat') ? 'error' : undefined);
  expect((await world.send('{}', { key })).parked).toBe(true);
  world.boundary.fault = () => undefined;
  await world.pass(MINUTE);
  expect(await isFlagged()).toBe(true);
  expect(await repeats()).toMatchObject([
    { receivedAt: (await api.get('/webhooks/{webhookId}', { webhookId })).lastReceivedAt },
  ]);
});

test("an agenda's amountField is read in the profile's unit, and within the same bounds as any amount", async () => {
  const agenda = id();
  await world.useProfile({ amountUnit: 'cents' });
  await world.deliver(
    agendaListed(
      agenda,
      [25_075, -300, 2.5].map((valorLivre) => ur(id(), { valorLivre })),
    ),
  );
  const { totals } = await api.get('/book', { agenda, amountField: 'valorLivre', today: '2027-01-04' });
  await world.useProfile({});
  expect(totals).toMatchObject({ upcomingCents: 25_075, unreadable: 2 });
});

test('a replay keeps what the webhook did the first time', async () => {
  const { webhookId } = await world.deliver(contractUpdated(id(), LIFE[1]));
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  const record = await api.get('/webhooks/{webhookId}', { webhookId });
  expect(record).toMatchObject({ outcome: 'UNCHANGED', wasApplied: true, trail: [{ previousOutcome: 'APPLIED' }] });
  expect(stateOf(record)).toBe('APPLIED');
});

test('the positions of a collection page in order of id, and filter by status', async () => {
  const ids = Array.from({ length: 30 }, (_, index) => `t${index}`).sort();
  for (const [index, transfer] of ids.entries()) {
    const body = { event: 'TRANSFER_CREATED', transfer: { id: transfer, status: index % 3 ? 'PENDING' : 'DONE' } };
    await world.deliver(body, { provider: 'billing_interface' });
  }
  expect((await world.everyPage('/transfers', { status: 'DONE', limit: 3 })).map((one) => one.id)).toEqual(
    ids.filter((_, index) => index % 3 === 0),
  );
});

test('an outage is a 503 that keeps its cause to the log', async () => {
  world.boundary.fault = failing({ service: 'dynamodb' });
  const answer = await world.request('GET', '/contracts/c');
  expect([answer.status, String(answer.bytes)]).toEqual([503, expect.not.stringContaining('DynamoDB')]);
  expect(world.logs()).toContainEqual(expect.objectContaining({ cause: expect.stringContaining('DynamoDB failed') }));
});

test('a discrepancy whose subject has an id over the limit is not found', async () => {
  const path = `/discrepancies/MISSED.x.contracts.c.urs.${encodeURIComponent('é'.repeat(400))}/dismissals`;
  expect((await world.request('GET', path)).status).toBe(404);
});

test('a replay does not make a webhook that was never behind one that can be accepted', async () => {
  const contract = id();
  const { webhookId } = await world.deliver(ursReconciled(contract, [ur('a', { status: 'Não liquidada' })]));
  await world.deliver(ursReconciled(contract, [ur('a', { status: 'Liquidada' })]));
  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await world.drain();
  await expect(
    api.post('/webhooks/{webhookId}/accept', { webhookId, body: { reason: 'a test' } }),
  ).rejects.toMatchObject({ status: 409 });
});
