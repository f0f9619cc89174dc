import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { agendaListed } from '../support/samples.ts';
import { sheetsIn, useConsole } from './visit.ts';

// The first test needs the data folder empty.
const { local, visit, importOn } = await useConsole();

const csv = (name, ...rows) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(rows.join('\r\n').concat('\r\n'), 'latin1'),
});

const HEADINGS = 'Contrato;UR;Vencimento;Valor (R$);Recebido (R$);Situação;Cedente;Nome do cedente;Credenciadora';
const [BAKERY, CHEMIST] = ['11.222.333/0001-81;Padaria São João', '44.555.666/0001-81;Farmácia Boa Saúde'];
const [CIELO, REDE] = ['01.027.058/0001-91', '01.425.787/0001-04'];

test('a new user opens a book, ties a month to its statement, keeps the close, and explains a later change', async () => {
  const { page, shown, button, field, dialog, confirm, download, section } = await visit('', { locale: 'pt-BR' });
  const link = (name) => page.getByRole('link', { name }).first().click();
  const done = (text) => shown('[role=status] .good').toContain(text);

  await shown().toMatch(/O fundo já tem contratos.*Nenhum webhook/);
  // VeFlow's webhooks start before the book is imported.
  await local.deliver(agendaListed('offer', [ur('a')]));
  await shown().not.toContain('Nenhum webhook');
  await link('Importar a carteira de uma planilha');
  await page
    .getByLabel('Solte aqui a lista')
    .setInputFiles(
      csv(
        'estoque.csv',
        HEADINGS,
        `c1;u1;04/03/2024;1.200,03;;A vencer;${BAKERY};${CIELO}`,
        `c1;u2;11/03/2024;2.500,00;500,00;A vencer;${BAKERY};${REDE}`,
        `c2;u3;18/03/2024;900,00;;A vencer;${CHEMIST};${CIELO}`,
        `c2;u4;20/05/2024;7.000,00;;A vencer;${CHEMIST};${CIELO}`,
        `c2;u5;20/02/2024;55,00;55,00;Liquidada;${CHEMIST};${CIELO}`,
      ),
    );
  await shown().toContain('Informe o dia');
  await field('Em aberto ao fim de').fill('2024-02-29');
  await shown().toContain(
    'Saldo R$ 11.100,03 URs 4 Contratos 2 Desses, já importados 0 Linhas ignoradas, liquidadas ou liberadas 1',
  );
  await shown('tbody').toMatch(/^Farmácia Boa Saúde .* 2 R\$ 7\.900,00 Padaria São João .* 2 R\$ 3\.200,03$/);
  await button('Importar').click();
  await shown('.preview').toContain('fevereiro de 2024');
  await confirm('estoque do custodiante');
  await done('Carteira importada');

  await link(/^Banco/);
  await page
    .getByLabel('Solte aqui os extratos')
    .setInputFiles(
      csv(
        'extrato.csv',
        'Período: 01/03/2024 a 31/03/2024',
        'Data;Histórico;Valor',
        '04/03/2024;CIELO VDA CRÉDITO;1.200,03',
        '05/03/2024;TARIFA;-9,90',
        '07/03/2024;PIX RECEBIDO;5.000,00',
        '12/03/2024;REDE VISA;2.000,00',
        '18/03/2024;CIELO VDA CRÉDITO;400,00',
      ),
    );
  await shown().toContain(
    'Conta principal Período 01/03/2024 a 31/03/2024 Linhas 5 Créditos R$ 8.600,03 Débitos R$ 9,90',
  );
  await button('Enviar').click();
  await confirm('');
  await shown('nav [aria-current]').toBe('Banco 4');

  await link('Fechar este mês');
  await shown().toMatch(/Ainda não está pronto.*Divergências abertas podem alterar estes valores: 3/);
  await shown().toContain('Dias em que o banco e a carteira diferem: 4.');
  await link('Ver quais');
  await button('Confirmar 1 proposta inequívoca').click();
  await shown('.preview').toContain('março de 2024 Recebido: +R$ 1.200,03');
  await confirm('');
  await shown('nav [aria-current]').toBe('Banco 3');
  // The rest of a UR that is partly paid is never clear, so it is confirmed by itself.
  await link('12/03/2024');
  await button('Confirmar').click();
  await shown('.preview').toContain('março de 2024 Recebido: +R$ 2.000,00');
  await confirm('');
  await shown('nav [aria-current]').toBe('Banco 2');
  await page.goBack();

  await link('07/03/2024');
  await button('Classificar').click();
  await dialog.getByLabel('De quem são').selectOption('De ninguém: desconsiderar');
  await confirm('recursos do fundo');
  await shown().toContain('Situação Conciliado');
  await page.goBack();
  await link('18/03/2024');
  await field('Pago (R$), UR u3').fill('400');
  await button('Informar').click();
  await shown('.preview').toContain('+R$ 400,00');
  await confirm('');
  await shown().toContain('Situação Conciliado');
  await shown('nav [aria-current]').toBe('Banco');

  await link('março de 2024');
  await link('Fechar este mês');
  await shown().not.toContain('Dias em que');
  await shown('.closingCents strong').toBe('R$ 7.500,00');
  await button('Guardar o fechamento').click();
  await confirm('enviado ao administrador');
  await done('Fechamento guardado');
  await shown().toContain('Nada mudou neste mês desde então.');
  const workbook = await download('Baixar a planilha');
  const [close] = await local.api.all('/closes');
  expect(hash('sha256', readFileSync(workbook))).toBe(close.sha256);
  expect((await sheetsIn(workbook))[0].flat()).toEqual(expect.arrayContaining([11_100.03, -3600.03, 7500]));

  // The fund's second account had the rest of that UR.
  await link(/^Banco/);
  await page
    .getByLabel('Solte aqui os extratos')
    .setInputFiles(
      csv('outra.csv', 'Período: 01/03/2024 a 31/03/2024', 'Data;Histórico;Valor', '26/03/2024;CIELO;500,00'),
    );
  await field('Conta').fill('Reserva');
  await page.keyboard.press('Enter');
  await shown().toContain('Conta reserva');
  await button('Enviar').click();
  await confirm('');
  await link('26/03/2024');
  await button('Confirmar').click();
  await shown('.preview').toContain('+R$ 500,00');
  await confirm('caiu na conta reserva');
  await done('Informe registrado');

  await link('março de 2024');
  await link('Fechar este mês');
  await shown().toMatch(/Fechamento Guardado .*Não há pendências nem divergências abertas/);
  await shown().toContain('Saldo final guardado R$ 7.500,00 Efeito no saldo -R$ 500,00 Saldo final atual R$ 7.000,00');
  await shown().toMatch(
    /UR u3 .* para R\$ 400,00 em 18\/03\/2024, R\$ 500,00 em 26\/03\/2024 .* -R\$ 500,00 Lançamento tardio caiu na conta reserva user\/local/,
  );
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button('Baixar xlsx', section('Alterações desde')).click(),
  ]);
  expect((await sheetsIn(await file.path()))[0][1]).toEqual(
    expect.arrayContaining(['u3', -500, 'caiu na conta reserva']),
  );
  await link('04/2024');
  await shown('.openingCents strong').toBe('R$ 7.000,00');
  await shown().toContain('Fechamento Pronto para fechar');
  await shown('.notice').toMatch(/março de 2024 foi guardado com R\$ 7\.500,00\. .* reduziram .* em R\$ 500,00/);
  await link('Ver quais');
  await shown('h1').toMatch(/março de 2024/i);
});

test('an opening names each bad row, and the example can be imported and taken back', async () => {
  const { page, shown, button, field, confirm, download } = await visit('book');
  await page.getByRole('link', { name: 'Opening import' }).click();
  const drop = page.getByLabel('Drop the list here');
  await field('Open at the end of').fill('2025-01-31');
  await drop.setInputFiles(csv('a.csv', 'Contract;UR;Due date;Amount', 'c;a;15/03/2025;<b>', 'c;b;32/03/2025;1,00'));
  await shown('.faults').toMatch(/Row 2, Amount, "<b>": It is not an amount.* Row 3, Due date, "32.03.2025"/);
  await drop.setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.alloc(4_500_001) });
  await shown('.faults').toContain('The file has more than 4,500,000 bytes.');

  const owed = async () => {
    const { totals } = await local.api.get('/book', { contract: '3b8e1c70-52d4-4f19-a6c3-9d0e7f214b85' });
    return totals.upcomingCents + totals.overdueCents;
  };
  await drop.setInputFiles(await download('Download an example'));
  await button('Import').click();
  await confirm('to see');
  await shown('[role=status]').toContain('Book imported.');
  await shown().toContain('imported already 1');
  expect([await owed(), await button('Import').count()]).toEqual([294_953, 0]);

  await button('Take back').click();
  await shown('.preview').toContain('Owed, in all -R$2,949.53');
  await confirm('it was made up');
  await shown('[role=status]').toContain('Import taken back.');
  await shown().toContain('imported already 0');
  expect(await owed()).toBe(0);
});

test('a corrected opening offers to take back the whole of the first, and can then be imported', async () => {
  const { page, shown, button, field, confirm } = await visit('opening');
  const file = (amount) =>
    csv('a.csv', 'Contract;UR;Due date;Amount', 'same;a;15/03/2025;10,00', `wrong;b;15/03/2025;${amount}`);
  async function importAs(reason) {
    await button('Import').click();
    await confirm(reason);
    await shown('[role=status]').toContain('Book imported.');
  }
  await field('Open at the end of').fill('2025-01-31');
  await page.getByLabel('Drop the list here').setInputFiles(file('900,00'));
  await importAs('from the custodian');
  await page.getByLabel('Drop the list here').setInputFiles(file('90,00'));
  await shown().toContain('Contract wrong has a different opening.');
  await button('Take back').click();
  await shown('dialog').toMatch(/from the custodian .* Owed, in all -R\$910.00/);
  // The stack is too quick to be seen half way, so its answer is held there.
  const halfWay = async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), status: 'PENDING', done: 1 } });
  await page.route('**/operations/*', halfWay);
  await confirm('a wrong amount');
  await shown('[role=status] .busy').toContain('1 of 2 done.');
  await page.unrouteAll({ behavior: 'wait' });
  await shown('[role=status]').toContain('Import taken back.');
  await importAs('corrected');
  const owedBy = async (contract) => (await local.api.get('/book', { contract })).totals.overdueCents;
  expect([await owedBy('same'), await owedBy('wrong')]).toEqual([1000, 9000]);
});

test('a month is kept once though its answer is lost, and is compared with any of its closes', async () => {
  await importOn(
    '2020-01-06',
    contractUpdated('old', LIFE[2], [ur('u', { dataLiquidacao: '2020-01-15', valorGarantido: 80 })]),
  );
  const prepare = (page) => page.route('**/closes', (route) => route.fetch().then(() => route.abort()), { times: 3 });
  const { page, shown, button, dialog, confirm, download, open } = await visit('months/2020-01', { prepare });
  await button('Keep the close').click();
  await shown('dialog').toContain('Open discrepancies may change these figures: 1.');
  await dialog.getByLabel('language').selectOption('Português');
  await confirm('first');
  await shown('dialog').toContain('The server does not answer');
  await confirm('first');
  await shown('[role=status]').toContain('Close kept.');
  await shown().toMatch(/^(?!.*Not ready).*Close Kept .*⚠ Open discrepancies may change these figures: 1\./);

  const paid = { status: 'SETTLED', on: '2020-01-15', reason: 'found late' };
  await local.ended(
    (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: 'old', urId: 'u', body: paid })).webhookId,
  );
  await page.reload();
  await shown().toContain('Days that no statement covers: 1.');
  await button('Keep the close').click();
  await shown('dialog').toContain('This month has been kept before.');
  await confirm('second');
  await shown().toContain('Nothing in this month has changed since.');

  await page.getByRole('link', { name: 'All kept closes' }).click();
  await shown('h1').toBe('Kept closes');
  const [[, ...rows]] = await sheetsIn(await download('Download xlsx'));
  expect(rows.filter(([month]) => month === '2020-01').map((row) => row.slice(1, 5))).toEqual([
    ['Kept', 0, 0, 0],
    ['Kept', 80, 1, -80],
  ]);
  expect((await local.api.all('/closes')).slice(-2).map(({ language }) => language)).toEqual(['pt', 'en']);
  await page.getByRole('link', { name: '1 UR, -R$80.00' }).click();
  await shown().toMatch(/Payments: from none to R\$80.00 on 15 Jan 2020 .* found late/);

  await open('contracts/old/urs/u');
  await button('Void').first().click();
  await shown('dialog').toMatch(
    /^Void this report\? Reported for 15 Jan 2020 by .*“found late”\. UR u .*Status Settled/,
  );
  await confirm('not theirs');
  await shown('[role=status]').toContain('Voided.');
  const bought = { ...paid, payer: 'MERCHANT', reason: 'bought back' };
  await local.ended(
    (await local.api.post('/contracts/{id}/urs/{urId}/report', { id: 'old', urId: 'u', body: bought })).webhookId,
  );
  await shown('.history').toContain('R$80.00 on 15 Jan 2020 (paid by the merchant, reported)');
  await open(`months/2020-01?close=${(await local.api.all('/closes')).at(-2).closeId}`);
  await shown().toMatch(/Late entry found late \(voided since\) .* Void not theirs .* Late entry bought back user/);
  await shown().toContain('This includes what merchants paid (R$80.00)');
  const [[, change]] = await sheetsIn(await download('Download xlsx'));
  expect(change).toContain('found late; Void: not theirs; bought back');

  // A close that 0.4.0 kept has its warnings in one language.
  await page.route('**/closes?*', async (route) => {
    const { items, nextCursor } = await (await route.fetch()).json();
    await route.fulfill({ json: { nextCursor, items: items.map((close) => ({ ...close, warningsIn: null })) } });
  });
  await page.reload();
  await shown('p[lang=pt]').toContain('Divergências abertas podem alterar estes valores: 1.');
});
