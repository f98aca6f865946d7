import { parseFragment, serialize } from 'parse5';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';
import { PastePage } from '@/components/viewer/paste-page';
import { ServerRender } from '@/components/viewer/server-render';
import * as lineViews from '@/components/viewer/text/line-views';
import { namesIn } from './names-in';
import { renderViewer } from './render-viewer';

let count = 0;

function dataOf(preview, syntax = 'text') {
  const id = `Paste${count++}`;
  const links = { id, url: `https://a.test/${id}`, rawUrl: `https://b.test/raw/${id}?a&"b"` };
  const facts = { title: '$& <b>', syntax, charset: 'utf-8', size: 9, visibility: 'unlisted' };
  const paste = { ...links, ...facts, createdAt: '2026-01-02T03:04:05.000Z', expiresAt: null };
  const view = { kind: 'text', paste, author: 'ann', preview, complete: true };
  return { view, settings: { siteName: 'Site' } };
}

const normalised = (html) => serialize(parseFragment(html));

test.each([
  ['markup', '<b>&amp; "it\'s" $& $1\n\n\ttab\u2028日本😀\n', 'text', true],
  ['no last line break', 'one\ntwo', 'python', true],
  ['blank lines', '\n\n', 'text', true],
  ['Markdown', '# Title\n', 'markdown', true],
  ['CRLF', 'one\r\ntwo\r\n', 'text', false],
  ['CR', 'one\rtwo\r', 'text', false],
  ['control characters', 'a\0b\u202e\n', 'text', false],
  ['colour codes', '\x1b[31mred\x1b[0m\n', 'text', false],
  ['a diff', '@@ -1 +1 @@\n-a\n+b\n', 'diff', false],
  ['a long line', 'x'.repeat(5000), 'text', false],
])('%s: the markup is that of the components alone', (_name, text, syntax, isInRows) => {
  const data = dataOf(text, syntax);
  const value = { lineViews, rows: () => null };
  const expected = renderToString(
    createElement(ServerRender, { value }, createElement(PastePage, data)),
  );
  const { screen, props, names } = renderViewer(data);
  expect(normalised(screen)).toBe(normalised(expected));
  expect(names.flatMap((some) => [...some])).toEqual(
    expect.arrayContaining([...namesIn(expected)]),
  );
  expect(props.view.preview).toBe(isInRows ? '' : text);
});
