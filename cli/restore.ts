import { createReadStream, fstatSync, statSync } from 'node:fs';
import { readArchive } from '@/lib/backup/archive-reader';
import { secretCheckOf } from '@/lib/backup/format';
import { restore as restoreArchive } from '@/lib/backup/restore';
import type { Config } from '@/lib/infra/config/config';
import { loadConfig } from '@/lib/infra/config/load-config';
import { isDataDirLocked } from '@/lib/infra/data-dir/data-dir';
import { giveToFolderOwnerAtExit } from '@/lib/infra/data-dir/folder-owner';
import { reasonOf } from '@/lib/infra/system-error';
import { countOf } from '@/lib/shared/units/count';
import { isPastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { describeContents } from './backup';
import { fileFailure } from './client/private-files';
import { progressBar } from './client/progress';
import { say } from './client/terminal';
import { Failure } from './failure';
import { checkPostgres, withServices } from './operator';

interface Options {
  check?: boolean;
  keepUnreadBurns?: boolean;
}

/** Standard input lets a user restore from a file that only root can open. */
const isStandardInput = (file: string) => file === '-';
const nameOf = (file: string) => (isStandardInput(file) ? 'standard input' : file);

function sizeOf(file: string): number {
  let stats;
  try {
    stats = isStandardInput(file) ? fstatSync(0) : statSync(file);
  } catch (error) {
    throw fileFailure('read', nameOf(file), error);
  }
  if (stats.isFile()) return stats.size;
  throw new Failure(
    `${isStandardInput(file) ? 'Standard input' : file} must be a regular file, not a pipe or a folder. The archive is read twice: to check it, then to restore it.`,
  );
}

async function* readWithProgress(verb: string, file: string, size: number) {
  const progress = progressBar(size);
  if (progress) say(`${verb} ${formatSize(size)}`);
  const source = isStandardInput(file) ? { fd: 0, start: 0, autoClose: false } : {};
  let read = 0;
  try {
    for await (const chunk of createReadStream(file, source) as AsyncIterable<Uint8Array>) {
      progress?.show(Math.min(size, (read += chunk.length)));
      yield chunk;
    }
  } catch (error) {
    throw fileFailure('read', nameOf(file), error);
  } finally {
    progress?.clear();
  }
}

async function isInUse({ postgres, dataDir }: Config): Promise<boolean> {
  if (!postgres) return isDataDirLocked(dataDir);
  const { withSession } = await import('@/lib/infra/db/postgres/open-postgres');
  const { rows } = await withSession(postgres, (session) =>
    session.query(
      `SELECT pid FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = 'pastewell' AND pid <> pg_backend_pid()`,
    ),
  );
  return rows.length > 0;
}

function interrupted(error: unknown): never {
  if (error instanceof Failure || (isPastewellError(error) && error.code === 'invalid_request')) {
    throw error;
  }
  throw new Failure(`The restore stopped (${reasonOf(error)}). Fix the cause, and run it again.`);
}

export async function restore(file: string, { check, keepUnreadBurns }: Options): Promise<void> {
  const size = sizeOf(file);
  const config = check ? null : loadConfig();
  const contents = await readArchive(readWithProgress('Checking', file, size));
  const { startedAt, release } = contents.manifest;
  const summary = `${describeContents(contents)}, backed up at ${startedAt} by release ${release}`;

  if (!config) say(`The archive is intact. It holds ${summary}.`);
  else {
    if (await isInUse(config)) {
      throw new Failure('A server is using this database. Stop it, or restore somewhere else.');
    }
    await checkPostgres(config, { mayBeNew: true });
    // With Postgres the folder is not locked, but it may get the bodies.
    if (config.postgres) giveToFolderOwnerAtExit(config.dataDir);
    await withServices(config, async (services) => {
      const archive = readWithProgress('Restoring', file, size);
      const options = { keepUnreadBurns };
      const burned = await restoreArchive(services, archive, contents, options).catch(interrupted);
      say(`Restored ${summary}.`);
      if (burned > 0) {
        say(
          `Deleted ${countOf(burned, 'view-limited paste')}, which may have been read since the backup.`,
        );
      }
      if (secretCheckOf(services.secret) !== contents.manifest.secretCheck) {
        say('IP address bans will work only if AUTH_SECRET is the same as on the old site.');
      }
      if (services.stores.replica) say('Run `pastewell verify` to fill the replica bucket.');
    });
  }
  if (contents.lostBodies === 0) return;
  throw new Failure(
    `The archive leaves out the contents of ${countOf(contents.lostBodies, 'paste')}, which were already missing or damaged when it was made.`,
  );
}
