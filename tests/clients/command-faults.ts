// The command against the real server, through a proxy that goes wrong on cue.
import { buffer } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { answer } from '../support/accounts';
import { listenOnLoopback } from '../support/loopback';
import { freePort } from '../support/server';
import { expectFailure, newUser } from './command';
import { userInProcess } from './in-process';
import { ACCOUNT_LIMIT } from './site';

export function commandFaults({ server, client, bytesAt, newAccount, pastesMade }) {
  /** `interfere` gives the reply, or nothing to hang up. It may `forward` the request first. */
  async function proxy(interfere) {
    const { url, handle, stop } = await listenOnLoopback();
    onTestFinished(stop);
    const seen = [];
    handle(async (request, response) => {
      const { host: _host, 'accept-encoding': _encodings, ...headers } = request.headers;
      const body = await buffer(request);
      const forward = (sent = body) => client.send(request.method, request.url, headers, sent);
      const call = { method: request.method, path: request.url, headers, at: performance.now() };
      const reply = await interfere({ ...call, forward, count: seen.push(call) });
      if (!reply) return response.destroy();
      const { 'content-length': _length, ...replyHeaders } = reply.headers ?? {};
      response.writeHead(reply.status, replyHeaders).end(reply.bytes);
    });
    return { url, seen };
  }

  const limited = (wait) => ({
    status: 429,
    headers: { 'Retry-After': wait },
    bytes: JSON.stringify({ code: 'rate_limited', detail: 'Slow down.\x1b]0;owned\x07' }),
  });

  describe('pastewell, when things go wrong', () => {
    test('retries under one key, as late as it is told to, and makes one paste', async () => {
      const { url, seen } = await proxy(async ({ count, forward }) => {
        if (count === 1) return limited('2');
        const reply = await forward();
        return count === 2 ? null : reply;
      });
      const before = await pastesMade();
      const { code, out, err } = await newUser(server).pastewell(['--server', url], 'text');

      expect([code, String(await bytesAt(out)), await pastesMade()]).toEqual([
        0,
        'text',
        before + 1,
      ]);
      expect(seen.map(({ headers }) => headers['idempotency-key'])).toEqual(
        Array(3).fill(seen[0].headers['idempotency-key']),
      );
      expect(seen[1].at - seen[0].at).toBeGreaterThan(1950);
      expect(err).toMatch(/Slow down.*Trying again in 2 s[^]*ECONNRESET/);
      expect(err).not.toContain('\x1b');
    });

    test('keeps the token of PASTEWELL_URL from another --server', async () => {
      const { url, seen } = await proxy(({ forward }) => forward());
      await newUser(server, { PASTEWELL_TOKEN: 'for-one-site' }).succeeds(
        ['--server', url],
        'text',
      );
      expect(seen.map(({ headers }) => headers.authorization)).toEqual([undefined]);
    });

    test('deletes the rest when one cannot be, and takes no paste option for a command', async () => {
      const { pastewell, succeeds } = newUser(server);
      const link = await succeeds([], 'text');
      expectFailure(await pastewell(['--burn', 'delete', link]), 2, /write \.\/delete/);
      const { code, err } = await pastewell(['delete', 'NotMadeHere12345', link]);
      expect([code, err]).toEqual([
        4,
        expect.stringMatching(/Deleted[^]*not made on this machine/),
      ]);
    });

    test('does not sit out a long Retry-After, nor come back before it', async () => {
      const { url, seen } = await proxy(() =>
        limited(new Date(Date.now() + 3_600_000).toUTCString()),
      );
      expectFailure(
        await newUser(server).pastewell(['--server', url], 'text'),
        5,
        /wait of 3\d{3} s/,
      );
      expect(seen).toHaveLength(1);
    });

    test('says so when the server is down, is not Pastewell, or has moved', async () => {
      const { pastewell } = newUser(server);
      const at = (url) => pastewell(['--server', url, '--retries', '1'], 'text');
      expectFailure(await at(`127.0.0.1:${await freePort()}`), 5, /Trying again[^]*ECONNREFUSED/);
      const other = await proxy(() => ({ status: 200, bytes: '<html>' }));
      expectFailure(await at(other.url), 1, /not seem to be a Pastewell site/);
      const moved = await proxy(() => ({ status: 308, headers: { Location: server.siteUrl } }));
      expectFailure(await at(moved.url), 1, /redirects to http:\/\/localhost/);
    });

    test('does not ask twice for a burn paste whose reply was lost', async () => {
      const { url, seen } = await proxy(({ method, forward }) =>
        method === 'GET' ? forward() : null,
      );
      const { id } = await client.create('text', { burn: true });
      expectFailure(
        await newUser(server).pastewell(['get', `${url}/${id}`]),
        5,
        /ECONNRESET.*may have used a view/,
      );
      expect(seen.map(({ method }) => method)).toEqual(['GET', 'POST']);
    });

    test('says when a search may be incomplete, and shows no control code that a site sends', async () => {
      const text = 'a\x1b]0;owned\x07\nb';
      const createdAt = new Date().toISOString();
      const item = { url: text, title: text, excerpt: text, size: 1, createdAt, expiresAt: null };
      const page = { items: [item], nextCursor: null, indexing: true };
      const { url } = await proxy(() => ({ status: 200, bytes: JSON.stringify(page) }));
      const { pastewell } = userInProcess(server, { server: url, token: 'any' });
      const { out, err } = await pastewell(['list', '--search', 'a']);
      expect(out).toMatch(/^(?:\P{Cc}*\t){6}a\P{Cc}+b\n$/u);
      expect(err).toContain('still being indexed');
    });

    test('sends its token to no other host that a link names', async () => {
      const { token } = await newAccount();
      const { succeeds } = newUser(server, { PASTEWELL_TOKEN: token });
      await succeeds(['login', '--with-token'], token);
      const { url, seen } = await proxy(({ forward }) => forward());
      expect(await succeeds(['get', `${url}/${(await client.create('text')).id}`])).toBe('text');
      expect(JSON.stringify(seen)).not.toContain(token);
    });

    test('sends no token to a presigned address, and withdraws a file that arrives damaged', async () => {
      const { token, headers } = await newAccount();
      const bucket = await proxy(({ count, forward }) =>
        count === 1
          ? { status: 503 }
          : forward(count === 3 ? 'y'.repeat(ACCOUNT_LIMIT + 1) : undefined),
      );
      const site = await proxy(async ({ forward }) => {
        const reply = await forward();
        const uploadUrl = reply.json?.uploadUrl?.replace(server.siteUrl, bucket.url);
        return uploadUrl
          ? { ...reply, bytes: JSON.stringify({ ...reply.json, uploadUrl }) }
          : reply;
      });
      const { pastewell, succeeds } = newUser(server, {
        PASTEWELL_URL: site.url,
        PASTEWELL_TOKEN: token,
      });
      const text = 'x'.repeat(ACCOUNT_LIMIT + 1);

      expect(String(await bytesAt(await succeeds([], text))) === text).toBe(true);
      expectFailure(await pastewell([], text), 5, /damaged in transit/);
      expect(bucket.seen.map(({ method }) => method)).toEqual(['PUT', 'PUT', 'PUT']);
      expect(JSON.stringify(bucket.seen)).not.toContain(token);
      expect((await client.get('/api/v1/pastes', headers)).json.items).toHaveLength(1);
    });

    test('writes nothing to disk that the account would make private, or might', async () => {
      const { token, headers } = await newAccount();
      const { pastewell, succeeds, kept, read, write } = newUser(server, {
        PASTEWELL_TOKEN: token,
      });
      const setDefault = (visibility) =>
        answer(client.api('PUT', 'account/defaults', headers, { visibility }), 204);
      const { url: busy } = await proxy(({ method, forward }) =>
        method === 'GET' ? forward() : limited('1'),
      );
      const down = `127.0.0.1:${await freePort()}`;
      const pipe = (text, PASTEWELL_URL, ...flags) =>
        pastewell(['--retries', '0', ...flags], text, { PASTEWELL_URL });
      const keptInput = () => String(read('.local/state/pastewell/unsent'));
      const keptTitles = async () =>
        JSON.parse(await succeeds(['list', '--local', '--json'])).map(({ title }) => title);
      write('salaries.txt', 'text');

      await setDefault('private');
      expectFailure(await pipe('one', busy), 5, /not kept.*default visibility is private/);
      expectFailure(await pipe('two', down), 5, /not kept.*may be private[^]*ECONNREFUSED/);
      expectFailure(await pipe('three', down, '--burn'), 5, /not kept.*to be protected/);
      expect(kept()).toEqual([]);
      await succeeds(['salaries.txt']);
      expect(await keptTitles()).toEqual([null]);
      expectFailure(await pipe('four', down, '-v', 'unlisted'), 5, /is kept in/);
      expect(keptInput()).toBe('four');

      await setDefault(null);
      expectFailure(await pipe('five', busy), 5, /is kept in/);
      expect(keptInput()).toBe('five');
      await succeeds(['salaries.txt']);
      expect(await keptTitles()).toEqual(['salaries.txt', null]);
    });

    test('shows the delete token when it cannot keep it', async () => {
      const { home, pastewell, write } = newUser(server);
      write('file', '');
      const { code, err } = await pastewell([], 'text', { XDG_STATE_HOME: `${home}/file` });
      expect([code, err]).toEqual([
        0,
        expect.stringMatching(/Keep the delete token yourself: \S{20}/),
      ]);
    });
  });
}
