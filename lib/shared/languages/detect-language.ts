import { areMostlyCode, aroundMarkdown } from './around-markdown';
import { detectTable } from './detect-table';
import { ANY_WORD, type Clue, CLUES, SHAPES } from './language-clues';
import { findLanguage, PLAIN_TEXT, TERMINAL } from './languages';
import { mayHideText } from './may-hide-text';
import { terminalCodesIn } from './terminal-codes';

/** Detection reads no further than this, so its cost does not grow with the paste. */
export const DETECTION_SAMPLE_CHARACTERS = 4096;
const SAMPLE_LINES = 120;
const SAMPLE_LINE_CHARACTERS = 160;

/** One strong clue or a few weak ones. A long text needs more, or a quoted line would decide it. */
const MIN_SCORE = 4;
const MIN_SCORE_PER_SENTENCE = 0.75;
/** Past this, more of the same line says nothing new. */
const MAX_REPEATS = 3;
const MIN_SHAPE_LINES = 3;
const MIN_SHAPE_SHARE = 0.6;

const COMMENT = /^(?:#+(?: |$)|\/\/|;)/;
const SENTENCE = /^[A-Za-z][a-z']*,? (?:[A-Za-z']+[,.]? ){5}/;

const LOG_LINE =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d|\d\d:\d\d:\d\d|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b)|^\S+ \S+ \S+ \[\d\d\/[A-Z][a-z]{2}\/\d{4}/;

/** Formats that announce themselves. The first match wins. */
const SIGNATURES: [RegExp, string][] = [
  [/^(?:diff --git |--- .*\n\+\+\+ .*\n@@ |From [0-9a-f]{40} )/m, 'diff'],
  [/^\s*<\?php/, 'php'],
  [/^\s*(?:<\?xml.*\n)?<(?:!doctype html|html[\s>])/i, 'html'],
  [/^\s*<(?:\?xml|svg[\s>])/, 'xml'],
  [/^\{".*\n\{"/, 'jsonl'],
  [/^[\s[]*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:"[^"\n]*"|-?[\d.]+)\s*,)/, 'json'],
  [/^(?:#.*\n|\n|ARG .*\n)*FROM \S+(?: [Aa][Ss] \S+)?\n/, 'docker'],
  [/^```[a-z]+(?: .*)?\n/m, 'markdown'],
  [/^---\ntitle: .*\n(?:.+\n)*---\n/, 'markdown'],
];

/** A tag that is closed or given an expression, where a script would have a statement. */
const JSX_LINE =
  /^(?:return |\{.*[?&(] ?)?<[\w.]+(?:[ >].*)?(?:=\{|\/>|<\/[\w.]+>)|^<\/[A-Z][\w.]*>$/;
const WITH_JSX = new Map([
  ['javascript', 'jsx'],
  ['typescript', 'tsx'],
]);

const SHELLS = new Set(['shellscript', 'powershell']);

function interpreterOf(firstLine: string): string | null {
  const program = /^#!\s*\S*\/(?:env\s+(?:-\S+\s+)*)?([a-z]+)[\d.]*(?:\s|$)/.exec(firstLine)?.[1];
  return program ? findLanguage(program) : null;
}

const cluesByStart = new Map<string, Clue[]>();
for (const clue of CLUES) {
  for (const start of clue[0].split(' ')) {
    cluesByStart.set(start, [...(cluesByStart.get(start) ?? []), clue]);
  }
}

/** Few lines have any of these, and one search is quicker than one for each. */
const ANY_WORD_CLUE = new RegExp(
  (cluesByStart.get(ANY_WORD) ?? []).map(([, line]) => line.source).join('|'),
);

function cluesIn(lines: string[]): Map<Clue, number> {
  const found = new Map<Clue, number>();
  const tryClues = (start: string, line: string) => {
    for (const clue of cluesByStart.get(start) ?? []) {
      if (clue[1].test(line)) found.set(clue, (found.get(clue) ?? 0) + 1);
    }
  };
  for (const line of lines) {
    const word = /^\w+/.exec(line)?.[0];
    tryClues(word ?? line.charAt(0), line);
    if (word && ANY_WORD_CLUE.test(line)) tryClues(ANY_WORD, line);
  }
  return found;
}

/** Whether so many of the lines match. It stops as soon as that is known. */
function atLeast(needed: number, lines: string[], pattern: RegExp): boolean {
  let missing = needed;
  for (let at = 0; missing > 0 && missing <= lines.length - at; at++) {
    if (pattern.test(lines[at] ?? '')) missing--;
  }
  return missing <= 0;
}

function guess(lines: string[], ruledOut?: string): string {
  const scores = new Map<string, number>();
  const add = (language: string, worth: number) =>
    scores.set(language, (scores.get(language) ?? 0) + worth);

  for (const [[, , votes], times] of cluesIn(lines)) {
    for (const [language, worth] of Object.entries(votes)) {
      add(language, worth * Math.min(times, MAX_REPEATS));
    }
  }
  const code = lines.filter((line) => !COMMENT.test(line) && !/^- [^:]*$/.test(line));
  const needed = Math.max(MIN_SHAPE_LINES, code.length * MIN_SHAPE_SHARE);
  const shape = SHAPES.find(([, line]) => atLeast(needed, code, line));
  if (shape) add(shape[0], MIN_SCORE + 1);
  if (ruledOut) scores.delete(ruledOut);

  const [language, score] = [...scores].sort((a, b) => b[1] - a[1])[0] ?? [PLAIN_TEXT, 0];
  if (score < MIN_SCORE) return PLAIN_TEXT;
  // Sentences are at home in these two. Elsewhere they count against the text being code.
  if (['markdown', 'rst'].includes(language)) return language;
  const tooMany = Math.floor(score / MIN_SCORE_PER_SENTENCE) + 1;
  return atLeast(tooMany, lines, SENTENCE) ? PLAIN_TEXT : language;
}

const cutShort = (lines: string[]) => lines.map((line) => line.slice(0, SAMPLE_LINE_CHARACTERS));

function languageOf(wholeLines: string[], ruledOut?: string): string {
  const lines = cutShort(wholeLines);
  const sample = lines.join('\n');

  const isColoured = /\x1b\[[\d;]*[mK]/.test(sample);
  const filled = lines.map((line) => line.trim()).filter((line) => line !== '');
  if (isColoured && terminalCodesIn(sample) === 'sure') {
    // A script that could erase its own lines keeps its name, so that the viewer warns of that.
    const script = mayHideText(sample) ? guess(filled) : TERMINAL;
    return SHELLS.has(script) ? script : TERMINAL;
  }

  const announced =
    interpreterOf(lines[0] ?? '') ?? SIGNATURES.find(([pattern]) => pattern.test(sample))?.[1];
  if (announced && announced !== ruledOut) return announced;

  // A log's times can have a comma on every line. A table's first line names its columns.
  const table = LOG_LINE.test(sample) ? null : detectTable(wholeLines);
  if (table) return table;

  if (atLeast(Math.floor(filled.length / 3) + 1, filled, LOG_LINE)) return 'log';
  const language = guess(filled, ruledOut);
  if (isColoured && language === PLAIN_TEXT) return TERMINAL;
  const dialect = WITH_JSX.get(language);
  return dialect && atLeast(1, filled, JSX_LINE) ? dialect : language;
}

/** Markdown can be made largely of these. */
const AT_HOME_IN_MARKDOWN = new Set([PLAIN_TEXT, 'html', 'xml', 'rst']);

/** Rendering would hide or reflow code, so a text is Markdown only if no code lies around its marks. */
function markdownUnlessCode(lines: string[]): string {
  const { unquoted, bare } = aroundMarkdown(lines);
  const withoutStrings = unquoted.length < lines.length ? languageOf(unquoted) : 'markdown';
  if (withoutStrings !== 'markdown') return withoutStrings;
  // A change log's items can look like YAML.
  const unlisted = bare.filter((line) => !line.startsWith('- '));
  const around = languageOf(unlisted, 'markdown');
  if (!AT_HOME_IN_MARKDOWN.has(around)) return around;
  return areMostlyCode(bare) ? PLAIN_TEXT : 'markdown';
}

/** A best guess at the language of a text, from its first lines. */
export function detectLanguage(text: string): string {
  const lines = text
    .slice(0, DETECTION_SAMPLE_CHARACTERS)
    .trimStart()
    // Blank lines and indents say nothing, and must not use up the sample.
    .replace(/\n\s*\n/g, '\n\n')
    .replace(/ {9,}/g, ' '.repeat(8))
    .replaceAll('\r\n', '\n')
    .split('\n', SAMPLE_LINES);
  const language = languageOf(lines);
  return language === 'markdown' ? markdownUnlessCode(cutShort(lines)) : language;
}
