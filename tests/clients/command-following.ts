import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sendOnce } from '@/cli/client/http';
import { has } from '../support/programs';
import { freePort } from '../support/server';
import { gate } from '../support/services';
import { expectFailure, newUser, WITH_A_CREDENTIAL } from './command';
import { userInProcess } from './in-process';
import { ACCOUNT_LIMIT, ANONYMOUS_LIMIT } from './site';

/** Passes connections on to the server. While `losesReplies`, it loses each reply, in one of two ways. */
async function unreliableWay(server) {
  const way = { losesReplies: false, lost: 0 };
  const proxy = net.createServer((near) => {
    const far = net.connect(server.port, '127.0.0.1');
    near.pipe(far);
    far.on('data', (data) => {
      if (!way.losesReplies) near.write(data);
      else if (way.lost++ % 2 === 0) near.destroy();
      else near.end('HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n');
    });
    for (const socket of [near, far])
      socket.on('error', () => {}).on('close', () => (near.destroy(), far.destroy()));
  });
  await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void proxy.close());
  return Object.assign(way, { url: `http://localhost:${proxy.address().port}` });
}

export function commandFollowing({ server, bytesAt, metadataAt, newAccount }) {
  const sizeAt = async (link) => (await metadataAt(link)).size;

  describe('pastewell --follow', () => {
    test('shares its input as it comes, through lost replies, and get --follow prints it', async () => {
      const [user, way] = [newUser(server), await unreliableWay(server)];
      const writer = user.start(['--follow', '-t', 'build.log'], { PASTEWELL_URL: way.url });
      const link = await writer.link();
      const reader = user.start(['get', '--follow', link]);
      writer.child.stdin.write('one\n');
      await expect.poll(reader.out).toBe('one\n');
      expectFailure(await userInProcess(server).pastewell(['get', link]), 5, /get --follow/);

      way.losesReplies = true;
      writer.child.stdin.write(WITH_A_CREDENTIAL);
      await expect.poll(() => way.lost).toBeGreaterThan(1);
      writer.child.stdin.write('thr');
      await expect.poll(writer.out).toBe(`one\n${WITH_A_CREDENTIAL}thr`);
      way.losesReplies = false;
      writer.child.stdin.end('ee');

      const whole = `one\n${WITH_A_CREDENTIAL}three`;
      expect(await Promise.all([writer.exited, reader.exited])).toEqual([0, 0]);
      expect([writer.out(), reader.out(), String(await bytesAt(link))]).toEqual([
        whole,
        whole,
        whole,
      ]);
      expect(writer.err()).toMatch(/GitHub token on line 3[^]*Sealed: http/);
    });

    test('with --redact masks a credential that comes in two parts, and Ctrl+C seals', async () => {
      const writer = newUser(server).start(['--follow', '--redact']);
      const link = await writer.link();
      // As `2>&1 | head -1` does.
      writer.child.stderr.destroy();
      writer.child.stdin.write(WITH_A_CREDENTIAL.slice(0, -20));
      await expect.poll(() => sizeAt(link)).toBeGreaterThan(0);
      writer.child.stdin.write(`${WITH_A_CREDENTIAL.slice(-20)}last words`);
      await expect.poll(writer.out).toMatch(/last words$/);
      writer.child.kill('SIGINT');
      expect(await writer.exited).toBe(0);
      expect(String(await bytesAt(link))).toBe('# deploy\nTOKEN=[REDACTED]\nlast words');
    });

    test.skipIf(!has('script'))('lets a program finish its clean-up after Ctrl+C', async () => {
      const program = `trap 'sleep 1.5; echo cleaned; exit' INT; echo running; sleep 60`;
      const line = `trap : INT; (${program}) | pastewell --follow`;
      const { screen } = await newUser(server).onTerminal(line, [['Live at', '\x03']]);
      expect(screen).toContain('Sealed: http');
      expect(screen).toContain('cleaned');
    });

    test('reads to the end when the paste is full and its own output is closed', async () => {
      const writer = newUser(server).start(['--follow']);
      const link = await writer.link();
      writer.child.stdout.destroy();
      const line = `${'x'.repeat(99)}\n`;
      writer.child.stdin.write(line.repeat(ANONYMOUS_LIMIT / 50));
      await expect.poll(writer.err).toMatch(/reached its limit/);
      const error = await new Promise((done) => writer.child.stdin.end(line.repeat(9999), done));
      expect([error ?? null, await writer.exited]).toEqual([null, 1]);
      expect((await bytesAt(link)).length).toBe(ANONYMOUS_LIMIT);
    });

    test('keeps its input when no site answers, and refuses what cannot be live', async () => {
      const user = newUser(server, { PASTEWELL_URL: `http://127.0.0.1:${await freePort()}` });
      const text = randomUUID();
      const { code, out, err } = await user.pastewell(['--follow', '--retries', '0'], text);
      expect([code, out]).toEqual([5, text]);
      expect(fs.readFileSync(/kept in (.*)/.exec(err)[1], 'utf8')).toBe(text);

      const { pastewell } = userInProcess(server);
      expectFailure(await pastewell(['--follow', 'a.log']), 2, /tail -n \+1 -f/);
      expectFailure(await pastewell(['--follow', '-v', 'public']), 2, /cannot be public/);
    });
  });

  test('a read that has timed out passes on no more bytes, which the next would repeat', async () => {
    const [firstTaken, stall, taken] = [gate(), gate(), []];
    const site = http.createServer(async (_request, response) => {
      response.write('one');
      await firstTaken.opened;
      response.end('two');
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void site.close());
    const onBytes = (bytes) => (taken.push(String(bytes)), firstTaken.open(), stall.opened);
    const url = new URL(`http://127.0.0.1:${site.address().port}`);
    const attempt = sendOnce(url, { method: 'GET', silenceMs: 200, onBytes });
    await expect(attempt).rejects.toMatchObject({ code: 'ETIMEDOUT' });
    stall.open();
    await nextTurn();
    expect(taken).not.toContain('two');
  });

  test('Ctrl+C on an ordinary pipe pastes what was read', async () => {
    const piped = newUser(server, { PASTEWELL_TOKEN: (await newAccount()).token }).start([]);
    // More than a pipe holds, so that the command is reading by the time that it has been written.
    const text = 'a line\n'.repeat(ACCOUNT_LIMIT / 8);
    await new Promise((written) => piped.child.stdin.write(text, written));
    piped.child.kill('SIGINT');
    expect(await piped.exited).toBe(0);
    expect(String(await bytesAt(piped.out().trim()))).toBe(text);
  });
}
