// What a word is, for a paste and a query alike. Postgres's own parser would keep a path whole, and
// its idea of a letter and of case depends on the database's locale.

const COLOUR = /\x1b\[[0-?]{0,256}[mK]/;
/** A link, a window's title or the like. One that is still open at the end of its line was none. */
const COMMAND = /\x1b[\]P_^X][^\x07\x1b\r\n]*(?:\x07|\x1b\\)/;
/** A manual page makes a letter bold by striking it twice. */
const OVERSTRUCK = /[^\r\n]\x08/;
const UNSEEN = new RegExp([COLOUR, COMMAND, OVERSTRUCK].map(({ source }) => source).join('|'), 'g');
const OTHER_ESCAPE = /\x1b(?:\[[0-?]{0,256}[ -/]{0,4}[@-~]|[ -/]{0,4}[0-~])/g;

/** The text without its terminal codes. Every line keeps its number. */
export function withoutCodes(text: string): string {
  if (!text.includes('\x1b') && !text.includes('\b')) return text;
  return text.replace(UNSEEN, '').replace(OTHER_ESCAPE, ' ');
}

const BEYOND_ASCII = /[^\0-\x7f]/;
/** Soft hyphens, joiners and variation selectors, which lie inside a word without showing. */
const IGNORED = /[\xad\u2060\u200c\u200d\p{Variation_Selector}]/gu;
/** Normalising would turn some into letters, and join ™ to the word before it. */
const SYMBOL = /[^\0-\x7f\P{S}]/gu;
/** Normalising takes time that grows with the square of a run of marks. */
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** One spelling for every case and Unicode form. Upper case, in which ß is SS and both sigmas are one. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toUpperCase();
  const plain = text.replace(IGNORED, '').replace(SYMBOL, ' ').replace(PILE_OF_MARKS, '$1');
  return plain.normalize('NFKC').toLowerCase().toUpperCase().replaceAll('I\u0307', 'I').normalize();
}

/** Scripts that put no space between words, or as in Korean, before a word's particles. */
const UNSPACED_SCRIPTS = 'Han Hiragana Katakana Hangul Thai Lao Khmer Myanmar'.split(' ');
const IN_UNSPACED = `[\\u30fc${UNSPACED_SCRIPTS.map((name) => `\\p{sc=${name}}`).join('')}]`;
const IN_WORD = '[\\p{L}\\p{N}\\p{M}]';
const UNSPACED = `[${IN_WORD}&&${IN_UNSPACED}]`;
const SPACED = `[${IN_WORD}--${IN_UNSPACED}]`;

const RUN = new RegExp(`(${UNSPACED}+)|${SPACED}+`, 'gv');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'v');
const WHOLE_WORD = new RegExp(`(?<!${SPACED})${SPACED}+`, 'yv');
const REST_OF_WORD = new RegExp(`${SPACED}*`, 'yv');

/** What stands for the words of a run in which they cannot be told apart. */
type Split = (characters: string[]) => Iterable<string>;

function* singlesAndPairs(characters: string[]) {
  for (const [at, single] of characters.entries()) {
    yield single;
    if (at > 0) yield characters[at - 1] + single;
  }
}

/** Just enough pairs to cover them all. */
function* coveringPairs(characters: string[]) {
  for (let end = 2; end < characters.length; end += 2)
    yield characters.slice(end - 2, end).join('');
  yield characters.slice(-2).join('');
}

/** Of a text that has no terminal codes, with repeats. */
export function* wordsIn(text: string, split: Split = singlesAndPairs): Iterable<string> {
  for (const [run, unspaced] of fold(text).matchAll(RUN)) {
    if (unspaced) yield* split([...run]);
    else yield run;
  }
}

/** What a text must have to match a query. The longest comes first, as the likeliest to be rare. */
export function wordsAskedBy(query: string): string[] {
  return [...new Set(wordsIn(query, coveringPairs))].sort((a, b) => b.length - a.length);
}

/** Where one of a query's words first stands in a folded text, or -1. It is faster than `wordsIn`. */
export function placeOf(word: string, folded: string): number {
  let at = folded.indexOf(word);
  if (at < 0 || STARTS_UNSPACED.test(word)) return at;
  while (at >= 0) {
    WHOLE_WORD.lastIndex = REST_OF_WORD.lastIndex = at;
    if (WHOLE_WORD.test(folded) && WHOLE_WORD.lastIndex === at + word.length) break;
    REST_OF_WORD.test(folded);
    at = folded.indexOf(word, Math.max(at + 1, REST_OF_WORD.lastIndex));
  }
  return at;
}
