import { checkBucket } from '@/lib/infra/blobs/s3/check';
import { S3Store } from '@/lib/infra/blobs/s3/s3-store';
import type { S3Config } from '@/lib/infra/config/stack-config';
import { pairing } from './pairing';
import type { Outcome, Site, Trial } from './trial';

async function tryBucket({ config, log }: Site, bucket: S3Config): Promise<Outcome> {
  const { siteUrl, readOnly, role } = config;
  const note = `${bucket.bucket} can be ${readOnly ? 'read' : 'written, read, copied and erased'}.`;
  // A worker signs no uploads, so its endpoint may be one that browsers cannot use.
  const directUploads = bucket.directUploads && role !== 'worker';
  const found = await checkBucket({ ...bucket, directUploads }, siteUrl, log, { readOnly });
  if (found.problems.length > 0) return { note, ...found };

  const { problems, warnings = [] } = await pairing(config, new S3Store(bucket, log), {
    name: bucket.bucket,
    advice: `Check ${bucket.prefix}_BUCKET and ${config.postgres ? 'DATABASE_URL' : 'DATA_DIR'}.`,
    isSecond: bucket === config.s3Replica,
  });
  return { note, problems, warnings: [...found.warnings, ...warnings] };
}

export function buckets(site: Site): Trial[] {
  const named = { Bucket: site.config.s3, 'Second bucket': site.config.s3Replica };
  return Object.entries(named).flatMap(([name, bucket]) =>
    bucket ? [{ name, run: () => tryBucket(site, bucket) }] : [],
  );
}
