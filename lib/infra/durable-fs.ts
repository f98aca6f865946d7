import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';

type Content = Uint8Array | string | AsyncIterable<Uint8Array>;

async function syncOpened(file: string, flags: string, write?: Content) {
  const handle = await fs.open(file, flags, 0o600);
  try {
    if (write !== undefined) await fs.writeFile(handle, write);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Makes the names in a folder durable. Windows has no such call, and needs none. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform !== 'win32') await syncOpened(folder, 'r');
}

export async function syncTree(folder: string): Promise<void> {
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    const child = path.join(folder, entry.name);
    await (entry.isDirectory() ? syncTree(child) : syncOpened(child, 'r+'));
  }
  await syncFolder(folder);
}

/** Writes a file that must not exist yet. A crash part way leaves a torn one. */
export async function createFileDurably(file: string, bytes: Uint8Array | string): Promise<void> {
  await syncOpened(file, 'wx', bytes);
  await syncFolder(path.dirname(file));
}

export async function copyFileDurably(from: string, to: string): Promise<void> {
  await fs.copyFile(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
  await syncOpened(to, 'r+');
  await syncFolder(path.dirname(to));
}

/** Writes a file so that a crash leaves it whole or as it was. */
export async function replaceFileDurably(
  file: string,
  content: Content,
  partial = `${file}.${randomUUID()}`,
): Promise<void> {
  try {
    await syncOpened(partial, 'wx', content);
    await fs.rename(partial, file);
  } catch (error) {
    await fs.rm(partial, { force: true });
    throw error;
  }
  await syncFolder(path.dirname(file));
}
