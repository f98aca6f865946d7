// Uploads that pass through the app, on Postgres and S3.
import { randomBytes } from 'node:crypto';
import { ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer, putFile } from '../support/accounts';
import { clientOf, expectProblem, times } from '../support/client';
import { scrape } from '../support/metrics';
import { hasStack, realStack } from '../support/stack';

const BYTES = randomBytes(300_000);

describe.runIf(hasStack)('an upload to a bucket', () => {
  const stack = realStack();
  const server = {};
  const client = clientOf(server);
  const { newAccount, reserve, complete, upload } = accountsOf({ server, client });
  let Bucket;

  beforeAll(async () => {
    const env = await stack.newInstallation();
    Bucket = env.S3_BUCKET;
    const more = { S3_DIRECT_UPLOADS: 'false', ACCOUNT_QUOTA: '700000', SWEEP_INTERVAL: '1d' };
    Object.assign(server, await stack.startInstance({ ...env, ...more }));
  });
  afterAll(() => server.stop());

  async function keysOf(...files) {
    const { Contents } = await stack.minio.s3.send(new ListObjectsV2Command({ Bucket }));
    return Contents.map(({ Key }) => Key).filter((key) => files.some(({ id }) => key.includes(id)));
  }

  test('is retried at once after a stall, and completed by many calls', async () => {
    const { headers } = await newAccount();
    const file = await reserve(headers, { size: BYTES.length });
    const held = async () => (await scrape(client))['pastewell_budget_used{budget="uploadBytes"}'];
    const stalled = client.open('PUT', file.uploadUrl, { 'Content-Length': BYTES.length });
    stalled.request.write(BYTES.subarray(0, 1000));
    await expect.poll(held).toBeGreaterThan(0);

    expect(await putFile(file, BYTES)).toBe(200);
    expectProblem(await stalled.reply, 400, 'invalid_request');
    stalled.request.destroy();
    await times(20, () => answer(complete(headers, file)));
    expect([await held(), (await keysOf(file)).length]).toEqual([0, 1]);
    expect((await client.raw(file)).bytes.equals(BYTES)).toBe(true);
  });

  test('is checked by block', async () => {
    const file = await upload((await newAccount()).headers, BYTES);
    const [[Key], Body] = [await keysOf(file), Buffer.from(BYTES)];
    Body[200_000] ^= 1;
    await stack.minio.s3.send(new PutObjectCommand({ Bucket, Key, Body }));
    const sound = await client.raw(file, { Range: 'bytes=70000-140000' });
    expect(sound.bytes.equals(BYTES.subarray(70_000, 140_001))).toBe(true);
    expect((await client.raw(file, { Range: 'bytes=200000-' })).status).toBe(503);
  });

  test('that is deleted again and again leaves at most twice the quota', async () => {
    const { headers } = await newAccount();
    const files = [];
    for (let turn = 0; turn < 5; turn++) {
      const pair = await times(2, () => upload(headers, BYTES));
      for (const file of pair) await client.remove(file);
      files.push(...pair);
      expect((await keysOf(...files)).length).toBeLessThanOrEqual(4);
    }
  });
});
