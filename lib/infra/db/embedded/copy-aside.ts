import fs from 'node:fs/promises';
import { renameDurably, syncTree } from '../../data-dir/durable-fs';
import { StartupError } from '../../startup-error';
import { errorCode } from '../../system-error';
import { remove, unfinishedOf } from './folder';

/** Copies a closed database, under its final name only once it is whole and on disk. */
export async function copyAside(folder: string, migration: string): Promise<string> {
  const copy = `${folder}.before-${migration}`;
  const unfinished = unfinishedOf(folder);
  try {
    await remove(unfinished);
    await fs.cp(folder, unfinished, { recursive: true, mode: fs.constants.COPYFILE_FICLONE });
    await syncTree(unfinished);
    await remove(copy);
    await renameDurably(unfinished, copy);
    return copy;
  } catch (error) {
    await remove(unfinished);
    throw new StartupError(
      `The database could not be backed up (${errorCode(error)}), so it was not migrated. Free enough disk space for a copy of ${folder}.`,
    );
  }
}
