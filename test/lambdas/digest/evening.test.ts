import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../../domain/senders/samples.ts';
import { serveVeflowApi } from '../../../tools/demo/veflow-api.ts';
import { createMailingList } from '../../support/mailing-list.ts';
import { useWorld } from '../../support/use-world.ts';

const veflow = await serveVeflowApi();
afterAll(veflow.stop);
const world = await useWorld({ digestEmail: 'finance@example.com', veflowApi: veflow.setting });
await createMailingList(world);
const at = (time) => Object.assign(world.boundary, { now: Date.parse(`${time}-03:00`) });

test("the e-mail says what last evening's fetch mended and could not check, or that there was none", async () => {
  world.emulators.secrets.lend(world.secretOf('veflow_api'), JSON.stringify({ current: veflow.token }));
  at('2031-03-14T12:00');
  const owed = ur('u', { dataLiquidacao: '2031-03-14' });
  for (const id of ['lost', 'same', 'unknown']) await world.deliver(contractUpdated(id, LIFE[2], [owed]));
  veflow.contracts.set('lost', contractUpdated('lost', LIFE[2], [{ ...owed, status: 'Liquidada' }]));
  veflow.contracts.set('same', contractUpdated('same', LIFE[2], [owed]));
  expect(await world.api.get('/digest', { language: 'en' })).toEqual({
    subject: expect.stringContaining('needs attention'),
    text: expect.stringContaining('did not run on the evening of 13/03/2031'),
  });

  at('2031-03-14T21:00');
  await world.run('fetcher', {});
  await world.drain();
  at('2031-03-17T08:00');
  await world.run('digest', {});
  expect(world.boundary.calls.findLast(({ service }) => service === 'sns').input.Message).toContain(
    [
      'Contratos conferidos com o VeFlow na noite de 14/03/2031: 2 de 3',
      'Corrigidos ou com divergência encontrada: 1',
      '  contracts/lost',
      'Não puderam ser conferidos: 1',
      '  contracts/unknown  "VeFlow answered 404"',
    ].join('\n'),
  );
});
