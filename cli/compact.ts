import path from 'node:path';
import { loadConfig } from '@/lib/infra/config/load-config';
import { isDataDirLocked, lockDataDir } from '@/lib/infra/data-dir/data-dir';
import { compactDatabase } from '@/lib/infra/db/embedded/compact';
import { isStartupError } from '@/lib/infra/startup-error';
import { reasonOf } from '@/lib/infra/system-error';
import { say } from './client/terminal';
import { EXIT, Failure } from './failure';
import { requireEmbeddedDatabase } from './operator';

const stopped = (reason: string) =>
  `Compacting stopped (${reason}), and nothing was lost. Fix the cause, and run it again.`;

function giveUp(reason: string): never {
  say(stopped(reason));
  process.exit(EXIT.failed);
}

export async function compact({ salvage = false }: { salvage?: boolean }): Promise<void> {
  const config = loadConfig();
  if (config.postgres) {
    throw new Failure(
      'This is only for the embedded database. On Postgres, run VACUUM FULL and ANALYZE. Erased data stays in its WAL and backups until they expire.',
    );
  }
  requireEmbeddedDatabase(config);
  if (await isDataDirLocked(config.dataDir)) {
    throw new Failure(
      'A server is using the database. Stop it, run this again, and then restart it.',
    );
  }
  const unlock = await lockDataDir(config.dataDir);
  const { kept, removed } = await compactDatabase(path.join(config.dataDir, 'db'), {
    salvage,
    giveUp,
  })
    .catch((error: unknown) => {
      throw isStartupError(error) ? error : new Failure(stopped(reasonOf(error)));
    })
    .finally(unlock);

  for (const copy of removed) say(`Removed ${copy}`);
  if (!kept) return say('Compacted the database.');
  say(`Kept the rows that could be read. The original database is in ${kept}`);
  say('Run `pastewell verify` to list the pastes that were lost.');
}
