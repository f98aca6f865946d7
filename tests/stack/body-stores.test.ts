import * as s3 from '@aws-sdk/client-s3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { s3Client } from '@/lib/infra/blobs/s3/client';
import { findRoute } from '@/lib/infra/blobs/s3/first-attempt';
import { S3Store } from '@/lib/infra/blobs/s3/s3-store';
import { countS3Attempts } from '@/lib/infra/metrics/s3-attempts';
import { newStagingKey } from '@/lib/pastes/body/key';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { sweep } from '@/lib/pastes/sweep';
import { HOUR } from '@/lib/shared/units/duration';
import { KMS_KEY_ID } from '../../scripts/stack/minio.mjs';
import { times } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { localServer, passingTo } from '../support/local-server';
import { inProcessApp } from '../support/services';
import { hasStack, realStack } from '../support/stack';
import {
  anyStore,
  configOf,
  keysOf,
  log,
  newKey,
  takesLifecycleRules,
  textOf,
} from './buckets/any-store';
import { checking } from './buckets/checking';
import { iamPolicy } from './buckets/iam-policy';
import { otherMakers, realGarage } from './buckets/other-makers';

describe('the file store', () => {
  anyStore(() => {
    const folder = scratchFolder();
    onTestFinished(() => remove(folder));
    return new FileStore(folder, 0, log);
  });
});

describe.runIf(hasStack)('the S3 store', () => {
  const stack = realStack();
  realGarage(stack);
  let buckets = 0;

  async function open(env, bucketOptions) {
    const settings = await stack.minio.createBucket(`bucket${++buckets}`, bucketOptions);
    return new S3Store(configOf({ ...settings, ...env }).s3, log);
  }
  const ask = (name, input) =>
    stack.minio.s3.send(new s3[`${name}Command`]({ Bucket: `bucket${buckets}`, ...input }));

  /** A store whose requests reach MinIO only through `meddle`. */
  async function meddledWith(meddle, env) {
    const proxy = await localServer((seen) =>
      meddle(seen, passingTo(stack.minio.port), proxy.requests.length),
    );
    onTestFinished(proxy.stop);
    return { proxy, store: await open({ S3_ENDPOINT: proxy.url, ...env }) };
  }

  anyStore(open);

  test('sends a checksum, by which a body damaged on the way is refused', async () => {
    const { proxy, store } = await meddledWith((seen, pass) =>
      pass({ ...seen, body: seen.body.map((byte) => byte ^ 1) }),
    );
    const key = newKey();
    await expect(store.put(key, Buffer.from('123456789'))).rejects.toThrow(
      /checksum|(does|did) not match/i,
    );
    expect(proxy.requests[0].headers['content-md5']).toBe('JfnnlDI7RTiF9RgfG2JNCw==');
    expect(await store.get(key)).toBeNull();
  });

  const slowDown = { status: 503, body: '<Error><Code>SlowDown</Code></Error>' };

  test('retries after SlowDown and a broken connection, but only so often', async () => {
    const { proxy, store } = await meddledWith((seen, pass, nth) =>
      nth === 3 ? pass(seen) : nth === 2 ? null : slowDown,
    );
    await store.put(newKey(), Buffer.from('text'));
    await expect(store.get(newKey())).rejects.toMatchObject({ name: 'SlowDown' });
    expect(proxy.requests).toHaveLength(6);
  });

  test('makes one request for a body, found or not, and counts every attempt', async () => {
    const { proxy, store } = await meddledWith((seen, pass, nth) =>
      nth === 4 ? slowDown : nth === 5 ? null : pass(seen),
    );
    const [key, counts] = [newKey(), countS3Attempts()];
    await store.put(key, Buffer.from('text'));
    expect([await textOf(store.get(key)), await store.get(newKey())]).toEqual(['text', null]);
    expect(proxy.requests).toHaveLength(3);
    expect(await textOf(store.get(key))).toBe('text');
    expect(counts).toEqual({ answered: 4, throttled: 1, failed: 1 });
  });

  test.each([
    ['a broken connection', null],
    ['a 200 that holds an error', { body: '<Error><Code>InternalError</Code></Error>' }],
  ])('writes again after %s', async (_name, reply) => {
    const { store } = await meddledWith((seen, pass, nth) => (nth === 1 ? reply : pass(seen)));
    const key = newKey();
    await store.put(key, Buffer.from('text'));
    expect(await textOf(store.get(key))).toBe('text');
  });

  test('sends in its first attempt what the SDK sends in a retry', async () => {
    vi.stubEnv('AWS_SESSION_TOKEN', 'of-a-role');
    onTestFinished(() => vi.stubEnv('AWS_SESSION_TOKEN', undefined));
    const { proxy, store } = await meddledWith(
      (_seen, _pass, nth) => (nth % 2 ? slowDown : { headers: { 'Content-Length': 0 } }),
      { S3_KMS_KEY_ID: KMS_KEY_ID, S3_REGION: 'eu-west-3' },
    );
    await store.put(newKey(), Buffer.from('text'));
    await store.get(newKey());

    const differs = /^(amz-sdk-.*|(x-amz-)?user-agent|x-amz-date|authorization)$/;
    const [put, putAgain, get, getAgain] = proxy.requests.map(({ url, headers, ...rest }) => ({
      ...rest,
      path: url.split('?')[0],
      credential: /Credential=([^,]+)/.exec(headers.authorization)[1].replace(/\d{8}/, 'DATE'),
      headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !differs.test(name))),
    }));
    expect([put, get]).toEqual([putAgain, getAgain]);
    expect(get.headers['x-amz-security-token']).toBe('of-a-role');
  });

  test.each([
    ['pastes', 'pastes.s3.eu-west-3.amazonaws.com', '/'],
    ['pastes.example.com', 's3.eu-west-3.amazonaws.com', '/pastes.example.com/'],
  ])('finds where AWS keeps the bucket %s, without asking it', async (Bucket, host, folder) => {
    await open();
    const [region, protocol] = ['eu-west-3', 'https:'];
    const route = await findRoute({ s3: s3Client({ region }), Bucket });
    expect(route).toEqual({ protocol, hostname: host, host, folder, region });
  });

  test('corrects for a clock that is wrong, once', async () => {
    const { proxy, store } = await meddledWith((seen, pass) => pass(seen));
    const key = newKey();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - HOUR, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    await store.put(key, Buffer.from('text'));
    expect(await textOf(store.get(key))).toBe('text');
    expect(proxy.requests.map(({ method }) => method)).toEqual(['PUT', 'PUT', 'GET']);
    const url = await store.presignStaging(newStagingKey('Anything'), 4, 60_000);
    expect((await fetch(url, { method: 'PUT', body: 'abcd' })).status).toBe(200);
  });

  test('reports a bucket in another region, and does not retry', async () => {
    const moved = { status: 301, body: '<Error><Code>PermanentRedirect</Code></Error>' };
    const { proxy, store } = await meddledWith(() => moved);
    await expect(store.get(newKey())).rejects.toMatchObject({ name: 'PermanentRedirect' });
    expect(proxy.requests).toHaveLength(1);
  });

  test('stops retrying while most calls fail, and starts again once they succeed', async () => {
    const { proxy, store } = await meddledWith(() => ({ status: 500, body: '<Error></Error>' }));
    const refusing = proxy.answer;
    async function attemptsOfOneCall() {
      proxy.answer = refusing;
      return (await store.get(newKey()).catch((error) => error)).$metadata.attempts;
    }
    await times(100, () => store.get(newKey()).catch(() => {}));
    expect(await attemptsOfOneCall()).toBe(1);
    proxy.answer = () => ({ body: 'text' });
    await times(50, () => store.get(newKey()));
    expect(await attemptsOfOneCall()).toBe(3);
  });

  test('gives up on a server that says nothing, or stops half way', async () => {
    const silent = await meddledWith(() => new Promise(() => {}), { S3_TIMEOUT: '1s' });
    const halting = await meddledWith(() => ({ headers: { 'Content-Length': 9 }, body: 'half' }), {
      S3_TIMEOUT: '1s',
    });
    await Promise.all([
      expect(silent.store.get(newKey())).rejects.toMatchObject({ name: 'TimeoutError' }),
      expect(halting.store.get(newKey())).rejects.toThrow(/stopped sending|exceeded/),
    ]);
  });

  test('never takes a missing bucket for a missing body', async () => {
    const store = await open({ S3_BUCKET: 'nonesuch' });
    await expect(store.get(newKey())).rejects.toMatchObject({ name: 'NoSuchBucket' });
    await expect(store.delete([newKey()])).rejects.toMatchObject({ name: 'NoSuchBucket' });
  });

  test('lists by pages, leaves other files out, and erases more than one request takes', async () => {
    const store = await open();
    const keys = await times(7, newKey);
    for (const key of [...keys, 'backups/monday.tar']) await store.put(key, Buffer.from('x'));
    expect(await keysOf(store.list(3))).toEqual(keys.sort());
    expect(await store.delete([...(await times(1000, newKey)), ...keys])).toHaveLength(1007);
    expect((await ask('ListObjectsV2')).Contents).toMatchObject([{ Key: 'backups/monday.tar' }]);
  });

  test.each(['Enabled', 'Suspended'])(
    'erases every version where versioning is %s',
    async (Status) => {
      const store = await open();
      await ask('PutBucketVersioning', { VersioningConfiguration: { Status: 'Enabled' } });
      const key = newKey();
      for (const Key of [key, key, `${key}0`]) await store.put(Key, Buffer.from('x'));
      await ask('DeleteObject', { Key: key });
      await ask('PutBucketVersioning', { VersioningConfiguration: { Status } });

      expect(await store.delete([key])).toEqual([key]);
      const { Versions, DeleteMarkers } = await ask('ListObjectVersions');
      expect([Versions.map(({ Key }) => Key), DeleteMarkers]).toEqual([[`${key}0`], undefined]);
    },
  );

  describe('in a sweep', () => {
    const app = inProcessApp();

    test('that refuses some keys keeps exactly those rows', async () => {
      app.restart({ blobs: await open({}, { ObjectLockEnabledForBucket: true }) });
      const pastes = await times(6, () => app.create('text'));
      const rows = await Promise.all(pastes.map(app.row));
      const hold = (Status) =>
        times(2, (at) =>
          ask('PutObjectLegalHold', { Key: rows[at].bodyKey, LegalHold: { Status } }),
        );
      await hold('ON');
      for (const { id, deleteToken } of pastes) await deletePaste(app.services, id, deleteToken);

      expect(await sweep(app.services)).toMatchObject({ erased: 4, failed: 2 });
      const left = (await Promise.all(pastes.map(app.row))).map(({ bodyKey }) => bodyKey);
      expect(left).toEqual([rows[0].bodyKey, rows[1].bodyKey, null, null, null, null]);
      expect(await keysOf(app.services.blobs.list())).toEqual(left.slice(0, 2).sort());

      await hold('OFF');
      app.pass(1);
      expect(await sweep(app.services)).toMatchObject({ erased: 2, failed: 0 });
    });
  });

  test('signs an upload for one key and size, and encrypts what readers get under a KMS key', async () => {
    const store = await open({ S3_KMS_KEY_ID: KMS_KEY_ID });
    const [staged, copied, put] = [newStagingKey('Anything'), newKey(), newKey()];
    const url = await store.presignStaging(staged, 4, 60_000);
    const upload = async (address, body) => (await fetch(address, { method: 'PUT', body })).status;
    expect([
      await upload(url, 'abcde'),
      await upload(url.replace(staged, put), 'abcd'),
      await upload(url, 'abcd'),
    ]).toEqual([403, 403, 200]);

    await store.copy(staged, copied);
    await store.put(put, Buffer.from('abcd'));
    for (const Key of [copied, put]) {
      expect((await ask('HeadObject', { Key })).ServerSideEncryption).toBe('aws:kms');
      expect(await textOf(store.get(Key))).toBe('abcd');
    }
  });

  takesLifecycleRules(open, ask);

  describe('of another maker', () => otherMakers(stack));
  describe('under the shipped IAM policy', () => iamPolicy(stack));
  describe('when it is checked', () => checking(stack));
});
