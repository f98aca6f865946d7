// How soon a line reaches the readers of a live paste, and what many of them cost.
//   node bench/live.mjs [--stack] [--seconds 20]
// With --stack there are two instances on Postgres, Redis and MinIO: one is written to, the other read.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { root } from '../scripts/run.mjs';
import { startStores } from '../scripts/stack/stores.mjs';
import { hardware, median, round } from './figures.mjs';
import { cpuMsOf, peakMb } from './load/processes.mjs';
import { startServer } from './start-server.mjs';

const { values: flags } = parseArgs({
  options: { stack: { type: 'boolean' }, seconds: { type: 'string', default: '20' } },
});
const SECONDS = Number(flags.seconds);
const FILLER = `${'compiling module '.repeat(5)}\n`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-live-'));
fs.chmodSync(folder, 0o755);
const stores = flags.stack ? await startStores(folder) : null;
const stamp = () => `@${performance.now().toFixed(1)}\n`;

async function post(server, address, body, token) {
  const headers = token && { 'X-Delete-Token': token };
  const reply = await fetch(`${server.siteUrl}/api/v1/${address}`, {
    method: 'POST',
    body,
    headers,
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** Notes how long ago each stamp that it reads was written. */
async function follow(server, id, delays) {
  const request = http.get(`${server.siteUrl}/api/v1/streams/${id}`, { agent: false });
  const [response] = await once(request, 'response');
  request.on('error', () => {});
  if (response.statusCode !== 200) throw new Error(`A reader got ${response.statusCode}.`);
  const reader = { response, bytes: 0, closed: once(response, 'close').catch(() => {}) };
  if (!delays) return reader;
  let rest = '';
  response.on('data', (chunk) => {
    reader.bytes += chunk.length;
    if (rest === '' && !chunk.includes('@')) return;
    const text = rest + chunk.toString('latin1');
    for (const [, at] of text.matchAll(/@([\d.]+)\n/g)) delays.push(performance.now() - at);
    rest = /@[\d.]*$/.exec(text.slice(-20))?.[0] ?? '';
  });
  return reader;
}

async function startCommand(server) {
  const env = { HOME: folder, PASTEWELL_URL: server.siteUrl };
  const args = [path.join(root, 'scripts/pastewell.mjs'), '--follow', '--json'];
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'ignore', 'pipe'] });
  return { child, ...JSON.parse((await once(child.stderr, 'data'))[0]) };
}

async function feed({ child }) {
  for (let line = 0; line < SECONDS * 5; line++) {
    child.stdin.write(FILLER + stamp());
    await sleep(200);
  }
}

/** `stalled` more readers never read, and 6 MB is sent first, which fills their sockets. */
async function oneStream({ writeTo, readFrom }, count, stalled = 0) {
  const [writer, delays, readers, stuck] = [await startCommand(writeTo), [], [], []];
  for (let n = 0; n < stalled; n++) stuck.push(await follow(readFrom, writer.id));
  for (let n = 0; n < count; n++) readers.push(await follow(readFrom, writer.id, delays));
  const backlog = stalled ? FILLER.repeat(6e6 / FILLER.length) : '';
  writer.child.stdin.write(backlog);
  while (readers.some(({ bytes }) => bytes < backlog.length)) await sleep(100);

  await feed(writer);
  writer.child.stdin.end();
  await Promise.all(readers.map(({ closed }) => closed));
  for (const { response } of stuck) response.destroy();
  return { delays, expected: count * SECONDS * 5 };
}

/** Each writer appends twice a second, as the command does. */
async function manyStreams({ writeTo, readFrom }, count) {
  const [delays, streams] = [[], []];
  for (let n = 0; n < count; n++) {
    const stream = await post(writeTo, 'streams');
    streams.push({ ...stream, reader: await follow(readFrom, stream.id, delays) });
  }
  let expected = 0;
  const until = performance.now() + SECONDS * 1000;
  const write = async ({ id, deleteToken, reader }, n) => {
    await sleep((500 * n) / count);
    // A line that comes just after an append waits longest.
    for (let size = 0, oldest = stamp(); performance.now() < until; expected++) {
      const [body, turn] = [oldest + FILLER.repeat(5), sleep(500)];
      oldest = stamp();
      ({ size } = await post(writeTo, `streams/${id}?offset=${size}`, body, deleteToken));
      await turn;
    }
    await post(writeTo, `streams/${id}/end`, '', deleteToken);
    await reader.closed;
  };
  await Promise.all(streams.map(write));
  return { delays, expected };
}

async function deletions({ writeTo, readFrom }) {
  const delays = [];
  for (let n = 0; n < 20; n++) {
    const { id, deleteToken } = await post(writeTo, 'streams');
    const { closed } = await follow(readFrom, id, []);
    await sleep(200 + 47 * n);
    const startedAt = performance.now();
    const headers = { 'X-Delete-Token': deleteToken };
    await fetch(`${writeTo.siteUrl}/api/v1/pastes/${id}`, { method: 'DELETE', headers });
    await closed;
    delays.push(performance.now() - startedAt);
  }
  return { delays, expected: 20 };
}

const SCENARIOS = {
  'One reader': (site) => oneStream(site, 1),
  '1,000 readers': (site) => oneStream(site, 1000),
  '20 readers beside 1,000 stalled': (site) => oneStream(site, 20, 1000),
  '200 streams, a reader each': (site) => manyStreams(site, 200),
  'From a delete to the cut': deletions,
};

const table = {};
try {
  for (const [at, [name, scenario]] of Object.entries(SCENARIOS).entries()) {
    const settings = stores ? await stores.install(`live${at}`) : {};
    const start = (suffix) => startServer(path.join(folder, `${at}${suffix}`), settings);
    const servers = stores ? [await start('a'), await start('b')] : [await start('')];
    try {
      const [cpuBefore, startedAt] = [cpuMsOf(...servers), performance.now()];
      const { delays, expected } = await scenario({
        writeTo: servers[0],
        readFrom: servers.at(-1),
      });
      if (delays.length !== expected) throw new Error(`${name}: ${delays.length} of ${expected}.`);
      table[name] = {
        'median ms': round(median(delays)),
        'worst ms': round(delays.reduce((a, b) => Math.max(a, b))),
        cores: round((cpuMsOf(...servers) - cpuBefore) / (performance.now() - startedAt)),
        'peak MB': Math.max(...servers.map(peakMb)),
      };
    } finally {
      await Promise.all(servers.map((server) => server.stop()));
    }
  }
} finally {
  await stores?.stop();
  fs.rmSync(folder, { recursive: true, force: true });
  console.log(hardware());
  console.table(table);
}
