import { alphabetOf, endOfRun, nextRun, type Run } from '@/lib/shared/character-runs';

const MIN_CHARS = 32;

export interface Blob {
  encoding: 'base64' | 'hex';
  /** With no line breaks, quotes or separators. */
  digits: string;
  start: number;
  end: number;
}

const DIGITS = alphabetOf(/[\w+/-]/);
/** With all that is not ASCII, since some of that is white space. */
const SPACED_HEX = alphabetOf(/[\da-fA-F\s,:\\x\x80]/);

/** A line break, real or escaped, and the quotes, operators and margins that code puts around one. */
const WRAP =
  /(?:\\r)?(?:\\n)?["']?[ \t]{0,4}[+,.&\\]?[ \t]{0,4}(?:\r\n?|\n)[ \t]{0,40}(?:[>#*+.]|\/\/(?= ))?[ \t]{1,4}b?["']?|(?:\\r)?(?:\\n)?(?:["'] ?[+,.&]? ?|\\)?(?:\r\n?|\n)(?:b?["'])?|(?:\\r)?\\n/y;

/** The runs that may be the lines of one blob. Padding or a short line ends it. */
function wrappedFrom(text: string, first: Run): Run[] {
  const runs = [first];
  for (let last = first; last.end - last.start >= MIN_CHARS;) {
    WRAP.lastIndex = last.end;
    if (!WRAP.test(text)) break;
    last = { start: WRAP.lastIndex, end: endOfRun(DIGITS, text, WRAP.lastIndex) };
    if (last.end > last.start) runs.push(last);
  }
  return runs;
}

/** Where a blob starts and ends among such lines is not always plain, so each reading is tried. */
function* readings(text: string, runs: Run[]): Generator<Run[]> {
  yield runs;
  if (runs.length === 1) return;
  const widths = runs.map(({ start, end }) => end - start);
  const [first, second] = widths;
  const isEven = widths.slice(1, -1).every((width) => width === second);
  if (runs.length === 2 || !isEven) {
    for (const run of runs) yield [run];
    return;
  }
  if (first !== second) yield runs.slice(1);
  const last = runs.at(-1);
  const endsInWord =
    last && /^[A-Za-z]{1,12}(?![\w+/=-])/.test(text.slice(last.start, last.end + 1));
  if (endsInWord) yield runs.slice(0, -1);
}

function* unbrokenBlobs(text: string): Generator<Blob> {
  for (let first = nextRun(DIGITS, MIN_CHARS, text, 0); first;) {
    if (/^\\[nrt]/.test(text.slice(first.start - 1, first.start + 1))) first.start++;
    const runs = wrappedFrom(text, first);
    for (const reading of readings(text, runs)) {
      const digits = reading.map(({ start, end }) => text.slice(start, end)).join('');
      if (digits.length < MIN_CHARS) continue;
      const place = { start: reading[0]?.start ?? 0, end: reading.at(-1)?.end ?? 0 };
      const hex = digits.replace(/^0x/, '');
      if (/[^\da-f]/i.test(hex)) yield { encoding: 'base64', digits, ...place };
      else yield { encoding: 'hex', digits: hex, ...place };
    }
    first = nextRun(DIGITS, MIN_CHARS, text, runs.at(-1)?.end ?? text.length);
  }
}

/** `4d 5a`, `0x4d, 0x5a` or `\x4d\x5a`. */
const SPACED_BYTE = String.raw`(?:\\x|0x)?[\da-fA-F]{2}(?![\da-zA-Z])[\s,:]{0,24}`;

const OPENING = new RegExp(String.raw`(?:\\x|\b0x|\b)(?:${SPACED_BYTE}){${MIN_CHARS / 2}}`, 'g');
const MORE = new RegExp(`(?:${SPACED_BYTE}){1,1000}`, 'y');

/** The search is slow, so it reads only runs of the right characters, and one more on each side. */
function* spacedHex(text: string): Generator<Blob> {
  for (
    let run = nextRun(SPACED_HEX, MIN_CHARS, text, 0);
    run;
    run = nextRun(SPACED_HEX, MIN_CHARS, text, run.end)
  ) {
    const from = Math.max(0, run.start - 1);
    const stretch = text.slice(from, run.end + 1);
    for (let end = 0; ;) {
      OPENING.lastIndex = end;
      const match = OPENING.exec(stretch);
      if (!match) break;
      end = MORE.lastIndex = OPENING.lastIndex;
      while (MORE.test(stretch)) end = MORE.lastIndex;
      const digits = stretch.slice(match.index, end).replace(/0x|[^\da-fA-F]/g, '');
      yield { encoding: 'hex', digits, start: from + match.index, end: from + end };
    }
  }
}

/** Every stretch of a text that could be base64 or hex. */
export function* blobsIn(text: string): Generator<Blob> {
  yield* unbrokenBlobs(text);
  yield* spacedHex(text);
}
