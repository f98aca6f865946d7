// Gathers files and folders for one paste, and tells the user what goes and what does not.
import fs from 'node:fs';
import path from 'node:path';
import { baseName, nameProblem, namesProblem } from '@/lib/shared/files/names';
import { MAX_FILES } from '@/lib/shared/limits';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { formatSize, MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { nameWithin, refuseGitNames } from './file-names';
import { type Entry, entriesUnder } from './folder';
import { emptyInput, type Input, isFolder, STANDARD_INPUT } from './inputs';
import { fileFailure } from './private-files';
import { printableLine, say } from './terminal';

/** The most that MAX_PASTE_BYTES can be. */
const MAX_BUNDLE_BYTES = 100 * MIB;
const MOST_LEFT_OUT_SHOWN = 20;
const SEND_LESS = 'Name fewer files with --bundle, or add some to .gitignore.';

const isWithin = (folder: string, file: string) =>
  !/^\.\.(?:\/|$)/.test(nameWithin(folder, file)) && !path.isAbsolute(path.relative(folder, file));

/** The folder that names start from. It is never so high that they would show where the files lie. */
function rootOf(paths: string[]): string {
  const [first = '.'] = paths;
  const isBelowHere = (each: string) => !path.isAbsolute(each) && isWithin('.', each);
  if (paths.length > 1 && paths.every(isBelowHere)) return process.cwd();
  let root = path.resolve(isFolder(first) ? first : path.dirname(first));
  while (root !== path.dirname(root) && !paths.every((each) => isWithin(root, each)))
    root = path.dirname(root);
  return root;
}

function* entriesOf(paths: string[], root: string): Generator<Entry> {
  for (const given of paths) {
    const name = nameWithin(root, given);
    if (given !== STANDARD_INPUT && fs.statSync(given).isFile()) yield { name };
    else if (!isFolder(given))
      throw new Failure(`--bundle takes files and folders, and ${given} is neither.`, 'usage');
    else {
      for (const entry of entriesUnder(given))
        yield { ...entry, name: path.posix.join(name, entry.name) };
    }
  }
}

function reading<Result>(file: string, read: (file: string) => Result): Result {
  try {
    return read(file);
  } catch (error) {
    throw fileFailure('read', printableLine(file), error);
  }
}

/** It stops at the first file past a limit, before any is read. */
function choose(paths: string[], root: string, label: string) {
  const names = new Set<string>();
  const leftOut: Entry[] = [];
  let size = 0;
  for (const entry of entriesOf(paths, root)) {
    if (entry.leftOut) leftOut.push(entry);
    if (entry.leftOut || names.has(entry.name)) continue;
    if (names.add(entry.name).size > MAX_FILES) {
      throw new Failure(
        `${label} has over ${MAX_FILES} files, which is more than a paste can hold. ${SEND_LESS}`,
      );
    }
    size += reading(path.join(root, entry.name), (file) => fs.statSync(file).size);
    if (size > MAX_BUNDLE_BYTES) {
      throw new Failure(
        `With ${printableLine(entry.name)}, the files are over ${formatSize(MAX_BUNDLE_BYTES)}, which is more than any site accepts. ${SEND_LESS}`,
      );
    }
  }
  return { names: [...names], leftOut: leftOut.filter(({ name }) => !names.has(name)) };
}

function checkNames(names: string[]): void {
  refuseGitNames(names, 'Leave it out, or paste it by itself.');
  const problem = namesProblem(names);
  if (!problem) return;
  const name = names[problem.index] ?? '';
  const own = nameProblem(name);
  const detail = own ? `The name ${printableLine(name)} ${own}.` : problem.detail;
  throw new Failure(`${detail} Rename it, or leave it out.`);
}

function sayLeftOut(entries: Entry[]): void {
  if (entries.length === 0) return;
  const lines = entries
    .slice(0, MOST_LEFT_OUT_SHOWN)
    .map(({ name, leftOut }) => `${printableLine(name)} (${leftOut})`);
  const more = entries.length - lines.length;
  say(['Left out:', ...lines, ...(more > 0 ? [`and ${formatCount(more)} more`] : [])].join('\n  '));
}

export function readBundle(paths: string[]): Input {
  const folder = paths.length === 1 ? paths.find(isFolder) : undefined;
  const label = folder ?? 'The bundle';
  const root = rootOf(paths);
  const { names, leftOut } = choose(paths, root, label);
  sayLeftOut(leftOut);
  checkNames(names);

  const files = names.map((name) => ({
    name,
    bytes: reading(path.join(root, name), (file) => fs.readFileSync(file)),
  }));
  const [first, second] = files;
  if (!first) throw new Failure(`${label} has no files to paste.`);
  if (!second && first.bytes.length === 0) throw emptyInput(first.name);
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const lines = files.map(
    ({ name, bytes }) => `${printableLine(name)} (${formatSize(bytes.length)})`,
  );
  say([`Sending ${countOf(files.length, 'file')}, ${formatSize(size)}:`, ...lines].join('\n  '));

  if (second) {
    const title = (folder && titleOfFile(path.basename(root))) || null;
    return { label, title, files, size, canBeReread: true };
  }
  // As on the server, one file is an ordinary paste.
  const { name, bytes } = first;
  const fileName = titleOfFile(baseName(name));
  return { label: name, title: titleOfFile(name), fileName, bytes, size, canBeReread: true };
}
