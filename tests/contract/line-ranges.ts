import { describe, expect, test } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { CURL, expectSentence, withPassword } from '../support/client';

const numbered = (count, ending) =>
  Array.from({ length: count }, (_, at) => `line ${at + 1} é${ending}`);

export function lineRanges({ server, client, domain }) {
  const { newAccount, upload } = accountsOf({ server, client });
  const linesOf = ({ rawUrl }, lines, headers) => client.get(`${rawUrl}?lines=${lines}`, headers);

  describe('a range of lines', () => {
    test('is never mixed with the whole in a cache, and ends with the paste', async () => {
      const paste = await client.create('one\r\ntwo\r\nthree');
      for (let round = 0; round < 2; round++) {
        const part = await linesOf(paste, '2-9', { 'Accept-Encoding': 'gzip' });
        expect(part.text).toBe('two\r\nthree');
        expect(part.headers).toMatchObject({
          'x-paste-lines': '2-3/3',
          'cache-control': 'no-store',
          'content-type': 'text/plain; charset=utf-8',
          'content-security-policy': expect.stringContaining('sandbox'),
        });
        expect((await client.raw(paste)).text).toBe('one\r\ntwo\r\nthree');
      }
      expect((await client.get(`/${paste.id}?lines=1`, CURL)).text).toBe('one\r\n');
      await client.remove(paste);
      await client.untilPurged(paste);
      expectSentence(await linesOf(paste, '2-9'), 410, /deleted/);
    });

    test('has its own ETag, and a Range counts within it', async () => {
      const paste = await client.create('one\ntwo\nthree\n');
      const [whole, part] = [await client.raw(paste), await linesOf(paste, '2-3')];
      const ifNot = ({ headers }) => ({ 'If-None-Match': headers.etag });
      expect((await linesOf(paste, '2-3', ifNot(part))).status).toBe(304);
      expect((await linesOf(paste, '2-3', ifNot(whole))).status).toBe(200);
      expect((await linesOf(paste, '2', ifNot(part))).status).toBe(200);
      expect((await client.raw(paste, ifNot(part))).status).toBe(200);

      const head = await client.send('HEAD', `${paste.rawUrl}?lines=2-3`);
      expect([head.text, head.headers.etag]).toEqual(['', part.headers.etag]);
      const rest = await linesOf(paste, '2-3', { Range: 'bytes=4-' });
      expect([rest.status, rest.text]).toEqual([206, 'three\n']);
      expect(rest.headers['content-range']).toBe('bytes 4-9/10');
      expectSentence(await linesOf(paste, '2-3', { Range: 'bytes=10-' }), 416, /10 bytes/);
    });

    domain.test('is exact across the blocks of a large paste or upload', async () => {
      const { headers } = await newAccount();
      for (const [ending, charset] of [
        ['\n', 'utf8'],
        ['\r\n', 'utf16le'],
        ['\r', 'utf8'],
      ]) {
        const lines = numbered(20_000, ending).with(0, `\ufefffirst${ending}`);
        const bytes = Buffer.from(lines.join(''), charset);
        const pastes = [await client.create(bytes, {}, headers), await upload(headers, bytes)];
        for (const [from, to] of [
          [1, 1],
          [2500, 15_000],
          [20_000, 20_001],
        ]) {
          const expected = Buffer.from(lines.slice(from - 1, to).join(''), charset);
          for (const paste of pastes)
            expect((await linesOf(paste, `${from}-${to}`)).bytes.equals(expected)).toBe(true);
        }
        expectSentence(await linesOf(pastes[1], '20001'), 416, /has 20,000 lines/);
      }

      const first = await client.create('old\n', {}, headers);
      await client.create('new\nnewer\n', { revises: first.id }, headers);
      const moved = await linesOf(first, '2&latest');
      expect((await client.get(moved.headers.location)).text).toBe('newer\n');
      const binary = await client.create(Buffer.from([0, 159, 10, 0, 1, 2, 255]), {}, headers);
      expectSentence(await linesOf(binary, '1'), 400, /binary/);
    });

    domain.test('is of one file of several, by a signed link too, and uses no view', async () => {
      const files = ['a', 'b'].map((name) => ({ name, content: `${name}1\n${name}2\n` }));
      const paste = await answer(
        client.api('POST', 'pastes/json', {}, { files, password: 'pw' }),
        201,
      );
      expectSentence(await linesOf(paste, '1'), 401, /password/);
      const { url } = await answer(client.rawLink(paste, withPassword('pw')));
      for (const name of ['a', 'b'])
        expect((await linesOf({ rawUrl: `${url}/${name}` }, '2')).text).toBe(`${name}2\n`);
      expectSentence(await linesOf({ rawUrl: url }, '1'), 400, /several files/);
      for (const wrong of ['', '0', '3-2', 'a', '1,2'])
        expectSentence(await linesOf({ rawUrl: `${url}/a` }, wrong), 400, /10 or 10-20/);

      const once = await client.create('once', { burn: 'true' });
      expect((await linesOf(once, '1')).text).toMatch(/only once/);
      expect((await client.reveal(once)).text).toBe('once');
    });
  });
}
