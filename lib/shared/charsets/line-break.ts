/**
 * A lone CR ends a line only in a text that has no LF, as on the old Macintosh. Elsewhere it is a
 * progress line redrawing itself, and line numbers agree with those of `grep -n`.
 */
export function lineBreakOf(text: string): '\n' | '\r' {
  return text.includes('\n') ? '\n' : '\r';
}
