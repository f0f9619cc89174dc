import { DeleteItemCommand, DynamoDBClient, PutItemCommand, ScanCommand } from '@aws-sdk/client-dynamodb';
import { DeleteObjectCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { expect } from 'vitest';
import { releasedData } from '../../support/fixtures.ts';

/** Puts what a release stored in place of a world's own table and bucket. */
export function storageOf(world) {
  const { TABLE_NAME: TableName, BUCKET_NAME: Bucket } = world.settings;
  const [dynamodb, s3] = [new DynamoDBClient(world.aws), new S3Client(world.aws)];

  const storedItems = async () => (await dynamodb.send(new ScanCommand({ TableName }))).Items;
  const put = (Item) => dynamodb.send(new PutItemCommand({ TableName, Item }));
  const remove = ({ pk, sk }) => dynamodb.send(new DeleteItemCommand({ TableName, Key: { pk, sk } }));

  async function load(name) {
    const fixture = releasedData(name);
    for (const item of await storedItems()) await remove(item);
    for (const { Key } of (await s3.send(new ListObjectsV2Command({ Bucket }))).Contents ?? []) {
      await s3.send(new DeleteObjectCommand({ Bucket, Key }));
    }
    for (const Item of fixture.items) await put(Item);
    for (const [Key, Body] of Object.entries(fixture.objects ?? {}))
      await s3.send(new PutObjectCommand({ Bucket, Key, Body: Body.B ?? Body }));
    await world.deploy();
    return fixture;
  }

  async function expectAsShown(shown) {
    for (const [route, before] of Object.entries(shown))
      expect((await world.request('GET', route)).json(), route).toMatchObject(before);
  }

  return { storedItems, put, remove, load, expectAsShown };
}
