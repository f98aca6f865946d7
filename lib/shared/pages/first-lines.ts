import { lineBreakOf } from '../charsets/line-break';
import { KIB } from '../units/size';

export const PREVIEW_BYTES = 24 * KIB;
const PREVIEW_LINES = 200;

export interface FirstLines {
  /** Always a prefix of the whole text. */
  preview: string;
  complete: boolean;
}

/** What is shown of a paste of `size` bytes from `text`, its first `PREVIEW_BYTES` decoded. */
export function firstLines(text: string, size: number): FirstLines {
  const isCut = size > PREVIEW_BYTES;
  const lineBreak = lineBreakOf(text);
  const lines = text.split(lineBreak);
  const last = lines.pop() ?? '';
  if (!isCut && lines.length + Number(last !== '') <= PREVIEW_LINES) {
    return { preview: text, complete: true };
  }
  // The last line was cut short, perhaps inside a character. It is kept only if it is the only one.
  const preview =
    lines.length > 0
      ? lines.slice(0, PREVIEW_LINES).join(lineBreak) + lineBreak
      : last.replace(/\ufffd$/, '');
  return { preview, complete: false };
}
