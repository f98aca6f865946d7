// A MinIO user who has deploy/s3/iam-policy.json and nothing else.
import path from 'node:path';
import { ListObjectVersionsCommand, PutBucketVersioningCommand } from '@aws-sdk/client-s3';
import { expect, test } from 'vitest';
import { checkBucket } from '@/lib/infra/blobs/s3/check';
import { pastewell } from '../../support/operator';
import { configOf, log, shipped } from './any-store';
import { fillSite } from './whole-site';

export const keepVersions = ({ s3 }, Bucket) =>
  s3.send(
    new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status: 'Enabled' } }),
  );

export async function everythingIn({ s3 }, Bucket) {
  const all = await s3.send(new ListObjectVersionsCommand({ Bucket }));
  return [...(all.Versions ?? []), ...(all.DeleteMarkers ?? [])].map(({ Key }) => Key);
}

export function iamPolicy(stack) {
  test('a site does all its work on two buckets, versioned or not, and on no other', async () => {
    const { minio } = stack;
    const buckets = ['pastewell', 'pastewell-replica'];
    for (const name of buckets) await minio.createBucket(name);
    const installation = await stack.newInstallation();
    const env = {
      ...installation,
      ...(await minio.createUser(shipped('iam-policy'))),
      S3_BUCKET: buckets[0],
      S3_REPLICA_BUCKET: buckets[1],
    };
    const problemsOf = async (bucket) =>
      (await checkBucket(bucket, 'http://localhost', log)).problems;
    const { s3, s3Replica } = configOf(env);
    const problemsOfBoth = async () => [
      ...(await problemsOf(s3)),
      ...(await problemsOf(s3Replica)),
    ];
    expect(await problemsOfBoth()).toEqual([]);
    expect(await problemsOf({ ...s3, bucket: installation.S3_BUCKET })).toEqual([
      expect.stringContaining('may not read from'),
    ]);

    await keepVersions(minio, buckets[1]);
    const eraseAll = await fillSite(stack, env);
    expect(await pastewell(env, 'verify')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/Checked 3 bodies/),
    });
    expect(await pastewell(env, 'backup', path.join(stack.folder, 'policy.tar'))).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/Backed up/),
    });
    expect((await everythingIn(minio, buckets[1])).length).toBeGreaterThan(3);
    await eraseAll();

    await keepVersions(minio, buckets[0]);
    expect(await problemsOfBoth()).toEqual([]);
    for (const name of buckets)
      expect(await everythingIn(minio, name)).toEqual(['installation-id']);
  });
}
