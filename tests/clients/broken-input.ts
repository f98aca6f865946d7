import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { connect } from './netcat';
import { BOUNDARY, multipart, MULTIPART, urlEncoded } from './site';

const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 20_26, numRuns });
const latin1 = (pieces) => Buffer.from(pieces.join(''), 'latin1');

/** Text made of what means something to a form's parser, short of the boundary itself. */
const content = fc
  .array(
    fc.constantFrom(...'ab -&=+%\xe9\n', '\r\n', '\r\n--', '%41', `\r\n--${BOUNDARY.slice(0, -1)}`),
    {
      maxLength: 30,
    },
  )
  .map((pieces) => latin1(['text ', ...pieces, '.']));

const DOORS = [
  {
    at: '/',
    fields: (file) => ({ expires: '1h', file }),
    idOf: (reply) => reply.text.slice(-17, -1),
  },
  { at: '/documents', fields: (data) => ({ data }), idOf: (reply) => reply.json.key },
  {
    at: '/api/api_post.php',
    fields: (code) => ({ api_option: 'paste', api_paste_code: code }),
    idOf: (reply) => reply.text.slice(-8),
  },
];
const door = fc.constantFrom(...DOORS);

export function brokenInput({ server, client, bytesAt, pastesMade }) {
  const stored = async ({ idOf }, reply) => (await client.raw({ id: idOf(reply) })).bytes;

  function expectClearRefusal(reply) {
    expect([400, 422], reply.text).toContain(reply.status);
    expect(reply.text).toMatch(/expected|Send|unknown option|Write/);
  }

  describe('broken input', () => {
    test('a whole multipart form keeps its bytes', () =>
      check(45, door, content, async (door, bytes) => {
        const reply = await client.send('POST', door.at, MULTIPART, multipart(door.fields(bytes)));
        expect(reply.status, reply.text).toBe(200);
        expect(await stored(door, reply)).toEqual(bytes);
      }));

    test('a multipart form that is cut anywhere makes no paste', async () => {
      const before = await pastesMade();
      await check(150, door, content, fc.nat(), async (door, bytes, cut) => {
        const form = multipart(door.fields(bytes));
        const part = form.subarray(0, cut % (form.length - '\r\n'.length));
        expectClearRefusal(await client.send('POST', door.at, MULTIPART, part));
      });
      expect(await pastesMade()).toBe(before);
    });

    test('a multipart form with damaged framing is refused, or stored whole', () => {
      const junk = fc.constantFrom(
        '',
        '\r',
        '\n',
        '\r\n',
        '--',
        '"',
        ';',
        ':',
        '\0',
        `\r\n--${BOUNDARY}`,
      );
      return check(200, door, fc.nat(), fc.nat(40), junk, async (door, where, length, put) => {
        const paste = 'THE WHOLE TEXT';
        const pieces = multipart(door.fields(paste)).toString().split(paste);
        const side = where % 3 === 0 ? 1 : 0;
        const at = where % pieces[side].length;
        pieces[side] = pieces[side].slice(0, at) + put + pieces[side].slice(at + length);

        const reply = await client.send('POST', door.at, MULTIPART, pieces.join(paste));
        if (reply.status !== 200) expectClearRefusal(reply);
        else expect(String(await stored(door, reply))).toContain(paste);
      });
    });

    test('any Content-Type and any heap of form pieces gets an answer', () => {
      const head = `--${BOUNDARY}\r\n`;
      const pieces = [head, `\r\n${head}`, `\r\n--${BOUNDARY}--`, '\r\n', '\r\n\r\n', '\xff', '"'];
      const headers = [
        'Content-Disposition: form-data',
        '; name=x',
        "; filename*=x''%",
        'Content-Type:',
      ];
      const body = fc.array(fc.constantFrom(...pieces, ...headers), { maxLength: 80, size: 'max' });
      const parameter = fc.constantFrom(
        '',
        '; boundary=',
        '; boundary="',
        `; boundary="${BOUNDARY}"`,
      );
      return check(150, door, parameter, body, async (door, parameter, body) => {
        const type = { 'Content-Type': `multipart/form-data${parameter}` };
        const reply = await client.send('POST', door.at, type, latin1(body));
        if (reply.status !== 200) expectClearRefusal(reply);
        else expect((await stored(door, reply)).length).toBeGreaterThan(0);
      });
    });

    test('a URL-encoded form with bad escapes is read as PHP reads it', () => {
      const pieces = fc.array(fc.constantFrom(...'%%+=4zF ', '%2', '%2B', '%e9'), {
        maxLength: 20,
      });
      return check(50, pieces, async (pieces) => {
        const sent = `text${pieces.join('')}`;
        const meant = sent
          .replaceAll('+', ' ')
          .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
        const form = `&api_option=paste&&api_paste_code=${sent}&%`;
        const reply = await client.send('POST', '/api/api_post.php', {}, form);
        expect(await bytesAt(reply.text)).toEqual(latin1([meant]));
      });
    });

    test('a URL-encoded form of arbitrary fields is refused clearly', () => {
      const names = ['api_option', 'api_user_key', 'api_paste_key', 'api_user_name', '__proto__'];
      const value = fc.oneof(fc.constantFrom('list', 'delete', 'show_paste'), fc.uint8Array());
      const script = fc.constantFrom('post', 'login', 'raw');
      return check(
        60,
        script,
        fc.dictionary(fc.constantFrom(...names), value),
        async (script, fields) => {
          const reply = await client.send('POST', `/api/api_${script}.php`, {}, urlEncoded(fields));
          expect([reply.status, reply.text]).toEqual([
            422,
            expect.stringMatching(
              /^Bad API request, (invalid api_\w+: expected|This token is wrong)/,
            ),
          ]);
        },
      );
    });

    test('a request that stops half way makes no paste', async () => {
      const before = await pastesMade();
      await check(20, door, content, fc.boolean(), async (door, bytes, chunked) => {
        const body = Buffer.from(urlEncoded(door.fields(bytes)));
        const headers = chunked ? {} : { 'Content-Length': body.length + 1 };
        const { request, reply } = client.open('POST', door.at, headers);
        request.write(body, () => request.destroy());
        await expect(reply).rejects.toThrow();
      });
      expect(await pastesMade()).toBe(before);
    });

    test('any bytes over TCP, in any pieces, are stored whole or refused in words', () => {
      const piece = fc.oneof(content, fc.uint8Array({ maxLength: 300, size: 'max' }));
      return check(50, fc.array(piece, { maxLength: 5 }), async (pieces) => {
        const socket = await connect(server);
        for (const bytes of pieces) await nextTurn(socket.write(bytes));
        const reply = await text(socket.end());
        if (reply.startsWith('http')) expect(await bytesAt(reply)).toEqual(Buffer.concat(pieces));
        else expect(reply).toMatch(/^Error: (Nothing was sent|This is a binary file)/);
      });
    });

    test('a TCP connection that is reset makes no paste', async () => {
      const before = await pastesMade();
      await check(30, content, fc.boolean(), async (bytes, pause) => {
        const socket = await connect(server);
        await new Promise((resolve) => socket.write(bytes, resolve));
        if (pause) await client.get('/healthz');
        socket.resetAndDestroy();
      });
      expect(await pastesMade()).toBe(before);
      expect(server.log()).not.toContain('"level":"error"');
    });
  });
}
