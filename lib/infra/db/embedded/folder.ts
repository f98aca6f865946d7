// The database's folder, and those beside it. Whoever calls these holds the lock on DATA_DIR.
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { renameDurably, syncTree } from '../../data-dir/durable-fs';
import { installedFile } from '../../installed-file';
import { StartupError } from '../../startup-error';
import { reasonOf } from '../../system-error';

/** Never opened as the database, so it can be removed at any time. */
export const unfinishedOf = (folder: string) => `${folder}.unfinished`;
/** A whole new database that is about to take the old one's place. */
const replacementOf = (folder: string) => `${folder}.replacement`;

export const remove = (target: string) => fs.rm(target, { recursive: true, force: true });

export function hasDatabase(folder: string): boolean {
  return existsSync(folder) || existsSync(replacementOf(folder));
}

/** The build made it. It has no tables, and nothing is synced. */
export async function unpackEmptyDatabase(folder: string): Promise<void> {
  const entries = (await import('tar-stream')).extract();
  async function writeEntries() {
    for await (const entry of entries) {
      const target = path.join(folder, entry.header.name);
      if (entry.header.type === 'directory') await fs.mkdir(target);
      else await pipeline(entry, createWriteStream(target));
    }
  }
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  const archive = createReadStream(installedFile('dist/empty-database.tar.gz'));
  await Promise.all([pipeline(archive, createGunzip(), entries), writeEntries()]);
}

/** Makes an empty database, under its final name only once it is whole and on disk. */
export async function createDatabaseFolder(folder: string): Promise<void> {
  const unfinished = unfinishedOf(folder);
  try {
    await remove(unfinished);
    await unpackEmptyDatabase(unfinished);
    await syncTree(unfinished);
    await renameDurably(unfinished, folder);
  } catch (error) {
    await remove(unfinished);
    throw new StartupError(`The database could not be created in ${folder} (${reasonOf(error)}).`);
  }
}

/** Puts the unfinished database in the place of the present one, which is moved to `aside`. */
export async function replaceDatabase(folder: string, aside: string): Promise<void> {
  await syncTree(unfinishedOf(folder));
  await renameDurably(unfinishedOf(folder), replacementOf(folder));
  await renameDurably(folder, aside);
  await renameDurably(replacementOf(folder), folder);
}

/** After a crash in `replaceDatabase`: keeps the old database if it is still in place, or else the new. */
export async function settleReplacement(folder: string): Promise<void> {
  if (!existsSync(replacementOf(folder))) return;
  if (!existsSync(folder)) return renameDurably(replacementOf(folder), folder);
  await remove(unfinishedOf(folder));
  await renameDurably(replacementOf(folder), unfinishedOf(folder));
  await remove(unfinishedOf(folder));
}
