import { expect, test } from 'vitest';
import { firstLines } from './first-lines';

function startOf(text) {
  const bytes = new TextEncoder().encode(text);
  return firstLines(bytes, bytes.length, 'utf-8');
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
