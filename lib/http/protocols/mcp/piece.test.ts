import { expect, test } from 'vitest';
import { CR, LF } from '@/lib/shared/paste/lines';
import { PIECE_BYTES, plainChunks, readPiece } from './piece';

function read(text, wanted, { size = 65_536, charset = 'utf-8', code = LF } = {}) {
  const bytes = Buffer.from(text, charset);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return readPiece(plainChunks(chunks, { charset, code, isStart: true }), { from: 1, ...wanted });
}

test.each([1, 3, 1000])('gives the same lines from chunks of %i bytes', async (size) => {
  const text = '\ufeff日本😀\r\n\x1b[1;31mError\x1b[0m: (a+)\r\n\r\nlast';
  for (const charset of ['utf-8', 'utf-16le']) {
    const rows = async (grep) => (await read(text, { to: 4, grep }, { size, charset })).rows;
    expect(await rows()).toEqual(['1: 日本😀', '2: Error: (a+)', '3: ', '4: last']);
    expect(await rows('ERROR: (a+)|LAST')).toEqual(['2: Error: (a+)', '4: last']);
    expect(await rows('e.*r\\|😀|')).toEqual(['1: 日本😀']);
  }
  expect((await read('a\rb\r', { to: 2 }, { size, code: CR })).rows).toEqual(['1: a', '2: b']);
});

test.each([1, 3, 1000])('drops every terminal code, from chunks of %i bytes', async (size) => {
  const link = '\x1b]8;;https://a.test/\x1b\\E0308\x1b]8;;\x1b\\';
  const text = `\x1b]0;make\x07\x1b[31merror\x1b(B\x1b[m[${link}]\nup\x1b[?25l\x1b[1Adown`;
  expect((await read(text, { to: 2 }, { size })).rows).toEqual(['1: error[E0308]', '2: up  down']);
});

test('stops before the line that would not fit', async () => {
  const { rows, last } = await read(`${'語'.repeat(500)}\n`.repeat(100), { to: 100 });
  expect(Buffer.byteLength(rows.join('\n'))).toBeLessThanOrEqual(PIECE_BYTES);
  expect([rows.length, last]).toEqual([21, 21]);
});

test('shows a long line around its match, even one across two chunks', async () => {
  const text = `${'x'.repeat(65_533)}needle${'y'.repeat(200_000)}\nshort`;
  expect((await read(text, { to: 2, grep: 'needle' })).rows).toEqual([
    `1 [characters 65034-66033 of 265539]: ${'x'.repeat(500)}needle${'y'.repeat(494)}`,
  ]);
});

test('gives all of a long line by columns, and splits no character', async () => {
  const line = `a${'😀'.repeat(20_000)}`;
  let joined = '';
  for (let column = 1; column !== null;) {
    const { rows, nextColumn } = await read(line, { to: 1, column }, { size: 7000 });
    joined += rows[0].split(']: ')[1];
    column = nextColumn;
  }
  expect(joined).toBe(line);
});

test('searches a million lines at most', async () => {
  const piece = await read('\n'.repeat(1_100_000), { to: 1_100_000, grep: 'a' });
  expect(piece.rows).toEqual([]);
  expect(piece.last).toBeLessThanOrEqual(1_000_000);
});
