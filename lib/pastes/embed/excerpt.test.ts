import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf, MOST_CHARACTERS, MOST_LINES } from './excerpt';

const inParts =
  (text, size = 4096) =>
  () =>
    text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
const range = (from, to = from) => ({ from, to });

test('gives the lines asked for, however they end and wherever the parts do', async () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const texts = fc.array(fc.stringMatching(/^[a-c ]{0,5}$/), { minLength: 9, maxLength: 20 });
  const ends = fc.constantFrom('\n', '\r\n', '\r');
  await fc.assert(
    fc.asyncProperty(
      texts,
      ends,
      upTo(9),
      upTo(30),
      upTo(7),
      async (all, end, from, more, size) => {
        const lines = all.map((line) => line + end);
        const to = from + more - 1;
        expect(await excerptOf(inParts(lines.join(''), size), { from, to })).toEqual({
          text: lines.slice(from - 1, to).join(''),
          lines: { from, to: Math.min(to, lines.length) },
          leadIn: lines.slice(0, from - 1).join(''),
          isCut: false,
        });
      },
    ),
  );
});

test('a line that redraws itself is one line', async () => {
  const { text } = await excerptOf(inParts('1%\r2%\r3%\nnext', 3), range(2));
  expect(text).toBe('next');
});

test.each(['a\nb\n', 'a\nb', 'a\r\nb\r\n', 'a\rb'])('%j has no third line', async (text) => {
  await expect(excerptOf(inParts(text), range(3))).rejects.toThrow('The text has 2 lines.');
});

test('a text with nothing in it yet is one empty line', async () => {
  expect(await excerptOf(inParts(''), null)).toMatchObject({ text: '', isCut: false });
});

test.each([
  ['a\n'.repeat(MOST_LINES), MOST_LINES, false],
  ['a\n'.repeat(MOST_LINES + 1), MOST_LINES, true],
  [`${'a'.repeat(999)}\n`.repeat(60), MOST_CHARACTERS / 1000, true],
  ['a'.repeat(MOST_CHARACTERS + 1), 1, true],
])('stops at its limits (%#)', async (text, to, isCut) => {
  const excerpt = await excerptOf(inParts(text), null);
  expect(excerpt).toMatchObject({ lines: { from: 1, to }, isCut });
  expect(excerpt.text.length).toBeLessThanOrEqual(MOST_CHARACTERS);
});

test('reads little past its range, and keeps only whole lines from just before it', async () => {
  const endless = function* () {
    for (;;) yield 'twelve chars\n'.repeat(1000);
  };
  const { text, leadIn } = await excerptOf(endless, range(100_000));
  expect(text).toBe('twelve chars\n');
  expect(leadIn).toMatch(/^(twelve chars\n){1000,1300}$/);
});

test('says so when a line is beyond what is read', async () => {
  const start = inParts('a\nb');
  await expect(excerptOf(start, range(3), '16 MiB')).rejects.toThrow('only the first 16 MiB');
  expect((await excerptOf(start, range(1, 5), '16 MiB')).isCut).toBe(true);
  expect((await excerptOf(start, range(1), '16 MiB')).isCut).toBe(false);
});
