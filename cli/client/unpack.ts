// Writes a paste's files into a folder. Every name is checked before the first is written.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { PasteFile } from '@/lib/shared/files/zip';
import { countOf } from '@/lib/shared/units/count';
import { Failure } from '../failure';
import { refuseGitNames } from './file-names';
import { fileFailure } from './private-files';
import { confirm, printableLine, say } from './terminal';

/** A drive, a stream or a device, or a name that Windows would shorten to another. */
const SPECIAL_ON_WINDOWS = /:|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

interface Unpacking {
  force?: boolean;
  /** Only their owner may read the files. */
  isGuarded: boolean;
}

/** For use before the paste is opened. It makes nothing. */
export function checkFolder(folder: string): void {
  let nearest = path.resolve(folder);
  while (!fs.existsSync(nearest) && nearest !== path.dirname(nearest))
    nearest = path.dirname(nearest);
  if (!fs.statSync(nearest).isDirectory())
    throw new Failure(`${nearest} is a file. Name a folder.`, 'usage');
  try {
    fs.accessSync(nearest, fs.constants.W_OK | fs.constants.X_OK);
    // Of the first folder to be made, this finds a name that is too long or a link that leads nowhere.
    const [first = ''] = path.relative(nearest, path.resolve(folder)).split(path.sep);
    const next = path.join(nearest, first);
    if (fs.lstatSync(next, { throwIfNoEntry: false })) fs.statSync(next);
  } catch (error) {
    throw fileFailure('write to', folder, error);
  }
}

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    throw fileFailure('write', file, error);
  }
}

/** The file that has this name now, if any. A symbolic link on the way could lead anywhere. */
function existingFile(folder: string, name: string): fs.Stats | undefined {
  const parts = name.split('/');
  if (process.platform === 'win32' && parts.some((part) => SPECIAL_ON_WINDOWS.test(part)))
    throw new Failure(`Nothing was written, because Windows cannot have a file named ${name}.`);
  let [at, stats]: [string, fs.Stats?] = [folder];
  for (const [index, part] of parts.entries()) {
    stats = statOf((at = path.join(at, part)));
    if (!stats) return undefined;
    const needed = index === parts.length - 1 ? 'file' : 'folder';
    if (needed === 'file' ? stats.isFile() : stats.isDirectory()) continue;
    const fault = stats.isSymbolicLink() ? 'is a symbolic link' : `is not a ${needed}`;
    throw new Failure(`Nothing was written, because ${at} ${fault}. Choose another folder.`);
  }
  return stats;
}

async function askToReplace(files: string[]): Promise<void> {
  say(['These files already exist:', ...files.map(printableLine)].join('\n  '));
  if (await confirm('Replace them?')) return;
  throw new Failure('Nothing was written. Choose another folder, or add --force to replace them.');
}

/** Writing into the old file would also change its hard links, wherever they are. */
function replace(file: string, bytes: Uint8Array, mode: number): void {
  const draft = path.join(path.dirname(file), `.pastewell-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx', mode });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export async function unpack(files: PasteFile[], folder: string, { force, isGuarded }: Unpacking) {
  refuseGitNames(
    files.map(({ name }) => name),
    'Nothing was written. To look at the paste, save it with -o FILE.',
  );
  const planned = files.map(({ name, bytes }) => ({
    file: path.join(folder, name),
    old: existingFile(folder, name),
    bytes,
  }));
  const taken = planned.filter(({ old }) => old).map(({ file }) => file);
  if (taken.length > 0 && !force) await askToReplace(taken);

  const allowed = isGuarded ? 0o700 : 0o777;
  for (const { file, old, bytes } of planned) {
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: allowed });
      if (old) replace(file, bytes, old.mode & allowed);
      else fs.writeFileSync(file, bytes, { flag: 'wx', mode: 0o666 & allowed });
    } catch (error) {
      throw fileFailure('write', file, error);
    }
  }
  const lines = files.map(({ name }) => printableLine(name));
  say([`Wrote ${countOf(files.length, 'file')} to ${folder}:`, ...lines].join('\n  '));
}
