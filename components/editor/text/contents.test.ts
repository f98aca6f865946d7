import { history, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  buildText,
  contentsOf,
  replaceContents,
  rewriteText,
  sizeOf,
  trackContents,
} from './contents';
import { readOrigin } from './origin';

// Unlike a browser's, Node's TextDecoder reads Windows-1252 as Latin-1.
vi.mock('../../browser/decode-text', () => import('@/lib/shared/charsets/decode-text'));

const file = (bytes, charset = 'utf-8') => ({ bytes: new Uint8Array(Buffer.from(bytes)), charset });
const savedText = (state) => Buffer.from(contentsOf(state).bytes).toString();
const edit = (state, changes) => state.update({ changes }).state;

function open(source) {
  const origin = readOrigin(source);
  return EditorState.create({ doc: origin.doc, extensions: [history(), trackContents(origin)] });
}

function undone(state) {
  undo({ state, dispatch: (transaction) => (state = transaction.state) });
  return state;
}

const FILES = [
  ['CRLF', file('a\r\nb\r\n'), 'new\r\na\r\nb\r\n'],
  ['CR', file('a\rb\r'), 'new\ra\rb\r'],
  ['mixed line ends', file('a\r\nb\nc\rd'), 'new\na\r\nb\nc\rd'],
  ['progress lines in CRLF', file('1%\r2%\r\n'), 'new\r\n1%\r2%\r\n'],
  ['a UTF-8 mark', file('\ufeffa\n'), '\ufeffnew\na\n'],
  ['UTF-16', file(Buffer.from('\ufeffé\r\n', 'utf16le'), 'utf-16le'), 'new\r\né\r\n'],
  ['Windows-1252', file([0x80, 0xe9], 'windows-1252'), 'new\n€é'],
  ['a stray byte', file([0x61, 0xff]), 'new\na\ufffd'],
];

test.each(FILES)('%s: exact until edited, then UTF-8 in the same style', (_, source, edited) => {
  const opened = open(source);
  expect(contentsOf(opened)).toEqual(source);
  expect(sizeOf(opened)).toBe(source.bytes.length);

  const changed = edit(opened, { from: 0, insert: 'new\n' });
  expect(savedText(changed)).toBe(edited);
  expect(sizeOf(changed)).toBe(Buffer.byteLength(edited));
  expect(contentsOf(undone(changed))).toEqual(source);
});

test('text put in place of a whole file is typed text, until that is undone', () => {
  const source = file('\ufeffa\r\nb');
  const replaced = edit(open(source), { from: 0, to: 3, insert: 'c\r\nd' });
  expect(savedText(replaced)).toBe('c\nd');
  expect(contentsOf(undone(replaced))).toEqual(source);
});

test('undoing the opening of a file brings back the bytes of the one before', () => {
  const [first, second] = [file([0xe9, 13, 10], 'windows-1252'), file('b\n')];
  const opened = open(first);
  const replaced = opened.update(replaceContents(opened, second)).state;
  expect(contentsOf(replaced)).toEqual(second);
  expect(contentsOf(undone(replaced))).toEqual(first);
});

test('the size keeps up with any run of edits', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '日', '😀', '\n', '\r\n') });
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), text));
  const keepsUp = fc.property(text, edits, (start, steps) => {
    let state = open(file(start));
    for (const [a, b, insert] of steps) {
      const characters = [...state.doc.toString()];
      const offset = (n) => characters.slice(0, n % (characters.length + 1)).join('').length;
      const [from, to] = [offset(a), offset(b)].sort((x, y) => x - y);
      state = edit(state, { from, to, insert });
    }
    expect(sizeOf(state)).toBe(contentsOf(state).bytes.length);
  });
  fc.assert(keepsUp, { seed: 1 });
});

test('a stray byte is told from a replacement character that the file really has', () => {
  expect(readOrigin(file([0x61, 0xff])).hasStrayBytes).toBe(true);
  expect(readOrigin(file('a\ufffd')).hasStrayBytes).toBe(false);
});

test('a long text that is built in steps is whole, and has the right size', async () => {
  const text = 'é😀 a line\n'.repeat(60_000);
  const before = open(file('short'));
  const { state } = before.update(rewriteText(before, await buildText(text), 1));
  expect([savedText(state) === text, sizeOf(state)]).toEqual([true, Buffer.byteLength(text)]);
  expect(sizeOf(undone(state))).toBe(5);
});
