// Root often runs a command on a DATA_DIR that is a service's. What it wrote there would be
// unreadable to the service, and systemd repairs owners only if the folder's own is wrong.
import fs from 'node:fs';
import { reasonOf } from '../system-error';

/** DATA_DIR may hold other people's files too. */
const OUR_ENTRIES = /^(lock|auth-secret|server\.json|bodies|db(\..+)?)$/;

const { O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = fs.constants;

/** Null unless this process is root's and the folder is not. */
export function otherOwnerOf(dataDir: string): fs.Stats | null {
  if (process.geteuid?.() !== 0) return null;
  const folder = fs.statSync(dataDir, { throwIfNoEntry: false });
  return folder && folder.uid !== 0 ? folder : null;
}

function withOpen(file: string, flags: number, work: (descriptor: number) => void): void {
  const descriptor = fs.openSync(file, O_RDONLY | flags);
  try {
    work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The owner could have made a hard link to any of root's files. */
function give(descriptor: number, owner: fs.Stats): void {
  const found = fs.fstatSync(descriptor);
  if (found.isDirectory()) giveEntries(descriptor, owner);
  else if (found.nlink !== 1) return;
  if (found.uid === 0) fs.fchownSync(descriptor, owner.uid, owner.gid);
}

/**
 * The owner can swap any part of a path for a symbolic link at any moment. So each entry is opened
 * from its folder's descriptor, which Node can do only through Linux's /proc.
 */
function giveEntries(descriptor: number, owner: fs.Stats, names = /^/): void {
  const folder = `/proc/self/fd/${descriptor}`;
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (!names.test(entry.name) || !(entry.isFile() || entry.isDirectory())) continue;
    withOpen(`${folder}/${entry.name}`, O_NOFOLLOW | O_NONBLOCK, (child) => give(child, owner));
  }
}

/** Gives what root has made in DATA_DIR to the folder's owner. */
export function giveToFolderOwner(dataDir: string, names = OUR_ENTRIES): void {
  const owner = otherOwnerOf(dataDir);
  if (!owner) return;
  try {
    withOpen(dataDir, O_DIRECTORY, (folder) => giveEntries(folder, fs.fstatSync(folder), names));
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
