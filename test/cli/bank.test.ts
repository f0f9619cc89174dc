import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { positionAt } from '../../client/reads.ts';
import { tryReports } from '../../client/reports/send.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { readTable } from '../../domain/tables/table.ts';
import { bytesOf } from '../support/bytes.ts';
import { cliAt } from '../support/cli.ts';
import { startLocal } from '../support/local-runtime.ts';
import { scratchFolder } from '../support/processes.ts';

// Each test has days and an acquirer of its own.
const local = await startLocal();
const { api } = local;
const scratch = scratchFolder();
afterAll(() => local.stop().then(scratch.remove));

const bank = (...words) => cliAt(local.url)('bank', ...words);
const csv = (...lines) => ['Data;Histórico;Valor', ...lines].join('\n');
const [CIELO, REDE, STONE] = ['01027058000191', '01425787000104', '16501555000157'];

const importOn = async (on, body) =>
  local.ended(
    (await api.post('/imports/{provider}', { provider: 'veflow', on, body: bytesOf(body), key: crypto.randomUUID() }))
      .webhookId,
  );

function listed(contract, cnpj, ...urs) {
  const blocks = urs.map(([id, dataLiquidacao, valorGarantido]) =>
    ur(id, { dataLiquidacao, valorGarantido, credenciadora: { cnpj } }),
  );
  return importOn('2025-01-02', contractUpdated(contract, LIFE[2], blocks));
}

const paymentsOf = async (id, urId) =>
  (await positionAt(api, { collection: 'contracts', id, urId })).payments.map(({ day, cents }) => `${day} ${cents}`);

test('upload says what it read and what ties, and confirm shows each month, asks and says what ties now', async () => {
  await listed('c', CIELO, ['fine', '2025-03-27', 10], ['lost', '2025-03-28', 222], ['late', '2025-03-31', 1110]);
  await importOn('2025-03-27', ursReconciled('c', [{ guid: 'fine', status: 'Liquidada' }]));
  await importOn('2025-04-01', ursReconciled('c', [{ guid: 'late', status: 'Liquidada' }]));
  const file = scratch.file(
    'march.csv',
    csv('27/03/2025;CIELO;10,00', '28/03/2025;CIELO;222,00', '31/03/2025;CIELO;1.110,00'),
  );
  const bad = scratch.file('bad.csv', csv('27/03/2025;CIELO;dez'));

  expect((await bank('upload', file, '--dry-run')).stdout).toContain('It would add 3 new lines. Nothing was stored.');
  const uploaded = await bank('upload', bad, file, file, '--to', '01/04/2025');
  expect(uploaded).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bad\.csv: Row 2, .*\n.*bad\.csv was refused/),
  });
  expect(uploaded.stdout.trimEnd().split('\n').toSpliced(4, 3)).toEqual([
    `${file}: CSV of account main, covering 2025-03-27 to 2025-04-01, with 3 lines: R$ 1.342,00 in credits and R$ 0,00 in debits.`,
    '  Columns used: "Data", "Histórico", "Valor".',
    '  Columns not used: none.',
    expect.stringMatching(/^ {2}Stored as statement \S+, with 3 new lines\.$/),
    expect.stringMatching(/^ {2}It was uploaded before/),
    'TIED       1 day: 2025-03-27',
    'BREAK      3 days: 2025-03-28 to 2025-04-01',
  ]);

  const [days, unasked] = await Promise.all([bank('days', '--month', '03/2025', '--csv'), bank('confirm')]);
  expect(days.stdout).toBe(
    'day,bankCents,bookCents,differenceCents,state\n2025-03-27,1000,1000,0,TIED\n2025-03-28,22200,0,22200,BREAK\n2025-03-31,111000,0,111000,BREAK\n',
  );
  expect(unasked.stdout).toMatch(
    /^Settle 1 UR .* R\$ 222,00 paid on 2025-03-28\.\nMove R\$ 1\.110,00 from 2025-04-01 to 2025-03-31, .*\nMarch 2025: received \+1\.332,00\nApril 2025: received −1\.110,00\n$/s,
  );
  expect([unasked.code, await paymentsOf('c', 'lost')]).toEqual([1, []]);

  expect(await bank('confirm', '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /\nOperation [\w-]{36}\n2 of 2 done\.\nTIED +2 days: 2025-03-28 to 2025-03-31\nNo break is open\.\n$/,
    ),
  });
  expect([await paymentsOf('c', 'lost'), await paymentsOf('c', 'late')]).toEqual([
    ['2025-03-28 22200'],
    ['2025-03-31 111000'],
  ]);
});

test('a proposal that is not clear is confirmed only when it is chosen, and only for the UR as it was', async () => {
  await listed('r', REDE, ['first', '2025-05-14', 50], ['second', '2025-05-15', 50]);
  await api.post('/statements', { body: bytesOf(csv('15/05/2025;REDE;50,00')) });
  const id = `2025-05-15.${REDE}.5000`;
  const { proposals } = await api.get('/bank/breaks/{id}', { id });

  const [all, unchosen, shown] = await Promise.all([
    bank('confirm', '--yes'),
    bank('confirm', id, '--yes'),
    bank('show', id),
  ]);
  expect(all.stdout).toBe('No proposal is clear. Open breaks: 1. See `bank breaks`.\n');
  expect(unchosen).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^1\. Settle.*\n2\. Settle.*\n.*--proposal/),
  });
  const [, number] = /Proposal (\d)\. .*\n.*\nr +second /.exec(shown.stdout);

  const { reports } = JSON.parse((await bank('confirm', id, '--proposal', number, '--yes', '--json')).stdout);
  expect(reports).toMatchObject([{ state: 'APPLIED' }]);
  expect([await paymentsOf('r', 'first'), await paymentsOf('r', 'second')]).toEqual([[], ['2025-05-15 5000']]);

  await importOn('2025-05-16', ursReconciled('r', [{ guid: 'first', valorGarantido: 40 }]));
  const stale = proposals.flatMap((one) => one.reports).filter(({ urId }) => urId === 'first');
  expect((await tryReports(api, stale, 'Too late')).refused.size).toBe(1);
});

test('lines are assigned and breaks explained, each can be taken back, and a description stays text', async () => {
  const description = '=HYPERLINK(1) \u202eLIQ';
  const file = scratch.file('july.csv', csv(`15/07/2025;${description};30,00`, '16/07/2025;APORTE DO SÓCIO;900,00'));
  const { statementId } = await api.post('/statements', { body: readFileSync(file) });
  const july = ['--month', '2025-07'];
  const decide = async (...words) => (await bank(...words, '--reason', '@asked')).stdout;

  expect((await bank('breaks', ...july)).stdout).toMatch(/KIND +LIKE .*\n2025-07-16 +UNKNOWN +APORTE/is);
  expect(await decide('assign', '--contains', 'aporte', '--merchant', '11.222.333', '--dry-run')).toMatch(
    /APORTE DO SÓCIO .*\nIt fits 1 line so far: R\$ 900,00 in credits.*\nNothing was stored/,
  );
  expect(await decide('assign', '--contains', 'aporte', '--kind', 'card', '--side', 'debit', '--dry-run')).toMatch(
    /^It fits 0 lines/,
  );
  const aside = await decide('assign', '--contains', 'aporte do socio', '--aside');
  expect((await bank('lines', ...july, '--kind', 'aside', '--csv')).stdout).toMatch(
    /,lineId,kind,merchant,like\n2025-07-16,.*,ASIDE,,\n$/,
  );
  expect(aside).toMatch(/\nTIED +1 day: 2025-07-16\n$/);
  expect(await decide('assign', '--line', '2025-07-15.3000.0.main', '--acquirer', 'stone')).toContain(
    `Given to ${STONE}`,
  );
  const id = `2025-07-15.${STONE}.3000`;
  expect(await decide('explain', id)).toBe(`Explained ${id}.\nEXPLAINED  1 day: 2025-07-15\n`);

  const [xlsx, copy] = [`${scratch.path}/lines.xlsx`, `${scratch.path}/copy`];
  const [table, lines, breaks, unknown] = await Promise.all([
    bank('lines', ...july),
    bank('lines', ...july, '--csv'),
    bank('breaks', ...july, '--csv'),
    bank('assign', '--contains', 'LIQ', '--acquirer', 'Cielu', '--reason', 'x'),
    bank('lines', ...july, '--xlsx', xlsx),
    bank('download', statementId, copy),
  ]);
  expect(table.stdout).toContain('=HYPERLINK(1) \\u202eLIQ');
  expect(lines.stdout).toContain(`\n2025-07-15,main,3000,'=HYPERLINK(1) \\u202eLIQ,${STONE},true,`);
  expect(breaks.stdout).toContain(`\n2025-07-15,${STONE},Stone,3000,0,3000,,false,'@asked,`);
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('a CNPJ, or one of Cielo, Rede') });
  const { rows } = await readTable(readFileSync(xlsx), { columns: { text: ['Description'] }, needed: ['text'] });
  expect(rows[0].text('text')).toMatch(/^=HYPERLINK\(1\) /);
  expect(readFileSync(copy)).toEqual(readFileSync(file));

  expect(await decide('reopen', id)).toMatch(/\nBREAK +1 day: 2025-07-15\n$/);
  expect(await decide('void', /assignment (\S+)\./.exec(aside)[1])).toMatch(/\nBREAK +1 day: 2025-07-16\n$/);
  expect((await bank('void', 'nothing', statementId, '--reason', 'Wrong account')).code).toBe(1);
  const [statements, assignments] = await Promise.all([bank('statements'), bank('assignments')]);
  expect(statements.stdout).toMatch(new RegExp(`\n${statementId} .* Wrong account\n$`));
  expect(assignments.stdout).toMatch(/\n\S+ +aporte do socio +yes .*@asked .*@asked +ASIDE\n/);
  expect(await api.all('/bank/lines', { from: '2025-07-01' })).toEqual([]);
});
