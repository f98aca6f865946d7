// Reads the files that tell git what to ignore.
import fs from 'node:fs';
import path from 'node:path';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { markedCharset } from '@/lib/shared/charsets/unicode';
import { entering, type IgnoreRules, isIgnored, parseRules } from '@/lib/shared/files/ignore-rules';
import { nameWithin } from './file-names';
import { fileFailure } from './private-files';

/** As `git init` sets core.ignoreCase on each system's usual disk. */
const ignorecase = ['darwin', 'win32'].includes(process.platform);

function rulesIn(folder: string, name: string): IgnoreRules {
  const file = path.join(folder, name);
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return [];
  try {
    const bytes = fs.readFileSync(file);
    const text = decodeText(bytes, markedCharset(bytes) ?? 'utf-8');
    return parseRules(text, { within: (inside) => nameWithin(folder, inside), ignorecase });
  } catch (error) {
    throw fileFailure('read', file, error);
  }
}

/** The rules for what is in a folder that is not ignored. */
export function rulesInside(rules: IgnoreRules, entered: string): IgnoreRules {
  return [...rulesIn(entered, '.gitignore'), ...entering(rules, entered)];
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
