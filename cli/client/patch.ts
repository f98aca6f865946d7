// The changes between two sets of files, in git's format, which can also add or remove an empty file.
// The diff package's formatter leaves a name with a space unquoted, which `patch` misreads.
import {
  changedLines,
  COMPARE_LIMIT_MS,
  type Hunk,
  hunksOf,
  type Span,
  splitLines,
} from '@/lib/shared/compare/changed-lines';
import { type Pair, pairFiles } from '@/lib/shared/compare/pair-files';
import type { PasteFile } from '@/lib/shared/files/zip';
import { SECOND } from '@/lib/shared/units/duration';
import { Failure } from '../failure';

export type Compared = Pick<PasteFile, 'name' | 'bytes' | 'charset'>;

/** How the patch holds a file's text, and a name. */
export interface Spelling {
  text(file: Compared): string;
  name(name: string): string;
}

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** A character for each byte, so that a patch written as latin1 keeps every file's own encoding. */
export const BYTE_FOR_BYTE: Spelling = {
  text: ({ bytes }) => asBuffer(bytes).toString('latin1'),
  name: (name) => Buffer.from(name).toString('latin1'),
};

/** Git's id for no content. By it, `patch` knows an empty file from a missing one. */
const EMPTY_BLOB = 'e69de29';

const quoted = (name: string) =>
  /^[!#-~]+$/.test(name) ? name : `"${name.replaceAll('"', '\\"')}"`;

const range = ({ from, to }: Span) => `${to === from ? from : from + 1},${to - from}`;

function marked(mark: string, lines: string[], from: number, to: number): string {
  const ending = (line: string) => (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n');
  return lines
    .slice(from, to)
    .map((line) => mark + line + ending(line))
    .join('');
}

function formatHunk(hunk: Hunk, old: string[], current: string[]): string {
  let text = `@@ -${range(hunk.before)} +${range(hunk.after)} @@\n`;
  let at = hunk.before.from;
  for (const { before, after } of hunk.changes) {
    text += marked(' ', old, at, before.from);
    text += marked('-', old, before.from, before.to) + marked('+', current, after.from, after.to);
    at = before.to;
  }
  return text + marked(' ', old, at, hunk.before.to);
}

function formatFile({ name, before, after }: Pair<Compared>, spelling: Spelling): string {
  const linesOf = (file?: Compared) => (file ? splitLines(spelling.text(file)) : []);
  const [old, current] = [linesOf(before), linesOf(after)];
  const changes = changedLines(old, current);
  if (!changes) {
    throw new Failure(
      `The changes in ${name} were not found within ${COMPARE_LIMIT_MS / SECOND} seconds. Save both pastes with get -o, and compare them with diff.`,
    );
  }
  const [a, b] = ['a', 'b'].map((side) => quoted(`${side}/${spelling.name(name)}`));
  const header = [`diff --git ${a} ${b}`];
  if (!before) header.push('new file mode 100644');
  if (!after) header.push('deleted file mode 100644');
  if (changes.length > 0)
    header.push(`--- ${before ? a : '/dev/null'}`, `+++ ${after ? b : '/dev/null'}`);
  else if (!before) header.push(`index 0000000..${EMPTY_BLOB}`);
  else if (!after) header.push(`index ${EMPTY_BLOB}..0000000`);
  const hunks = hunksOf(changes, old.length).map((hunk) => formatHunk(hunk, old, current));
  return `${header.join('\n')}\n${hunks.join('')}`;
}

/** Named for the file that `patch` will find, which is the first paste's. */
function changedPairs(before: Compared[], after: Compared[]): Pair<Compared>[] {
  const areSingle = before.length === 1 && after.length === 1;
  return pairFiles(before, after).flatMap((pair): Pair<Compared>[] => {
    if (!pair.before || !pair.after) return [pair];
    const { name, bytes } = pair.before;
    // Names in different Unicode forms are different files on most disks.
    if (!areSingle && name !== pair.name) {
      return [
        { name, before: pair.before },
        { name: pair.name, after: pair.after },
      ];
    }
    return asBuffer(bytes).equals(pair.after.bytes) ? [] : [{ ...pair, name }];
  });
}

/** `binary` names the files that differ, and that the patch only mentions. */
export function patchOf(before: Compared[], after: Compared[], spelling: Spelling) {
  const pairs = changedPairs(before, after);
  const isBinary = (pair: Pair<Compared>) =>
    pair.before?.charset === null || pair.after?.charset === null;
  const binary = pairs.filter(isBinary);
  // They come first, where `patch` cannot take them for a part of some file's header.
  const notes = binary.map((pair) => {
    const side = (prefix: string, file?: Compared) =>
      file ? quoted(prefix + spelling.name(pair.name)) : '/dev/null';
    return `Binary files ${side('a/', pair.before)} and ${side('b/', pair.after)} differ\n`;
  });
  const texts = pairs.filter((pair) => !isBinary(pair)).map((pair) => formatFile(pair, spelling));
  return {
    text: [...notes, ...texts].join(''),
    names: pairs.map(({ name }) => name),
    binary: binary.map(({ name }) => name),
  };
}
