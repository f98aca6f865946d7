// The services that hold data. Each is asked, since a cheap call to them costs no quota.
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { RedisCache } from '@/lib/infra/cache/redis-cache';
import { type CheckedService, critical, RUN_CHECK, warning } from './finding';
import { type Probed, storeId } from './probes';
import type { HealthServices } from './services';

type Result = CheckedService['result'];

const WRITE_MARKER = 'write probe';
const STANDBY_BEHIND_SECONDS = 30;

/** A database with a full disk, or a standby left in a primary's place, still answers reads. */
async function checkDatabase(services: HealthServices, ours: Promise<Probed<string>>) {
  const { config, db, health, now } = services;
  const [read, write, lag] = await Promise.all([
    ours,
    config.readOnly
      ? null
      : health.probes.ask('write', () => db.writeMarker(WRITE_MARKER, `${now()}`)),
    config.readOnly ? health.probes.ask('standby', () => db.standbyLagSeconds()) : null,
  ]);
  const advice = config.postgres
    ? 'Check Postgres, its disk, and the network to it.'
    : 'Check the disk that holds DATA_DIR, and look in the log.';
  if (!read.ok) return critical(`The database cannot be read (${read.reason}). ${advice}`);
  if (write?.ok === false)
    return critical(
      `The database takes no writes (${write.reason}), so nothing can be saved. ${advice}`,
    );
  if (lag?.ok && (lag.value ?? 0) > STANDBY_BEHIND_SECONDS) {
    return warning(
      `The standby is over ${STANDBY_BEHIND_SECONDS} seconds behind its primary, so deleted pastes may still be served. Check pg_stat_replication on the primary.`,
    );
  }
  return 'answering';
}

/** Each store is asked by itself, since reads that fall back to the other would hide its fault. */
async function checkBodies(
  { config, health, stores }: HealthServices,
  store: BlobStore,
  ours: Promise<Probed<string>>,
): Promise<Result> {
  const isHome = store === stores.home;
  const name = isHome ? 'body store' : 'second bucket';
  const [theirs, database] = await Promise.all([
    health.probes.ask(name, () => storeId(store)),
    ours,
  ]);
  const problem = isHome ? critical : warning;
  if (!theirs.ok) {
    const effect = isHome ? 'pastes cannot be saved' : 'pastes are not copied to it or erased';
    const advice = isHome && !config.s3 ? 'Check that DATA_DIR/bodies is mounted.' : RUN_CHECK;
    return problem(`The ${name} cannot be read (${theirs.reason}), so ${effect}. ${advice}`);
  }
  if (!database.ok || database.value === theirs.value) return 'answering';
  return problem(
    `The ${name} belongs to another installation than the database. Restore the matching database, or correct the settings.`,
  );
}

async function checkRedis({ health }: HealthServices, redis: RedisCache): Promise<Result> {
  const answer = await health.probes.ask('redis', () => redis.probe());
  if (answer.ok && answer.value && redis.isTrusted) return 'answering';
  return warning(
    'Redis is bypassed, so the database takes its load. Check that it is up and not full. The log line "Redis is bypassed" has the cause.',
  );
}

export function checkStores(services: HealthServices): Promise<CheckedService[]> {
  const { config, db, health, replica, sharedCache, stores } = services;
  const ours = health.probes.ask('database', () => db.installationId());
  const checked = async (key: string, name: string, result: Result | Promise<Result>) => ({
    key,
    name,
    result: await result,
  });
  const checks = [
    checked(
      'database',
      `Database (${config.postgres ? 'Postgres' : 'embedded'})`,
      checkDatabase(services, ours),
    ),
    replica &&
      checked(
        'replica',
        'Database replica',
        replica.problem ? warning(replica.problem) : 'answering',
      ),
    checked(
      'bodies',
      `Body store (${config.s3 ? 'S3' : 'files'})`,
      checkBodies(services, stores.home, ours),
    ),
    stores.replica &&
      checked('second-bucket', 'Second bucket', checkBodies(services, stores.replica, ours)),
    sharedCache && checked('redis', 'Redis', checkRedis(services, sharedCache)),
  ];
  return Promise.all(checks.filter((check) => check !== null));
}
