// How a paste is shown in a list, by the pages and by the command.
import { lineBreakOf } from '../charsets/line-break';
import { shownFirst } from '../files/names';

const LISTED_LINES = 4;
const LINE_CHARACTERS = 160;
const NAME_CHARACTERS = 80;

/** A log's colour codes, and marks that would reorder the rest of a row. */
const UNSHOWN = /\x1b\[[0-?]*[ -/]*[@-~]|(?![\t])[\p{Cc}\p{Bidi_Control}]/gu;

const cut = (text: string, characters: number) => [...text].slice(0, characters).join('');

/** The first few lines that are not blank, as plain text. */
export function openingLines(text: string): string[] {
  return text
    .split(lineBreakOf(text))
    .map((line) => cut(line.replace(UNSHOWN, ''), LINE_CHARACTERS).trimEnd())
    .filter(Boolean)
    .slice(0, LISTED_LINES);
}

interface Listed {
  title: string | null;
  firstLines?: string[] | null;
  files?: { name: string }[] | null;
}

/** Its title, or else its files, or its first line with a word in it, since `{` or `---` names nothing. */
export function listedName({ title, firstLines, files }: Listed): string | null {
  if (title?.trim()) return title;
  if (files) return `${shownFirst(files)?.name} and ${files.length - 1} more`;
  const line = firstLines?.find((each) => /[\p{L}\p{N}]/u.test(each))?.trim();
  if (line === undefined) return null;
  const name = cut(line, NAME_CHARACTERS);
  return name === line ? name : `${name}…`;
}
