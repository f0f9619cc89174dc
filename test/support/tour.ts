import { randomUUID as id } from 'node:crypto';
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { untilTried } from '../../client/operator-client.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { folderOf } from '../../lambdas/webhooks/body-store.ts';
import { serveVeflowApi } from '../../tools/demo/veflow-api.ts';
import { bytesOf } from './bytes.ts';
import { closed } from './closes.ts';
import { releasedData } from './fixtures.ts';
import { inflateChunk } from './large-book.ts';
import { createMailingList } from './mailing-list.ts';
import { agendaListed, paymentEvent } from './samples.ts';
import { stockFile } from './small-stock.ts';
import { failing, failingOnce } from './use-world.ts';
import { MINUTE } from './world.ts';

/** Stands in every body of the tour, and in every wrong token. */
export const CONFIDENTIAL = 'confidential';

/** VeFlow's API quotes it in an answer, and in an error's page. */
export const API_TOKEN = 'token-of-the-api';

/** Takes a world that has a fetcher and a retention of one day down every path of every function, the failing ones too. */
export async function tour(world) {
  const { boundary, api } = world;
  boundary.calls.push(...world.firstCalls);
  world.paused.add('fetcher');
  const contract = { collection: 'contracts', id: id() };
  const small = (body) => ({ ...body, nota: CONFIDENTIAL });
  const large = (body) => ({ ...body, nota: CONFIDENTIAL.repeat(2000) });
  const during = async (fault, work) => {
    boundary.fault = fault;
    await work();
    boundary.fault = () => undefined;
  };

  const urs = Array.from({ length: 50 }, (_, index) => ur(`u${index}`, { nota: CONFIDENTIAL }));
  const { webhookId } = await world.deliver(large(contractUpdated(contract.id, LIFE[1], urs)));
  for (const step of [2, 2, 0]) await world.deliver(small(contractUpdated(contract.id, LIFE[step], urs.slice(0, 1))));
  await inflateChunk(world, contract.id, '2027-04');
  await world.deliver(small(ursReconciled(contract.id, urs.slice(0, 1))));
  await world.deliver(small(contractUpdated(contract.id, LIFE[2], urs.slice(0, 2))));
  await world.deliver(small({ event: 'SUBSCRIPTION_CREATED' }), { provider: 'billing_interface' });

  await world.deliver(small(contractUpdated(id(), 'Desconhecido')));
  const billingEvents = ['PAYMENT_CREATED', 'PAYMENT_RECEIVED', 'ORDER_X', 'TRANSFER_X', 'BANK_ACCOUNT_X'].map(
    (event) => ({ event }),
  );
  const unusable = {
    veflow: [1, 2, 3].map((tipoNotificacao) => ({ tipoNotificacao })),
    billing_interface: billingEvents,
  };
  for (const [provider, bodies] of Object.entries(unusable)) {
    for (const body of [...bodies.map(small), `{"a": ${CONFIDENTIAL}}`]) await world.deliver(body, { provider });

    const usable =
      provider === 'veflow' ? agendaListed(id(), urs.slice(0, 1)) : paymentEvent(id(), 'PAYMENT_CREATED', 'PENDING');
    const key = id();
    for (const size of [small, large]) await world.send(size(usable), { provider, key });
    await during(failing({ service: 'dynamodb' }), () => world.send(large(usable), { provider }));
    await during(failing({ operation: 'PutItem' }, 'hang-after'), () => world.send(small(usable), { provider }));
    await during(failing({ service: 's3' }), () => world.post(CONFIDENTIAL.repeat(400_000), { provider }));

    const previous = world.tokenOf(provider);
    world.emulators.secrets.store(
      world.secretOf(provider),
      JSON.stringify({ current: `${CONFIDENTIAL}-new`, previous }),
    );
    boundary.now += 1000;
    const presenting = (token) =>
      world.post(small(usable), { provider, headers: { authorization: `Bearer ${token}` } });
    for (const token of [`${CONFIDENTIAL}-wrong`, previous]) await presenting(token);
    boundary.now += 1000;
    await during(failing({ service: 'secretsmanager' }), () => presenting(`${CONFIDENTIAL}-wrong`));
  }
  await during(failingOnce({ operation: 'PutItem' }, 'lose'), () => world.send(small(agendaListed(id()))));
  await world.send(small({ ...agendaListed(id()), codigo: id() }));
  await world.useProfile({ agendaId: ['codigo', 'agenda.identificador'] });
  await during(failing({ service: 'sqs' }), () => world.send(small(agendaListed(id()))));
  await world.pass(2 * MINUTE);

  await Promise.all(
    [{}, { status: 'FAILED' }, { resource: `contracts/${contract.id}` }].map((filters) =>
      api.list('/webhooks', filters),
    ),
  );
  await api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true });
  await api.get('/roll-forward', { from: '2026-12-01' });
  await Promise.all([api.get('/book'), api.list('/contracts'), api.list('/events', {}), api.list('/discrepancies')]);
  const { statementId } = await api.post('/statements', {
    body: bytesOf(`Data;Histórico;Valor\n15/12/2026;${CONFIDENTIAL};1,00`),
  });
  await Promise.all([api.bytes('/statements/{id}/file', { id: statementId }), api.list('/bank/breaks')]);
  const { stockId } = await api.post('/stocks', { on: '2026-11-30', body: stockFile([{ name: CONFIDENTIAL }]) });
  await Promise.all([api.bytes('/stocks/{id}/file', { id: stockId }), api.get('/stocks/{id}', { id: stockId })]);
  for (const month of ['2026-10', '2026-11']) await closed(world, month, { keep: {} });
  await closed(world, '2026-11');
  for (const query of [{ contract: contract.id }, { from: '2026-12-01', withPositions: true }]) {
    const { extractId } = await api.post('/extracts/urs', query);
    await world.drain();
    await api.bytes('/extracts/{id}/file', { id: extractId });
  }
  boundary.now += 61 * MINUTE;
  await during(failing({ function: 'closer', operation: 'Query' }), async () => {
    await api.post('/drafts', { body: { month: '2026-11', language: 'pt' } });
    await api.post('/extracts/journal', {});
    await world.drain();
  });
  await closed(world, '2026-11');
  await world.request('POST', `/${CONFIDENTIAL}`);
  await world.send(CONFIDENTIAL.repeat(430_000));
  const key = id();
  for (const body of ['{', '{}'])
    await api.get('/webhooks/{webhookId}', { webhookId: (await world.send(body, { key })).webhookId });

  // It sorts first, so that other contracts are being folded when it uses up the sweeper's time.
  const changing = { collection: 'contracts', id: '0-changing' };
  const folders = [];
  for (const length of [150, 1, 2]) {
    const list = Array.from({ length }, (_, index) => ur(`u${index}`));
    folders.push(folderOf(await world.deliver(large(contractUpdated(changing.id, LIFE[1], list)))));
  }
  boundary.latencyMs = ({ operation, resource }) =>
    operation === 'GetObject' && resource.includes('/bodies/') ? 85_000 : 0;
  await api.post('/contracts/{id}/rebuild', { id: changing.id });
  await world.pass(4000, 2000);
  boundary.latencyMs = ({ resource }) => (resource?.includes('/bodies/') ? 7500 : 0);
  await untilTried(() =>
    api.dryRun('/imports/{provider}', {
      provider: 'veflow',
      on: '2026-12-01',
      body: bytesOf(contractUpdated(changing.id, LIFE[1])),
      key: id(),
    }),
  );
  boundary.latencyMs = () => 0;

  await api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await api.post('/imports/{provider}', { provider: 'veflow', body: bytesOf(large(agendaListed(id()))), key: id() });
  await during(failing({ service: 'dynamodb' }), () =>
    world.request('POST', '/imports/veflow', { body: small(agendaListed(id())) }),
  );
  const { operationId } = await api.post('/imports/{provider}', {
    provider: 'veflow',
    body: bytesOf(small(agendaListed(id(), urs.slice(0, 1)))),
  });
  await world.drain();
  await Promise.all([api.list('/operations'), api.get('/operations/{id}', { id: operationId })]);
  await api.post('/operations/{id}/undo', { id: operationId, body: { reason: 'a test' } });
  await world.enqueue(CONFIDENTIAL, 'unreadable');
  await api.post('/contracts/{id}/rebuild', { id: contract.id });
  await during(
    failing(
      {
        function: 'consumer',
        operation: 'Query',
        resource: `${world.template.all('AWS::DynamoDB::GlobalTable')[0].arn}/index/ByResource`,
      },
      'lag',
    ),
    world.drain,
  );

  // Positions of format 2 whose webhooks are gone: one meets a webhook, and the other the sweeper after a new profile.
  const { items } = releasedData('format-2.json');
  for (const Item of items.filter(({ pk }) => ['contracts/erased', 'contracts/mended'].includes(pk.S))) {
    await new DynamoDBClient(world.aws).send(new PutItemCommand({ TableName: world.settings.TABLE_NAME, Item }));
  }
  await world.deliver(small(contractUpdated('erased', LIFE[2], [ur('a', { dataLiquidacao: '2020-03-16' })])));
  await inflateChunk(world, contract.id, '2027-04');
  await world.useProfile({ agendaId: ['codigo', 'agenda.identificador'], urScheme: ['bandeira'] });
  boundary.latencyMs = ({ resource }) => (folders.some((folder) => resource?.includes(folder)) ? 14_000 : 0);
  await world.pass(MINUTE);
  boundary.latencyMs = () => 0;
  await world.pass(MINUTE);

  await during(
    (call) => (call.service === 'sns' || (call.function === 'consumer' && call.input?.IndexName) ? 'error' : undefined),
    async () => {
      await api.post('/contracts/{id}/rebuild', { id: contract.id });
      const waiting = id();
      for (const step of [1, 2]) await world.send(small(contractUpdated(waiting, LIFE[step])));
      await world.pass(130 * MINUTE, 5 * MINUTE);
    },
  );
  await during(failing({ function: 'dead-letter' }), () =>
    world.run('dead-letter', { Records: [{ body: '{"kind":"rebuild","resource":"contracts/c"}', attributes: {} }] }),
  );
  await world.pass(15 * MINUTE, 15 * MINUTE);

  for (let expiries = 0; expiries < 2; expiries++) {
    await world.pass(48 * 60 * MINUTE, 48 * 60 * MINUTE);
    await world.pass(MINUTE);
    const late = await world.deliver(small(ursReconciled(contract.id, [{ guid: 'u0', valorGarantido: expiries }])));
    await api.dryRun('/webhooks/{webhookId}/void', { webhookId: late.webhookId, body: { reason: 'a test' } });
    await api.post('/contracts/{id}/rebuild', { id: 'erased', keep: true });
    await world.drain();
  }

  // A UR is released on Tuesday 5 January. Wednesday's e-mail tells of that, and compares the kept months.
  boundary.now += 24 * 60 * MINUTE;
  await world.deliver(small(ursReconciled(contract.id, [{ guid: 'u0', status: 'Cancelada' }])));
  boundary.now += 24 * 60 * MINUTE;
  await createMailingList(world);
  await world.run('digest', {});

  // That evening's fetch meets a new profile, so it folds each contract again from its base.
  const veflow = await serveVeflowApi({ token: API_TOKEN });
  world.useVeflow(veflow.setting, API_TOKEN);
  world.paused.clear();
  for (const one of [contract.id, changing.id, 'new', 'echo']) {
    const fields = { nota: one === 'echo' ? API_TOKEN : CONFIDENTIAL.repeat(2000) };
    veflow.contracts.set(one, contractUpdated(one, LIFE[2], urs.slice(0, 3), fields));
  }
  veflow.meddle = ({ id, request, response }) =>
    id === 'down' && response.writeHead(500).end(request.headers.authorization);
  await api.post('/fetches', { body: { contracts: ['new', 'echo', 'down'] } });
  const loseOnce = failingOnce({ function: 'fetcher' }, 'lose');
  await during((call) => call.input?.Item?.webhookId && loseOnce(call), world.drain);
  await world.deliver(small(contractUpdated(changing.id, LIFE[2], [ur('u0')])));
  await world.useProfile({ agendaId: ['codigo', 'agenda.identificador'], urScheme: ['bandeira', 'marca'] });
  boundary.now = Date.parse(`${dayInSaoPaulo(boundary.now)}T21:00:00-03:00`);
  await world.run('fetcher', {});
  await api.post('/fetches', { body: { contracts: [contract.id, changing.id], force: true } });
  await world.drain();
  veflow.stop();
}
