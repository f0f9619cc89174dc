import { globSync, readFileSync } from 'node:fs';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { CLI, run, scratchFolder } from '../support/processes.ts';
import { agendaListed, paymentEvent } from '../support/samples.ts';

// These follow one book, so their order matters.

const local = await startLocal({ veflowProfile: { lateAfterSeconds: 0 } });
const scratch = scratchFolder();
afterAll(() => local.stop().then(scratch.remove));

const cli = cliAt(local.url);
const json = async (...words) => JSON.parse((await cli(...words, '--json')).stdout);
// Far ahead, because a day that is past gives the book as it was then.
const TODAY = ['--today', '01/04/2083'];

const other = { credenciadora: { cnpj: '01234567000189' } };
await local.deliver(
  contractUpdated('a', LIFE[2], [
    ur('paid', { dataLiquidacao: '2083-03-15', valorGarantido: 1200.03 }),
    ur('missed', { dataLiquidacao: '2083-03-16', valorGarantido: 0.1, ...other }),
  ]),
);
await local.deliver(
  contractUpdated('b', LIFE[1], [
    { extra: 'x', ...ur('coming', { dataLiquidacao: '2083-04-15', valorGarantido: 0.2, ...other }) },
  ]),
);
const settlement = await local.deliver(
  ursReconciled('a', [{ guid: 'paid', status: 'Liquidada', valorLiquidado: 1200 }]),
);

test('the book is totalled by month, and by any other grouping in an export', async () => {
  const { stdout, stderr } = await cli('book', ...TODAY);
  expect(stdout).toMatch(
    /\n2083-03 +2 +1\.200,00 +0,00 +0,10 +0,03 +0\n.*\nTotal +3 +1\.200,00 +0,20 +0,10 +0,03 +0\n$/,
  );
  expect(stderr).toBe('');
  expect((await cli('book', '--by', 'Acquirer', '--csv', ...TODAY)).stdout.split('\n')).toEqual([
    'key,urs,receivedCents,upcomingCents,overdueCents,shortCents,unreadable,name',
    '01234567000189,2,0,20,10,0,0,',
    '12ABC34501DE35,1,120000,0,0,3,0,Adquirente Exemplo de Meios de Pagamento S.A.',
    '',
  ]);
});

test("an acquirer's name finds its URs or is refused, and never passes for one that has none", async () => {
  expect((await cli('book', '--acquirer', 'Cielu')).code).toBe(1);
  const file = `${scratch.path}/cielo.xlsx`;
  await cli('book', '--acquirer', 'Cielo', '--xlsx', file);
  expect((await readXlsx(readFileSync(file))).sheets[1].rows.flat()).toContain('01027058000191');
});

test('URs are filtered as people type, and exported with typed cells', async () => {
  const file = `${scratch.path}/urs.xlsx`;
  await cli(
    'urs',
    '--acquirer',
    '01.234.567/0001-89',
    '--to',
    '16/3/2083',
    '--standing',
    'overdue',
    '--xlsx',
    file,
    ...TODAY,
  );
  expect((await readXlsx(readFileSync(file))).sheets[0].rows.slice(1)).toEqual([
    [
      'a',
      'missed',
      new Date('2083-03-16'),
      'OVERDUE',
      null,
      0.1,
      0,
      '01234567000189',
      'VCC',
      false,
      0,
      0.1,
      0,
      1,
      0,
      null,
      null,
      null,
      new Date('2083-03-16'),
      0.1,
      null,
      2480.91,
    ],
  ]);
  expect(await cli('urs', '--limit', '2')).toMatchObject({ stderr: expect.stringContaining('the first 2') });
  expect(await json('urs', '--scheme', 'none')).toEqual([]);
  expect(await json('contracts', '--status', 'awaiting settlement')).toMatchObject([{ id: 'b' }]);
});

test('contracts whose URs have different fields export the same columns', async () => {
  const [a, b] = await Promise.all(
    ['a', 'b'].map(async (id) => (await cli('contract', id, '--csv')).stdout.split('\n')),
  );
  expect(a[0]).toBe(b[0]);
  expect(a[0]).toMatch(/,scheme,constitutedCents,freeCents,data,.*,acquirerName,dueDay,firstAmountCents,lastPaidOn$/);
  expect(b[1]).toContain(',false,b,2083-04-15,20,0,01234567000189,VCC,248091,48044,');
});

test("an agenda's export does not offer what has left it", async () => {
  await local.deliver(agendaListed('g', [ur('offer'), ur('gone')]));
  await local.deliver(agendaListed('g', [ur('offer')]));
  await run(process.execPath, [CLI, '--url', local.url, 'agenda', 'g', '--include-removed', '--xlsx'], {
    cwd: scratch.path,
  });
  const [file] = globSync(`${scratch.path}/urs_agenda-g_includeRemoved-true_*.xlsx`);
  const [headings, ...rows] = (await readXlsx(readFileSync(file))).sheets[0].rows;
  const sum = (heading) => rows.reduce((total, row) => total + row[headings.indexOf(heading)], 0);
  expect([rows.length, sum('URs'), sum('Free (R$)'), sum('Upcoming (R$)') + sum('Overdue (R$)')]).toEqual([
    2, 1, 480.44, 2000.47,
  ]);
});

test("billing's positions are listed and exported", async () => {
  for (const [id, status] of [
    ['p1', 'PENDING'],
    ['p2', 'RECEIVED'],
  ]) {
    await local.deliver({ id, ...paymentEvent(id, 'PAYMENT_UPDATED', status) }, { provider: 'billing_interface' });
  }
  expect((await cli('billing', '--status', 'received')).stdout).toMatch(/^ID .*\np2 +RECEIVED +114,90 .*\n$/);
  expect((await cli('billing', 'payments', '--csv')).stdout).toMatch(/\np1,PENDING,false,11490,.*\np2,/);
  expect(await json('billing', 'transfers')).toEqual([]);
});

test('history says what changed and by which webhook', async () => {
  const { stdout } = await cli('history', 'contract', 'a', '--ur', 'paid');
  expect(stdout).toMatch(new RegExp(`ur.settled +receivedCents +R\\$ 0,00 +R\\$ 1.200,00 +${settlement.webhookId}`));
  expect(stdout).not.toContain('missed');
  expect((await cli('history', 'payment', 'typo')).stderr).toBe('error: Nothing is held at payments/typo.\n');
});

test('a dismissed discrepancy leaves the list, and says who dismissed it', async () => {
  const [missed] = await json('discrepancies', ...TODAY);
  expect(missed).toMatchObject({ kind: 'MISSED', subject: 'contracts/a/urs/missed', amountCents: 10 });
  expect((await cli('dismiss', missed.id, '--reason', 'x')).stderr).toContain('discrepancies dismiss');
  expect((await cli('discrepancies', 'dismiss', missed.id, '--reason', 'paid by Pix')).code).toBe(0);
  expect((await cli('discrepancies', 'dismissals', missed.id)).stdout).toMatch(/arn:aws:iam::\S+ {2}paid by Pix\n$/);
  await expect.poll(() => json('discrepancies', ...TODAY)).toEqual([]);
  expect((await cli('discrepancies', '--dismissed', ...TODAY)).stdout).toMatch(/\nMISSED .* paid by Pix\n$/);
});

test('an accepted step back takes the money out of the book, once it has been shown and approved', async () => {
  await local.deliver(ursReconciled('a', [{ guid: 'paid', status: 'Não liquidada' }]));
  const [{ id }] = await json('discrepancies', '--kind', 'step-back', '--contract', 'a', '--ur', 'paid');
  expect(await cli('accept', id, '--reason', 'rejected')).toEqual({
    code: 1,
    stdout: expect.stringMatching(
      /urs\/paid +SETTLED → UNSETTLED +1\.200,00 → 0,00.*received falls by R\$ 1\.200,00, .* owed rises by R\$ 1\.200,03/s,
    ),
    stderr: expect.stringContaining('no terminal to ask on, so nothing was done'),
  });
  expect((await json('book', ...TODAY)).totals.receivedCents).toBe(120_000);
  const ofSubject = () => cli('accept', 'contracts/a/urs/paid', '--reason', 'rejected', '--yes');
  expect(await ofSubject()).toMatchObject({ code: 0, stdout: expect.stringContaining(`Accepted ${id}.`) });
  expect(await ofSubject()).toMatchObject({ code: 1, stderr: expect.stringContaining('0 open steps back') });
  expect((await json('book', ...TODAY)).totals).toMatchObject({ receivedCents: 0, overdueCents: 120_013 });
  expect(await cli('accept', settlement.webhookId, 'typo', '--reason', 'x', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/would change nothing.*\nerror: typo: /),
  });
});

test('a past is imported, reported, read on any day, closed, and taken back', async () => {
  const cedente = { cnpj: '01222333000181', nome: 'Padaria' };
  const list = contractUpdated('old', LIFE[2], [ur('u', { dataLiquidacao: '2025-03-12', valorGarantido: 1000 })], {
    cedente,
  });
  const importing = ['import', scratch.file('old.json', list), '--on', '03/02/2025', '--reason', 'fetched'];
  const reporting = [
    'report',
    'contracts/old/urs/u',
    '--status',
    'Settled',
    '--received',
    'R$ 990,50',
    '--on',
    '12/03/2025',
    '--reason',
    'statement',
  ];
  const ofBakery = ['--merchant', '1222333000181'];

  expect((await cli(...importing, '--dry-run')).stdout).toMatch(/urs\/u .* - → 1\.000,00 .* NEW\n/);
  expect(await local.api.list('/webhooks', { resource: 'contracts/old' })).toMatchObject({ items: [] });
  await cli(...importing, '--yes');
  const { webhookId } = await json(...reporting, '--yes');
  expect((await cli(...reporting, '--dry-run')).stdout).toMatch(/^This changes no status, figure or day/);

  expect((await cli('roll-forward', '--by', 'merchant', '--month', '03/2025', '--csv', ...ofBakery)).stdout).toContain(
    '\n01222333000181,100000,0,0,0,99050,950,0,0,0,Padaria,0,0\n',
  );
  expect(await json('journal', '--movement', 'received', ...ofBakery)).toMatchObject([
    { day: '2025-03-12', webhookId },
  ]);
  expect((await cli('book', '--by', 'age', '--today', '28/02/2025', ...ofBakery)).stdout).toMatch(
    /\nUPCOMING_30 +1 +0,00 +1\.000,00 /,
  );
  await cli('close', '3/2025', '--language', 'en-GB', '--xlsx', `${scratch.path}/close.xlsx`);
  const { sheets } = await readXlsx(readFileSync(`${scratch.path}/close.xlsx`));
  expect(sheets.find(({ name }) => name === 'Cash').rows[1][3]).toBe(990.5);

  expect((await cli('void', webhookId, '--reason', 'wrong UR', '--yes')).stdout).toMatch(/990,50 → 0,00.*\nVoided /s);
  expect(await json('journal', '--movement', 'received', ...ofBakery)).toEqual([]);
});

test('rebuild --all covers contracts and agendas', async () => {
  const { code, stdout, stderr } = await cli('rebuild', '--all', '--json');
  expect(JSON.parse(stdout)).toEqual(
    ['contracts/a', 'contracts/b', 'contracts/old', 'agendas/g'].map((resource) => ({
      resource,
      status: 'DONE',
      error: null,
    })),
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining('4/4')]);
  expect(await cli('rebuild', 'contract', 'typo', 'b', '--keep')).toMatchObject({
    code: 1,
    stdout: 'Queued a rebuild of contracts/b.\n1 FAILED, 1 DONE\n',
  });
});

test('the book and the journal warn of a failed webhook', async () => {
  await local.deliver(contractUpdated('a', 'Desconhecido'));
  for (const command of ['book', 'urs', 'journal', 'roll-forward']) {
    expect((await cli(command, '--csv')).stderr).toContain('lack 1 VeFlow webhook that failed');
  }
});

test('a command whose output nobody reads still does all its work, and a list stops', async () => {
  const script = '{ "$@"; echo "status $?" >&2; } | true';
  const unread = (...words) => run('sh', ['-c', script, 'sh', process.execPath, CLI, '--url', local.url, ...words]);
  await local.deliver(contractUpdated('piped', LIFE[2], [ur('u', { valorGarantido: 5 })]));

  const reported = await unread('report', 'piped', 'u', '--status', 'settled', '--reason', 'x', '--yes');

  expect((await local.api.get('/book', { contract: 'piped' })).totals.receivedCents).toBe(500);
  for (const { stderr } of [reported, await unread('urs', '--csv'), await unread('tail')])
    expect(stderr).toMatch(/status 0\n$/);
});
