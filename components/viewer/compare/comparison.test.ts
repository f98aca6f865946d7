import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from './comparison';
import { SHOWN_CHARACTERS } from './mark-words';

const file = (text, facts = {}) => {
  const bytes = new TextEncoder().encode(text);
  return { name: '', bytes, syntax: 'text', charset: 'utf-8', imageType: null, ...facts };
};

function changesOf(before, after, settings = {}) {
  const { summary, rows } = compare([before], [after], { ignoresWhitespace: false, ...settings });
  const [head, ...rest] = rows;
  return { summary, notes: head?.notes, rows: rest };
}

test('the rows show each line under its own number, and account for every line of both texts', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'a b', 'c d', ''), {
    maxLength: 40,
    size: 'max',
  });
  const text = (some) => file(some.map((line) => `${line}\n`).join(''));
  const property = fc.property(lines, lines, (before, after) => {
    fc.pre(before.join() !== after.join());
    const rebuilt = { before: [], after: [] };
    for (const row of changesOf(text(before), text(after)).rows) {
      const skipped = before.slice(rebuilt.before.length).slice(0, row.lines ?? 0);
      for (const side of ['before', 'after']) {
        rebuilt[side].push(...skipped);
        if (row[side]) expect(rebuilt[side].push(row[side].parts.join(''))).toBe(row[side].number);
      }
      if (row.kind === 'same') expect(row.before.parts).toEqual(row.after.parts);
    }
    expect(rebuilt).toEqual({ before, after });
  });
  fc.assert(property, { seed: 17, numRuns: 200 });
});

test.each([
  ['one two\n', 'one three\n', { parts: ['one ', 'three'] }],
  ['one\n', 'one\r\n', { parts: ['one'], ending: 'CRLF' }],
  ['one\n', 'one', { parts: ['one'], ending: 'No newline at the end' }],
  ['a b\n', 'a \u202e\x1b\n', { parts: ['a ', '<U+202E>␛'] }],
])('the change from %j to %j can be seen', (before, after, shown) => {
  expect(changesOf(file(before), file(after)).rows[0].after).toEqual({ number: 1, ...shown });
});

test('a very long line is cut down to its first change', () => {
  const filler = 'word '.repeat(100_000);
  const [{ after }] = changesOf(
    file(`${filler}old ${filler}`),
    file(`${filler}new ${filler}`),
  ).rows;
  expect(after.parts[1]).toBe('new');
  expect(after.parts.join('')).toHaveLength(SHOWN_CHARACTERS + 2);
});

test.each([
  [file('a', { syntax: 'python' }), 'The language changed from Plain text to Python.'],
  [file('\ufeffa'), 'Only whitespace or invisible bytes'],
  [file('\0', { charset: null }), 'It is not text'],
])('a change outside the lines is named (%#)', (after, note) => {
  expect(changesOf(file('a'), after).notes).toEqual([expect.stringContaining(note)]);
});

test('past its time limit it says so, and shows no partial answer', () => {
  const lines = Array.from({ length: 20_000 }, (_, at) => `${at}\n`);
  const [before, after] = [file(lines.join('')), file(lines.toReversed().join(''))];
  expect(changesOf(before, after, { limitMs: 1 })).toMatchObject({
    summary: { isPartial: true },
    notes: [expect.stringContaining('differ too much to compare')],
    rows: [],
  });
});
