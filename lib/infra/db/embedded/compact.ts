// VACUUM FULL would leave erased values in the log and in the planner's statistics. So the rows are
// copied into a new database, which has never held anything else.
import fs from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { syncFolder } from '../../data-dir/durable-fs';
import { installedFile } from '../../installed-file';
import { StartupError } from '../../startup-error';
import { checkTable, tableNames } from '../check-tables';
import { migrate, migrationState } from '../migrate';
import { AFTER_DAMAGE } from './damage';
import { type GiveUp, openDurably } from './durable-pglite';
import {
  remove,
  replaceDatabase,
  settleReplacement,
  unfinishedOf,
  unpackEmptyDatabase,
} from './folder';

/** Each database can reach only its own folder, so rows are moved between these two subfolders. */
const TRANSIT = 'rows-in-transit';

interface Options {
  /** Leaves out the pages that cannot be read, and keeps the old database. */
  salvage: boolean;
  giveUp: GiveUp;
}

/** A rename would move the link, or fail, and leave the old files where they are. */
async function requirePlainFolder(folder: string): Promise<void> {
  const [stats, parent] = await Promise.all([fs.lstat(folder), fs.stat(path.dirname(folder))]);
  if (stats.isDirectory() && stats.dev === parent.dev) return;
  throw new StartupError(
    `${folder} is a link or a mount point, so it cannot be replaced. Move the database into DATA_DIR itself.`,
  );
}

/** A copy would hide the loss of rows, and destroy what is left of them. */
async function requireSound(source: PGlite): Promise<void> {
  for (const table of await tableNames(source)) {
    const [fault] = (await checkTable(source, table)).faults;
    if (fault) throw new StartupError(`The table ${table} is damaged (${fault}). ${AFTER_DAMAGE}`);
  }
}

async function copyRows(source: PGlite, target: PGlite, folder: string): Promise<void> {
  const [from, to] = [path.join(folder, TRANSIT), path.join(unfinishedOf(folder), TRANSIT)];
  for (const transit of [from, to]) await fs.mkdir(transit, { recursive: true });
  // Foreign keys are not checked, so that tables can be filled in any order.
  await target.exec('SET session_replication_role = replica');
  for (const [at, table] of (await tableNames(source)).entries()) {
    // Each has a name of its own, since PGlite does not notice that a file was moved.
    const file = `'${PGlite.paths.PGDATA}/${TRANSIT}/${at}' (FORMAT binary)`;
    await source.exec(`COPY ${table} TO ${file}`);
    await fs.rename(path.join(from, `${at}`), path.join(to, `${at}`));
    // A migration may have inserted rows.
    await target.exec(`DELETE FROM ${table}; COPY ${table} FROM ${file}`);
    await target.exec('CHECKPOINT');
  }
  await remove(to);
  await target.exec('VACUUM (ANALYZE)');
}

async function writeCopy(folder: string, { salvage, giveUp }: Options): Promise<void> {
  const migrations = installedFile('prisma/migrations');
  await using source = (await openDurably(folder, giveUp)).pglite;
  if (salvage) await source.exec('SET zero_damaged_pages = on');
  else await requireSound(source);
  const { pending } = await migrationState(source, migrations);

  await unpackEmptyDatabase(unfinishedOf(folder));
  await using target = (await openDurably(unfinishedOf(folder), giveUp)).pglite;
  await migrate(target, migrations, { except: pending });
  await copyRows(source, target, folder);
}

/** Removes every earlier copy of the database, and returns the paths of those that were kept on purpose. */
async function removeCopies(folder: string): Promise<string[]> {
  const parent = path.dirname(folder);
  const copies = (await fs.readdir(parent))
    .map((name) => path.join(parent, name))
    .filter((copy) =>
      [`${folder}.before-`, `${folder}.damaged-`].some((start) => copy.startsWith(start)),
    );
  for (const copy of [unfinishedOf(folder), ...copies]) await remove(copy);
  await syncFolder(parent);
  return copies;
}

/** The caller holds the lock on the folder. A crash leaves the old database or the new one. */
export async function compactDatabase(folder: string, options: Options) {
  await settleReplacement(folder);
  await requirePlainFolder(folder);
  await remove(unfinishedOf(folder));
  try {
    await writeCopy(folder, options);
  } catch (error) {
    await remove(unfinishedOf(folder));
    throw error;
  } finally {
    await remove(path.join(folder, TRANSIT));
  }
  const kept = options.salvage ? `${folder}.damaged-${Date.now()}` : null;
  await replaceDatabase(folder, kept ?? unfinishedOf(folder));
  return { kept, removed: kept ? [] : await removeCopies(folder) };
}
