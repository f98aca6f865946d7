import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { remove, scratchFolder } from '@/tests/support/data-dir';
import { has } from '@/tests/support/programs';
import { zipOf } from './zip';

test.each([2, 65_537])('all of %i entries can be unpacked', async (count) => {
  async function* entries() {
    for (let at = 1; at <= count; at++) yield { name: `${at}.txt`, input: `text ${at}` };
  }
  const files = unzipSync(new Uint8Array(await new Response(zipOf(entries())).arrayBuffer()));
  expect(Object.keys(files).length).toBe(count);
  expect(Buffer.from(files[`${count}.txt`]).toString()).toBe(`text ${count}`);
});

test.skipIf(!has('unzip'))('unzip reads a name beyond ASCII as it was written', async () => {
  async function* entries() {
    yield { name: 'größe 日本.txt', input: 'text' };
  }
  const folder = scratchFolder();
  onTestFinished(() => remove(folder));
  const file = path.join(folder, 'export.zip');
  fs.writeFileSync(file, new Uint8Array(await new Response(zipOf(entries())).arrayBuffer()));
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  expect(execFileSync('unzip', ['-Z1', file], { env, encoding: 'utf8' })).toBe('größe 日本.txt\n');
});

test('a download that is given up part way ends its entries', async () => {
  const ended = vi.fn();
  async function* entries() {
    try {
      for (;;) yield { name: 'endless', input: Readable.from(zeroes()) };
    } finally {
      ended();
    }
  }
  function* zeroes() {
    for (;;) yield Buffer.alloc(65_536);
  }
  const reader = zipOf(entries()).getReader();
  await reader.read();
  await reader.cancel();
  await expect.poll(() => ended.mock.calls.length).toBe(1);
});

test('an entry that fails part way fails the download', async () => {
  async function* broken() {
    yield Buffer.from('start');
    throw new Error('damaged');
  }
  async function* entries() {
    yield { name: 'a.txt', input: Readable.from(broken()) };
  }
  await expect(new Response(zipOf(entries())).arrayBuffer()).rejects.toThrow('damaged');
});
