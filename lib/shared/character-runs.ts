// Finds long runs of certain characters, several times as fast as a regular expression.

export interface Run {
  start: number;
  end: number;
}

/** By character code. The last entry stands for everything beyond ASCII. */
export const alphabetOf = (pattern: RegExp) =>
  Uint8Array.from({ length: 129 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));

function isIn(alphabet: Uint8Array, text: string, at: number): boolean {
  return alphabet[Math.min(text.charCodeAt(at), 128)] === 1;
}

export function endOfRun(alphabet: Uint8Array, text: string, from: number): number {
  let end = from;
  while (end < text.length && isIn(alphabet, text, end)) end++;
  return end;
}

/** Looks backwards from as far ahead as a run would reach, so most characters are never read. */
export function nextRun(
  alphabet: Uint8Array,
  least: number,
  text: string,
  from: number,
): Run | null {
  for (let start = from; start + least <= text.length;) {
    let at = start + least - 1;
    while (at >= start && isIn(alphabet, text, at)) at--;
    if (at < start) return { start, end: endOfRun(alphabet, text, start + least) };
    start = at + 1;
  }
  return null;
}
