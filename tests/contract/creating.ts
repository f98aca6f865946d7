import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { encryptPaste, keyMatches } from '@/lib/shared/encryption/encryption';
import { ADMIN, expectProblem, withPassword } from '../support/client';

const DAY = 86_400_000;

export function creating({ server, client, domain }) {
  const lifeOf = async (expires) => {
    const { json } = await client.metadata(await client.create('text', expires));
    return json.expiresAt && Date.parse(json.expiresAt) - Date.parse(json.createdAt);
  };
  const syntaxOf = async (body, options) =>
    (await client.metadata(await client.create(body, options))).json.syntax;

  describe('making a paste', () => {
    test('gives its links and a delete token', async () => {
      const reply = await client.post('hello');
      const { id } = reply.json;
      expect(reply.status).toBe(201);
      expect(reply.headers['cache-control']).toBe('no-store');
      expect(reply.json).toEqual({
        id: expect.stringMatching(/^[A-Za-z][A-Za-z0-9]{15}$/),
        url: `${server.siteUrl}/${id}`,
        rawUrl: `${server.contentUrl}/raw/${id}`,
        expiresAt: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
        deleteToken: expect.stringMatching(/^[\w-]{43}$/),
        warnings: [],
      });
    });

    test('describes it in its metadata', async () => {
      const paste = await client.create('print(1)\n', { title: 'one.py' });
      expect((await client.metadata(paste)).json).toEqual({
        id: paste.id,
        url: paste.url,
        rawUrl: paste.rawUrl,
        title: 'one.py',
        fileName: null,
        syntax: 'python',
        charset: 'utf-8',
        imageType: null,
        size: 9,
        sha256: createHash('sha256').update('print(1)\n').digest('hex'),
        files: null,
        forkOf: null,
        revision: 1,
        latestId: paste.id,
        versionCount: 1,
        visibility: 'unlisted',
        burn: false,
        passwordProtected: false,
        encrypted: false,
        createdAt: expect.any(String),
        expiresAt: paste.expiresAt,
      });
    });

    domain.test('only a plain public paste gets a short id', async () => {
      const idOf = async (options, headers) =>
        (await client.create('text', { visibility: 'public', ...options }, headers)).id;
      expect(await idOf()).toHaveLength(8);
      expect(await idOf({ burn: 'true' })).toHaveLength(16);
      expect(await idOf({}, withPassword('pw'))).toHaveLength(16);
    });

    domain.test.each([
      ['', 30 * DAY],
      ['expires=', 30 * DAY],
      ['expires=90s', 90_000],
      ['expires=10m', 600_000],
      ['expires=1D', DAY],
      ['expires=2w', 14 * DAY],
      ['expires=1mo', 30 * DAY],
      ['expires=1y', 365 * DAY],
      ['expires=Never', null],
    ])('?%s sets its life', async (query, life) => {
      expect(await lifeOf(query)).toBe(life);
    });

    test('options are understood as people type them', async () => {
      const paste = await client.create('int main() {}', 'visibility=Public&syntax=C++&burn=False');
      expect((await client.metadata(paste)).json).toMatchObject({
        visibility: 'public',
        syntax: 'cpp',
        burn: false,
      });
    });

    domain.test('its language is the one asked for, else the title’s, else detected', async () => {
      const script = '#!/usr/bin/env python3\nprint(1)\n';
      expect(await syntaxOf(script, { syntax: 'rs', title: 'a.go' })).toBe('rust');
      expect(await syntaxOf(script, { syntax: 'klingon' })).toBe('text');
      expect(await syntaxOf(script, { title: 'a.go' })).toBe('go');
      expect(await syntaxOf(script, { title: 'Go' })).toBe('python');
    });

    test.each([
      ['expires=soon', 'expires', /10m/],
      ['expires=1M', 'expires', /1m for minutes or 1mo for months/],
      ['expires=0s', 'expires', /1s to 1y/],
      ['expires=366d', 'expires', /1s to 1y/],
      ['expires=1h&expires=1d', 'expires', /one value/],
      ['visibility=secret', 'visibility', /public, unlisted or private/],
      ['burn=yes', 'burn', /true or false/],
      ['burn', 'burn', /true or false/],
      [`title=${'x'.repeat(201)}`, 'title', /200 characters/],
      ['title=a%0Ab', 'title', /one line/],
      ['title=caf%E9', 'title', /UTF-8/],
      ['title=a%00b', 'title', /one line/],
      [`syntax=${'x'.repeat(65)}`, 'syntax', /64 characters/],
      ['forkOf=../x', 'forkOf', /id of a paste/],
      ['expiry=1h', 'expiry', /options are expires/],
      ['password=x', 'password', /X-Paste-Password/],
      ['encrypted=true', 'encrypted', /envelope/],
      ['encrypted=true&title=x', 'title', /inside the envelope/],
    ])('?%s is refused, naming the field and what it takes', async (query, field, advice) => {
      const reply = await client.post('text', query);
      expectProblem(reply, 400, 'invalid_request');
      expect(reply.json.field).toBe(field);
      expect(reply.json.detail).toContain(field);
      expect(reply.json.detail).toMatch(advice);
    });

    test('a title may be 200 characters of any script', async () => {
      const title = '😀'.repeat(200);
      expect((await client.metadata(await client.create('text', { title }))).json.title).toBe(
        title,
      );
    });

    test('an empty body is refused', async () => {
      expectProblem(await client.post(''), 400, 'empty_paste');
    });

    test('a bad token is refused, and never makes an anonymous paste', async () => {
      for (const Authorization of ['Bearer wrong', 'Bearer', 'Token abc']) {
        expectProblem(await client.post('text', {}, { Authorization }), 401, 'unauthenticated');
      }
      expect((await client.post('text', {}, ADMIN)).status).toBe(201);
    });

    domain.test('a private paste needs an account', async () => {
      expectProblem(await client.post('text', { visibility: 'private' }), 401, 'unauthenticated');
    });

    domain.test('a fork names its parent only when that is public', async () => {
      const parentOf = async ({ id }) =>
        (await client.metadata(await client.create('fork', { forkOf: id }))).json.forkOf;
      const listed = await client.create('text', { visibility: 'public' });
      expect(await parentOf(listed)).toBe(listed.id);
      expect(await parentOf(await client.create('text'))).toBeNull();
      expect(await parentOf({ id: 'Missing1' })).toBeNull();
    });

    test('an encrypted paste is kept as sent, and offers a check of its key', async () => {
      const details = { title: 'plans', syntax: 'text', charset: 'utf-8' };
      const { key, envelope } = await encryptPaste({ ...details, bytes: Buffer.from('the plans') });
      const paste = await client.create(envelope, { encrypted: 'true', visibility: 'public' });

      const { json } = await client.metadata(paste);
      expect(paste.id).toHaveLength(16);
      expect(json).toMatchObject({ encrypted: true, title: null, syntax: null });
      expect(await keyMatches(key, json.keyCheck)).toBe(true);
      expect((await client.page(paste)).headers['cross-origin-opener-policy']).toBe('same-origin');

      const raw = await client.raw(paste);
      expect(raw.bytes.equals(envelope)).toBe(true);
      expect(raw.headers['content-type']).toBe('application/octet-stream');
      expect(raw.headers['content-disposition']).toMatch(/^attachment/);
    });
  });
}
