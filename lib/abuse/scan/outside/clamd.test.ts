import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { EVENT_JOBS } from '@/lib/jobs/catalog';
import { available, findProgram } from '@/tests/support/programs';
import { EICAR, seededBytes } from '@/tests/support/scan-samples';
import { clamd } from './clamd';

const MIB = 1024 * 1024;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-clamd-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const check = (address, content, options) =>
  clamd({ address, timeLimitMs: 60_000, ...options }).check({
    bytes: Buffer.from(content),
    sha256: '',
    links: [],
  });

async function listen(onSocket) {
  const server = net.createServer(onSocket).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, address: { host: '127.0.0.1', port: server.address().port } };
}

// Debian keeps it in /usr/sbin, which is not on every user's PATH.
const program = findProgram('clamd') ?? ['/usr/sbin/clamd'].find((file) => fs.existsSync(file));

describe.runIf(available('clamd', program))('with the real clamd', () => {
  const unix = { path: path.join(folder, 'clamd.sock') };
  const large = seededBytes(MIB - 1);
  const signature = (content, name) =>
    `${createHash('md5').update(content).digest('hex')}:${content.length}:${name}\n`;
  let tcp;

  beforeAll(async () => {
    const { server, address } = await listen();
    await once(server.close(), 'close');
    tcp = address;
    fs.writeFileSync(
      path.join(folder, 'test.hdb'),
      signature(EICAR, 'Test.File') +
        signature(large, 'Test.Large') +
        signature('dear friend', 'Test.Spam'),
    );
    const settings = [
      ...['Foreground yes', `DatabaseDirectory ${folder}`, `TemporaryDirectory ${folder}`],
      ...[`LocalSocket ${unix.path}`, `TCPAddr ${tcp.host}`, `TCPSocket ${tcp.port}`],
      'StreamMaxLength 1M',
    ];
    fs.writeFileSync(path.join(folder, 'clamd.conf'), `${settings.join('\n')}\n`);
    const daemon = spawn(program, ['-c', path.join(folder, 'clamd.conf')], { stdio: 'ignore' });
    const exited = once(daemon, 'exit');
    while ((await check(unix, 'ready?')).status !== 'answered') {
      if (daemon.exitCode !== null) throw new Error('clamd did not start.');
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return () => daemon.kill('SIGKILL') && exited;
  });

  test('answers over a Unix socket and over TCP', async () => {
    for (const address of [unix, tcp]) {
      expect(await check(address, 'hello')).toEqual({ status: 'answered', findings: [] });
      expect(await check(address, gzipSync(EICAR))).toEqual({
        status: 'answered',
        findings: [{ scanner: 'clamd', rule: 'Test.File.UNOFFICIAL', verdict: 'confirmed' }],
      });
    }
  });

  test('sends many chunks intact, up to its own limit', async () => {
    const { findings } = await check(tcp, Buffer.concat([large, large]), {
      maxBytes: large.length,
    });
    expect(findings).toMatchObject([{ rule: 'Test.Large.UNOFFICIAL' }]);
  });

  test('only suspects what a signature for spam finds', async () => {
    expect((await check(unix, 'dear friend')).findings).toMatchObject([{ verdict: 'suspicious' }]);
  });

  test('does not call a stream that was refused clean', async () => {
    expect(await check(unix, Buffer.alloc(8 * MIB))).toMatchObject({
      status: 'unavailable',
      reason: expect.stringContaining('StreamMaxLength'),
    });
  });
});

test.each([
  ['says nothing', () => {}, 'in time', { timeLimitMs: 50 }],
  ['hangs up', (socket) => socket.end('stream: O'), 'hung up'],
  ['reports an error', (socket) => socket.write("stream: Can't allocate memory ERROR\0"), 'error'],
])('a clamd that %s is unavailable', async (_, behave, reason, options) => {
  const { server, address } = await listen((socket) =>
    behave(socket.resume().on('error', () => {})),
  );
  onTestFinished(() => server.close());
  expect(await check(address, 'hello', options)).toMatchObject({
    status: 'unavailable',
    reason: expect.stringContaining(reason),
  });
});

test('clamd is given its own 120 seconds, and is given up on well within its job’s time', async () => {
  const { server, address } = await listen((socket) => socket.resume().on('error', () => {}));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => (vi.useRealTimers(), server.close()));
  async function answerAfter(ms) {
    const answer = check(address, 'hello', { timeLimitMs: undefined });
    const [socket] = await once(server, 'connection');
    vi.advanceTimersByTime(ms);
    socket.write('stream: OK\0');
    return (await answer).status;
  }
  expect(await answerAfter(121_000)).toBe('answered');
  expect(await answerAfter(EVENT_JOBS['check.clamd'].timeLimitMs / 2)).toBe('unavailable');
});

test('a clamd that is not running is unavailable', async () => {
  expect(await check({ path: path.join(folder, 'absent.sock') }, 'hello')).toEqual({
    status: 'unavailable',
    reason: 'It could not be reached (ENOENT).',
    retryAfterMs: 60_000,
    findings: [],
  });
});
