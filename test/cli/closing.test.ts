import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { toXlsx } from '../../client/list-file.ts';
import { UR_COLUMNS } from '../../domain/book/columns.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { WORDS } from '../../domain/words/words.ts';
import { packagePath } from '../../lib/package-root.ts';
import { bytesOf } from '../support/bytes.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder } from '../support/processes.ts';

// These follow one book, so their order matters.

const [local, empty] = await Promise.all([startLocal(), startLocal()]);
const { api } = local;
const scratch = scratchFolder();
afterAll(() => Promise.all([local.stop(), empty.stop()]).then(scratch.remove));

// The commands name their files from the folder that they are run in.
beforeAll(() => {
  const before = process.cwd();
  process.chdir(scratch.path);
  return () => process.chdir(before);
});

const [cli, cliOfEmpty] = [cliAt(local.url), cliAt(empty.url)];

async function owedIn(stack) {
  const { upcomingCents, overdueCents } = (await stack.api.get('/book')).totals;
  return upcomingCents + overdueCents;
}

const importOn = async (on, body) =>
  local.ended(
    (await api.post('/imports/{provider}', { provider: 'veflow', on, body: bytesOf(body), key: crypto.randomUUID() }))
      .webhookId,
  );

const [CIELO, REDE] = ['01027058000191', '01425787000104'];
const due = (id, dataLiquidacao, valorGarantido, cnpj = CIELO) =>
  ur(id, { dataLiquidacao, valorGarantido, credenciadora: { cnpj, nome: '+Adquirente; "S.A."' } });
const paid = (guid, dataPagamento, fields) => ({ guid, status: 'Liquidada', dataPagamento, ...fields });

const AWKWARD = ['007', '=1+1', "'=1+1", 'a;b,"c"', 'linha\nnova', 'ação/ü', '12345678901234567890', '1e5', 'Total'];
const staying = [
  // 1 March 2025 was the Saturday of Carnival, so these two were due on Wednesday the 5th.
  due('carnival', '2025-03-01', 100),
  due('after-carnival', '2025-03-01', 200),
  due('part', '2025-03-10', 400.4, REDE),
  due('short', '2025-03-12', 800, REDE),
  due('overdue', '2025-03-14', 1600),
  due('cancelled', '2083-03-15', 3200),
  ...AWKWARD.map((id) => due(id, '2083-03-15', 1.01)),
];
const cedente = { cnpj: '01222333000181', nome: '=Padaria "São João";\nLtda.' };
await importOn(
  '2025-02-03',
  contractUpdated('c', LIFE[2], [...staying, due('removed', '2083-03-15', 6400)], { cedente }),
);
await importOn('2025-02-04', contractUpdated('-0042', LIFE[2], [due('part', '2083-03-15', 12_800)]));
await importOn('2025-02-20', contractUpdated('c', LIFE[2], staying));
await importOn(
  '2025-03-13',
  ursReconciled('c', [
    paid('carnival', '2025-03-05'),
    paid('after-carnival', '2025-03-06'),
    paid('part', '2025-03-11', { status: 'Liquidada parcialmente', valorLiquidado: 100.1 }),
    { guid: 'short', status: 'Liquidada', valorLiquidado: 790 },
    { guid: 'cancelled', status: 'Cancelada' },
  ]),
);
await importOn('2025-04-02', ursReconciled('-0042', [{ guid: 'part', valorGarantido: 12_000 }]));
const [FEBRUARY, MARCH, NOW] = [1_910_949, 1_470_939, 1_390_939];

test('a list of URs, in any of its forms, opens an empty stack with the same amount owed', async () => {
  const { items } = await api.list('/urs');
  const inWords = async (words) =>
    (await toXlsx(UR_COLUMNS, items, { name: words.fields.urs, stack: 'test', filters: {} }, words)).bytes();
  const [{ stdout: csv }] = await Promise.all([cli('urs', '--csv'), cli('urs', '--xlsx', 'urs.xlsx')]);
  const files = [
    scratch.file('urs.csv', csv),
    'urs.xlsx',
    scratch.file('pt.xlsx', Buffer.from(await inWords(WORDS.pt))),
    scratch.file('en.xlsx', Buffer.from(await inWords(WORDS.en))),
  ];
  const opened = async (file) =>
    JSON.parse((await cliOfEmpty('import-book', file, '--on', '30/04/2025', '--yes', '--json')).stdout);

  const first = await opened(files[0]);
  expect([await owedIn(local), await owedIn(empty), first.passedOver]).toEqual([NOW, NOW, 5]);
  const shown = ({ contractId, id, dueDate, amountCents, receivedCents, merchantName, acquirerName }) =>
    JSON.stringify([contractId, id, dueDate, amountCents, receivedCents, merchantName, acquirerName]);
  const open = items.filter(({ standing }) => ['UPCOMING', 'OVERDUE'].includes(standing));
  expect((await empty.api.list('/urs')).items.map(shown)).toEqual(open.map(shown));
  // A record is found by its rows, so the same ids mean that each form was read as the first was.
  for (const other of await Promise.all(files.slice(1).map(opened)))
    expect([other.owedCents, other.webhookIds.sort()]).toEqual([NOW, first.webhookIds.sort()]);
});

test('import-book shows the totals by merchant, asks, names every bad row, and takes a whole file back', async () => {
  const example = [packagePath('examples', 'opening-book.csv'), '--on', '31/10/2025'];
  const rows = Array.from({ length: 30 }, (_, index) => `c;u${index};31/02/2027;1,00`);
  const bad = scratch.file('bad.csv', ['Contrato;UR;Vencimento;Valor', 'c;u;15/03/2027;1,00', ...rows].join('\n'));
  const [unasked, refused] = await Promise.all([
    cliOfEmpty('import-book', ...example),
    cliOfEmpty('import-book', bad, '--on', '31/10/2025', '--yes'),
  ]);
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining('no terminal to ask on') });
  expect(unasked.stdout).toMatch(
    /\n44555666000181 +Farmácia Boa Saúde S\.A\. +2 +20\.745,99\n11222333000181 .* 3 +3\.929,63\nTotal +5 +24\.675,62\n/,
  );
  expect(unasked.stdout).toMatch(/no acquirer: 0\..*\nColumns used: "Contrato", .*\nColumns not used: none\./);
  expect([refused.code, refused.stderr.match(/^Row \d+, Vencimento, "31\/02\/2027"/gm).length]).toEqual([1, 30]);

  expect(await owedIn(empty)).toBe(NOW);

  const { code, stdout, stderr } = await cliOfEmpty('import-book', ...example, '--yes');
  const [, id] = /\nOperation (\S+)\n2 of 2 done\.\n$/.exec(stdout);
  expect([code, stderr]).toEqual([0, expect.stringMatching(new RegExp(`2/2.*undo ${id} --reason`, 's'))]);
  expect(await cliOfEmpty('undo', id, '--reason', 'Wrong day')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no terminal to ask on'),
  });
  expect(await owedIn(empty)).toBe(NOW + 2_467_562);
  expect(await cliOfEmpty('undo', id, '--reason', 'Wrong day', '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/what is owed falls by R\$ 24\.675,62\.\n.*\nOperation \S+\n2 of 2 done\.\n$/s),
  });
  expect(await owedIn(empty)).toBe(NOW);
  expect(JSON.parse((await cliOfEmpty('operations', '--kind', 'undo', '--json')).stdout)).toMatchObject([
    { undoes: id, reason: 'Wrong day', total: 2 },
  ]);
  expect((await cliOfEmpty('operations', id)).stdout).toMatch(/UNDONE.*\n.* OPENING .*\n2 of 2 done\.\n$/);
  expect((await cliOfEmpty('operations', '--to', '01/01/2020')).stderr).toBe('No operations match.\n');
});

async function sqlIn(folder) {
  const database = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
  const connection = await database.connect();
  onTestFinished(() => database.closeSync());
  await connection.run(`SET file_search_path = '${scratch.path}/${folder}'`);
  return async (query) => (await connection.runAndReadAll(query)).getRowsJson().map((row) => row.join(' '));
}

test("the manual's queries give the truth from an export, which has real dates and whole cents", async () => {
  await api.post('/statements', {
    body: bytesOf('Data;Histórico;Valor\n05/03/2025;CIELO;100,00\n06/03/2025;TARIFA;-0,07'),
  });
  expect((await cli('export', 'book/today')).code).toBe(0);
  const sql = await sqlIn('book/today');
  const [late, owed] = readFileSync(packagePath('docs', 'command-line.md'), 'utf8').match(/(?<=```sql\n)[^`]+/g);

  expect(await sql(late)).toEqual([`${CIELO} 1 0 20000`, `${REDE} 2 1 89010`]);
  expect(await sql(owed)).toEqual([`2025-02 0 ${FEBRUARY}`, `2025-03 119010 ${MARCH}`, `2025-04 0 ${NOW}`]);
  expect(
    await sql(`SELECT urId, removed, dueDay, firstAmountCents, amountCents, lastPaidOn, constitutedCents,
      typeof(dueDay), typeof(amountCents) FROM 'urs.parquet' WHERE urId IN ('part', 'removed') ORDER BY ALL`),
  ).toEqual([
    'part false 2025-03-10 40040 40040 2025-03-11 248091 DATE BIGINT',
    'part false 2083-03-15 1280000 1200000  248091 DATE BIGINT',
    'removed true 2083-03-15 640000 640000  248091 DATE BIGINT',
  ]);
  expect(await sql(`SELECT urId FROM 'urs.parquet' WHERE amountCents = 101 ORDER BY ALL`)).toEqual(AWKWARD.toSorted());
  expect(await sql(`SELECT bool_and(recordedAt > now() - INTERVAL 1 HOUR) FROM 'entries.parquet'`)).toEqual(['true']);
  expect(await sql(`SELECT day, cents FROM 'bank_lines.parquet'`)).toEqual(['2025-03-05 10000', '2025-03-06 -7']);
});

/** The stack, with `answer` in place of one route's. */
async function withRoute(path, answer) {
  const server = createServer(async (request, response) => {
    const given = await (request.url.includes(path)
      ? answer()
      : fetch(local.url + request.url, { method: request.method }));
    response.writeHead(given.status, { 'content-type': 'application/json' }).end(await given.bytes());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return cliAt(`http://127.0.0.1:${server.address().port}`);
}

test('a file with no row can be queried', async () => {
  await cliOfEmpty('export', 'no-bank');
  expect(await (await sqlIn('no-bank'))(`SELECT count(day) FROM 'bank_lines.parquet'`)).toEqual(['0']);
});

test('an export that fails leaves the earlier one as it was, and one of more than a row group is whole', async () => {
  const folder = `${scratch.path}/book/today`;
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]);
  const before = contents();
  const failing = await withRoute('/bank/lines', () => Response.json({ detail: 'Too large' }, { status: 422 }));
  expect(await failing('export', folder)).toMatchObject({ code: 1, stderr: 'error: Too large\n' });
  expect(contents()).toEqual(before);

  const [one] = (await api.list('/urs', { urId: 'carnival', withEntries: true })).items;
  const items = Array.from({ length: 10_001 }, (_, index) => ({ ...one, id: `u${index}` }));
  const large = await withRoute(
    '/file',
    () => new Response(gzipSync(items.map((item) => `${JSON.stringify(item)}\n`).join(''))),
  );
  await large('export', folder);
  const sql = await sqlIn('book/today');
  expect(await sql(`SELECT count(*), sum(cents) FROM 'payments.parquet'`)).toEqual(['10001 100010000']);
});

test('a kept close is listed with what has changed since, of which a preview warned', async () => {
  await cli('close', '2025-02');
  const kept = await cli('close', '03/2025', '--keep', '--reason', 'Sent', '--xlsx', 'march.xlsx');
  const [, closeId] = /^Kept 2025-03 as close (\S+), with R\$ 14\.709,39 owed\.\n$/.exec(kept.stdout);
  const report = (on, ...words) =>
    cli('report', 'c', 'overdue', '--status', 'settled', '--on', on, '--reason', 'On the statement', ...words);
  expect((await report('14/04/2025', '--dry-run')).stderr).toBe('');
  expect((await report('14/03/2025', '--yes', '--json')).stderr).toBe(
    'warning: This changes a month whose close has been kept: March 2025.\n',
  );

  const [list, changes, csv, unknown, unkept] = await Promise.all([
    cli('closes'),
    cli('closes', '3/2025'),
    cli('closes', closeId.toUpperCase(), '--csv'),
    cli('closes', '2025-02'),
    cli('close', '2025-02', '--reason', 'Sent'),
    cli('closes', closeId, '--download', 'again.xlsx'),
  ]);
  expect(list.stdout).toMatch(
    new RegExp(`^MONTH .*\n2025-03 +DONE +14\\.709,39 +1 +-1\\.600,00 .* Sent +${closeId}\n$`),
  );
  expect(changes).toMatchObject({
    stdout: expect.stringMatching(
      /\nc +overdue +-1\.600,00 .*user\/local +On the statement +Payments: from none to R\$ 1\.600,00 on 2025-03-14; /,
    ),
    stderr: '2025-03 was kept with R$ 14.709,39 owed. With 1 UR changed, it now has R$ 13.109,39.\n',
  });
  expect(csv.stdout).toMatch(/^what,effectCents,contractId,urId,.*\n.*,-160000,c,overdue,01222333000181,/);
  expect([unknown.code, unkept.code]).toEqual([1, 1]);
  expect(readFileSync(`${scratch.path}/again.xlsx`)).toEqual(readFileSync(`${scratch.path}/march.xlsx`));
});
