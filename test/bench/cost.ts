// Counts the calls of one notification, and prices a million of them and a month.
import { randomUUID as id } from 'node:crypto';
import { PROVIDER_NAMES } from '../../domain/senders/registry.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { METRICS } from '../../lambdas/telemetry/catalogue.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { createWorld } from '../support/world.ts';
import { indexEntries, itemBytes } from './capacity.ts';
import { heading, kilobyte, report, sum } from './figures.ts';
import { itemsIn, meter } from './meter.ts';
import { ASSUMED, PRICES } from './prices.ts';

const MONTH_MS = 30 * 86_400_000;
const { perMillion, perGb, perMonth } = PRICES;

const world = await createWorld();
const processed = (body) => world.send(body).then(world.drain);
const dollars = (amount) => `US$ ${amount.toFixed(2)}`;
const itemised = (lines) => Object.entries(lines).map(([name, cost]) => `${name} ${cost.toFixed(2)}`);

/** US$ for a million times `work`, by service. */
async function bill(work) {
  const { calls, logs, writeUnits, readUnits } = await meter(world, work);
  const invoked = [...Map.groupBy(calls, (call) => call.function)];
  const count = (service) => calls.filter((call) => call.service === service).length;
  const requests = invoked.filter(([name]) => name === 'ingress').length;
  const gbSeconds = sum(
    invoked.map(
      ([name, own]) => (SIZES[name].memoryMb / 1024) * ((ASSUMED.invocationMs + own.length * ASSUMED.callMs) / 1000),
    ),
  );
  const logBytes =
    sum(logs.map(({ text }) => text.length + ASSUMED.logEventBytes)) +
    invoked.length * ASSUMED.platformLogBytes +
    requests * ASSUMED.accessLogBytes;
  const eventKb = sum(
    calls
      .filter(({ service }) => service === 'sns')
      .map(({ input }) => Math.ceil(input['PublishBatchRequestEntries.member.1.Message'].length / 1024)),
  );
  const lines = {
    'HTTP API': requests * perMillion.httpApi,
    Lambda: invoked.length * perMillion.lambda + gbSeconds * perMillion.gbSecond,
    DynamoDB: writeUnits * perMillion.writeUnit + readUnits * perMillion.readUnit,
    // Each message is also received and deleted.
    SQS: 3 * count('sqs') * perMillion.sqs,
    SNS: count('sns') * perMillion.sns + eventKb * perGb.sns,
    S3: count('s3') * perMillion.s3List,
    Logs: (logBytes / 1000) * perGb.logs,
  };
  return { calls: calls.length, writeUnits, readUnits, lines, total: sum(Object.values(lines)) };
}

heading('The bill');
const [contract, urId, bare] = [id(), id(), id()];
const cedente = { cnpj: '11222333000181', nome: 'Loja Exemplo Ltda.' };
const listOf = (status, fields, nota) => contractUpdated(contract, status, [ur(urId, fields)], { cedente, nota });
const settlement = (owner, nota) => ursReconciled(owner, [ur(urId, { status: 'Liquidada', nota })]);

async function reportBill(kind, body, most) {
  const { calls, writeUnits, readUnits, lines, total } = await bill(() => processed(body));
  report(`${kind}, a million`, dollars(total), most && `at most ${most}`, total <= most);
  console.log(`  ${calls} calls, ${writeUnits} write units, ${readUnits} read units; ${itemised(lines).join(', ')}`);
  return total;
}
await processed(kilobyte((nota) => listOf(LIFE[1], {}, nota)));
await reportBill(
  'Type 2 that changes the contract',
  kilobyte((nota) => listOf(LIFE[2], {}, nota)),
);
await reportBill(
  'Type 2 that changes both',
  kilobyte((nota) => listOf(LIFE[2], { valorLivre: 1 }, nota)),
);
const usual = await reportBill(
  'Type 3 that settles the UR',
  kilobyte((nota) => settlement(contract, nota)),
  17,
);

const stored = [...(await itemsIn(world)).values()];
const kept = [
  stored.find(({ sk, actionType }) => sk.S === 'RECORD' && actionType.S === 'UPDATE_UR'),
  stored.find(({ pk, type }) => pk.S.startsWith('events') && type.S === 'ur.settled'),
];
const keptKb =
  sum(kept.flatMap((item) => [item, ...indexEntries(item).filter(Boolean)]).map((item) => itemBytes(item) + 100)) /
  1000;
report('Keeping a million records and events, a month', dollars(keptKb * (perMonth.tableGb + perMonth.backupGb)));

await processed(contractUpdated(bare, LIFE[2], [ur(urId)], { cedente }));
await reportBill('Type 3 with no filler', settlement(bare));

// Those were each the last open UR of its chunk, which then leaves an index.
const several = id();
await processed(contractUpdated(several, LIFE[2], [ur(urId), ur(id())], { cedente }));
await reportBill(
  'Type 3 that leaves another UR open',
  kilobyte((nota) => settlement(several, nota)),
);

const countOf = (type) => world.template.all(type).length;
const seriesOf = (dimensions) => (dimensions.includes('provider') ? PROVIDER_NAMES.length : 1);
// Only a stack that asks VeFlow has the metric UncheckedBook.
const metrics =
  countOf('AWS::Logs::MetricFilter') -
  1 +
  sum(Object.values(METRICS).map(({ dimensions, units }) => seriesOf(dimensions) * Object.keys(units).length));
const alarms = world.template.all('AWS::CloudWatch::Alarm');
const alarmMetrics = sum(alarms.map(({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat).length ?? 1));
const sweeps = MONTH_MS / world.blueprint.schedules.find(({ target }) => target === 'sweeper').everyMs;
const fixedLines = {
  [`${metrics} metrics`]: metrics * perMonth.metric,
  [`${alarms.length} alarms`]: alarmMetrics * perMonth.alarmMetric,
  dashboard: countOf('AWS::CloudWatch::Dashboard') * perMonth.dashboard,
  secrets: countOf('AWS::SecretsManager::Secret') * perMonth.secret,
  sweeper: ((await bill(() => world.run('sweeper', {}))).total * sweeps) / 1e6,
  // Lambda keeps five long polls of 20 seconds open on each queue.
  'idle polling': (world.blueprint.queues.length * 5 * (MONTH_MS / 20_000) * perMillion.sqs) / 1e6,
};
const fixed = sum(Object.values(fixedLines));
report('The fixed cost, with every metric in use', dollars(fixed));
console.log(`  ${itemised(fixedLines).join(', ')}`);
const month = fixed + usual / 10;
report('A month of 100,000 type 3s, in all', dollars(month), 'at most 16.50', month <= 16.5);

// The first list, then each day a type 3 that settles ten URs, and the whole list again with a new total.
for (const [style, statusOf] of [
  ['lists with no status', () => undefined],
  ['lists that show what is settled', (isPaid) => (isPaid ? 'Liquidada' : 'Em aberto')],
]) {
  const [owner, firstDay] = [id(), addDays(dayInSaoPaulo(Date.now()), 1)];
  const urs = Array.from({ length: 300 }, (_, index) =>
    ur(id(), {
      dataLiquidacao: addDays(firstDay, Math.floor(index / 10)),
      valorGarantido: (100_000 + 7919 * index) / 100,
    }),
  );
  function listOn(day) {
    const listed = urs.map((one, index) => ({ ...one, status: statusOf(index < 10 * day) }));
    return contractUpdated(owner, LIFE[2], listed, { cedente, valorTotal: 300 - day });
  }
  const { writeUnits } = await meter(world, async () => {
    await processed(listOn(0));
    for (let day = 1; day <= 30; day++) {
      world.boundary.now += 86_400_000;
      const settled = urs.slice(10 * day - 10, 10 * day).map((one) => ({ ...one, status: 'Liquidada' }));
      await processed(ursReconciled(owner, settled));
      await processed(listOn(day));
    }
  });
  report(`A contract's month, ${style}`, `${writeUnits} write units`, 'at most 5,000', writeUnits <= 5000);
}
await world.stop();
