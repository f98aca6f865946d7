import { expect, test } from 'vitest';
import { listedName, openingLines } from './listed-name';

test.each([
  ['a\r\n\r\n  b\r\n', ['a', '  b']],
  ['a\rb\r', ['a', 'b']],
  ['\n\n\x1b[31mred\x1b[0m\x07\n\tx\u202ey', ['red', '\txy']],
  ['1\n2\n3\n4\n5\n', ['1', '2', '3', '4']],
  ['😀'.repeat(200), ['😀'.repeat(160)]],
  [' \n', []],
])('the opening lines of %j', (text, lines) => expect(openingLines(text)).toEqual(lines));

test.each([
  [{ title: 'Notes', firstLines: ['text'] }, 'Notes'],
  [{ title: ' ', firstLines: ['{', '  "a": 1'] }, '"a": 1'],
  [{ title: null, firstLines: ['x'.repeat(81)] }, `${'x'.repeat(80)}…`],
  [{ title: null, firstLines: ['---'] }, null],
  [{ title: null }, null],
])('the name of %j', (paste, name) => expect(listedName(paste)).toBe(name));
