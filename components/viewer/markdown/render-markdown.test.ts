import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { visit } from 'unist-util-visit';
import { describe, expect, test, vi } from 'vitest';
import { Formula } from './maths/formula';
import { textOf } from './nodes';
import { ownImageUrl } from './own-images';
import { renderMarkdown } from './render-markdown';

vi.mock('katex/dist/katex.min.css', () => ({}));

function all(tree, tagName) {
  const found = [];
  visit(tree, { tagName }, (node) => void found.push(node));
  return found;
}

const texts = (tree, tagName) => all(tree, tagName).map((node) => textOf(node).trim());

/** The TeX of each formula, in `$$` if it is set on a line of its own. */
const formulas = (tree) =>
  all(tree, 'formula').map(({ properties }) => {
    const [tex] = texts(JSON.parse(properties.tree), 'annotation');
    return properties.isDisplayed ? `$$${tex}$$` : tex;
  });

describe('maths', () => {
  test.each([
    ['$a \\{z\\}$ and ($b_1 * c_2 * d$).', ['a \\{z\\}', 'b_1 * c_2 * d']],
    ['$`\\$4 < x`$,$`y`$', ['\\$4 < x', 'y']],
    ['$\\$5$ 公式$x$是', ['\\$5', 'x']],
    ['It is $5, if $x$ is.', ['x']],
    ['> $a +\n> b$', ['a +\nb']],
    ['So $$x^2$$ holds', ['$$x^2$$']],
    ['$$\na\n\n+ b\n$$', ['$$a\n\n+ b$$']],
    ['$$\r\na\r\n$$\r\n', ['$$a$$']],
    ['- item\n\n  $$\n  a\n  - b\n  $$', ['$$a\n- b$$']],
    ['Then:\n$$\na\n$$\nand\n$$\nb\n$$', ['$$a$$', '$$b$$']],
    [
      '$$\\begin{matrix}\na\n\\end{matrix}$$\n\n$b$',
      ['$$\\begin{matrix}\na\n\\end{matrix}$$', 'b'],
    ],
    ['$$\na$$\n\n$b$\n\n$$\nc\n$$', ['$$a$$', 'b', '$$c$$']],
    ['```math\na\n```', ['$$a$$']],
    ['$\\newcommand{\\R}[1]{#1^2}$ then $\\R{x}$', ['\\newcommand{\\R}[1]{#1^2}', '\\R{x}']],
  ])('%j is typeset', async (text, expected) => {
    expect(formulas(await renderMarkdown(text))).toEqual(expected);
  });

  test.each([
    ['$5 and $10'],
    ['$5-$10, or US$5 to US$6'],
    ['5$ and 10$'],
    ['$HOME/$USER and $PATH:$HOME'],
    ['$5 for **this** and $6', '$5 for this and $6'],
    ['$5, or `$`', '$5, or $'],
    ['\\$x\\$ and \\$`y`$', '$x$ and $y$'],
    ['$$\nnever closed'],
  ])('%j stays text', async (text, shown = text) => {
    expect(texts(await renderMarkdown(text), 'p')).toEqual([shown]);
  });

  const doubling = `\\def\\a#1{#1#1#1#1}${'\\a{'.repeat(12)}x${'}'.repeat(12)}`;
  test.each([
    ['\\frac{1}{', 'Unexpected end'],
    ['\\href{javascript:alert(1)}{x}', 'not allowed'],
    ['\\includegraphics{https://tracker.example/a.png}', 'not allowed'],
    ['\\htmlStyle{position:fixed}{x}', 'not allowed'],
    ['\\color{red;position:fixed}x', 'Invalid color'],
    ['\\def\\a{\\a\\a}\\a', 'too complex'],
    [doubling, 'too complex'],
    [`\\def\\b{${'x'.repeat(190)}}${'\\b'.repeat(900)}`, 'too complex'],
    [`\\def\\a{${'x'.repeat(201)}}`, 'macro is too long'],
    [`${'x^{'.repeat(200)}y${'}'.repeat(200)}`, 'too complex'],
    ['x'.repeat(10_001), 'longer than 10,000'],
  ])('formula %# shows its source, and spoils no other', async (tex, why) => {
    const tree = await renderMarkdown(`\`\`\`math\n${tex}\n\`\`\`\n\n$y$`);
    expect(texts(tree, 'pre')).toEqual([tex]);
    expect(texts(tree, 'small')).toEqual([expect.stringContaining(why)]);
    expect(formulas(tree)).toEqual(['y']);
  });

  test('markup in a formula is text, and its sizes are capped', async () => {
    const tree = await renderMarkdown('$\\text{<img src=x>}\\rule{999em}{999em}$');
    const html = renderToStaticMarkup(createElement(Formula, all(tree, 'formula')[0].properties));
    expect(html).toContain('&lt;img');
    expect(html).toContain('border-top-width:20em');
  });

  test('a document has only so much', async () => {
    const tree = await renderMarkdown(`$${'a+'.repeat(1000)}a$\n\n`.repeat(12));
    expect(formulas(tree).length).toBeGreaterThan(0);
    expect(texts(tree, 'small').at(-1)).toContain('too much maths');
  });
});

describe('front matter', () => {
  const TYPED =
    '---\ntitle: <b>Notes</b> :tada:!\nversion: 1.10\ntags: &t [a, no]\nalso: *t\n---\ntext';

  test.each([TYPED, `\ufeff${TYPED.replaceAll('\n', '\r\n')}`])(
    'is a table of what was typed',
    async (text) => {
      const tree = await renderMarkdown(text);
      expect(texts(tree, 'th')).toEqual(['title', 'version', 'tags', 'also']);
      expect(texts(tree, 'td').slice(0, 2)).toEqual(['<b>Notes</b> :tada:!', '1.10']);
      expect(texts(tree, 'li')).toEqual(['a', 'no', 'a', 'no']);
      expect(texts(tree, 'p')).toEqual(['text']);
    },
  );

  test('is not a rule that opens a document, or a cell', async () => {
    expect(texts(await renderMarkdown('---\nA title\n---\ntext'), 'h2')).toEqual(['A title']);
    const cell = await renderMarkdown('---\na: b\n---', { frontMatter: false });
    expect(texts(cell, 'h2')).toEqual(['a: b']);
  });

  const laughs = Array.from(
    { length: 20 },
    (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`,
  );
  test.each([
    ['a: 1\nb: [', 'not valid YAML'],
    [`k0: &k0 x\n${laughs.join('\n')}`, 'alias'],
    ['a: &a [*a, *a]', 'alias'],
    [`a: ${'['.repeat(5000)}${']'.repeat(5000)}`, 'This front matter'],
    [`a: ${'x'.repeat(20_000)}`, 'longer than 20,000'],
  ])('%# shows its source', async (yaml, why) => {
    const tree = await renderMarkdown(`---\n${yaml}\n---\ntext`);
    expect(texts(tree, 'pre')).toEqual([yaml]);
    expect(texts(tree, 'small')).toEqual([expect.stringContaining(why)]);
    expect(texts(tree, 'p')).toEqual(['text']);
  });

  test('a tag makes nothing but text', async () => {
    const yaml = 'a: !!js/function alert(1)\n__proto__: !!binary aGk=';
    expect(texts(await renderMarkdown(`---\n${yaml}\n---`), 'td')).toEqual(['alert(1)', 'aGk=']);
  });
});

test.each([
  ['> [!WARNING]\n> Back up first.', [['warning', 'Back up first.']]],
  ['> [!tip]  \r\n> **Bold** start', [['tip', 'Bold start']]],
  ['> [!NOTE]\n> `code`', [['note', 'code']]],
  ['> [!CAUTION]\n>\n> - one', [['caution', 'one']]],
  ['> [!NOTE] same line\n\n> [!NOTE] *same*\n\n> [!OTHER]\n> x\n\n> x\n>\n> [!NOTE]', []],
])('the alerts of %j', async (text, expected) => {
  const alerts = all(await renderMarkdown(text), 'alert');
  expect(alerts.map((node) => [node.properties.kind, textOf(node).trim()])).toEqual(expected);
});

test('emoji are drawn outside code, and a heading keeps its name', async () => {
  const tree = await renderMarkdown('# :rocket: Go\n\n:+1: `:+1:` :constructor: 10:30:45');
  expect([...texts(tree, 'h1'), ...texts(tree, 'p')]).toEqual([
    '🚀 Go',
    '👍 :+1: :constructor: 10:30:45',
  ]);
  expect(all(tree, 'h1')[0].properties.id).toBe('user-content-rocket-go');
});

test('an author cannot write our own elements', async () => {
  const names = ['formula', 'diagram', 'alert', 'own-image'];
  const tree = await renderMarkdown(names.map((name) => `<${name} tree="{}">x</${name}>`).join(''));
  expect(names.flatMap((name) => all(tree, name))).toEqual([]);
});

test('only the first 100 images may load', async () => {
  const tree = await renderMarkdown('![a](a.png) '.repeat(101));
  expect([all(tree, 'own-image').length, all(tree, 'img').length]).toEqual([100, 0]);
});

test.each([
  ['https://raw.test/raw/abcdefgh?download', 'abcdefgh'],
  ['https://site.test/raw/abcdefgh/a%20b/c.png?latest', 'abcdefgh/a%20b/c.png?latest'],
  ['https://site.test/abcdefgh.png', 'abcdefgh'],
  ['https://site.test/abcdefgh#file=a%20b.png', 'abcdefgh/a%20b.png'],
  ['https://site.test/abcdefgh#file=../../api/v1/me', null],
  ['https://site.test/abcdefgh#key=secret', null],
  ['https://site.test/raw/abcdefgh/%2e%2e/%2e%2e/api/v1/me', null],
  ['https://site.test/settings', null],
  ['https://site.test@other.test/raw/abcdefgh', null],
  ['https://site.test.other.test/raw/abcdefgh', null],
  ['https://', null],
])('the image at %s', (address, raw) => {
  const url = ownImageUrl(address, 'https://site.test', 'https://raw.test');
  expect(url).toBe(raw && `https://raw.test/raw/${raw}`);
});
