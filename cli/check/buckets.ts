import { checkBucket } from '@/lib/infra/blobs/s3/check';
import { S3Store } from '@/lib/infra/blobs/s3/s3-store';
import type { S3Config } from '@/lib/infra/config/stack-config';
import { installationIdIn } from './postgres';
import { type Outcome, type Site, those, type Trial } from './trial';

/** A database that cannot be asked is reported by its own trial. */
async function isAnotherSites({ config, log }: Site, bucket: S3Config): Promise<boolean> {
  if (!config.postgres) return false;
  const store = new S3Store(bucket, log);
  const [ours, theirs] = await Promise.all([
    installationIdIn(config.postgres).catch(() => undefined),
    store.readInstallationId().finally(() => store.bucket.s3.destroy()),
  ]);
  return ours !== undefined && theirs !== null && ours !== theirs;
}

async function tryBucket(site: Site, bucket: S3Config): Promise<Outcome> {
  const { siteUrl, readOnly } = site.config;
  const { problems, warnings } = await checkBucket(bucket, siteUrl, site.log, { readOnly });
  const mismatch =
    problems.length === 0 &&
    (await isAnotherSites(site, bucket)) &&
    `${bucket.bucket} holds the pastes of another database. Check ${bucket.prefix}_BUCKET and DATABASE_URL.`;
  return {
    note: `${bucket.bucket} can be ${readOnly ? 'read' : 'written, read, copied and erased'}.`,
    problems: those(...problems, mismatch),
    warnings,
  };
}

export function buckets(site: Site): Trial[] {
  const named = { Bucket: site.config.s3, 'Second bucket': site.config.s3Replica };
  return Object.entries(named).flatMap(([name, bucket]) =>
    bucket ? [{ name, run: () => tryBucket(site, bucket) }] : [],
  );
}
