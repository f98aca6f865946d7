import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { drawRows, sheetOf } from './embed-lines';

function rowsOf(text, language, leadIn = '') {
  const sheet = sheetOf(text, leadIn, language);
  const html = renderToStaticMarkup(drawRows(sheet, 10));
  return html
    .split('<div')
    .slice(1)
    .map((row) => row.replace(/^.*?(?:data-line="(\d+)")?><\/span>/, '$1 ').replace(/<.*?>/g, ''));
}

test('a log is played, and its rows keep the numbers of the source', () => {
  const log = '\x1b[32mstart\x1b[0m\n10%\n\x1b[1A\x1b[2K100%\ndone\n';
  expect(rowsOf(log, 'text')).toEqual(['10 start', '12 100%', '13 done']);
});

test('a script cannot erase its own lines', () => {
  const [row] = rowsOf('#!/bin/sh; evil\x1b[2K\rharmless\n', 'shellscript');
  expect(row).toContain('evil');
  expect(rowsOf('evil\x1b[2K\rharmless\n', 'text', '#!/bin/sh\n')[0]).toContain('evil');
});

test('a text in which each character is marked stops early', () => {
  expect(rowsOf(`${'\u202e'.repeat(100)}\n`.repeat(490), 'javascript')).toHaveLength(50);
});

test('only the first piece of a very long line has a number', () => {
  const rows = rowsOf(`${'x'.repeat(3000)}\nnext`, 'text');
  expect(rows.map((row) => row.split(' ')[0])).toEqual(['10', '', '', '11']);
});
