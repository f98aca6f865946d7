import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { detectLanguage } from '@/lib/shared/languages/detect-language';
import { isNotebook } from '@/lib/shared/languages/notebook';
import { textOf } from '../markdown/nodes';
import { readNotebook } from './read-notebook';

const code = (source, ...outputs) => ({ cell_type: 'code', execution_count: 3, source, outputs });
const markdown = (source, attachments) => ({ attachments, cell_type: 'markdown', source });
const shows = (data, metadata) => ({ output_type: 'display_data', data, metadata });
const prints = (text, name = 'stdout') => ({ output_type: 'stream', name, text });
const write = (cells, metadata = {}) => JSON.stringify({ cells, metadata, nbformat: 4 }, null, 1);

const read = async (text) => (await readNotebook(text)).flatMap((part) => JSON.parse(part));
const outputsOf = async (...outputs) => (await read(write([code('', ...outputs)]))).slice(1);
const summary = ({ kind, text, tree, src }) =>
  `${kind}: ${text ?? src ?? textOf({ ...tree, type: 'element' }).trim()}`;

function elements({ tree }, tagName) {
  const found = [];
  visit(
    tree,
    'element',
    (node) => void ((tagName ?? node.tagName) === node.tagName && found.push(node)),
  );
  return found;
}

test.each([
  ['Jupyter', write([code('1')])],
  ['Windows', `\ufeff${write([code('1')]).replaceAll('\n', '\r\n')}`],
  ['Colab', '{"nbformat":4,"nbformat_minor":0,"metadata":{},"cells":[]}'],
  ['Kaggle', '{"metadata":{"kernelspec":{}},"cells":[]}'],
  ['a pasted image', write([markdown('', { a: { 'image/png': 'A'.repeat(5000) } })])],
])('an untitled notebook from %s is recognised and read', async (_name, text) => {
  expect(isNotebook(detectLanguage(text), null, text.slice(0, 4096))).toBe(true);
  expect(await read(text)).toHaveLength(1);
});

test('other JSON is a notebook only by its name', () => {
  for (const text of ['{"cells": [[1, 2]]}', '{"about": {"nbformat": 4}}', '{"metadata": {}}']) {
    expect([isNotebook('json', 'a.json', text), isNotebook('json', 'A.IPYNB', text)]).toEqual([
      false,
      true,
    ]);
  }
  expect(isNotebook('text', 'a.ipynb', write([]))).toBe(false);
});

test.each([
  [write([code('1')]).slice(0, -9), 'its end is missing'],
  ['{"cells": [,]}', 'not valid JSON.'],
  ['{"cells": [\n<<<<<<< HEAD\n]}', 'merge conflict'],
  ['{"nbformat": 3, "worksheets": []}', 'nbformat 3'],
  ['null', 'no list of cells'],
  ['{"cells": [{"cell_type": "neuron"}]}', 'not a Jupyter notebook'],
])('a notebook that cannot be read says why: %#', async (text, cause) => {
  await expect(readNotebook(text)).rejects.toThrow(cause);
});

test.each([
  [{ language_info: { name: 'R' } }, '', 'r'],
  [{ kernelspec: { language: 'C++17' }, language_info: { file_extension: '.cpp' } }, '', 'cpp'],
  [{ kernelspec: { language: 'unheard-of' } }, '', 'text'],
  [{}, '%%time', 'python'],
  [{}, '%%bash', 'shellscript'],
])('code is in the language of its kernel or magic: %#', async (metadata, source, language) => {
  expect(await read(write([code(source)], metadata))).toMatchObject([
    { language, prompt: 'In [3]' },
  ]);
});

test('printed text is shown as a terminal would leave it', async () => {
  const error = { output_type: 'error', ename: 'KeyError', evalue: "'a'" };
  const blocks = await outputsOf(
    prints(['one\n', 'two\n']),
    prints(' 10%', 'stderr'),
    prints(['\r100%'], 'stderr'),
    { ...error, traceback: ['at \x1b[31mline 1\x1b[0m', 'KeyError'] },
    error,
    { output_type: 'execute_result', execution_count: 3, data: { 'text/plain': '4' } },
  );
  expect(blocks).toMatchObject([
    { text: 'one\ntwo' },
    { text: '100%', tone: 'stderr' },
    { text: 'at line 1\nKeyError', tone: 'error', runs: [3, 0, 2, 0, 10, 0, 0, 0] },
    { text: "KeyError: 'a'" },
    { text: '4', prompt: 'Out [3]' },
  ]);
});

const NOT_RUN = expect.stringMatching(/^note: Interactive/);
const FRAME =
  '<style>a{}</style>\n\n    <table class="dataframe"><tr><td>0:cd:1 *a* $b$</td></table>';

test.each([
  [{ 'text/html': FRAME, 'text/plain': 'a' }, ['html: 0:cd:1 *a* $b$']],
  [{ 'text/html': `${FRAME}<script>colab()</script>` }, ['html: 0:cd:1 *a* $b$']],
  [{ 'text/html': '<pre>ok</pre>', 'text/plain': '\x1b[1mok' }, ['text: ok']],
  [{ 'text/html': '<style>a{}</style>' }, []],
  [{ 'text/html': '<div></div><script>plot()</script>' }, [NOT_RUN]],
  [
    { 'text/html': '<script></script>', 'image/png': 'AA\nAA\n' },
    ['image: data:image/png;base64,AAAA'],
  ],
  [{ 'application/javascript': 'a()', 'text/plain': '<IPython.Javascript object>' }, [NOT_RUN]],
  [
    { 'application/vnd.jupyter.widget-view+json': {}, 'text/plain': 'Box()' },
    ['text: Box()', NOT_RUN],
  ],
  [{ 'image/svg+xml': ['<svg ', '/>'] }, ['image: data:image/svg+xml,%3Csvg%20%2F%3E']],
  [{ 'image/svg+xml': '<g/>'.repeat(600_000) }, ['note: This SVG is too large to show.']],
  [{ 'application/json': { a: 1 } }, ['code: {\n  "a": 1\n}']],
  [{ 'text/markdown': '**b**' }, ['markdown: b']],
  [{ 'text/plain': '<Thing at 0x1f>' }, ['text: <Thing at 0x1f>']],
  [{ 'application/pdf': 'AAAA' }, ['note: Output of type application/pdf is not shown.']],
  [
    { 'text/html': '<b>'.repeat(200), 'text/plain': 'a' },
    ['note: Shown as text. It is nested too deeply.', 'text: a'],
  ],
])('an output takes the best form that needs no script: %#', async (data, shown) => {
  expect((await outputsOf(shows(data))).map(summary)).toEqual(shown);
});

test('Markdown has its attachments, anchors and maths, as Jupyter writes them', async () => {
  const attachments = { 'a b.png': { 'image/png': 'AAAA' }, 'c.html': { 'text/html': '<b>' } };
  const [images, , maths] = await read(
    write([
      markdown(
        '# The End\n![a](attachment:a%20b.png) <img src="attachment:a b.png" width=9> ![](data:image/gif;base64,BBBB)\n![](attachment:c.html) ![](attachment:constructor) `![](attachment:a%20b.png)`',
        attachments,
      ),
      markdown('$\\newcommand{\\one}{1}$'),
      markdown('$ \\one $ costs $5 or $6\n\\begin{align}\na &= b\n\\end{align}\n`$ c $`'),
    ]),
  );
  expect(elements(images, 'img').map(({ properties }) => properties)).toMatchObject([
    { src: 'data:image/png;base64,AAAA', alt: 'a' },
    { src: 'data:image/png;base64,AAAA', width: 9 },
    { src: 'data:image/gif;base64,BBBB' },
  ]);
  expect(elements(images, 'code').map(textOf)).toEqual(['![](attachment:a%20b.png)']);
  expect(elements(images, 'span')[0].properties.id).toBe('user-content-The-End');
  expect(elements(maths, 'formula').map(({ properties }) => properties.isDisplayed)).toEqual([
    false,
    true,
  ]);
  expect(summary(maths)).toMatch(/^markdown: costs \$5 or \$6\s+\$ c \$$/);
});

test('an attachment cannot be multiplied', async () => {
  const cell = markdown('![](attachment:a)'.repeat(99), { a: { 'image/png': 'AAAA' } });
  expect(elements((await read(write([cell])))[0], 'img')).toHaveLength(5);
});

test('fields of the wrong type cost nothing else', async () => {
  const odd = [null, 7, { cell_type: 'code', source: [{}], outputs: [null, shows(3), prints({})] }];
  const blocks = await read(write([...odd, { cell_type: 'raw', source: '# raw' }], 'none'));
  expect(blocks.map(summary)).toEqual(['code: ', 'code: # raw']);
  expect(blocks[0].prompt).toBe('In [ ]');
});

test('a long output keeps its ends, and a long notebook its start', async () => {
  const lines = Array.from({ length: 3000 }, (_, n) => `\x1b[32m${n + 1}\n`);
  const [head, gap, tail] = await outputsOf(prints(lines));
  expect([head.text.slice(-3), tail.text.slice(0, 4), tail.runs]).toEqual([
    '500',
    '2501',
    [0, 0, 3, 0],
  ]);
  expect(gap.text).toMatch(/^2,000 lines left out/);
  expect((await outputsOf(prints('x'.repeat(200_000))))[1].text).toMatch(/^Part of a long line/);

  const parts = await readNotebook(write(Array(6000).fill(code('1'))));
  expect(Math.max(...parts.map((part) => JSON.parse(part).length))).toBeLessThanOrEqual(20);
  expect(parts.at(-1)).toContain('cell 5,001 of 6,000');
});

test('what lies beside the cells is not left out in silence', async () => {
  const [first] = await read(JSON.stringify({ cells: [code('1')], scripts: { install: 'x' } }));
  expect(summary(first)).toMatch(/^note: .*"scripts"/);
});

test('the limit on images is for the whole notebook', async () => {
  const cell = markdown('![a](https://paste.test/raw/abcdefgh) '.repeat(60));
  const blocks = await read(write([cell, cell]));
  expect(blocks.map((block) => elements(block, 'own-image').length)).toEqual([60, 40]);
});
