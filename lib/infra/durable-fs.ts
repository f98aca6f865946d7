import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';

async function syncOpened(file: string, flags: string, write?: Uint8Array | string) {
  const handle = await fs.open(file, flags, 0o600);
  try {
    if (write !== undefined) await handle.writeFile(write);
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

/** Writes a file so that a crash leaves it whole or as it was. */
export async function replaceFileDurably(file: string, text: string): Promise<void> {
  const temporary = `${file}.${randomUUID()}`;
  await syncOpened(temporary, 'wx', text);
  await fs.rename(temporary, file);
  await syncFolder(path.dirname(file));
}
