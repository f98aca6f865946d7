// Descriptors, since a FileHandle costs several times as much. Closing a file that has been synced
// or only read never waits for the disk, so it is not worth a trip to the thread pool.
import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, fsync, open, read, writeFile } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { errorCode } from '../system-error';

type Content = Uint8Array | string | AsyncIterable<Uint8Array>;

const [openFile, readInto, writeAll, sync] = [
  promisify(open),
  promisify(read),
  promisify(writeFile),
  promisify(fsync),
];

async function syncOpened(file: string, flags: string, write?: Content) {
  const descriptor = await openFile(file, flags, 0o600);
  try {
    if (typeof write === 'string' || write instanceof Uint8Array) await writeAll(descriptor, write);
    else if (write) for await (const chunk of write) await writeAll(descriptor, chunk);
    await sync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** For a file that no longer changes. It has a buffer of its own, with no room to spare. */
export async function readWholeFile(file: string): Promise<Buffer> {
  const descriptor = await openFile(file, 'r');
  try {
    const bytes = Buffer.allocUnsafeSlow(fstatSync(descriptor).size);
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await readInto(descriptor, bytes, at, bytes.length - at, at);
      if (bytesRead === 0) return bytes.subarray(0, at);
      at += bytesRead;
    }
    return bytes;
  } finally {
    closeSync(descriptor);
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

const RENAME_WAITS_MS = [10, 50, 200, 500, 1000, 2000, 4000];

/** Windows refuses for as long as a virus scanner has the file open, or any file in the folder. */
async function rename(from: string, to: string): Promise<void> {
  for (const waitMs of process.platform === 'win32' ? RENAME_WAITS_MS : []) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      await sleep(waitMs);
    }
  }
  await fs.rename(from, to);
}

export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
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
    await rename(partial, file);
  } catch (error) {
    await fs.rm(partial, { force: true });
    throw error;
  }
  await syncFolder(path.dirname(file));
}
