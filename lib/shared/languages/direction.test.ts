import { expect, test } from 'vitest';
import { fenceEdges, hasOrdinaryMarks } from './direction';

test.each([
  ['a mark after a Latin word', 'مرحبا، جرب C++\u200e ثم أعد التشغيل!', true],
  ['a list item', '1. \u2067שלום\u2069 עולם', true],
  ['a mark that turns the line', '\u200fnpm هو مدير الحزم', true],
  ['a subtitle', '\u202b- OK, שלום\u202c', true],
  ['an override', 'שלום \u202etxt.exe', false],
  ['code with a Hebrew string', 'if (name == "א\u2067") return;', false],
  ['no right-to-left letter', '\u2067/* \u061c */ return;', false],
])('%s', (_name, line, isOrdinary) => {
  expect(hasOrdinaryMarks(line)).toBe(isOrdinary);
});

test.each([
  ['a\r\n```py\r\nb\r\n```\r\nc', [3, 16]],
  ['````\n```\n````\n> ~~~c\nnever closed', [0, 13, 14, 33]],
  ['one\n~~~~~\ntwo', []],
  ['```inline``` code\nand prose', []],
])('the fences of %j', (text, edges) => {
  expect([...fenceEdges(text)]).toEqual(edges);
});
