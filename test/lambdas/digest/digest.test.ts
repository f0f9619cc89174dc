import { CreateTopicCommand, SNSClient } from '@aws-sdk/client-sns';
import { expect, test } from 'vitest';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { useWorld } from '../../support/use-world.ts';

const world = await useWorld({ digestEmail: 'finance@example.com' });
// The local runtime makes only the topic of change events.
const Name = world.functions.digest.plan.environment.DIGEST_TOPIC_ARN.split(':').at(-1);
await new SNSClient(world.aws).send(new CreateTopicCommand({ Name }));

const at = (time) => Object.assign(world.boundary, { now: Date.parse(`${time}-03:00`) });
const due = (guid, dataLiquidacao, valorGarantido) =>
  ur(guid, { dataLiquidacao, valorGarantido, credenciadora: { cnpj: '01234567000189', nome: 'Uma S.A.' } });

async function mailsAt(time) {
  at(time);
  const earlier = world.boundary.calls.length;
  expect((await world.run('digest', {})).error).toBeUndefined();
  return world.boundary.calls.slice(earlier).flatMap(({ service, input }) => (service === 'sns' ? input : []));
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
  expect(Subject).toBe('[veflow-webhooks-local] The book on 26/02/2031: needs attention');
  expect(Message.split('\n\n').map((section) => section.replace(/\s+/g, ' '))).toEqual([
    'Received on 21/02/2031: R$ 290,00 R$ 290,00 01234567000189 "Uma S.A."',
    'Due today, 26/02/2031: R$ 800,00 R$ 800,00 01234567000189 "Uma S.A."',
    `Newly unpaid: R$ 400,00 R$ 400,00 contracts/c/urs/silent ${merchant}`,
    `Payments of earlier days, newly known: R$ 50,00 R$ 50,00 contracts/c/urs/earlier ${merchant}`,
    `Paid short: R$ 10,00 R$ 10,00 contracts/c/urs/short ${merchant}`,
    `Reduced: R$ 100,00 R$ 100,00 contracts/c/urs/later ${merchant}`,
    'New discrepancies: R$ 400,00 R$ 400,00 MISSED contracts/c/urs/silent',
    expect.stringMatching(`^Failed webhooks: 1 ${failed.webhookId} .*www\\[.]evil\\[.]example`),
  ]);
  expect((await world.api.digest()).text).toBe(Message);

  await world.api.dismiss(failed.webhookId, 'junk');
  await world.deliver(ursReconciled('c', [{ guid: 'weekend', status: 'Liquidada' }]));
  const [next] = await mailsAt('2031-02-27T08:00');
  expect(next.Subject).not.toContain('attention');
  expect(next.Message).toMatch(/^Received on 26\/02\/2031: R\$ 800,00\n.*\nNothing is newly unpaid/s);
});
