import path from 'node:path';
import type { Config } from '@/lib/infra/config/config';
import { loadConfig } from '@/lib/infra/config/load-config';
import { isDataDirLocked, lockDataDir } from '@/lib/infra/data-dir/data-dir';
import { EmbeddedDatabase } from '@/lib/infra/db/embedded/embedded-database';
import type { Opened } from '@/lib/infra/db/embedded/worker-protocol';
import { migrate as applyMigrations } from '@/lib/infra/db/migrate';
import { withSession } from '@/lib/infra/db/postgres/open-postgres';
import { installedFile } from '@/lib/infra/installed-file';
import { say } from './client/terminal';
import { Failure } from './failure';
import { commandLog, requireEmbeddedDatabase } from './operator';

async function migrateEmbedded(config: Config): Promise<Opened> {
  requireEmbeddedDatabase(config);
  if (await isDataDirLocked(config.dataDir)) {
    throw new Failure(
      'A server is using the database. Stop it first. A server also migrates the database when it starts.',
    );
  }
  const unlock = await lockDataDir(config.dataDir);
  const database = await EmbeddedDatabase.open(path.join(config.dataDir, 'db'), commandLog());
  await database.close().finally(unlock);
  return database.opened;
}

export async function migrate(): Promise<void> {
  const config = loadConfig();
  const { applied, copy } = config.postgres
    ? await withSession(config.postgres, async (session) => ({
        applied: await applyMigrations(session, installedFile('prisma/migrations')),
        copy: null,
      }))
    : await migrateEmbedded(config);
  for (const name of applied) say(`Applied ${name}.`);
  if (copy) say(`A copy from before the migration is in ${copy}`);
  say('The database is up to date.');
}
