import { ListObjectsV2Command, PutBucketPolicyCommand } from '@aws-sdk/client-s3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pairBuckets } from '@/lib/infra/blobs/pair-stores';
import { checkBucket } from '@/lib/infra/blobs/s3/check';
import { S3Store } from '@/lib/infra/blobs/s3/s3-store';
import { HOUR } from '@/lib/shared/units/duration';
import { KMS_KEY_ID } from '../../../scripts/stack/minio.mjs';
import { passingTo } from '../../support/local-server';
import { freePort } from '../../support/server';
import { configOf, inFrontOf, log, s3Error, shipped } from './any-store';
import { everythingIn, keepVersions } from './iam-policy';
import { hasGarage, REFUSALS } from './other-makers';

const SITE = 'http://localhost:3000';
const SOUND = { problems: [], warnings: [] };
const problem = (words) => ({ problems: [expect.stringMatching(words)], warnings: [] });

async function check(settings, { site = SITE, ...options } = {}) {
  const found = await checkBucket(configOf(settings).s3, site, log, options);
  for (const name of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'])
    expect(JSON.stringify(found)).not.toContain(settings[name] ?? 'X-Amz-Signature');
  return found;
}

/** What a first start does with the bucket. */
function start(settings) {
  const config = configOf(settings);
  const db = { installationId: async () => 'ours', namesAnyBody: async () => false };
  return pairBuckets(db, new S3Store(config.s3, log), null, { config, log });
}

async function expectAtCheckAndStart(settings, words) {
  const found = await check(settings);
  expect(found).toEqual(problem(words));
  const error = await start(settings).catch((thrown) => thrown);
  expect(error.name).toBe('StartupError');
  expect(error.message.replace(/^S3_BUCKET cannot be (read|written to)\. /, '')).toBe(
    found.problems[0],
  );
}

export function checking(stack) {
  let buckets = 0;
  const newBucket = (server = 'minio', options = server === 'garage' ? { origin: SITE } : {}) =>
    stack[server].createBucket(`checked${++buckets}`, options);
  async function behind(answer) {
    return { ...(await newBucket()), S3_ENDPOINT: (await inFrontOf(stack.minio, answer)).url };
  }
  async function lacking(...actions) {
    const settings = await newBucket();
    const text = JSON.stringify(shipped('iam-policy')).replaceAll('pastewell', settings.S3_BUCKET);
    const policy = JSON.parse(text);
    for (const part of policy.Statement)
      part.Action = part.Action.filter((action) => !actions.includes(action));
    return { ...settings, ...(await stack.minio.createUser(policy)) };
  }

  describe.each(hasGarage ? ['minio', 'garage'] : ['minio'])('on %s', (server) => {
    test('a sound bucket passes, and is left empty', async () => {
      const settings = await newBucket(server);
      expect(await check(settings)).toEqual(SOUND);
      const listing = new ListObjectsV2Command({ Bucket: settings.S3_BUCKET });
      expect((await stack[server].s3.send(listing)).Contents).toBeUndefined();
    });

    test.each([
      [{ AWS_ACCESS_KEY_ID: 'an-unknown-key' }, /access key is not known.*AWS_ACCESS_KEY_ID/],
      [{ AWS_SECRET_ACCESS_KEY: 'a-wrong-secret' }, /signature\. Check AWS_SECRET_ACCESS_KEY/],
      [{ AWS_ACCESS_KEY_ID: undefined }, /No S3 credentials were found/],
      [{ S3_BUCKET: 'nonesuch' }, /no bucket named nonesuch.*correct S3_BUCKET/],
    ])('%j is named, also at the start', async (change, words) => {
      await expectAtCheckAndStart({ ...(await newBucket(server)), ...change }, words);
    });

    test('a clock that is an hour out is a warning', async () => {
      const settings = await newBucket(server);
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - HOUR });
      onTestFinished(() => vi.useRealTimers());
      expect(await check(settings)).toEqual({
        problems: [],
        warnings: [expect.stringMatching(/clock is 6\d minutes from .* NTP/)],
      });
    });
  });

  describe.runIf(hasGarage)('on Garage', () => {
    test('the region is named, with the setting of the bucket in question', async () => {
      const settings = { ...(await newBucket('garage')), S3_REGION: undefined };
      await expectAtCheckAndStart(settings, /region us-east-1\. Set S3_REGION to garage\.$/);
      const { s3Replica } = configOf({ ...settings, S3_REPLICA_BUCKET: 'second' });
      expect(await checkBucket(s3Replica, SITE, log)).toEqual(
        problem(/S3_REPLICA_REGION to garage/),
      );
    });

    test.each([{}, { origin: 'https://elsewhere.test' }])(
      'CORS for %j fails only direct uploads',
      async (options) => {
        const settings = await newBucket('garage', options);
        expect(await check(settings)).toEqual(
          problem(/CORS.*localhost:3000.*deploy\/s3\/cors\.json/),
        );
        expect(await check({ ...settings, S3_DIRECT_UPLOADS: 'false' })).toEqual(SOUND);
      },
    );

    test('a key that may only read is enough for a read-only instance', async () => {
      const settings = await newBucket('garage', { write: false });
      expect(await check(settings, { readOnly: true })).toEqual(SOUND);
      await expectAtCheckAndStart(settings, /may not write to the bucket.*s3:PutObject/);
    });

    test('a KMS key is found to do nothing', async () => {
      const settings = { ...(await newBucket('garage')), S3_KMS_KEY_ID: KMS_KEY_ID };
      expect(await check(settings)).toEqual(problem(/ignores S3_KMS_KEY_ID/));
    });
  });

  test.each(Object.keys(REFUSALS))('the refusals of %s are no problem', async (maker) => {
    expect(await check(await behind(REFUSALS[maker]))).toEqual(SOUND);
  });

  test('a KMS key must exist', async () => {
    const settings = await newBucket();
    expect(await check({ ...settings, S3_KMS_KEY_ID: KMS_KEY_ID })).toEqual(SOUND);
    await expectAtCheckAndStart({ ...settings, S3_KMS_KEY_ID: 'other' }, /Set S3_KMS_KEY_ID to/);
  });

  test.each([
    [['s3:GetObject'], /may not read from.*s3:GetObject/],
    [['s3:PutObject'], /may not write to.*s3:PutObject/],
    [['s3:ListBucket'], /may not list the bucket.*s3:ListBucket /],
    [
      ['s3:ListBucket', 's3:ListBucketVersions'],
      /may not list old versions.*s3:ListBucketVersions/,
    ],
    [['s3:DeleteObject', 's3:DeleteObjectVersion'], /may not delete from.*s3:DeleteObjectVersion/],
  ])('a user without %j is told so', async (actions, words) => {
    const settings = await lacking(...actions);
    await keepVersions(stack.minio, settings.S3_BUCKET);
    expect((await check(settings)).problems).toContainEqual(expect.stringMatching(words));
  });

  test('what it could not remove does not stop the first start', async () => {
    const settings = await lacking('s3:DeleteObject', 's3:DeleteObjectVersion');
    await check(settings);
    expect(await everythingIn(stack.minio, settings.S3_BUCKET)).not.toEqual([]);
    expect(await start(settings)).toBe(true);
  });

  test('a bucket that anyone may read is a problem', async () => {
    const settings = await newBucket();
    const Bucket = settings.S3_BUCKET;
    const anyone = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject' };
    const Statement = [{ ...anyone, Resource: `arn:aws:s3:::${Bucket}/*` }];
    const Policy = JSON.stringify({ Version: '2012-10-17', Statement });
    await stack.minio.s3.send(new PutBucketPolicyCommand({ Bucket, Policy }));
    expect(await check(settings)).toEqual(problem(/Anyone can read/));
  });

  test('an address that browsers cannot use is named', async () => {
    const settings = await newBucket();
    expect(await check(settings, { site: 'https://paste.test' })).toEqual(
      problem(/site is on HTTPS and S3_ENDPOINT is not/),
    );
    expect(await check(settings, { site: 'http://paste.test' })).toEqual({
      problems: [],
      warnings: [expect.stringMatching(/visitors may be unable to reach/)],
    });
  });

  test('an endpoint that is closed, silent or without TLS is named', async () => {
    const settings = await newBucket();
    const at = (S3_ENDPOINT) => ({ ...settings, S3_ENDPOINT });
    await expectAtCheckAndStart(
      at(`http://127.0.0.1:${await freePort()}`),
      /\(ECONNREFUSED\)\. Check S3_ENDPOINT/,
    );
    await expectAtCheckAndStart(at(`https://127.0.0.1:${stack.minio.port}`), /no TLS/);
    const silent = { ...(await behind(() => new Promise(() => {}))), S3_TIMEOUT: '1s' };
    expect(await check(silent)).toEqual(problem(/No answer.*S3_TIMEOUT/));
  });

  const moved = {
    ...s3Error(301, 'PermanentRedirect'),
    headers: { 'x-amz-bucket-region': 'eu-west-3' },
  };
  test.each([
    ['403 for a missing key', s3Error(403, 'AccessDenied'), /s3:ListBucket/],
    ['a redirect to a region', moved, /Set S3_REGION to eu-west-3/],
    ['an old token', s3Error(400, 'ExpiredToken'), /AWS_SESSION_TOKEN/],
    ['a skewed clock', s3Error(403, 'RequestTimeTooSkewed'), /clock is too far/],
    ['a fault', s3Error(500, 'InternalError'), /failed on GetObject \(InternalError\)/],
    [
      'a web page',
      { status: 404, body: '<html><p>Not found</html>' },
      /S3_ENDPOINT is the address of its S3 API/,
    ],
  ])('a reply with %s is explained', async (_name, reply, words) => {
    await expectAtCheckAndStart(await behind(() => reply), words);
  });

  test.each([
    [
      'ignores ranges',
      ({ headers }) => headers.range && { body: 'all' },
      /wrong bytes for a range/,
    ],
    [
      'deletes nothing',
      ({ method }) => method === 'POST' && { body: '<DeleteResult/>' },
      /said was deleted/,
    ],
    [
      'cannot copy',
      ({ headers }) => headers['x-amz-copy-source'] && s3Error(501, 'NotImplemented'),
      /refused CopyObject/,
    ],
    [
      'takes no presigned upload',
      ({ method, url }) =>
        method === 'PUT' && /Signature/.test(url) && s3Error(403, 'AccessDenied'),
      /presigned URL \(AccessDenied\)/,
    ],
  ])('a store that %s is found out', async (_name, answer, words) => {
    expect(await check(await behind(answer))).toEqual(problem(words));
  });

  test('a write whose reply was lost is still removed', async () => {
    const lose = (seen) => passingTo(stack.minio.port)(seen).then(() => s3Error(502, 'BadGateway'));
    const settings = await behind((seen) => seen.method === 'PUT' && lose(seen));
    expect(await check(settings)).toEqual(problem(/failed on PutObject/));
    expect(await everythingIn(stack.minio, settings.S3_BUCKET)).toEqual([]);
  });
}
