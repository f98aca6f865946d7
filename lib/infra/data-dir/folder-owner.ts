// Root often runs a command on a DATA_DIR that is a service's. What it wrote there would be
// unreadable to the service, and systemd repairs owners only if the folder's own is wrong.
import fs from 'node:fs';
import path from 'node:path';
import { reasonOf } from '../system-error';

/** DATA_DIR may hold other people's files too. */
const OURS = /^(lock|auth-secret|server\.json|bodies|db(\..+)?)$/;

/** Null unless this process is root's and the folder is not. */
function otherOwnerOf(dataDir: string): fs.Stats | null {
  if (process.geteuid?.() !== 0) return null;
  const folder = fs.statSync(dataDir, { throwIfNoEntry: false });
  return folder && folder.uid !== 0 ? folder : null;
}

/** The owner could have made a link to any of root's files, so no link of either kind counts. */
function give(target: string, owner: fs.Stats): void {
  const found = fs.lstatSync(target, { throwIfNoEntry: false });
  if (!found) return;
  if (found.isDirectory()) {
    for (const name of fs.readdirSync(target)) give(path.join(target, name), owner);
  } else if (found.nlink > 1) return;
  if (found.uid === 0) fs.lchownSync(target, owner.uid, owner.gid);
}

/** Gives what root has made in DATA_DIR to the folder's owner: everything, or the one entry. */
export function giveToFolderOwner(dataDir: string, entry?: string): void {
  const owner = otherOwnerOf(dataDir);
  if (!owner) return;
  try {
    const names = entry ? [entry] : fs.readdirSync(dataDir).filter((name) => OURS.test(name));
    for (const name of names) give(path.join(dataDir, name), owner);
  } catch (error) {
    process.stderr.write(
      `Files in ${dataDir} could not be given to its owner (${reasonOf(error)}). ` +
        `Run chown -R ${owner.uid}:${owner.gid} on what it holds, or the server may not be able to read them.\n`,
    );
  }
}

/** At exit, since a command that fails leaves files too. */
export function giveToFolderOwnerAtExit(dataDir: string): void {
  if (otherOwnerOf(dataDir)) process.once('exit', () => giveToFolderOwner(dataDir));
}
