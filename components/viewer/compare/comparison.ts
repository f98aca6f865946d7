// The changes between the files of two pastes, as rows that are made only when they are asked for.
import {
  type Change,
  changedLines,
  COMPARE_LIMIT_MS,
  hunksOf,
  splitLines,
} from '@/lib/shared/compare/changed-lines';
import { type Pair, pairFiles } from '@/lib/shared/compare/pair-files';
import type { PasteFile } from '@/lib/shared/files/zip';
import { findLanguage, languageName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { SECOND } from '@/lib/shared/units/duration';
import { decodeText } from '../../browser/decode-text';
import { type Line, markWords, plainLine } from './mark-words';

export interface FileRow {
  kind: 'file';
  name: string;
  added: number;
  removed: number;
  /** What has changed beside its lines, or why they are not shown. */
  notes: string[];
}

export type LineRow = { kind: 'same' | 'changed'; before?: Line; after?: Line };
export type Row = FileRow | LineRow | { kind: 'gap'; lines: number };

export interface Summary {
  files: number;
  changedFiles: number;
  added: number;
  removed: number;
  /** Some file took too long, so the counts leave it out. */
  isPartial: boolean;
}

export interface Settings {
  ignoresWhitespace: boolean;
  limitMs?: number;
}

const TOO_DIFFERENT = `These texts differ too much to compare within the limit of ${COMPARE_LIMIT_MS / SECOND} seconds. Download both and use a program such as diff.`;

function linesOf(file: PasteFile | undefined): string[] {
  if (!file?.charset) return [];
  return splitLines(decodeText(file.bytes, file.charset));
}

const sameBytes = ({ bytes }: PasteFile, other: PasteFile) =>
  bytes.length === other.bytes.length && bytes.every((byte, at) => byte === other.bytes[at]);

const languageOf = ({ syntax }: PasteFile) =>
  languageName(findLanguage(syntax ?? '') ?? PLAIN_TEXT);

function notesOn({ before, after }: Pair<PasteFile>, isSame: boolean, hasChanges: boolean) {
  if (!before || !after) return [after ? 'This file was added.' : 'This file was removed.'];
  if (!before.charset || !after.charset)
    return isSame ? [] : ['This file has changed. It is not text, so it has no lines to compare.'];
  const notes = [];
  if (languageOf(before) !== languageOf(after))
    notes.push(`The language changed from ${languageOf(before)} to ${languageOf(after)}.`);
  if (before.charset !== after.charset) {
    const [from, to] = [before.charset.toUpperCase(), after.charset.toUpperCase()];
    notes.push(`The encoding changed from ${from} to ${to}.`);
  } else if (!isSame && !hasChanges) {
    notes.push('Only whitespace or invisible bytes, such as a byte order mark, have changed.');
  }
  return notes;
}

function comparePair(pair: Pair<PasteFile>, settings: Settings) {
  const { name, before, after } = pair;
  const isSame = before !== undefined && after !== undefined && sameBytes(before, after);
  const hasLines = !isSame && before?.charset !== null && after?.charset !== null;
  const lines = { before: hasLines ? linesOf(before) : [], after: hasLines ? linesOf(after) : [] };
  const found = hasLines ? changedLines(lines.before, lines.after, settings) : [];
  const changes = found ?? [];
  const count = (side: keyof Change) =>
    changes.reduce((sum, change) => sum + change[side].to - change[side].from, 0);
  const notes = found ? notesOn(pair, isSame, changes.length > 0) : [TOO_DIFFERENT];
  const head: FileRow = {
    kind: 'file',
    name,
    added: count('after'),
    removed: count('before'),
    notes,
  };
  return { head, lines, changes, gaveUp: !found };
}

function* rowsOf(file: ReturnType<typeof comparePair>, { ignoresWhitespace }: Settings) {
  const { head, lines, changes } = file;
  let [left, right] = [0, 0];
  const next = (side: 'before' | 'after', isChanged: boolean) => {
    const at = side === 'before' ? left++ : right++;
    return plainLine(at + 1, lines[side][at] ?? '', isChanged);
  };
  function* sameUpTo(end: number): Generator<Row> {
    while (left < end)
      yield { kind: 'same', before: next('before', false), after: next('after', false) };
  }
  function changedRow({ before, after }: Change): Row {
    if (left === before.to) return { kind: 'changed', after: next('after', true) };
    if (right === after.to) return { kind: 'changed', before: next('before', true) };
    const [old = '', current = ''] = [lines.before[left++], lines.after[right++]];
    const marked = markWords(old, current, ignoresWhitespace);
    const numbered = { before: { ...marked.before, number: left } };
    return { kind: 'changed', ...numbered, after: { ...marked.after, number: right } };
  }

  yield head;
  for (const hunk of hunksOf(changes, lines.before.length)) {
    if (hunk.before.from > left) yield { kind: 'gap', lines: hunk.before.from - left } as const;
    [left, right] = [hunk.before.from, hunk.after.from];
    for (const change of hunk.changes) {
      yield* sameUpTo(change.before.from);
      while (left < change.before.to || right < change.after.to) yield changedRow(change);
    }
    yield* sameUpTo(hunk.before.to);
  }
  if (changes.length > 0 && left < lines.before.length)
    yield { kind: 'gap', lines: lines.before.length - left } as const;
}

/** The time limit is for all the files together. */
export function compare(before: PasteFile[], after: PasteFile[], settings: Settings) {
  const until = Date.now() + (settings.limitMs ?? COMPARE_LIMIT_MS);
  const pairs = pairFiles(before, after);
  const changed = pairs
    .map((pair) => comparePair(pair, { ...settings, limitMs: Math.max(until - Date.now(), 1) }))
    .filter(({ head, changes }) => changes.length > 0 || head.notes.length > 0);
  const total = (key: 'added' | 'removed') => changed.reduce((sum, { head }) => sum + head[key], 0);
  const summary: Summary = {
    files: pairs.length,
    changedFiles: changed.length,
    added: total('added'),
    removed: total('removed'),
    isPartial: changed.some(({ gaveUp }) => gaveUp),
  };
  function* rows(): Generator<Row, void> {
    for (const file of changed) yield* rowsOf(file, settings);
  }
  return { summary, rows: rows() };
}
