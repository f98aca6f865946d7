// The settings that swap an embedded part for a server.
import { z } from 'zod';
import { StartupError } from '../startup-error';
import {
  address,
  count,
  duration,
  flag,
  listOf,
  needed,
  oneOf,
  origin,
  size,
  together,
} from './parsers';

const postgres = address(/^postgres(?:ql)?:$/, 'postgres://user:password@db.example.com/pastewell');
const web = address(/^https?:$/, 'https://api.example.com');
const plainName = z.string().regex(/^\w[\w.-]*$/, 'expected letters, digits, dots and hyphens.');

export const stackSettings = z.object({
  ROLE: oneOf('all', 'web', 'worker').default('all'),
  DATABASE_URL: postgres.optional(),
  DATABASE_REPLICA_URL: postgres.optional(),
  DATABASE_POOL_SIZE: count(1, 1000).default(10),
  DATABASE_TIMEOUT: duration('1s', '10m').prefault('10s'),
  REDIS_URL: listOf(address(/^rediss?:$/, 'redis://:password@cache.example.com:6379')).optional(),
  REDIS_CLUSTER: flag.default(false),
  S3_BUCKET: plainName.optional(),
  S3_ENDPOINT: web.optional(),
  S3_REGION: plainName.optional(),
  AWS_REGION: plainName.optional(),
  S3_KMS_KEY_ID: z.string().optional(),
  S3_DIRECT_UPLOADS: flag.default(true),
  S3_TIMEOUT: duration('1s', '10m').prefault('5s'),
  S3_REPLICA_BUCKET: plainName.optional(),
  S3_REPLICA_ENDPOINT: web.optional(),
  S3_REPLICA_REGION: plainName.optional(),
  S3_REPLICA_KMS_KEY_ID: z.string().optional(),
  READ_ONLY: flag.default(false),
  INNGEST_EVENT_KEY: z.string().optional(),
  INNGEST_SIGNING_KEY: z.string().optional(),
  INNGEST_BASE_URL: web.optional(),
  INNGEST_SERVE_ORIGIN: origin.optional(),
  CDN: oneOf('varnish', 'cloudflare', 'fastly').optional(),
  VARNISH_URLS: listOf(web).optional(),
  CLOUDFLARE_ZONE_IDS: listOf(plainName).optional(),
  CLOUDFLARE_API_TOKEN: z.string().optional(),
  CLOUDFLARE_PURGES_PER_MINUTE: count(1, 3000).default(5),
  CLOUDFLARE_MAX_UPLOAD: size(1).optional(),
  FASTLY_SERVICE_IDS: listOf(plainName).optional(),
  FASTLY_API_TOKEN: z.string().optional(),
  CDN_API_URL: web.optional(),
  CDN_CHECK_URL: origin.optional(),
});

type Settings = z.output<typeof stackSettings>;

export type PostgresConfig = NonNullable<ReturnType<typeof postgresOf>>;
export type RedisConfig = NonNullable<ReturnType<typeof stackConfig>['redis']>;
export type S3Config = NonNullable<ReturnType<typeof s3Of>>;
export type InngestConfig = NonNullable<ReturnType<typeof inngestOf>>;
export type CdnConfig = NonNullable<ReturnType<typeof cdnOf>>;

function postgresOf(settings: Settings) {
  if (settings.ROLE !== 'all') needed(settings, 'DATABASE_URL', `ROLE=${settings.ROLE}`);
  if (settings.READ_ONLY) needed(settings, 'DATABASE_URL', 'READ_ONLY');
  if (settings.DATABASE_REPLICA_URL) needed(settings, 'DATABASE_URL', 'DATABASE_REPLICA_URL');
  if (!settings.DATABASE_URL) return null;
  return {
    url: settings.DATABASE_URL,
    replicaUrl: settings.DATABASE_REPLICA_URL ?? null,
    poolSize: settings.DATABASE_POOL_SIZE,
    timeoutMs: settings.DATABASE_TIMEOUT,
  };
}

const regionOf = (settings: Settings) => settings.S3_REGION ?? settings.AWS_REGION ?? 'us-east-1';

function s3Of(settings: Settings) {
  if (settings.S3_ENDPOINT) needed(settings, 'S3_BUCKET', 'S3_ENDPOINT');
  if (!settings.S3_BUCKET) return null;
  return {
    /** How the names of this bucket's settings begin, for messages. */
    prefix: 'S3',
    bucket: settings.S3_BUCKET,
    endpoint: settings.S3_ENDPOINT,
    region: regionOf(settings),
    kmsKeyId: settings.S3_KMS_KEY_ID,
    /** Large files go straight to the bucket, and not through the app. */
    directUploads: settings.S3_DIRECT_UPLOADS,
    timeoutMs: settings.S3_TIMEOUT,
  };
}

function s3ReplicaOf(settings: Settings): S3Config | null {
  const { S3_REPLICA_BUCKET: bucket, S3_REPLICA_ENDPOINT: endpoint } = settings;
  if (endpoint) needed(settings, 'S3_REPLICA_BUCKET', 'S3_REPLICA_ENDPOINT');
  if (!bucket) return null;
  if (
    bucket === settings.S3_BUCKET &&
    (endpoint ?? settings.S3_ENDPOINT) === settings.S3_ENDPOINT
  ) {
    throw new StartupError(
      'S3_REPLICA_BUCKET is the same bucket as S3_BUCKET. Set it to a different one.',
    );
  }
  return {
    prefix: 'S3_REPLICA',
    bucket,
    endpoint: endpoint ?? settings.S3_ENDPOINT,
    region: settings.S3_REPLICA_REGION ?? regionOf(settings),
    kmsKeyId: settings.S3_REPLICA_KMS_KEY_ID,
    directUploads: false,
    timeoutMs: settings.S3_TIMEOUT,
  };
}

function inngestOf(settings: Settings) {
  const keys = together(settings, 'INNGEST_EVENT_KEY', 'INNGEST_SIGNING_KEY');
  return (
    keys && {
      eventKey: keys.INNGEST_EVENT_KEY,
      signingKey: keys.INNGEST_SIGNING_KEY,
      baseUrl: settings.INNGEST_BASE_URL,
      serveOrigin: settings.INNGEST_SERVE_ORIGIN,
    }
  );
}

/** `ids` are zones or services. The site and the content host may each have their own. */
function cdnOf(settings: Settings) {
  const { CDN: provider, CDN_CHECK_URL: checkUrl } = settings;
  const need = <Name extends keyof Settings>(name: Name) =>
    needed(settings, name, `CDN=${provider}`);
  switch (provider) {
    case undefined:
      return null;
    case 'varnish':
      return { provider, checkUrl, urls: need('VARNISH_URLS') };
    case 'cloudflare':
      return {
        provider,
        checkUrl,
        apiUrl: settings.CDN_API_URL ?? 'https://api.cloudflare.com',
        token: need('CLOUDFLARE_API_TOKEN'),
        ids: need('CLOUDFLARE_ZONE_IDS'),
        purgesPerMinute: settings.CLOUDFLARE_PURGES_PER_MINUTE,
      };
    case 'fastly':
      return {
        provider,
        checkUrl,
        apiUrl: settings.CDN_API_URL ?? 'https://api.fastly.com',
        token: need('FASTLY_API_TOKEN'),
        ids: need('FASTLY_SERVICE_IDS'),
      };
  }
}

export function stackConfig(settings: Settings) {
  const { REDIS_URL: urls, REDIS_CLUSTER: cluster } = settings;
  const [readOnly, s3Replica] = [settings.READ_ONLY, s3ReplicaOf(settings)];
  return {
    role: readOnly ? 'web' : settings.ROLE,
    /** An instance in the second region: it writes nothing, so its database may be a replica. */
    readOnly,
    postgres: postgresOf(settings),
    redis: urls ? { urls, cluster: cluster || urls.length > 1 } : null,
    // Given the home region's settings, a read-only instance uses the bucket beside it alone.
    s3: (readOnly && s3Replica) || s3Of(settings),
    /** The second region's bucket. */
    s3Replica: readOnly ? null : s3Replica,
    inngest: inngestOf(settings),
    cdn: cdnOf(settings),
  };
}
