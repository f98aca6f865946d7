import fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../find/search';
import { indexRows, isContinued, lineCount, lineOfRow, rowCount, rowOfLine, rowText } from './rows';

function linesOf(text) {
  const rows = indexRows(text);
  const lines = [];
  for (let row = 0; row < rowCount(rows); row++) {
    if (isContinued(rows, row)) lines[lines.length - 1] += rowText(rows, row);
    else lines.push(rowText(rows, row));
  }
  return lines;
}

test.each([
  ['a\n\nb', ['a', '', 'b']],
  ['\n  a\n\n', ['', '  a', '']],
  ['a\r\nb\r\n', ['a', 'b']],
  ['a\rb\r', ['a', 'b']],
  ['10%\r100%\ndone', ['10%\r100%', 'done']],
  ['', ['']],
])('%j has the lines %j', (text, lines) => {
  expect(linesOf(text)).toEqual(lines);
});

test('long lines are cut into rows that lose nothing and split no character', () => {
  const line = fc
    .tuple(fc.constantFrom('', 'x'), fc.constantFrom('a', '😀', 'é '), fc.nat(3000))
    .map(([first, unit, count]) => first + unit.repeat(count));
  const ending = fc.constantFrom('\n', '\r\n');
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), ending, (lines, end) => {
      const text = lines.join(end) + end;
      const rows = indexRows(text);
      expect(linesOf(text)).toEqual(lines);
      expect(lineCount(rows)).toBe(lines.length);
      for (let row = 0; row < rowCount(rows); row++) {
        expect(rowText(rows, row).isWellFormed()).toBe(true);
        expect(rowText(rows, row).length).toBeLessThanOrEqual(2048);
        if (!isContinued(rows, row)) expect(rowOfLine(rows, lineOfRow(rows, row))).toBe(row);
      }
    }),
    { seed: 1 },
  );
});

const find = (text, query) =>
  search(indexRows(text), { isRegex: false, matchCase: false, ...query });

test('a search is literal unless it is said to be a pattern', () => {
  expect([...find('abc a.c A.C', { text: 'a.c' }).starts]).toEqual([4, 8]);
  expect([...find('abc a.c A.C', { text: 'a.c', isRegex: true, matchCase: true }).starts]).toEqual([
    0, 4,
  ]);
  expect([...find('one\r\ntwo\r\n', { text: 'o$|x*', isRegex: true }).starts]).toEqual([7]);
});

test('the filter keeps the whole of every line that a match touches, once', () => {
  const long = find(`a\n${'.'.repeat(2500)}hit hit\nb\nhit`, { text: 'hit' });
  expect([[...long.rows], long.lineCount]).toEqual([[1, 2, 3, 5], 2]);
  expect([...find('a\nb\nc\nd', { text: 'b\\nc', isRegex: true }).rows]).toEqual([1, 2]);
});
