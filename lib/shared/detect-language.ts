import flourite from 'flourite';
import { findLanguage, PLAIN_TEXT, TERMINAL } from './languages';

/** Detection reads no further than this, so its cost does not grow with the paste. */
export const DETECTION_SAMPLE_CHARACTERS = 4096;
const SAMPLE_LINES = 60;
const SAMPLE_LINE_CHARACTERS = 160;

/** Below this score flourite is matching ordinary words, as it does in prose. */
const MIN_SCORE = 4;

const LOG_LINE =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d|\d\d:\d\d:\d\d|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b)|^\S+ \S+ \S+ \[\d\d\/[A-Z][a-z]{2}\/\d{4}/;

/** Formats that announce themselves. The first match wins. */
const SIGNATURES: [RegExp, string][] = [
  [/\x1b\[[\d;]*[mK]/, TERMINAL],
  [/^(?:diff --git |--- .*\n\+\+\+ .*\n@@ |From [0-9a-f]{40} )/m, 'diff'],
  [/^\s*<\?php/, 'php'],
  [/^\s*<(?:!doctype html|html[\s>])/i, 'html'],
  [/^\s*<(?:\?xml|svg[\s>])/, 'xml'],
  [/^\{".*\n\{"/, 'jsonl'],
  [/^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:"[^"\n]*"|-?[\d.]+)\s*,)/, 'json'],
  [/^(?:#.*\n|\n|ARG .*\n)*FROM \S+(?: [Aa][Ss] \S+)?\n/, 'docker'],
  [/^```\w*\n/m, 'markdown'],
];

function interpreterOf(firstLine: string): string | null {
  const program = /^#!\s*\S*\/(?:env\s+(?:-\S+\s+)*)?([a-z]+)[\d.]*(?:\s|$)/.exec(firstLine)?.[1];
  return program ? findLanguage(program) : null;
}

function guess(sample: string): string {
  const { language, statistics } = flourite(sample);
  if ((statistics[language] ?? 0) < MIN_SCORE) return PLAIN_TEXT;
  return findLanguage(language) ?? PLAIN_TEXT;
}

/** A best guess at the language of a text, from its first lines. */
export function detectLanguage(text: string): string {
  const lines = text
    .slice(0, DETECTION_SAMPLE_CHARACTERS)
    .split(/\r?\n/, SAMPLE_LINES)
    .map((line) => line.slice(0, SAMPLE_LINE_CHARACTERS));
  const sample = lines.join('\n');

  const announced =
    interpreterOf(lines[0] ?? '') ?? SIGNATURES.find(([pattern]) => pattern.test(sample))?.[1];
  if (announced) return announced;

  const filled = lines.filter((line) => line.trim() !== '');
  if (filled.filter((line) => LOG_LINE.test(line)).length > filled.length / 3) return 'log';
  return guess(sample);
}
