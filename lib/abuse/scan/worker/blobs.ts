const MIN_CHARS = 32;

export interface Blob {
  encoding: 'base64' | 'hex';
  /** With no line breaks, quotes or separators. */
  digits: string;
  start: number;
  end: number;
}

interface Run {
  start: number;
  end: number;
}

const IS_DIGIT = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+/-]/.test(String.fromCharCode(code))),
);

/** A line break, real or escaped, and the quotes, operators and margins that code puts around one. */
const WRAP =
  /(?:\\r)?(?:\\n)?["']?[ \t]{0,4}[+,.&\\]?[ \t]{0,4}(?:\r\n?|\n)[ \t]{0,40}(?:[>#*+.]|\/\/(?= ))?[ \t]{1,4}b?["']?|(?:\\r)?(?:\\n)?(?:["'] ?[+,.&]? ?|\\)?(?:\r\n?|\n)(?:b?["'])?|(?:\\r)?\\n/y;

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < 128 && IS_DIGIT[code] === 1;
}

function endOfRun(text: string, from: number): number {
  let end = from;
  while (end < text.length && isDigit(text, end)) end++;
  return end;
}

/** Looks backwards from as far ahead as a run would reach, so most characters are never read. */
function nextRun(text: string, from: number): Run | null {
  for (let start = from; start + MIN_CHARS <= text.length;) {
    let at = start + MIN_CHARS - 1;
    while (at >= start && isDigit(text, at)) at--;
    if (at < start) {
      const afterEscape = text[start - 1] === '\\' && 'nrt'.includes(text.charAt(start));
      return { start: start + Number(afterEscape), end: endOfRun(text, start + MIN_CHARS) };
    }
    start = at + 1;
  }
  return null;
}

/** The runs that may be the lines of one blob. Padding or a short line ends it. */
function wrappedFrom(text: string, first: Run): Run[] {
  const runs = [first];
  for (let last = first; last.end - last.start >= MIN_CHARS;) {
    WRAP.lastIndex = last.end;
    if (!WRAP.test(text)) break;
    last = { start: WRAP.lastIndex, end: endOfRun(text, WRAP.lastIndex) };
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
  for (let first = nextRun(text, 0); first;) {
    const runs = wrappedFrom(text, first);
    for (const reading of readings(text, runs)) {
      const digits = reading.map(({ start, end }) => text.slice(start, end)).join('');
      if (digits.length < MIN_CHARS) continue;
      const place = { start: reading[0]?.start ?? 0, end: reading.at(-1)?.end ?? 0 };
      const hex = digits.replace(/^0x/, '');
      if (/[^\da-f]/i.test(hex)) yield { encoding: 'base64', digits, ...place };
      else yield { encoding: 'hex', digits: hex, ...place };
    }
    first = nextRun(text, runs.at(-1)?.end ?? text.length);
  }
}

/** `4d 5a`, `0x4d, 0x5a` or `\x4d\x5a`. */
const SPACED_BYTE = String.raw`(?:\\x|0x)?[\da-fA-F]{2}(?![\da-zA-Z])[\s,:]{0,24}`;

function* spacedHex(text: string): Generator<Blob> {
  const opening = new RegExp(String.raw`(?:\\x|\b0x|\b)(?:${SPACED_BYTE}){${MIN_CHARS / 2}}`, 'g');
  const more = new RegExp(`(?:${SPACED_BYTE}){1,1000}`, 'y');
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    more.lastIndex = opening.lastIndex;
    while (more.test(text)) opening.lastIndex = more.lastIndex;
    const [start, end] = [match.index, opening.lastIndex];
    const digits = text.slice(start, end).replace(/0x|[^\da-fA-F]/g, '');
    yield { encoding: 'hex', digits, start, end };
  }
}

/** Every stretch of a text that could be base64 or hex. */
export function* blobsIn(text: string): Generator<Blob> {
  yield* unbrokenBlobs(text);
  yield* spacedHex(text);
}
