// Garage is the real server. The others are MinIO behind a server that gives their known refusals.
import path from 'node:path';
import * as s3 from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { S3Store } from '@/lib/infra/blobs/s3/s3-store';
import { createLogger } from '@/lib/infra/log/log';
import { newStagingKey } from '@/lib/pastes/body/key';
import { startGarage } from '../../../scripts/stack/garage.mjs';
import { times } from '../../support/client';
import { has } from '../../support/programs';
import {
  anyStore,
  configOf,
  inFrontOf,
  keysOf,
  log,
  newKey,
  s3Error,
  takesLifecycleRules,
} from './any-store';
import { fillSite } from './whole-site';

export const hasGarage = has('garage');

/** Call after `realStack`. Adds `stack.garage`. */
export function realGarage(stack) {
  if (!hasGarage) return;
  beforeAll(async () => void (stack.garage = await startGarage(path.join(stack.folder, 'garage'))));
  afterAll(() => stack.garage.stop());
}

const asks = ({ url }, what) => new URL(url, 'http://store').searchParams.has(what);
const notImplemented = s3Error(501, 'NotImplemented');
const denied = s3Error(403, 'AccessDenied');

export const REFUSALS = {
  R2(seen) {
    if (asks(seen, 'versioning')) return denied;
    const { 'x-amz-tagging-directive': tags, 'x-amz-checksum-crc32': crc32 } = seen.headers;
    if (asks(seen, 'versions') || tags || crc32) return notImplemented;
  },
  'Dell ECS'(seen) {
    if (asks(seen, 'delete') && !seen.headers['content-md5'])
      return s3Error(
        400,
        'InvalidRequest',
        'Missing required header for this request: Content-MD5',
      );
  },
  /** It refuses every x-amz- header that it does not know. */
  s3proxy(seen) {
    const unknown = /^x-amz-(?!(date|content-sha256|user-agent|copy-source|metadata-directive)$)/;
    if (Object.keys(seen.headers).some((name) => unknown.test(name))) return notImplemented;
    if (asks(seen, 'versioning') || asks(seen, 'versions')) return notImplemented;
    return REFUSALS['Dell ECS'](seen);
  },
};

export function otherMakers(stack) {
  let [buckets, Bucket] = [0, ''];
  const newBucket = (server) => server.createBucket((Bucket = `maker${++buckets}`));
  const asking = (server) => (name, input) =>
    stack[server].s3.send(new s3[`${name}Command`]({ Bucket, ...input }));

  describe.runIf(hasGarage)('Garage', () => {
    const open = async () => new S3Store(configOf(await newBucket(stack.garage)).s3, log);
    anyStore(open);
    takesLifecycleRules(open, asking('garage'));

    test('lists by pages, and erases more than one request takes', async () => {
      const [store, keys] = [await open(), await times(7, newKey)];
      for (const key of keys) await store.put(key, Buffer.from('x'));
      expect(await keysOf(store.list(3))).toEqual(keys.sort());
      expect(await store.delete([...(await times(1000, newKey)), ...keys])).toHaveLength(1007);
      expect(await keysOf(store.list())).toEqual([]);
    });

    test('signs an upload for one key and size', async () => {
      const key = newStagingKey('Anything');
      const url = await (await open()).presignStaging(key, 4, 60_000);
      const put = async (address, body) => (await fetch(address, { method: 'PUT', body })).status;
      expect([
        await put(url, 'abcde'),
        await put(url.replace(key, newKey()), 'abcd'),
        await put(url, 'abcd'),
      ]).toEqual([403, 403, 200]);
    });

    test('holds a whole site, and nothing of it once its pastes are swept', async () => {
      const env = { ...(await stack.newInstallation()), ...(await newBucket(stack.garage)) };
      const eraseAll = await fillSite(stack, env);
      await eraseAll();
      const { Contents } = await asking('garage')('ListObjectsV2');
      expect(Contents).toMatchObject([{ Key: 'installation-id' }]);
    });
  });

  const ask = asking('minio');
  async function behind(refuse, logger = log) {
    const front = await inFrontOf(stack.minio, refuse);
    const settings = { ...(await newBucket(stack.minio)), S3_ENDPOINT: front.url };
    return { front, store: new S3Store(configOf(settings).s3, logger) };
  }

  describe.each(Object.keys(REFUSALS))('with the refusals of %s', (maker) => {
    anyStore(async () => (await behind(REFUSALS[maker])).store);
  });

  test('is not asked again for what it has refused', async () => {
    const { front, store } = await behind(REFUSALS.R2);
    async function requestsOfOneRound() {
      const [from, to] = [newKey(), newKey()];
      await store.put(from, Buffer.from('x'));
      await store.copy(from, to);
      await store.delete([from, to]);
      return front.requests.splice(0).length;
    }
    expect([await requestsOfOneRound(), await requestsOfOneRound()]).toEqual([5, 3]);
  });

  test('that has tags copies none, even after a copy has failed', async () => {
    let refusing = true;
    const { store } = await behind(() => refusing && notImplemented);
    const [Key, copy] = [newStagingKey('Anything'), newKey()];
    await ask('PutObject', { Key, Body: 'x', Tagging: 'expire=soon' });
    await expect(store.copy(Key, copy)).rejects.toMatchObject({ name: 'NotImplemented' });
    refusing = false;
    await store.copy(Key, copy);
    expect((await ask('GetObjectTagging', { Key: copy })).TagSet ?? []).toEqual([]);
  });

  describe.each([
    ['Enabled', denied],
    ['Suspended', notImplemented],
  ])('that will not say that versioning is %s', (Status, refusal) => {
    const setVersioning = (Status) =>
      ask('PutBucketVersioning', { VersioningConfiguration: { Status } });
    async function twoVersionsIn(store) {
      const key = newKey();
      await setVersioning('Enabled');
      for (const text of ['old', 'new']) await store.put(key, Buffer.from(text));
      await setVersioning(Status);
      return key;
    }
    async function left() {
      const { Versions = [], DeleteMarkers = [] } = await ask('ListObjectVersions');
      return { versions: Versions.length, markers: DeleteMarkers.length };
    }

    test('still loses every version', async () => {
      const { store } = await behind((seen) => asks(seen, 'versioning') && refusal);
      const key = await twoVersionsIn(store);
      expect(await store.delete([key])).toEqual([key]);
      expect(await left()).toEqual({ versions: 0, markers: 0 });
    });

    test('loses them too when an earlier process got only as far as the delete marker', async () => {
      const { store } = await behind((seen) => asks(seen, 'versioning') && refusal);
      const Key = await twoVersionsIn(store);
      await ask('DeleteObject', { Key });
      expect(await store.delete([Key])).toEqual([Key]);
      expect(await left()).toEqual({ versions: 0, markers: 0 });
    });

    test('has erased nothing for as long as it will not list versions either', async () => {
      let [refused, logged] = [['versioning', 'versions'], ''];
      const { store } = await behind(
        (seen) => refused.some((what) => asks(seen, what)) && refusal,
        createLogger('error', { write: (line) => (logged += line) }),
      );
      const key = await twoVersionsIn(store);
      expect([await store.delete([key]), await store.delete([key])]).toEqual([[], []]);
      expect(await left()).toEqual({ versions: 2, markers: 1 });
      expect(logged).toMatch(/"remedy":"[^"]*(s3:ListBucketVersions|ListObjectVersions)/);

      refused = ['versioning'];
      expect(await store.delete([key])).toEqual([key]);
      expect(await left()).toEqual({ versions: 0, markers: 0 });
    });
  });

  test('that reports an error with no key has erased nothing', async () => {
    const body = '<DeleteResult><Error><Code>InternalError</Code></Error></DeleteResult>';
    const { store } = await behind((seen) => asks(seen, 'delete') && { body });
    expect(await store.delete([newKey(), newKey()])).toEqual([]);
  });

  test('that is down is not taken for one that refuses', async () => {
    const { front, store } = await behind(REFUSALS.R2);
    const [working, failing] = [front.answer, () => s3Error(500, 'InternalError')];
    for (let round = 0; round < 2; round++) {
      front.answer = failing;
      await expect(store.delete([newKey()])).rejects.toMatchObject({ name: 'InternalError' });
      front.answer = working;
      expect(await store.delete([newKey()])).toHaveLength(1);
    }
  });
}
