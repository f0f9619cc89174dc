import { randomUUID as id } from 'node:crypto';
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { v7 } from 'uuid';
import { afterAll, expect, test } from 'vitest';
import { contractUpdated, LIFE, ur } from '../../domain/senders/samples.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { localClientConfig } from '../../local/local-aws.ts';
import { startLocal } from '../support/local-runtime.ts';

const local = await startLocal();
afterAll(local.stop);

test("a contract of 10,000 URs is stored whole in one attempt, within the consumer's memory and timeout", async () => {
  const contract = { collection: 'contracts', id: id() };
  const urs = Array.from({ length: 10_000 }, (_, index) => ur(id(), { valorLivre: index / 100 }));
  expect((await local.deliver(contractUpdated(contract.id, LIFE[1], urs))).outcome).toBe('APPLIED');
  const held = await local.api.all('/contracts/{id}/urs', { id: contract.id, includeRemoved: true });
  expect(held.map(({ data }) => data)).toEqual(urs.toSorted((a, b) => (a.guid < b.guid ? -1 : 1)));
  expect(local.logs.join()).not.toContain('attempt failed');
  expect(local.functions.consumer.peakMemoryMb()).toBeLessThan(SIZES.consumer.memoryMb / 2);
});

test('eight parked bodies that are costly to parse are recorded, in little memory', async () => {
  const s3 = new S3Client({ ...localClientConfig(local.awsEndpoint), forcePathStyle: true });
  const body = `[${Array(374_000).fill('{"34":1.0}')}]`;
  const ids = Array.from({ length: 8 }, () => v7());
  for (const deliveryId of ids) {
    const heading = JSON.stringify({ format: 1, deliveryId, externalProvider: 'veflow', externalEventId: deliveryId });
    await s3.send(
      new PutObjectCommand({
        Bucket: local.outputs.WebhooksBucketName,
        Key: `parked/${deliveryId}`,
        Body: `${heading}\n${body}`,
      }),
    );
  }
  await local.functions.sweeper.invoke({});
  for (const webhookId of ids)
    expect(await local.api.get('/webhooks/{webhookId}', { webhookId, payload: false })).toMatchObject({ webhookId });
  expect(local.functions.sweeper.peakMemoryMb()).toBeLessThan(SIZES.sweeper.memoryMb / 2);
});
