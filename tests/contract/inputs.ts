import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ADMIN, CURL, expectProblem } from '../support/client';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const MULTIPART = '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--b--\r\n';

export function inputs({ client }) {
  async function expectExact(paste, bytes) {
    const replies = await Promise.all([
      client.raw(paste),
      client.raw(paste, { 'Accept-Encoding': 'gzip' }),
      client.page(paste, CURL),
      client.reveal(paste, { 'Accept-Encoding': 'gzip' }),
    ]);
    expect(replies.map((reply) => reply.bytes.equals(bytes))).toEqual([true, true, true, true]);
  }

  describe('bytes in are bytes out', () => {
    test.each([
      ['CRLF', 'a\r\nb\r\n', 'utf-8', null],
      ['mixed line ends', 'a\rb\nc\r\n', 'utf-8', null],
      ['blank edges', '\n  a\n\n', 'utf-8', null],
      ['only white space', ' \n', 'utf-8', null],
      ['shell and markup characters', '$ C:\\x \\1 </script><!--', 'utf-8', null],
      ['other scripts', '日本😀', 'utf-8', '日本😀'],
      ['UTF-8 with a mark', '\ufeffnaïve', 'utf-8', 'naïve'],
      [
        'UTF-8 cut inside a character',
        Buffer.from('größer 日本語').subarray(0, -1),
        'utf-8',
        'größer',
      ],
      ['UTF-16 from PowerShell', utf16('Größe: 5 €\r\n'), 'utf-16le', 'Größe: 5 €'],
      ['big-endian UTF-16', utf16('Größe: 5 €\r\n').swap16(), 'utf-16be', 'Größe: 5 €'],
      [
        'Windows-1252',
        Buffer.from('caf\xe9 au lait, \x80 3\r\n', 'latin1'),
        'windows-1252',
        'café au lait, € 3',
      ],
      ['a log with NULs and colours', 'boot\0\0\0 \x1b[31mfailed\x1b[0m\n', 'utf-8', 'failed'],
      [
        'UTF-8 with a stray byte',
        Buffer.concat([Buffer.from('✓ ok\nread '), Buffer.of(0xff, 0x0a)]),
        'utf-8',
        'read \ufffd',
      ],
      [
        'one line of Windows-1250',
        Buffer.from('Nie mo\xbfna otworzy\xe6 pliku: b\xb3\xb9d\n', 'latin1'),
        'windows-1250',
        'Nie można otworzyć pliku: błąd',
      ],
      ['bidirectional controls', 'if (a) \u202e} \u2066b', 'utf-8', null],
    ])('%s', async (_name, body, charset, shown) => {
      const paste = await client.create(body);
      await expectExact(paste, Buffer.from(body));
      expect((await client.raw(paste)).headers['content-type']).toBe(
        `text/plain; charset=${charset}`,
      );
      const page = await client.page(paste);
      expect(page.status).toBe(200);
      if (shown) expect(page.text).toContain(shown);
    });

    test.each([
      ['application/x-www-form-urlencoded', 'a=1&b+c%20'],
      ['multipart/form-data; boundary=b', MULTIPART],
      ['application/json', '{"a": 1.0,'],
      ['text/html; charset=utf-16', '<script>alert(1)</script>'],
    ])('a body labelled %s is stored as sent', async (type, body) => {
      await expectExact(await client.create(body, {}, { 'Content-Type': type }), Buffer.from(body));
    });

    test.skipIf(process.platform === 'win32')('a script from its raw link runs', async () => {
      const { bytes } = await client.raw(await client.create('#!/bin/sh\necho hi\n'));
      expect(execFileSync('sh', { input: bytes, encoding: 'utf8' })).toBe('hi\n');
    });

    test('markup in the text or the title stays text in the page', async () => {
      const markup = '</script></title><script>alert(1)</script><!--';
      const { text } = await client.page(await client.create(markup, { title: markup }));
      expect(text).not.toContain('<script>alert(1)');
      expect(text).toContain('&lt;script&gt;alert(1)');
    });

    test.each([
      [
        '12 MiB of prose, which is past where Next cuts a body',
        Buffer.alloc(12 << 20, 'It was a dark night. \n'),
        'text',
      ],
      [
        'one 5 MB line of JSON',
        Buffer.from(JSON.stringify(Array(500_000).fill({ a: 100 }))),
        'json',
      ],
    ])('%s', async (_name, body, syntax) => {
      const paste = await client.create(body, {}, ADMIN);
      await expectExact(paste, body);
      expect((await client.metadata(paste)).json.syntax).toBe(syntax);
      expect((await client.page(paste)).bytes.length).toBeLessThan(300_000);
    });

    test('any text, in any Unicode encoding, under any title', async () => {
      const encodings = [
        (text) => Buffer.from(text),
        (text) => Buffer.from(`\ufeff${text}`),
        (text) => utf16(text),
        (text) => utf16(text).swap16(),
      ];
      const piece = fc.oneof(
        fc.string({ unit: 'binary' }),
        fc.string({ unit: 'grapheme' }),
        fc.lorem(),
        fc.constantFrom('\n', '\r\n', '\r', '\t', '\0', '\ufeff', '\x1b[1m', '%00', '</script>'),
      );
      const text = fc.array(piece, { minLength: 1, maxLength: 30 }).map((parts) => parts.join(''));
      const title = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 20 });

      const roundTrip = fc.asyncProperty(
        text.filter(Boolean),
        fc.constantFrom(...encodings),
        title,
        async (body, encode, name) => {
          const paste = await client.create(encode(body), { title: name });
          await expectExact(paste, encode(body));
          expect((await client.metadata(paste)).json.title).toBe(name);
          expect((await client.get(`${paste.rawUrl}?download`)).status).toBe(200);
        },
      );
      await fc.assert(roundTrip, { seed: 20261225, numRuns: 100 });
    });

    test.each([
      ['compressed data', zlib.gzipSync(fs.readFileSync(import.meta.filename))],
      ['a program', fs.readFileSync(process.execPath).subarray(0, 100_000)],
      ['zeroes', Buffer.alloc(4096)],
    ])('%s is refused as not text', async (_name, body) => {
      expectProblem(await client.post(body), 415, 'not_text');
      for (const charset of ['utf-8', 'windows-1252', 'utf-16le'])
        expectProblem(await client.post(body, { charset }), 415, 'not_text');
    });
  });

  describe('the charset option', () => {
    test.each([
      ['Latin2', Buffer.of(0xb1), 'iso-8859-2', 'ą'],
      ['utf-16be', Buffer.from('日本語', 'utf16le').swap16(), 'utf-16be', '日本語'],
      ['koi8-r', utf16('Größe'), 'utf-16le', 'Größe'],
    ])('%s takes the place of a guess, but not of a mark', async (label, body, charset, shown) => {
      const paste = await client.create(body, { charset: label });
      await expectExact(paste, body);
      expect((await client.raw(paste)).headers['content-type']).toBe(
        `text/plain; charset=${charset}`,
      );
      expect((await client.page(paste)).text).toContain(shown);
    });

    test.each([
      [{ charset: 'utf-7' }, /^charset: expected one of utf-8, /],
      [{ charset: 'utf-8', encrypted: true }, /^charset: leave it out/],
    ])('%j is refused', async (options, reason) => {
      const reply = await client.post('text', options);
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.detail).toMatch(reason);
    });
  });
}
