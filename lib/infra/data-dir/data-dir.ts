import { closeSync, constants, openSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { newToken } from '../crypto/digest';
import { replaceFileDurably, syncFolder } from './durable-fs';
import { giveToFolderOwner, giveToFolderOwnerAtExit } from './folder-owner';
import { StartupError } from '../startup-error';
import { errorCode, nullIfMissing } from '../system-error';

/**
 * Windows refuses to lock a file that is open only for appending. Root must not make a file wherever
 * a link by the folder's owner points.
 */
const LOCK_FLAGS = constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW;

async function openLockFile(dataDir: string) {
  try {
    const created = await fs.mkdir(dataDir, { recursive: true, mode: 0o700 });
    if (created) await syncFolder(path.dirname(created));
    // A bare descriptor, since the garbage collector closes a FileHandle that nothing refers to.
    const file = openSync(path.join(dataDir, 'lock'), LOCK_FLAGS, 0o600);
    giveToFolderOwner(dataDir, /^lock$/);
    return file;
  } catch (error) {
    const code = errorCode(error);
    const orChown = code === 'EACCES' ? ', or give this user the files in it' : '';
    throw new StartupError(
      `DATA_DIR ${dataDir} cannot be written (${code}). Set it to a writable folder${orChown}.`,
    );
  }
}

/**
 * Two processes on one embedded database lose its rows. The kernel holds this lock, so it goes
 * when the process does, however that ends. Returns a function that lets it go sooner.
 */
export async function lockDataDir(dataDir: string): Promise<() => void> {
  const file = await openLockFile(dataDir);
  if (tryLock(file)) {
    giveToFolderOwnerAtExit(dataDir);
    return () => closeSync(file);
  }
  closeSync(file);
  throw new StartupError(
    `DATA_DIR ${dataDir} is already in use by another Pastewell process. ` +
      'Stop that one, or give this one its own DATA_DIR.',
  );
}

export async function isDataDirLocked(dataDir: string): Promise<boolean> {
  const file = await openLockFile(dataDir);
  const locked = !tryLock(file);
  closeSync(file);
  return locked;
}

/** The signing secret of an installation that sets none, made on its first start. */
export async function storedSecret(dataDir: string): Promise<string> {
  const file = path.join(dataDir, 'auth-secret');
  const stored = (await fs.readFile(file, 'utf8').catch(nullIfMissing))?.trim();
  if (stored) return stored;
  const secret = newToken();
  await replaceFileDurably(file, `${secret}\n`);
  return secret;
}
