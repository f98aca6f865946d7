import { expect, test } from 'vitest';
import { decodeText } from '../charsets/decode-text';
import { firstLines, PREVIEW_BYTES } from './first-lines';

function startOf(text) {
  const bytes = new TextEncoder().encode(text);
  return firstLines(decodeText(bytes.subarray(0, PREVIEW_BYTES), 'utf-8'), bytes.length);
}

test.each(['\n  a\n\n', 'a\r\n'.repeat(200)])('a short text is whole, untrimmed', (text) => {
  expect(startOf(text)).toEqual({ preview: text, complete: true });
});

test.each(['\n', '\r\n', '\r'])('a long text is cut after a line that ends with %j', (end) => {
  expect(startOf(`a${end}`.repeat(201))).toEqual({
    preview: `a${end}`.repeat(200),
    complete: false,
  });
});

test('one long line is cut between characters', () => {
  const { preview, complete } = startOf(`x${'😀'.repeat(10_000)}`);
  expect(preview).toMatch(/^x😀+$/u);
  expect(complete).toBe(false);
});
