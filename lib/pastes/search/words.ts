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
/** Normalising takes time that grows with the square of a run of marks. */
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** One spelling for every case and Unicode form. Upper case, in which ß is SS and both sigmas are one. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toUpperCase();
  const plain = text.replace(IGNORED, '').replace(PILE_OF_MARKS, '$1').normalize('NFKC');
  return plain.toLowerCase().toUpperCase().replaceAll('I\u0307', 'I').normalize();
}

const RUN = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\xad\u2060\u200c\u200d]*/gu;
/** Scripts that put no space between words, or as in Korean, before a word's particles. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u30fc\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const PIECE = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');

type Split = (characters: string[]) => string[];

const pairAt = (characters: string[], at: number) => characters.slice(at, at + 2).join('');

const singlesAndPairs: Split = (characters) =>
  characters.flatMap((single, at) => [single, pairAt(characters, at)]);

/** Just enough pairs to cover them all. */
const coveringPairs: Split = (characters) =>
  characters.flatMap((_, at) =>
    at % 2 === 0 ? pairAt(characters, Math.max(0, Math.min(at, characters.length - 2))) : [],
  );

function wordsOfRun(run: string, split: Split): string[] {
  if (!BEYOND_ASCII.test(run)) return [fold(run)];
  return [...fold(run).matchAll(PIECE)].flatMap(([piece, unspaced]) =>
    unspaced ? split([...piece]) : piece,
  );
}

function distinctWords(text: string, split: Split): Set<string> {
  const words = new Set<string>();
  for (const run of new Set(text.match(RUN)))
    for (const word of wordsOfRun(run, split)) words.add(word);
  return words;
}

/** Of a text that has no terminal codes. */
export const wordsIn = (text: string) => distinctWords(text, singlesAndPairs);

/** What a text must have to match a query. The longest comes first, as the likeliest to be rare. */
export function wordsAskedBy(query: string): string[] {
  return [...distinctWords(query, coveringPairs)].sort((a, b) => b.length - a.length);
}

/** About where a word first stands in a text, or -1. */
export function placeOf(word: string, text: string): number {
  for (const { 0: run, index } of text.matchAll(RUN)) {
    const at = fold(run).indexOf(word);
    if (at >= 0 && wordsOfRun(run, singlesAndPairs).includes(word))
      return index + Math.min(at, run.length - 1);
  }
  return -1;
}
