import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { positionAt } from '../../client/reads.ts';
import { readReports } from '../../client/reports/file.ts';
import { sendReports, tryReports } from '../../client/reports/send.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { readTable } from '../../domain/tables/table.ts';
import { bytesOf } from '../support/bytes.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder } from '../support/processes.ts';

const local = await startLocal();
const { api } = local;
const scratch = scratchFolder();
afterAll(() => local.stop().then(scratch.remove));

const cli = cliAt(local.url);
const report = (...words) => cli('report', ...words, '--reason', 'statement');

async function importOn(on, body) {
  const { webhookId } = await api.post('/imports/{provider}', {
    provider: 'veflow',
    on,
    body: bytesOf(body),
    key: crypto.randomUUID(),
  });
  await local.ended(webhookId);
}

/** Listed on 1 September 2025, each for R$ 2.000,47 and due on Saturday 25 October. */
const listed = (contract, ...ids) =>
  importOn(
    '2025-09-01',
    contractUpdated(
      contract,
      LIFE[2],
      ids.map((id) => ur(id, { dataLiquidacao: '2025-10-25', valorGarantido: 2000.47 })),
    ),
  );

async function held(id, urId) {
  const { status, payments } = await positionAt(api, { collection: 'contracts', id, urId });
  return [status, ...payments.map(({ day, cents }) => `${day} ${cents}`)];
}

test('a payment is moved and split, with the effect on each month shown first, and its history says so', async () => {
  await listed('one', 'u');
  const [missed] = (await api.list('/discrepancies', { contract: 'one' })).items;
  await cli('discrepancies', 'dismiss', missed.id, '--reason', 'asked the bank');
  await importOn('2025-11-04', ursReconciled('one', [{ guid: 'u', status: 'Liquidada' }]));
  const settled = (...words) => report('one', 'u', '--status', 'settled', ...words);

  const [earlier, within, urs] = await Promise.all([
    settled('--on', '30/10/2025', '--dry-run'),
    settled('--on', '05/11/2025', '--dry-run'),
    cli('urs', '--contract', 'one'),
  ]);
  expect(earlier.stdout).toMatch(/\nOctober 2025: received \+2\.000,47\nNovember 2025: received −2\.000,47\n$/);
  expect(within.stdout).toMatch(
    /\nNovember 2025: received stays the same \(2\.000,47 changes day within the month\)\n$/,
  );
  expect(urs.stdout).toMatch(/2025-10-25 +2025-10-27 .* 2\.000,47 on 2025-11-04 \(guess\)\n$/);

  expect((await settled('--payment', '03/11/2025=1.750,47', '--payment', '30/10/2025=250', '--yes')).code).toBe(0);
  expect(await held('one', 'u')).toEqual(['SETTLED', '2025-10-30 25000', '2025-11-03 175047']);

  const [history, dismissed, book] = await Promise.all([
    cli('history', 'contract', 'one', '--ur', 'u'),
    cli('discrepancies', '--dismissed', '--contract', 'one', '--csv'),
    cli('book', '--by', 'due-day', '--contract', 'one', '--csv'),
  ]);
  expect(history.stdout).toMatch(
    /payments +2\.000,47 on 2025-11-04 \(guess\) +250,00 on 2025-10-30 \(report\); 1\.750,47 on 2025-11-03 \(report\)/,
  );
  expect(history.stdout).toMatch(/\nDismissed discrepancies: 1\n.*LAPSED.*\n.* MISSED .* yes .* asked the bank\n$/);
  expect(dismissed.stdout).toMatch(/,scheme,dueDay,statedOn,lapsed\n.*,12ABC34501DE35,.*,VCC,2025-10-27,,true\n$/);
  expect(book.stdout).toContain('\n2025-10-27,1,200047,');

  await report('one', 'u', '--status', 'cancelled', '--no-payments', '--yes');
  expect(await held('one', 'u')).toEqual(['CANCELLED']);
});

test('the example file is previewed, and then gives each UR its payments', async () => {
  await listed('c1', 'u1', 'u2', 'u3', 'u4');
  const unasked = await report('--file', 'examples/reports.csv');
  expect(unasked.stdout).toMatch(/\nOctober 2025: received \+3\.450,50\nNovember 2025: received \+1\.750,47\n$/);
  expect(unasked.stdout).toMatch(
    /\nCloses \d MISSED discrepancies, of R\$ [\d.,]+: contracts\/c1\/urs\/u1, contracts\/c1\/urs\/u2/,
  );
  expect(unasked.stdout).toMatch(/^Columns used: "Contrato", .*\nColumns not used: none\./);
  expect([unasked.code, await held('c1', 'u1')]).toEqual([1, [null]]);

  expect(await report('--file', 'examples/reports.csv', '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nOperation [\w-]{36}\n4 of 4 done\.\n$/),
  });
  expect(await Promise.all(['u1', 'u2', 'u3', 'u4'].map((id) => held('c1', id)))).toEqual([
    ['SETTLED', '2025-10-30 200047'],
    ['SETTLED', '2025-10-30 25000', '2025-11-04 175047'],
    ['PARTIALLY_SETTLED', '2025-10-31 120003'],
    ['UNSETTLED'],
  ]);
});

test('every bad row is named at once, whoever finds it bad, and nothing is stored', async () => {
  await listed('bad', 'good', 'year', 'sum', 'many');
  const rows = [
    'Contract,UR,Status,Received (R$),Day',
    'bad,good,Settled,,2025-10-30',
    'bad,year,Settled,,2015-10-30',
    'bad,x,Paid,,',
    'bad,typo,Settled,,',
    'bad,sum,Open,5.00,',
    ...Array.from({ length: 101 }, (_, n) => `bad,many,Settled,${n + 1}.00,2025-10-30`),
  ];
  const { code, stderr } = await report('--file', scratch.file('bad.csv', rows.join('\n')), '--yes');
  expect([code, ...stderr.trimEnd().split('\n')]).toEqual([
    1,
    expect.stringMatching(/^Row 3: .*Check the year/),
    expect.stringMatching(/^Row 4, Status, "Paid": It must be one of /),
    expect.stringMatching(/^Row 5: Nothing is held/),
    expect.stringMatching(/^Row 6: .*has received nothing/),
    expect.stringMatching(/^Row 7: payments: .*100/),
    expect.stringMatching(/^error: .*nothing was stored/),
  ]);
  expect(await held('bad', 'good')).toEqual([null]);
});

test('rows that cannot be the payments of one UR are named', async () => {
  const rows = [
    ...['Contrato;UR;Status;Recebido;Dia', 'c;a;Liquidada parcialmente;1;01/10/2025', 'c;a;Liquidada;2;02/10/2025'],
    ...['c;b;Liquidada;1;01/10/2025', 'c;b;Liquidada;;02/10/2025', 'c;b;Liquidada;1;01/10/2025'],
    ...['c;d;Liquidada;-1;', 'c;e;Liquidada;1;05/11/2025'],
  ];
  const { reports, faults } = await readReports(Buffer.from(rows.join('\n')), '2025-11-04');
  expect([reports, Object.fromEntries(faults.map(({ row, code }) => [row, code]))]).toEqual([
    [],
    { 3: 'OTHER_STATUS', 5: 'NOT_A_PAYMENT', 6: 'REPEATED_PAYMENT', 7: 'NEGATIVE', 8: 'DAY_TO_COME' },
  ]);
  await expect(readReports(Buffer.from('Contrato;UR;Status;Valor;Dia\nc;a;Liquidada;1;\n'), '')).rejects.toThrow(
    'Received: No column',
  );
});

test('our own lists of URs are read back, as CSV in cents and as xlsx in reais', async () => {
  await listed('=own', '-u');
  await importOn('2025-10-27', ursReconciled('=own', [{ guid: '-u', status: 'Liquidada', valorLiquidado: 1200.03 }]));
  const file = `${scratch.path}/urs.xlsx`;
  const [{ stdout }] = await Promise.all(
    [['--csv'], ['--xlsx', file]].map((as) => cli('urs', '--contract', '=own', ...as)),
  );
  const columns = {
    contract: ['Contract', 'contractId'],
    ur: ['UR', 'id'],
    due: ['Due date'],
    got: ['Received', 'receivedCents'],
  };
  for (const bytes of [Buffer.from(stdout), readFileSync(file)]) {
    const [row] = (await readTable(bytes, { columns, needed: ['ur'] })).rows;
    expect([row.id('contract'), row.id('ur'), row.day('due'), row.cents('got')]).toEqual([
      '=own',
      '-u',
      '2025-10-25',
      120_003,
    ]);
  }
  const withDay = stdout.replace('\n', ',Day\n').replace(/\n$/, ',28/10/2025\n');
  expect((await readReports(Buffer.from(withDay), '2025-11-04')).reports).toEqual([
    { row: 2, report: { contractId: '=own', urId: '-u', status: 'SETTLED', receivedCents: 120_003, on: '2025-10-28' } },
  ]);
});

test('a report is refused if its UR has changed since the preview', async () => {
  await listed('race', 'u');
  const { seen } = await tryReports(api, [{ contractId: 'race', urId: 'u', status: 'CANCELLED' }], 'asked');
  await importOn('2025-10-27', ursReconciled('race', [{ guid: 'u', status: 'Liquidada' }]));
  await expect(sendReports(api, seen, 'asked')).rejects.toMatchObject({ status: 409 });
});

test('more reports than a request holds go in several, and a later refusal says what was stored', async () => {
  const reports = Array.from({ length: 1001 }, (_, n) => ({
    contractId: 'c',
    urId: `u${n}`,
    status: 'OPEN',
    revision: 1,
  }));
  const sizes = [];
  const refusingTheSecond = {
    post: async (_path, { body: { reports: some } }) =>
      sizes.push(some.length) > 1 ? Promise.reject(new Error('409')) : { webhookIds: some },
  };
  await expect(sendReports(refusingTheSecond, reports, 'asked')).rejects.toThrow('The first 1000 reports were stored');
  expect(sizes).toEqual([1000, 1]);
});

test("a break's reports stay in one request, which names it", async () => {
  const ofBreak = (breakId, length) => Array.from({ length }, (_, n) => ({ urId: `${breakId}${n}`, breakId }));
  const sent = [];
  const recording = {
    post: async (_path, { body: { reports, breakIds } }) =>
      sent.push([reports.length, ...breakIds]) && { webhookIds: [] },
  };
  await sendReports(
    recording,
    [...ofBreak('a', 600), ...ofBreak('b', 600), ...ofBreak('c', 1001), ...ofBreak('d', 2)],
    'asked',
  );
  expect(sent).toEqual([
    [600, 'a'],
    [600, 'b'],
    [1000, 'c'],
    [3, 'd'],
  ]);
});

test('buy-backs and write-offs are reported by option and by file, and the journal tells them apart', async () => {
  await listed('back', 'a', 'b', 'c', 'd', 'e');
  const on = ['--on', '03/11/2025', '--yes'];
  const bought = await report('back', 'a', '--status', 'settled', '--payer', 'merchant', ...on);
  expect(bought.stdout).toContain('2.000,47 by the merchant on 2025-11-03 (report)');
  const lost = await report(
    'back',
    'b',
    '--status',
    'cancelled',
    '--written-off',
    '--payment',
    '30/10/2025=1000',
    ...on,
  );
  expect(lost.stdout).toMatch(
    /writtenOff - → true.*November 2025: released \+1\.000,47, of which written off \+1\.000,47/s,
  );
  await report('back', 'e', '--status', 'settled', '--payment', '03/11/2025=5=merchant', '--yes');

  const heading = 'Contrato;UR;Status;Recebido;Dia;Pagador;Baixa por perda';
  const rows = [
    'back;c;Liquidada;10;03/11/2025;Credenciadora;não',
    'back;c;Liquidada;10;03/11/2025;CEDENTE;',
    'back;d;Cancelada;;04/11/2025;;Sim',
  ];
  expect((await report('--file', scratch.file('back.csv', [heading, ...rows].join('\n')), '--yes')).code).toBe(0);
  const { faults } = await readReports(Buffer.from(`${heading}\nback;c;Liquidada;;;Loja;`), '2025-11-04');
  expect(faults).toMatchObject([{ code: 'UNKNOWN_WORD', column: 'Pagador' }]);

  const journal = async (movement) =>
    JSON.parse((await cli('journal', '--contract', 'back', '--movement', movement, '--json')).stdout).map(
      ({ urId }) => urId,
    );
  await expect
    .poll(() => Promise.all(['bought-back', 'written-off'].map(journal)))
    .toEqual([
      ['a', 'c', 'e'],
      ['b', 'd'],
    ]);
  expect((await cli('roll-forward', '--contract', 'back', '--month', '11/2025', '--csv')).stdout).toMatch(
    /,closingCents,boughtBackCents,writtenOffCents\n2025-11,.*,0,201547,300094\n$/,
  );

  const mended = [heading, 'back;c;Liquidada;10;03/11/2025;;', 'back;c;Liquidada;9;03/11/2025;Credenciadora;'];
  const { reports } = await readReports(Buffer.from(mended.join('\n')), '2025-11-04');
  expect(reports[0].report.payments.map(({ payer }) => payer)).toEqual([undefined, null]);
});
