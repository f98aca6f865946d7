import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/data-dir';

const docs = fs.readdirSync(path.join(root, 'docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', ...docs.map((name) => `docs/${name}`)];

const proseOf = (page) =>
  fs.readFileSync(path.join(root, page), 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function linksOf(page) {
  const text = proseOf(page).replace(/`[^`]*`/g, 'code');
  return [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    to: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  }));
}

test.each(PAGES)('every link in %s leads to a file and a heading that exist', (page) => {
  const isBroken = ({ to, anchor }) =>
    !fs.existsSync(path.join(root, to)) || (anchor && !anchorsOf(to).includes(anchor));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ to }) => to);
  expect(PAGES.slice(1).filter((page) => !linked.includes(page))).toEqual([]);
});
