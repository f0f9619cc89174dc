import { randomUUID as id, randomBytes } from 'node:crypto';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { BatchWriteCommand, DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb';
import pMap from 'p-map';
import { v7 } from 'uuid';
import { allOf } from '../../domain/positions/position.ts';
import { revise } from '../../domain/positions/revise.ts';
import { foldFrom, UNBORN } from '../../domain/positions/snapshots.ts';
import { createReaders } from '../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addDays, dueDayOf } from '../../domain/values/calendar.ts';
import { chunksOf } from '../../domain/values/lists.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import { DEFAULT_LIMITS } from '../../lambdas/aws/calls.ts';
import { FORMAT } from '../../lambdas/aws/layout.ts';
import { openTable } from '../../lambdas/aws/table.ts';
import { enterInBook } from '../../lambdas/book/enter.ts';
import { bookStore } from '../../lambdas/book/store.ts';
import { positionStore } from '../../lambdas/positions/position-store.ts';
import { seeded } from './random.ts';

const URS_PER_CONTRACT = 100;
const DAYS_OF_LIFE = 730;
const MERCHANTS = 40;
const ACQUIRERS = [
  { cnpj: '12ABC34501DE35', nome: 'Adquirente Exemplo S.A.' },
  { cnpj: '01234567000189', nome: 'Maquininha Modelo Ltda.' },
  { cnpj: '98765432000110', nome: 'Pagamentos Fictícios S.A.' },
];
const SCHEMES = ['VCC', 'MCC', 'ECC', 'ACC'];
/** How many URs are overdue because their notification never came. */
export const MISSED = 25;

/**
 * Writes a book of 100 URs for each contract, as the consumer would but without webhooks or events. The contracts were
 * listed over the two years before `today`, and each has a UR due on each of the next 100 days. One UR in ten was
 * revalued, and each that is due was settled on its due day by a webhook of its own, but for `missed` of them.
 * With `chunksOnly` it writes only what the book's reports read, which is many times quicker. Returns the true sums.
 * One contract in ten has a UR that was paid ten weeks late. With `yearsAgo`, all of it happened so much earlier.
 * `onPayment` is told of each true payment, whether or not the book has it, and `onContract` of each contract.
 */
export async function fillBook(aws, TableName, options) {
  const { contracts, today, missed = MISSED, chunksOnly = false, yearsAgo = 0, onPayment } = options;
  const story = storyOf(contracts, today, missed, yearsAgo, onPayment);
  const [write, save] = [batchWriter(aws, TableName), chunksOnly ? saveChunks : saveFolded];
  function writeContract(index) {
    const contract = story.contract(index);
    options.onContract?.(contract);
    return write((table) => save(table, contract));
  }
  await pMap(Array(contracts).keys(), writeContract, {
    concurrency: 4,
  });
  return story.truth;
}

/** Gives some work a table that seems empty, and then writes in batches all that it has stored there. */
export function batchWriter(aws, TableName) {
  const client = DynamoDBDocumentClient.from(new DynamoDBClient(aws), {
    marshallOptions: { removeUndefinedValues: true },
  });
  return async (work) => {
    const items = [];
    await work({
      each: () => [],
      replace: async (item) => items.push({ ...item, stamp: id().slice(0, 12), format: FORMAT }),
    });
    for (const some of chunksOf(items, 25)) {
      const puts = some.map((Item) => ({ PutRequest: { Item } }));
      await client.send(new BatchWriteCommand({ RequestItems: { [TableName]: puts } }));
    }
  };
}

/** Makes up the contracts, oldest first. Each UR has its `steps`, each of which is one webhook's word on it. */
function storyOf(contracts, today, missed, yearsAgo, onPayment) {
  const random = seeded(contracts);
  const days = Array.from({ length: DAYS_OF_LIFE + URS_PER_CONTRACT }, (_, day) =>
    addDays(today, day - DAYS_OF_LIFE - 365 * yearsAgo),
  );
  const dueDays = days.map(dueDayOf);
  const webhookOn = (day, hour) => ({ day, webhookId: v7({ msecs: Date.parse(`${day}T${hour}:00-03:00`) }) });
  const truth = { urs: 0, receivedCents: 0, outstandingCents: 0 };
  let missedSoFar = 0;

  function contract(index) {
    const listedOn = Math.floor(((index + 1) * (DAYS_OF_LIFE - 1)) / contracts);
    const list = webhookOn(days[listedOn], '09');
    const urs = Array.from({ length: URS_PER_CONTRACT }, (_, number) => {
      const dueOn = listedOn + 1 + number;
      const open = { status: 'OPEN', dueDate: days[dueOn], receivedCents: 0, released: false };
      let amountCents = 1000 + random.below(500_000);
      const steps = [{ ...open, amountCents, ...list }];

      const revaluedOn = listedOn + Math.ceil(number / 2);
      if (number % 10 === 9 && revaluedOn < DAYS_OF_LIFE) {
        amountCents += random.pick([-1, -1, 1]) * (1 + random.below(900));
        steps.push({ ...open, amountCents, ...webhookOn(days[revaluedOn], '10') });
      }
      const isDue = dueDays[dueOn] < today;
      // The missed ones are spread evenly over the oldest four fifths of the URs.
      const isMissed = isDue && missedSoFar < missed * Math.min(1, truth.urs / (0.8 * contracts * URS_PER_CONTRACT));
      const isPaid = isDue && !isMissed;
      if (isMissed) missedSoFar++;
      const lateDay = index % 10 === 0 && number === 50 && dueDayOf(addDays(days[dueOn], 70));
      const paidOn = lateDay && lateDay < today ? lateDay : dueDays[dueOn];
      if (isPaid) {
        const settled = { status: 'SETTLED', amountCents, receivedCents: amountCents, dayFrom: 'GUESS' };
        steps.push({ ...open, ...settled, ...webhookOn(paidOn, '11') });
      }
      truth.urs++;
      truth[isPaid ? 'receivedCents' : 'outstandingCents'] += amountCents;
      const acquirer = random.pick(ACQUIRERS);
      if (isDue) onPayment?.({ day: paidOn, cents: amountCents, acquirer: acquirer.cnpj });
      return { id: id(), acquirer, scheme: random.pick(SCHEMES), steps };
    });
    // A few merchants have most of the contracts.
    const number = 1 + Math.floor(MERCHANTS * random.next() ** 2);
    const merchant = { cnpj: `${11_222_000 + number}000181`, nome: `Loja Exemplo ${number} Ltda.` };
    return { contractId: id(), merchant, list, urs };
  }
  return { contract, truth };
}

const readers = createReaders();

/** Tells a contract's story as notifications, and stores their fold. */
async function saveFolded(table, { contractId, merchant, list, urs }) {
  const blockOf = ({ id, acquirer, scheme }, { status, dueDate, amountCents }) =>
    ur(id, {
      credenciadora: acquirer,
      arranjo: { sigla: scheme },
      dataLiquidacao: dueDate,
      valorGarantido: amountCents / 100,
      status: status === 'SETTLED' ? 'Liquidada' : 'Em aberto',
    });
  const listed = urs.map((one) => blockOf(one, one.steps[0]));
  const webhooks = [
    { ...list, body: contractUpdated(contractId, LIFE[2], listed, { cedente: merchant }) },
    ...urs.flatMap((one) =>
      one.steps.slice(1).map((step) => ({ ...step, body: ursReconciled(contractId, [blockOf(one, step)]) })),
    ),
  ];
  await saveFold(table, contractId, webhooks);
}

/** Stores the positions and the book's rows that a contract's webhooks make. */
export async function saveFold(table, contractId, webhooks) {
  const folding = foldFrom({ resource: UNBORN, urs: [] });
  for (const { webhookId, body } of webhooks.sort((a, b) => (a.webhookId < b.webhookId ? -1 : 1))) {
    const webhook = { webhookId, externalProvider: 'veflow', externalEventId: webhookId };
    folding.add(withRank(webhook, readers.read(webhook, body)));
  }
  const context = { at: `${webhooks.at(-1).day}T15:00:00.000Z`, month: '', settings: readers.settings };
  const writes = revise({ collection: 'contracts', id: contractId }, { urs: new Map() }, folding.snapshots(), context);
  for (const position of allOf(writes)) await positionStore(table).prepare(position)();
  await enterInBook({ book: bookStore(table), readers }, [...writes.urs.values()]);
}

/** Writes the same rows with no fold, and so with no discrepancies. */
async function saveChunks(table, { contractId, merchant, urs }) {
  const rows = urs.map(({ id, acquirer, scheme, steps }) => ({
    id,
    acquirer: acquirer.cnpj,
    acquirerName: acquirer.nome,
    scheme,
    merchant: merchant.cnpj,
    merchantName: merchant.nome,
    steps,
  }));
  for (const [month, ofMonth] of Map.groupBy(rows, ({ steps }) => steps[0].dueDate.slice(0, 7))) {
    await bookStore(table).save({ contractId, month, number: 0, rows: ofMonth });
  }
}

/** Makes a chunk as large as three items. Years of daily changes would too, but they take minutes to play. */
export async function inflateChunk({ settings }, contractId, month) {
  const book = bookStore(openTable(settings.TABLE_NAME, DEFAULT_LIMITS));
  const [chunk] = await book.ofMonth(contractId, month);
  const acquirerName = () => randomBytes(900_000 / chunk.rows.length).toString('base64');
  await book.save({ ...chunk, rows: chunk.rows.map((row) => ({ ...row, acquirerName: acquirerName() })) });
}
