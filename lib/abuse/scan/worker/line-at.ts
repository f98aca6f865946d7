import { lineBreakOf } from '@/lib/shared/charsets/line-break';

/** Counted only when asked for, since most hits repeat a rule that has already matched. */
export function lineAt(text: string, offset: number): () => number {
  return () => {
    const lineBreak = lineBreakOf(text);
    let line = 1;
    for (let at = text.indexOf(lineBreak); at >= 0 && at < offset; line++) {
      at = text.indexOf(lineBreak, at + 1);
    }
    return line;
  };
}
