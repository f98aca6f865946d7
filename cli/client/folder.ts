import fs from 'node:fs';
import path from 'node:path';
import { type IgnoreRules, isIgnored } from '@/lib/shared/files/ignore-rules';
import { nameProblem } from '@/lib/shared/files/names';
import { Failure } from '../failure';
import { isGitName } from './file-names';
import { rulesFor, rulesInside } from './gitignore';
import { fileFailure } from './private-files';

export interface Entry {
  /** Its path within the folder. */
  name: string;
  /** Why it is not sent. */
  leftOut?: string;
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw fileFailure('read', folder, error);
  }
}

function reasonToLeaveOut(entry: fs.Dirent, file: string, rules: IgnoreRules): string | null {
  if (isGitName(entry.name)) return "git's own data";
  if (isIgnored(rules, file, entry.isDirectory())) return 'ignored by git';
  // Even one that stays in the folder may lead to a file that is ignored.
  if (entry.isSymbolicLink()) return 'a symbolic link';
  if (!entry.isFile() && !entry.isDirectory()) return 'not a regular file';
  const problem = nameProblem(entry.name);
  return problem && `its name ${problem}`;
}

function* walk(folder: string, prefix: string, rules: IgnoreRules): Generator<Entry> {
  for (const entry of entriesOf(folder)) {
    const file = path.join(folder, entry.name);
    const name = prefix + entry.name + (entry.isDirectory() ? '/' : '');
    const leftOut = reasonToLeaveOut(entry, file, rules);
    if (leftOut) yield { name, leftOut };
    else if (entry.isDirectory()) yield* walk(file, name, rulesInside(rules, file));
    else yield { name };
  }
}

/** One at a time, so that a caller can give up on a huge folder early. */
export function entriesUnder(folder: string): Generator<Entry> {
  const real = fs.realpathSync(folder);
  const rules = rulesFor(real);
  if (rules) return walk(real, '', rules);
  throw new Failure(
    `Git ignores all of ${folder}, so there is nothing to paste. To send its files anyway, name them after --bundle.`,
  );
}
