import { expect, test, vi } from 'vitest';
import { addFiles } from './add-files';
import { isText, toEdited } from './written';

// An editor's state asks the page for its nonce.
vi.stubGlobal('document', { querySelector: () => null });

const text = (name, contents) => ({
  name,
  bytes: new TextEncoder().encode(contents),
  charset: 'utf-8',
});

function afterAdding(present, incoming) {
  const { files, replaced } = addFiles(present.map(toEdited), incoming);
  const listed = files.map(({ name, body }) => `${name}: ${isText(body) ? body.doc : 'bytes'}`);
  return { listed, replaced };
}

test('a file replaces the one with its name, and those with neither name nor text are dropped', () => {
  const present = [text('', ''), text('a', 'old'), text('', 'typed'), text('empty', '')];
  expect(afterAdding(present, [text('A', 'new')])).toEqual({
    listed: ['A: new', ': typed', 'empty: '],
    replaced: ['A'],
  });
});

test('nothing is replaced that Undo could not bring back', () => {
  const binary = { name: 'a', bytes: new Uint8Array([0]), charset: null };
  expect(afterAdding([text('a', 'typed')], [binary, text('b', '1'), text('B', '2')])).toEqual({
    listed: ['a: typed', 'a: bytes', 'b: 1', 'B: 2'],
    replaced: [],
  });
});
