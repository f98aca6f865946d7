// What git would ignore. Each file's patterns are relative to its own folder, and the deepest match wins.
import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import { markedCharset } from '@/lib/shared/charsets/unicode';
import { nameWithin } from './file-names';
import { fileFailure } from './private-files';

/** The deepest first. */
export type IgnoreRules = { folder: string; patterns: Ignore }[];

/** As `git init` sets core.ignoreCase on each system's usual disk. */
const newPatterns = () => ignore({ ignorecase: ['darwin', 'win32'].includes(process.platform) });

function rulesIn(folder: string, name: string): IgnoreRules {
  const file = path.join(folder, name);
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return [];
  try {
    const bytes = fs.readFileSync(file);
    const text = decodeText(bytes, markedCharset(bytes) ?? 'utf-8');
    return [{ folder, patterns: newPatterns().add(text.replaceAll(lineBreakOf(text), '\n')) }];
  } catch (error) {
    throw fileFailure('read', file, error);
  }
}

export function isIgnored(rules: IgnoreRules, file: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(nameWithin(folder, file) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules for what is in a folder that is not ignored. */
export function rulesInside(rules: IgnoreRules, entered: string): IgnoreRules {
  // Patterns that name the folder were overruled by a deeper file, and must not hide what is in it.
  const outer = rules.map(({ folder, patterns }) => {
    const name = `${nameWithin(folder, entered)}/`;
    if (!patterns.ignores(name)) return { folder, patterns };
    const exception = `!/${name.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { folder, patterns: newPatterns().add(patterns).add(exception) };
  });
  return [...rulesIn(entered, '.gitignore'), ...outer];
}

function repositoryOf(folder: string): string | null {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? null : repositoryOf(path.dirname(folder));
}

/** With those of the folders above it in its repository. Null if they ignore the folder itself. */
export function rulesFor(folder: string, top = repositoryOf(folder) ?? folder): IgnoreRules | null {
  if (folder === top) return [...rulesIn(top, '.gitignore'), ...rulesIn(top, '.git/info/exclude')];
  const outer = rulesFor(path.dirname(folder), top);
  return outer && !isIgnored(outer, folder, true) ? rulesInside(outer, folder) : null;
}
