// Clients that pipeline, stall and hang up at any point, for a test and a benchmark on loopback.
import { randomBytes } from 'node:crypto';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';

const [KIB, MIB] = [2 ** 10, 2 ** 20];

/** A connection that reads nothing until it is resumed. */
export function connect(port, from) {
  const socket = net.connect({ host: '127.0.0.1', port, localAddress: from });
  return socket.on('error', () => {}).pause();
}

export function requestOf(method, url, headers = {}, body = '') {
  const { host, pathname, search } = new URL(url);
  const all = { Host: host, ...(body.length > 0 && { 'Content-Length': body.length }), ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  const head = `${method} ${pathname}${search} HTTP/1.1\r\n${lines.join('')}\r\n`;
  return Buffer.concat([Buffer.from(head), Buffer.from(body)]);
}

/** Makes pastes and a file of each size that is sent in its own way. `account` holds a token. */
export async function makeTargets(site, account) {
  async function call(url, method, body) {
    const reply = await fetch(new URL(url, site), { method, body, headers: account });
    if (!reply.ok) throw new Error(await reply.text());
    return method === 'PUT' ? reply.text() : reply.json();
  }
  const create = (body) => call('/api/v1/pastes', 'POST', body);
  const reserve = (size) => call('/api/v1/uploads', 'POST', JSON.stringify({ size }));

  const file = await reserve(12 * MIB);
  await call(file.uploadUrl, 'PUT', randomBytes(12 * MIB));
  await call(`/api/v1/uploads/${file.id}/complete`, 'POST');
  return {
    small: await create('A short text.\n'),
    dense: await create(randomBytes(384 * KIB).toString('base64')),
    large: await create('the same line 0\n'.repeat((10 * MIB) / 16)),
    file,
    reserved: await reserve(2 * MIB),
  };
}

/** One request of every kind, as bytes. */
export function requestsFor(site, account, { small, dense, large, file, reserved }) {
  const gzip = { 'Accept-Encoding': 'gzip' };
  const to = (method, url, ...rest) => requestOf(method, new URL(url, site), ...rest);
  const text = (bytes) => randomBytes(bytes / 2).toString('hex');
  const login = JSON.stringify({ username: 'nobody', password: 'a wrong one', name: 'unruly' });
  return [
    ...[small, dense, large, file].flatMap(({ id, url, rawUrl }) => [
      to('GET', rawUrl),
      to('GET', rawUrl, gzip),
      to('GET', rawUrl, { Range: 'bytes=5-' }),
      to('GET', url, gzip),
      to('GET', `/documents/${id}`, gzip),
      to('POST', `/api/v1/pastes/${id}/reveal`),
    ]),
    ...['/', '/signin', '/docs', '/u/nobody', '/_next/x', '/_next/static/x', '/pastewell.js'].map(
      (path) => to('GET', path),
    ),
    to('GET', '/api/v1/openapi.json', gzip),
    to('GET', '/api/v1/pastes', { ...account, ...gzip }),
    to('GET', '/api/v1/account/export', account),
    to('POST', '/signin', {}, text(KIB)),
    to('POST', '/api/v1/tokens', {}, login),
    to('POST', '/api/auth/callback/credentials', {}, 'username=nobody'),
    to('POST', '/', { 'User-Agent': 'curl/8' }, text(100 * KIB)),
    to('POST', '/documents', {}, text(20 * KIB)),
    to('POST', '/api/v1/pastes', { 'X-Paste-Password': 'sesame' }, text(KIB)),
    to('POST', '/api/v1/pastes?expires=1s', account, text(4 * MIB)),
    to('PUT', reserved.uploadUrl, {}, text(2 * MIB)),
    to('GET', '/', { Expect: 'more' }),
    Buffer.from('GET / HTTP/1.1\r\n\r\n'),
    Buffer.concat([
      to('POST', '/signin', { 'Transfer-Encoding': 'chunked' }),
      Buffer.from('1\r\nx\r\n'.repeat(20_000)),
    ]),
    Buffer.from('CONNECT localhost:1 HTTP/1.1\r\nHost: localhost\r\n\r\n'),
    Buffer.from('not HTTP\r\n\r\n'),
  ];
}

/** What each of `count` connections does. The same seed gives the same plans. */
export function plans(seed, count, longestStayMs) {
  const run = fc.record({ kind: fc.nat(), times: fc.constantFrom(1, 1, 1, 3, 20, 290) });
  const plan = fc.record({
    runs: fc.array(run, { minLength: 1, maxLength: 3 }),
    sentPercent: fc.oneof(fc.constant(100), fc.integer({ min: 0, max: 99 })),
    readBytes: fc.constantFrom(0, 0, 1, 100 * KIB, 3 * MIB, Infinity),
    stayMs: fc.oneof(fc.nat(30), fc.nat(longestStayMs)),
    leave: fc.constantFrom('destroy', 'resetAndDestroy', 'end'),
  });
  return fc.sample(plan, { seed, numRuns: count, unbiased: true });
}

/** Resolves once it has hung up. */
export async function misbehave({ port, from, requests }, plan) {
  const pieces = plan.runs.flatMap(({ kind, times }) => {
    const request = requests[kind % requests.length];
    return Array(request.length > 4 * KIB ? 1 : times).fill(request);
  });
  const last = pieces.pop();
  pieces.push(last.subarray(0, (last.length * plan.sentPercent) / 100));

  const socket = connect(port, from);
  for (const piece of pieces) socket.write(piece);
  if (plan.readBytes > 0)
    socket.on('data', () => socket.bytesRead >= plan.readBytes && socket.pause()).resume();
  await sleep(plan.stayMs);
  if (!socket.connecting && !socket.destroyed) socket[plan.leave]();
  await sleep(20);
  socket.destroy();
}
