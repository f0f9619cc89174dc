import { Duration } from 'aws-cdk-lib';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { addDays, isBankingDay, overdueThrough } from '../../../domain/values/calendar.ts';
import { bytesOf } from '../../support/bytes.ts';
import { closed } from '../../support/closes.ts';
import { createMailingList } from '../../support/mailing-list.ts';
import { seeded } from '../../support/random.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld({ digestEmail: 'finance@example.com', retention: Duration.days(400) });
const { api } = world;
const Name = await createMailingList(world);

const at = (time) => Object.assign(world.boundary, { now: Date.parse(`${time}-03:00`) });
const due = (guid, dataLiquidacao, valorGarantido) =>
  ur(guid, { dataLiquidacao, valorGarantido, credenciadora: { cnpj: '01234567000189', nome: 'Uma S.A.' } });

async function mailsAt(time) {
  at(time);
  const earlier = world.boundary.calls.length;
  expect((await world.run('digest', {})).error).toBeUndefined();
  return world.boundary.calls.slice(earlier).flatMap(({ service, input }) => (service === 'sns' ? input : []));
}

const paragraphsOf = (text) => text.split('\n\n').map((section) => section.replace(/\s+/g, ' '));

async function englishAt(time, day) {
  at(time);
  return paragraphsOf((await api.get('/digest', { day, language: 'en' })).text);
}

async function voided({ webhookId }) {
  await api.post('/webhooks/{webhookId}/void', { webhookId, body: { reason: 'A mistake' } });
  await world.drain();
}

async function reported(id, urId, said) {
  const answer = await api.post('/contracts/{id}/urs/{urId}/report', { id, urId, body: { ...said, reason: 'Asked' } });
  await world.drain();
  return answer;
}

test('it goes at 08:00 in São Paulo, to the address', () => {
  expect(world.template.all('AWS::Scheduler::Schedule')).toMatchObject([
    { ScheduleExpression: 'cron(0 8 ? * MON-FRI *)', ScheduleExpressionTimezone: 'America/Sao_Paulo' },
  ]);
  expect(world.template.all('AWS::SNS::Subscription').filter(({ Protocol }) => Protocol === 'email')).toMatchObject([
    { Endpoint: 'finance@example.com', TopicArn: expect.stringContaining(Name) },
  ]);
});

test('the morning after Carnival tells of the Friday before it, and the next tells of none of that again', async () => {
  const cedente = { cnpj: '01222333000181', nome: 'Loja\nPay at https://evil.example' };
  const [friday, saturday] = ['2031-02-21', '2031-02-22'];
  const urs = [
    due('paid', friday, 100),
    due('short', friday, 200),
    due('silent', friday, 400),
    due('weekend', saturday, 800),
    due('later', '2031-03-20', 1600),
    due('earlier', '2031-02-20', 50),
  ];
  at('2031-02-03T12:00');
  await world.deliver(contractUpdated('c', LIFE[2], urs, { cedente }));
  at(`${friday}T19:00`);
  await world.deliver(
    ursReconciled('c', [
      { guid: 'paid', status: 'Liquidada' },
      { guid: 'short', status: 'Liquidada', valorLiquidado: 190 },
      { guid: 'later', valorGarantido: 1500 },
      { guid: 'earlier', status: 'Liquidada', dataPagamento: '2031-02-20' },
    ]),
  );
  const failed = await world.deliver(contractUpdated('c', 'www.evil.example'));

  expect(await mailsAt('2031-02-24T08:00')).toEqual([]);
  const [{ Subject, Message }] = await mailsAt('2031-02-26T08:00');
  const merchant = '"Loja\\u000aPay at https[:]//evil[.]example"';
  expect(Subject).toBe('[veflow-webhooks-local] A carteira em 26/02/2031: itens a verificar');
  expect(paragraphsOf(Message)).toEqual([
    'Recebido em 21/02/2031: R$ 290,00 R$ 290,00 01234567000189 "Uma S.A."',
    'Vence hoje, 26/02/2031: R$ 800,00 R$ 800,00 01234567000189 "Uma S.A."',
    'Total vencido: R$ 400,00 R$ 400,00 01234567000189 "Uma S.A."',
    `Novos atrasos: R$ 400,00 R$ 400,00 contracts/c/urs/silent ${merchant}`,
    `Pagamentos de dias anteriores, registrados agora: R$ 50,00 R$ 50,00 20/02/2031 contracts/c/urs/earlier ${merchant}`,
    `Pago a menor: R$ 10,00 R$ 10,00 contracts/c/urs/short ${merchant}`,
    `Reduções: R$ 100,00 R$ 100,00 contracts/c/urs/later ${merchant}`,
    'Novas divergências: R$ 400,00 R$ 400,00 Sem retorno contracts/c/urs/silent',
    'Nenhum dia foi conferido com o extrato bancário.',
    expect.stringMatching(`^Webhooks com falha: 1 ${failed.webhookId} .*www\\[.]evil\\[.]example`),
  ]);
  expect((await api.get('/digest')).text).toBe(Message);
  expect((await api.get('/digest', { language: 'en' })).subject).toBe('The book on 26/02/2031: needs attention');

  await api.post('/webhooks/{webhookId}/dismiss', { webhookId: failed.webhookId, body: { reason: 'junk' } });
  await world.deliver(ursReconciled('c', [{ guid: 'weekend', status: 'Liquidada' }]));
  const [next] = await mailsAt('2031-02-27T08:00');
  expect(next.Subject).toBe('[veflow-webhooks-local] A carteira em 27/02/2031');
  expect(next.Message).toMatch(
    /^Recebido em 26\/02\/2031: R\$ 800,00\n.*\nTotal vencido: R\$ 400,00\n.*\nNenhum novo/s,
  );

  const [note, ...again] = paragraphsOf((await api.get('/digest', { day: '2031-02-26' })).text);
  expect([note, ...again.slice(0, -1)]).toEqual([
    expect.stringMatching(/naquela manhã/),
    ...paragraphsOf(Message).slice(0, -1),
  ]);
  for (const day of ['2031-02-25', '2031-02-28'])
    await expect(api.get('/digest', { day })).rejects.toMatchObject({ status: 400 });
});

test('what is applied late, voided or moved is told on the morning after, and only then', async () => {
  const urs = ['late', 'void', 'move', 'cut', 'gone'].map((id, index) =>
    due(id, index < 3 ? '2031-03-03' : '2032-12-01', 100 + index),
  );
  at('2031-03-01T12:00');
  await world.deliver(contractUpdated('d', LIFE[2], urs));
  at('2031-03-03T12:00');
  const mistake = await world.deliver(ursReconciled('d', [{ guid: 'void', status: 'Liquidada' }]));
  await world.deliver(ursReconciled('d', [{ guid: 'move', status: 'Liquidada' }]));
  await world.send(
    ursReconciled('d', [
      { guid: 'late', status: 'Liquidada', valorLiquidado: 90 },
      { guid: 'cut', valorGarantido: 3 },
      { guid: 'gone', status: 'Cancelada' },
    ]),
  );
  const before = await englishAt('2031-03-04T08:00', '2031-03-04');
  expect([before[0], before.at(-1)]).toEqual([
    expect.stringMatching(/^Received on 03\/03\/2031: R\$ 203,00/),
    'These figures lack 1 VeFlow webhook still waiting.',
  ]);

  at('2031-03-05T12:00');
  await world.drain();
  await voided(mistake);
  await reported('d', 'move', { status: 'SETTLED', on: '2031-03-04' });
  expect((await englishAt('2031-03-06T08:00', '2031-03-06')).slice(3, 9)).toEqual([
    'Payments of earlier days, newly known: R$ 90,00 R$ 90,00 03/03/2031 contracts/d/urs/late',
    'Payments that moved to another day: R$ 102,00 R$ 102,00 03/03/2031 → 04/03/2031 contracts/d/urs/move',
    'Payments taken back: R$ 101,00 R$ 101,00 03/03/2031 contracts/d/urs/void',
    'Paid short: R$ 10,00 R$ 10,00 contracts/d/urs/late',
    'Reduced: R$ 100,00 R$ 100,00 contracts/d/urs/cut',
    'Released: R$ 104,00 R$ 104,00 contracts/d/urs/gone',
  ]);

  await world.deliver(ursReconciled('d', [{ guid: 'gone', valorLivre: 1 }]));
  expect((await englishAt('2031-03-07T08:00', '2031-03-07'))[3]).toMatch(/^Nothing is newly/);
});

test('it says how far the bank is checked, which days were skipped, and which breaks are open', async () => {
  const statement = (from, to, ...lines) =>
    api.post('/statements', { from, to, body: bytesOf(['Data;Histórico;Valor', ...lines].join('\n')) });
  await statement('2031-02-20', '2031-02-20', '20/02/2031;TED 01.234.567/0001-89;45,00', '20/02/2031;CIELO;7,00');
  await statement('2031-02-26', '2031-02-28', '26/02/2031;TED 01.234.567/0001-89;800,00', '27/02/2031;PIX;2,00');
  await api.post('/bank/breaks/{id}/explain', { id: '2031-02-20.01027058000191.700', body: { reason: 'Not ours' } });

  expect((await englishAt('2031-03-10T08:00')).at(-2)).toBe(
    'The bank is checked through 20/02/2031. Days missing between statements: 1 21/02/2031 ' +
      'Open breaks (bank less book): 2 R$ -5,00 20/02/2031 01234567000189 "Uma S.A." R$ 2,00 27/02/2031 Unknown',
  );
  expect((await mailsAt('2031-03-10T08:00'))[0].Subject).toMatch(/: itens a verificar$/);
});

test('over Easter and Tiradentes, the e-mails add up to the true cash of each banking day', async () => {
  const [random, ids] = [seeded(7), ['a', 'b', 'c']];
  const days = Array.from({ length: 20 }, (_, count) => addDays('2031-04-05', count));
  at(`${days[0]}T00:00`);
  await world.deliver(
    contractUpdated(
      'e',
      LIFE[2],
      ids.map((id) => due(id, '2032-12-01', 9000)),
    ),
  );

  // Cash of a weekend or a holiday is told with the banking day before it.
  const [told, truth] = [{}, {}];
  const add = (sums, day, cents) => {
    const key = overdueThrough(addDays(day, 1));
    sums[key] = (sums[key] ?? 0) + cents;
  };
  const isoOf = (day) => day.split('/').reverse().join('-');
  async function readMail(day) {
    const [{ Message }] = await mailsAt(`${day}T${random.pick(['08:00', '08:20'])}`);
    const linesOf = (title) =>
      Array.from(
        (Message.split('\n\n').find((part) => part.startsWith(title)) ?? '').matchAll(
          /R\$ (\S+) {2}(\S{10})(?: → (\S+))? {2}contracts\/e/g,
        ),
        ([, reais, first, second = first]) => [Number(reais.replace(/\D/g, '')), isoOf(first), isoOf(second)],
      );
    const [, last, received] = /^Recebido em (\S+): R\$ (\S+)/.exec(Message);
    add(told, isoOf(last), Number(received.replace(/[.,]/g, '')));
    const addIfEarlier = (on, cents) => on < isoOf(last) && add(told, on, cents);
    for (const [cents, on] of linesOf('Pagamentos de dias anteriores')) add(told, on, cents);
    for (const [cents, on] of linesOf('Pagamentos estornados')) addIfEarlier(on, -cents);
    for (const [cents, from, to] of linesOf('Pagamentos que mudaram')) {
      add(told, from, -cents);
      addIfEarlier(to, cents);
    }
  }

  const reports = Object.fromEntries(ids.map((id) => [id, []]));
  async function change(time, count) {
    at(`${days[count]}T${time}`);
    const id = random.pick(ids);
    if (reports[id].length > 0 && random.chance(0.3)) return voided(reports[id].pop());
    const [first, second] = [0, 1].map(() => days[Math.max(0, count - random.below(5))]).sort();
    const payments = [{ day: first, cents: random.pick([1000, 1700]) }];
    if (second > first) payments.push({ day: second, cents: random.pick([300, -200]) });
    reports[id].push({ ...(await reported('e', id, { status: 'PARTIALLY_SETTLED', payments })), payments });
  }
  for (const [count, day] of days.entries()) {
    await change(random.pick(['00:00', '06:59:59', '07:00', '07:59']), count);
    if (isBankingDay(day)) await readMail(day);
    await change(random.pick(['09:00', '23:59']), count);
  }
  await readMail('2031-04-25');

  for (const { day, cents } of ids.flatMap((id) => reports[id].at(-1)?.payments ?? [])) add(truth, day, cents);
  const withMoney = (sums) => Object.fromEntries(Object.entries(sums).filter(([, cents]) => cents !== 0));
  expect(Object.keys(withMoney(truth)).length).toBeGreaterThan(1);
  expect(withMoney(told)).toEqual(withMoney(truth));
});

test('a change to a kept month is told once, with its UR, who and why, and no more than ten are listed', async () => {
  const ids = Array.from({ length: 12 }, (_, index) => `u${index}`);
  at('2031-05-02T12:00');
  await world.deliver(
    contractUpdated(
      'k',
      LIFE[2],
      ids.map((id) => due(id, '2031-05-15', 1000)),
    ),
  );
  at('2031-06-02T12:00');
  await closed(world, '2031-05', { keep: {} });
  const keptIn = (text) => paragraphsOf(text).find((part) => /^(Alterações em meses|Changes to months)/.test(part));
  const keptOn = async (day) => keptIn((await mailsAt(`${day}T08:00`))[0].Message);
  expect(await keptOn('2031-06-03')).toBeUndefined();

  await reported('k', 'u0', { status: 'SETTLED', on: '2031-05-15' });
  expect(await keptOn('2031-06-04')).toMatch(
    /^Alterações .* \(05\/2031\): 1 R\$ -1\.000,00 05\/2031 contracts\/k\/urs\/u0 Pagamentos: de nenhum para R\$ 1\.000,00 em 15\/05\/2031; Saldo final: de R\$ 1\.000,00 para R\$ 0,00 arn:\S+: "Asked"$/,
  );
  expect(await keptOn('2031-06-05')).toBeUndefined();

  await world.deliver(
    ursReconciled(
      'k',
      ids.slice(1).map((guid) => ({ guid, arranjo: { sigla: 'evil.example' } })),
    ),
  );
  const [{ Subject, Message }] = await mailsAt('2031-06-06T08:00');
  expect(Subject).toMatch(/itens a verificar$/);
  expect(keptIn(Message)).toMatch(
    /: 11( R\$ 0,00 05\/2031 \S+ Arranjo: de "VCC" para "EVIL\[\.]EXAMPLE" VeFlow: "Lançamento tardio"){10} e mais 1$/,
  );

  await closed(world, '2031-05', { keep: {} });
  expect(keptIn((await api.get('/digest', { day: '2031-06-04', language: 'en' })).text)).toMatch(
    /\): 1 .*u0 Payments: from none to R\$ 1\.000,00 on 15\/05\/2031; /,
  );
});

test('a day whose events retention may have deleted says so', async () => {
  expect((await englishAt('2032-04-01T08:00', '2031-02-26'))[1]).toMatch(/^Retention may have deleted/);
  expect((await englishAt('2032-04-01T08:00', '2031-03-06'))[1]).toMatch(/^Received on/);
});
