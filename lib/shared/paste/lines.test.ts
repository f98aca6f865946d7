import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cutLines } from './lines';

// In UTF-16 and UTF-32, these have a byte 0A, and together they have an LF that is out of step.
const DECOYS = '\u0a41\u0100\u0a41\u010a';

test.each([
  ['a\nb\nc\n', 2, 2, 'b\n', 3],
  ['a\r\nb\r\nc', 2, 9, 'b\r\nc', 3],
  ['a\rb\rc\r', 2, 3, 'b\rc\r', 3],
  ['10%\r100%\ndone\n', 1, 1, '10%\r100%\n', 2],
  ['\n\n\n', 3, 3, '\n', 3],
  ['one', 1, 1, 'one', 1],
  ['a\n', 2, 2, '', 1],
  ['', 1, 1, '', 0],
  [`\ufeff${DECOYS}\n${DECOYS}\n😀`, 1, 2, `\ufeff${DECOYS}\n${DECOYS}\n`, 3],
])('%j, lines %i to %i', (text, from, to, expected, total) => {
  for (const charset of ['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be', 'gb18030']) {
    expect(cutLines(iconv.encode(text, charset), charset, { from, to }), charset).toEqual({
      bytes: iconv.encode(expected, charset),
      total,
    });
  }
});
